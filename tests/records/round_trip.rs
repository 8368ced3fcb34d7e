//! What is written reads back the same, or the loss is reported.

use qipan::xiangqi::record::{Loss, Record, Written};
use qipan::xiangqi::{Notation, Position};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::one;

/// A tree from some middlegame, whose tags and comments are made of `scraps`.
pub fn random_record(random: &mut Xoshiro256PlusPlus, scraps: &[&str]) -> Record {
    let text = |random: &mut Xoshiro256PlusPlus| -> String {
        (0..random.random_range(0..5)).map(|_| *scraps.choose(random).unwrap()).collect()
    };
    let mut position = Position::new();
    for _ in 0..random.random_range(0..3) * random.random_range(0..80) {
        position.legal_moves().choose(random).map(|&mv| position.play(mv));
    }
    let fen = position.to_string();
    let mut record = Record::new(fen.split(" -").next().unwrap().parse().unwrap());
    record.set_result(
        one(["1-0 h2e2", "0-1 h2e2", "1/2 h2e2", "h2e2"].choose(random).unwrap()).result(),
    );
    record.set_tag("Event", &text(random).replace('\n', " "));
    let mut editor = record.edit();
    for _ in 0..random.random_range(1..60) {
        if random.random_ratio(1, 4) {
            editor.add_comment(&text(random));
        }
        if random.random_ratio(1, 5) {
            (0..random.random_range(1..4)).for_each(|_| _ = editor.back());
        }
        if let Some(&mv) = editor.position().legal_moves().choose(random) {
            editor.play(mv).unwrap();
        }
    }
    editor.finish()
}

fn every_format(record: &Record) -> Vec<(Vec<u8>, Vec<Loss>)> {
    let text = |written: Written<String>| (written.data.into_bytes(), written.losses);
    let xqf = record.to_xqf();
    let pgns = Notation::ALL.iter().map(|&notation| text(record.to_pgn(notation)));
    pgns.chain([(xqf.data, xqf.losses), text(record.to_dhtmlxq())]).collect()
}

#[test]
fn ordinary_records_lose_nothing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let scraps =
        ["好棋", "炮二平五", "\n", " ", "\"", "\\", "(a)", "1-0", "[x]", ";", "{", "&amp;"];
    for _ in 0..500 {
        let record = random_record(&mut random, &scraps);
        for (file, losses) in every_format(&record) {
            assert_eq!((one(file), losses), (record.clone(), vec![]));
        }
    }
}

#[test]
fn a_loss_is_reported_exactly_when_there_is_one() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let scraps = [
        "}",
        "{",
        "|",
        "\n",
        "\"]",
        "”]",
        " ",
        "[Event \"x\"]",
        "[/DhtmlXQ]",
        "[DhtmlXQ_red]",
        "😀",
        "\\",
        "很长很长很长很长很长很长的文字",
        "a",
    ];
    for _ in 0..1_000 {
        let record = random_record(&mut random, &scraps);
        for (file, losses) in every_format(&record) {
            let read = one(file);
            assert_eq!(read == record, losses.is_empty(), "{losses:?}\n{record:?}\n{read:?}");
            assert!(read.nodes().map(|node| node.mv()).eq(record.nodes().map(|node| node.mv())));
        }
    }
}

#[test]
fn each_loss_has_its_name() {
    let record =
        one("[Red \"一二三四五六七八\"]\n[ECCO \"B00\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 b 0 9\"]");
    let (tag, cut) = (Loss::Tag("ECCO".into()), Loss::TagValue("Red".into()));
    assert_eq!(record.to_xqf().losses, [tag.clone(), Loss::MoveCounters, cut]);
    assert_eq!(one(record.to_xqf().data).tag("Red"), Some("一二三四五六七"));
    assert_eq!(record.to_dhtmlxq().losses, [tag, Loss::MoveCounters, Loss::SideToMove]);
    assert_eq!(one("h2e2! {😀}").to_xqf().losses, [Loss::Glyphs, Loss::Characters]);
}
