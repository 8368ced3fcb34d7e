//! The checks on names and chat.

use unicode_normalization::UnicodeNormalization;

use crate::limits;
use crate::refusal::{Result, refuse};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// Equal for names that differ only in case, width or spacing.
    pub key: String,
}

impl Name {
    pub fn new(text: &str) -> Result<Name> {
        let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if text.chars().any(disturbs_layout) {
            refuse!(BadName, "a name cannot hold control characters");
        }
        let shown = text.nfkc().filter(|&letter| !is_blank(letter));
        let key: String = shown.flat_map(char::to_lowercase).collect();
        if key.is_empty() || text.chars().count() > limits::NAME_CHARS {
            refuse!(BadName, "a name has 1 to {} characters", limits::NAME_CHARS);
        }
        Ok(Name { text, key })
    }
}

pub fn chat_line(text: &str) -> Result<String> {
    let plain: String =
        text.chars().map(|letter| if disturbs_layout(letter) { ' ' } else { letter }).collect();
    let line = plain.trim();
    if !(1..=limits::CHAT_CHARS).contains(&line.chars().count()) {
        refuse!(BadChat, "a line of chat has 1 to {} characters", limits::CHAT_CHARS);
    }
    Ok(line.to_owned())
}

pub fn study_name(text: &str) -> Result<String> {
    let name =
        text.split(disturbs_layout).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    if name.chars().all(is_blank) || name.chars().count() > limits::STUDY_NAME_CHARS {
        refuse!(BadStudyName, "a study's name has 1 to {} characters", limits::STUDY_NAME_CHARS);
    }
    Ok(name)
}

/// Controls, line breaks, and the marks that turn the text around them backwards.
fn disturbs_layout(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spaces, joiners, fillers and selectors, which would let two names look the same.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}'
            | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::refusal::Code;

    #[test]
    fn names_that_look_alike_share_a_key() {
        for text in ["Ann Li", " ann   LI ", "Ａｎｎ　Ｌｉ", "An\u{200b}nLi"] {
            assert_eq!(Name::new(text).unwrap().key, "annli", "{text}");
        }
        assert_eq!(Name::new(" 胡  荣华 ").unwrap().text, "胡 荣华");
    }

    #[test]
    fn empty_long_and_disturbing_names_are_refused() {
        for text in ["", " ", "\u{200b}", "\u{3164}", "a\u{0}", "a\u{202e}b", &"x".repeat(21)] {
            assert_eq!(Name::new(text).unwrap_err().code, Code::BadName, "{text:?}");
        }
    }
}
