//! Telling the encoding of a text from its bytes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, GB18030, GBK, UTF_8, WINDOWS_1252};

use super::Encoding;

pub(super) type Codec = &'static encoding_rs::Encoding;

/// The characters of moves, results and events, and the commonest names. 車 is not among them:
/// in Big5 it has the bytes of GBK's ó.
const TYPICAL: &str = "平进進退炮车马馬兵卒红紅黑方胜勝负負和局棋象赛賽全国國年杯队隊\
    第轮輪的是了不在王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫胡许許吕呂林谢謝郑鄭蒋蔣北京上海广廣东東台";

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

/// A GBK name can be valid UTF-8 by chance, but then makes only characters of two bytes.
pub(super) fn surely_utf8(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes)
        .ok()
        .filter(|text| text.is_ascii() || text.chars().any(|c| c.len_utf8() == 3))
}

/// Decodes the games of a file, one after another.
#[derive(Default)]
pub(super) struct Detector {
    /// The encoding of the last game whose words showed it.
    usual: Option<Codec>,
}

impl Detector {
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        if let Some(text) = surely_utf8(bytes) {
            return text.into();
        }
        if let Some((text, _)) = self.usual.map(|usual| usual.decode_without_bom_handling(bytes))
            && ['平', '退'].iter().all(|&direction| text.contains(direction))
        {
            return text;
        }
        self.codec(bytes).decode_without_bom_handling(bytes).0
    }

    pub fn codec(&mut self, bytes: &[u8]) -> Codec {
        if let Some(codec) = by_words(bytes) {
            return self.usual.insert(codec);
        }
        let fits = |usual: &Codec| !usual.decode_without_bom_handling(bytes).1;
        self.usual.filter(fits).unwrap_or_else(|| by_statistics(bytes))
    }
}

/// Most Big5 is valid GBK too, so this looks for the encoding that gives xiangqi words.
fn by_words(bytes: &[u8]) -> Option<Codec> {
    let evidence = |codec: Codec| -> i64 {
        let rate = |character: char| match character {
            '\0'..='\x7f' => 0,
            '\u{fffd}' => -4,
            _ if TYPICAL.contains(character) => 8,
            _ if codec != UTF_8 => 0,
            // Other text seldom makes letters in UTF-8.
            '\u{a0}'..='ʯ' | 'Α'..='ω' | 'Ё'..='ё' | '\u{800}'.. => 3,
            _ => -2,
        };
        codec.decode_without_bom_handling(bytes).0.chars().map(rate).sum()
    };
    let mut rated = [UTF_8, BIG5, GB18030].map(|codec| (evidence(codec), codec));
    rated.sort_by_key(|&(evidence, _)| evidence);
    let [_, (second, _), (best, codec)] = rated;
    (best > second.max(0)).then_some(codec)
}

fn by_statistics(bytes: &[u8]) -> Codec {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A name or two is little to go by. So unless the bytes look like accents in Western words, a
    // guess other than Chinese must hold up against the hint that the file is from China.
    let guess = detector.guess(None, Utf8Detection::Deny);
    let is_western = guess.decode(bytes).0 == WINDOWS_1252.decode(bytes).0
        && !bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if is_western || [GBK, BIG5].contains(&guess) {
        return guess;
    }
    detector.guess(Some(b"cn"), Utf8Detection::Deny)
}
