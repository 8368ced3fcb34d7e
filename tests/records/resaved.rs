//! A file as people save it reads like the clean one.

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Encoding, Record};

use crate::games;

fn full_width(text: &str, is_changed: impl Fn(char) -> bool) -> String {
    let widen = |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| is_changed(c));
    text.chars().map(|c| widen(c).unwrap_or(c)).collect()
}

/// Each way to save `text` again. Some change the text of tags and comments.
pub fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let text = &text.replace("\r\n", "\n");
    let by_line = |change: &dyn Fn(&str) -> String| text.lines().map(change).collect::<String>();
    let is_tag = |line: &str| line.starts_with('[');
    let outside_tags = |change: fn(&str) -> String| {
        by_line(&|line| if is_tag(line) { line.to_owned() } else { change(line) } + "\n")
    };
    let texts = [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("CR CR LF", text.replace('\n', "\r\r\n")),
        ("BOM", format!("\u{feff}{text}")),
        ("no last line end", text.trim_end().to_owned()),
        ("DOS end mark", format!("{text}\x1a")),
        ("double spacing", text.replace('\n', "\n\n")),
        ("no blank lines", text.replace("\n\n", "\n")),
        ("indented", by_line(&|line| format!(" \t\u{3000}{line}  \n"))),
        ("no-break spaces", text.replace(' ', "\u{a0}")),
        ("wide spaces", text.replace(' ', "\u{3000}")),
        ("spaces in tags", text.replace('[', "[ ").replace("\"]", "\" ]")),
        ("title", format!("2020年 第1局 (红先胜) 1-0\n炮二平五对屏风马 {{精选\n\n{text}")),
        ("numbered title", format!("1. Best games\n==========\n{text}")),
        ("lower case", outside_tags(|line| line.to_lowercase())),
        (
            "tag case",
            by_line(&|line| match line.split_once(' ').filter(|_| is_tag(line)) {
                Some((name, value)) => format!("{} {value}\n", name.to_lowercase()),
                None => format!("{line}\n"),
            }),
        ),
        ("curly quotes", text.replace(" \"", " “").replace("\"]", "”]")),
        ("wide punctuation", full_width(text, |c| c.is_ascii_punctuation())),
        ("all wide", full_width(text, |c| c.is_ascii_graphic())),
        ("ideographic stops", outside_tags(|line| line.replace(". ", "。"))),
    ];
    let encoded = [
        ("UTF-16LE", Encoding::Utf16Le.encode(&format!("\u{feff}{text}")).data),
        ("UTF-16BE", Encoding::Utf16Be.encode(&format!("\u{feff}{text}")).data),
        ("UTF-16LE without BOM", Encoding::Utf16Le.encode(text).data),
        ("UTF-16BE without BOM", Encoding::Utf16Be.encode(text).data),
        ("GBK", Encoding::Gbk.encode(text).data),
    ];
    texts.map(|(name, text)| (name, text.into_bytes())).into_iter().chain(encoded).collect()
}

/// All but the text of tags and comments.
pub fn skeleton(records: &[Record]) -> Vec<String> {
    let game = |record: &Record| {
        let nodes = record.nodes().map(|n| (n.ply(), n.mv(), n.glyphs(), n.comment().is_empty()));
        let (start, result) = (record.start_position(), record.result_text());
        format!("{start} {result} {} {:?}", record.tags().len(), nodes.collect::<Vec<_>>())
    };
    records.iter().map(game).collect()
}

#[test]
fn every_variant_reads_the_same() {
    let clean = games(
        "[Event \"杯赛\"]\n[Red \"许银川\"]\n{开局} 1. h2e2 h9g7! (1... h7e7 {顺炮} 2. h0g2) 2. h0g2 \
         i9h9 $14 1/2-1/2\n\n[Event \"残局\"]\n[FEN \"3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 b - - 0 1\"]\n\
         1... d9d8 2. c6b6 1-0",
    );
    for &notation in Notation::ALL {
        let text: String = clean.iter().map(|record| record.to_pgn(notation).data).collect();
        for (name, bytes) in variants(&text) {
            assert_eq!(games(bytes), clean, "{name} in {notation}");
        }
    }
}
