//! Text encodings.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{BIG5, EncoderResult, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::loss::Losses;
use super::{Loss, Written};

/// How a file stores its text. Its own text is `utf-8`, `gbk`, `big5`, `utf-16le`, `utf-16be` or
/// `latin1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8, with or without a byte order mark.
    Utf8,
    /// Mainland files. Read as GB18030, which includes GBK and GB2312.
    Gbk,
    /// Files from Taiwan and Hong Kong.
    Big5,
    /// What Windows calls "Unicode".
    Utf16Le,
    /// UTF-16 with the high byte first.
    Utf16Be,
    /// Western European files. Read as Windows-1252.
    Latin1,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: &[Encoding] = &[
        Encoding::Utf8,
        Encoding::Gbk,
        Encoding::Big5,
        Encoding::Utf16Le,
        Encoding::Utf16Be,
        Encoding::Latin1,
    ];

    /// `text` in this encoding, without a byte order mark.
    pub fn encode(self, text: &str) -> Written<Vec<u8>> {
        let mut losses = Losses::default();
        let data = self.encode_noting(text, &mut losses);
        losses.of(data)
    }

    pub(super) fn encode_noting(self, mut text: &str, losses: &mut Losses) -> Vec<u8> {
        let mut encoder = match self {
            Encoding::Utf8 => return text.into(),
            Encoding::Utf16Le => return text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => return text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Gbk => GBK.new_encoder(),
            _ => self.codec().new_encoder(),
        };
        let mut bytes = Vec::new();
        loop {
            bytes.reserve(text.len() + 8);
            let (result, read) =
                encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true);
            text = &text[read..];
            match result {
                EncoderResult::InputEmpty => return bytes,
                EncoderResult::OutputFull => {}
                EncoderResult::Unmappable(_) => {
                    losses.add(Loss::Characters);
                    bytes.push(b'?');
                }
            }
        }
    }

    pub(super) fn codec(self) -> &'static encoding_rs::Encoding {
        [UTF_8, GB18030, BIG5, UTF_16LE, UTF_16BE, WINDOWS_1252][self as usize]
    }

    /// Bytes that make no character become U+FFFD.
    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.codec().decode_without_bom_handling(bytes).0
    }
}

/// The text in a field of fixed size. It ends at a NUL, or before a character that was cut in half.
pub(super) fn decode_field(codec: &'static encoding_rs::Encoding, bytes: &[u8]) -> String {
    let mut text = String::with_capacity(3 * bytes.len() + 8);
    let _ = codec.new_decoder_without_bom_handling().decode_to_string(bytes, &mut text, false);
    text.truncate(text.find('\0').unwrap_or(text.len()));
    text
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["utf-8", "gbk", "big5", "utf-16le", "utf-16be", "latin1"][*self as usize])
    }
}

/// The text names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an encoding is utf-8, gbk, big5, utf-16le, utf-16be or latin1")]
#[non_exhaustive]
pub struct ParseEncodingError;

/// Also takes the web's other names for them, such as `utf8`, `gb2312` and `gb18030`.
impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(text: &str) -> Result<Encoding, ParseEncodingError> {
        let named = encoding_rs::Encoding::for_label(text.as_bytes()).ok_or(ParseEncodingError)?;
        let named = if named == GBK { GB18030 } else { named };
        Encoding::ALL.iter().copied().find(|own| own.codec() == named).ok_or(ParseEncodingError)
    }
}
