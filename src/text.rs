//! The text form of a whole game: its name and a version, then `; name value` for each field.

use std::error::Error;
use std::fmt::{Display, Write};
use std::str::FromStr;

use crate::game::ParseGameError;

const VERSION: &str = "1";

type Fault = Box<dyn Error>;

pub(crate) struct Writer(String);

impl Writer {
    pub fn new(game: &str) -> Writer {
        Writer(format!("{game} {VERSION}"))
    }

    /// Without any words, the field is left out.
    pub fn field(mut self, name: &str, words: impl IntoIterator<Item = impl Display>) -> Writer {
        for (place, word) in words.into_iter().enumerate() {
            if place == 0 {
                self.0.extend(["; ", name]);
            }
            let _ = write!(self.0, " {word}");
        }
        self
    }

    pub fn finish(self) -> String {
        self.0
    }
}

/// Names and values. Any field may be missing, and their order does not matter.
pub(crate) struct Fields<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Fields<'a> {
    pub fn of(text: &'a str, game: &str, names: &[&str]) -> Result<Fields<'a>, ParseGameError> {
        let parts = text.trim_start_matches('\u{feff}').split(';').map(str::trim);
        let mut parts = parts
            .filter(|part| !part.is_empty())
            .map(|part| part.split_once(char::is_whitespace).unwrap_or((part, "")));
        let refusal = |reason: String| Err(ParseGameError(reason));
        match parts.next().filter(|&(name, _)| name == game).map(|(_, version)| version.trim()) {
            Some(VERSION) => {}
            Some(other) => return refusal(format!("the version is {other:.24}, not {VERSION}")),
            None => return refusal(format!("the text does not begin with \"{game} {VERSION}\"")),
        }
        let mut fields = Vec::new();
        for (name, value) in parts {
            if !names.contains(&name) {
                return refusal(format!("{name:.24} is none of the fields {}", names.join(", ")));
            }
            if fields.iter().any(|&(earlier, _)| earlier == name) {
                return refusal(format!("the field {name} comes twice"));
            }
            fields.push((name, value));
        }
        Ok(Fields(fields))
    }

    /// What `read` makes of a field, if it is there.
    pub fn with<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<Option<T>, ParseGameError> {
        let value = self.0.iter().find(|&&(other, _)| other == name).map(|(_, value)| value.trim());
        value.map(read).transpose().map_err(|fault| ParseGameError(format!("{name}: {fault}")))
    }

    pub fn value<T: FromStr<Err: Error + 'static>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, ParseGameError> {
        self.with(name, |text| Ok(text.parse()?))
    }

    /// What `read` makes of each word of a field.
    pub fn each<T>(
        &self,
        name: &str,
        mut read: impl FnMut(&str) -> Result<T, Fault>,
    ) -> Result<Vec<T>, ParseGameError> {
        let one = |(number, word): (usize, &str)| {
            read(word).map_err(|fault| format!("number {number} ({word:.24}): {fault}").into())
        };
        Ok(self
            .with(name, |text| (1..).zip(text.split_whitespace()).map(one).collect())?
            .unwrap_or_default())
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Fields<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(fields: I) -> Fields<'a> {
        Fields(fields.into_iter().collect())
    }
}
