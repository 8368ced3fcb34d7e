//! The facts about a game, by name.

use std::fmt;

/// Names and values in order. Neither the order nor the names' letter case counts in comparing.
#[derive(Clone, Default)]
pub(crate) struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The value is trimmed, and an empty one removes the tag.
    pub fn set(&mut self, name: &str, value: &str) {
        let place = self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        match (place, value.trim()) {
            (None, "") => {}
            (Some(place), "") => drop(self.0.remove(place)),
            (Some(place), value) => self.0[place].1 = value.to_owned(),
            (None, value) => self.0.push((name.to_owned(), value.to_owned())),
        }
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        self.0.len() == other.0.len()
            && self.iter().all(|(name, value)| other.get(name) == Some(value))
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
