//! Text encodings.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// How a file stores its text. It is read from any of the web's names for one, such as `utf-8`,
/// `gbk`, `big5`, `shift_jis` or `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(&encoding_rs::UTF_8_INIT);
    /// GBK, which Chinese programs use, extended to every character.
    pub const GB18030: Encoding = Encoding(&encoding_rs::GB18030_INIT);

    /// The encoding of `bytes`, which may be in `otherwise`. A few Chinese characters can be valid
    /// UTF-8 by chance, but then make only characters of two bytes.
    pub(super) fn of(bytes: &[u8], otherwise: Encoding) -> Encoding {
        match str::from_utf8(bytes) {
            Ok(text) if text.chars().any(|letter| letter.len_utf8() > 2) => Encoding::UTF_8,
            Err(_) if otherwise == Encoding::UTF_8 => Encoding::GB18030,
            _ => otherwise,
        }
    }

    /// The encoding with this name, if ASCII is written in it as ASCII.
    pub(super) fn declared(name: &[u8]) -> Option<Encoding> {
        encoding_rs::Encoding::for_label(name).filter(|own| own.is_ascii_compatible()).map(Encoding)
    }

    /// A byte order mark overrules the encoding. Bytes that make no character become U+FFFD.
    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode(bytes).0
    }

    /// `text` with `&#…;` for characters that the encoding lacks, and UTF-8 in place of UTF-16.
    pub(super) fn encode(self, text: &str) -> Cow<'_, [u8]> {
        self.0.encode(text).0
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name().to_ascii_lowercase())
    }
}

/// The text names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an encoding such as utf-8, gbk, big5, shift_jis or windows-1251")]
#[non_exhaustive]
pub struct ParseEncodingError;

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(text: &str) -> Result<Encoding, ParseEncodingError> {
        let named = encoding_rs::Encoding::for_label_no_replacement(text.as_bytes());
        named.map(Encoding).ok_or(ParseEncodingError)
    }
}
