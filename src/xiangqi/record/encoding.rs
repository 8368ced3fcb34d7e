//! Text encodings, and telling them apart.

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

    /// The kind of UTF-16 that a file with this start is in, if any.
    pub(super) fn wide(start: &[u8]) -> Option<Encoding> {
        let plain_units = |unit: fn([u8; 2]) -> u16| {
            let units = start.as_chunks().0.iter().take(2048).map(|&pair| u8::try_from(unit(pair)));
            units.filter(|unit| matches!(unit, Ok(b'\n' | b' '..=b'.' | b'a'..=b'z'))).count()
        };
        let (little, big) = (plain_units(u16::from_le_bytes), plain_units(u16::from_be_bytes));
        match start {
            [0xff, 0xfe, ..] => Some(Encoding::Utf16Le),
            [0xfe, 0xff, ..] => Some(Encoding::Utf16Be),
            _ if little.max(big) <= start.len().min(4096) / 100 + 1 => None,
            _ => Some(if little > big { Encoding::Utf16Le } else { Encoding::Utf16Be }),
        }
    }

    /// Decodes one game. `usual` is the encoding of the game before it, and becomes this one's.
    pub(super) fn guess<'a>(bytes: &'a [u8], usual: &mut Option<Encoding>) -> Cow<'a, str> {
        if let Some(text) = surely_utf8(bytes) {
            return text.into();
        }
        if let Some(text) = usual.map(|usual| usual.decode(bytes))
            && ['平', '退'].iter().all(|&direction| text.contains(direction))
        {
            return text;
        }
        let habit = |encoding| if *usual == Some(encoding) { 6 } else { 0 };
        let best = [Encoding::Latin1, Encoding::Utf8, Encoding::Big5, Encoding::Gbk]
            .into_iter()
            .max_by_key(|&encoding| encoding.likelihood(bytes) + habit(encoding));
        *usual = best;
        best.unwrap_or(Encoding::Gbk).decode(bytes)
    }

    /// Most Big5 is valid GBK too, so this rates how common the characters are.
    fn likelihood(self, bytes: &[u8]) -> i64 {
        const TYPICAL: &str = "平进進退炮车車马馬兵卒红紅黑方胜勝负負和局棋象赛賽全国國年杯队隊\
            第轮輪的是了不在王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫胡许許吕呂林北京上海广廣东東台";
        let rate = |character: char| match character {
            '\0'..='\x7f' => 0,
            '\u{fffd}' => -4,
            _ if TYPICAL.contains(character) => 8,
            '\u{a0}'..='ʯ' | 'Α'..='ω' | 'Ё'..='ё' | '\u{800}'.. if self == Encoding::Utf8 => {
                3
            }
            _ if self == Encoding::Utf8 => -2,
            _ => 0,
        };
        let mut score: i64 = self.decode(bytes).chars().map(rate).sum();
        let mut rest = bytes.iter().copied();
        while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
            score += match (self, lead, rest.next().unwrap_or(0)) {
                (Encoding::Utf8, _, _) => 0,
                (Encoding::Latin1, 0x80..=0x9f | 0xc0.., ..0x80) => 1,
                // The blocks of everyday characters, and of punctuation.
                (Encoding::Gbk, 0xb0..=0xd7, 0xa1..) | (Encoding::Big5, 0xa4..=0xc6, 0x40..) => 2,
                (Encoding::Gbk, 0xa1..=0xa3, 0xa1..) | (Encoding::Big5, 0xa1..=0xa3, 0x40..) => 1,
                _ => -1,
            };
        }
        score
    }
}

/// A GBK name can be valid UTF-8 by chance, but then makes only characters of two bytes.
pub(super) fn surely_utf8(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes)
        .ok()
        .filter(|text| text.is_ascii() || text.chars().any(|c| c.len_utf8() == 3))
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
