//! Real files, in the folder that `QIPAN_CORPUS` names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Encoding, Record};

use crate::resaved::{skeleton, variants};
use crate::{all, games, main_line, one};

fn path(name: &str) -> PathBuf {
    let corpus = std::env::var_os("QIPAN_CORPUS").expect("QIPAN_CORPUS is set");
    Path::new(&corpus).join("xiangqi").join(name)
}

/// Each sample's start positions and main lines.
fn expected(folder: &str) -> BTreeMap<String, Vec<String>> {
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in fs::read_to_string(path(&format!("{folder}/expected.tsv"))).unwrap().lines().skip(1)
    {
        let fields: Vec<_> = row.split('\t').collect();
        let game = fields[fields.len() - 2..].join("\t");
        files.entry(format!("{folder}/{}", fields[0])).or_default().push(game);
    }
    assert!(!files.is_empty());
    files
}

fn row(record: &Record) -> String {
    let fen = record.start_position().to_string();
    format!("{}\t{}", fen.split(" -").next().unwrap(), main_line(record))
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_sample_of_the_formats_that_are_only_read() {
    for (name, mut rows) in expected("more-records") {
        rows.retain(|row| !row.starts_with("9/9/9/9/9/9/9/9/9/9 "));
        let read = all(fs::read(path(&name)).unwrap()).into_iter().map(|game| match game {
            Err(error) if name.contains("illegal-variations") => row(error.pruned().unwrap()),
            game => row(&game.unwrap_or_else(|error| panic!("{name}: {error}"))),
        });
        assert_eq!(read.collect::<Vec<_>>(), rows, "{name}");
    }
    for (name, moves, comments) in [
        ("cbf-bom-comments.cbf", 50, 8),
        ("cbl-v3-45-games-variations-headings.cbl", 3_003, 463),
        ("cbl-v3-5-games-variations-comments.cbl", 341, 71),
        ("cbr-v2-variations-comments.cbr", 102, 13),
    ] {
        let records = games(fs::read(path(&format!("more-records/{name}"))).unwrap());
        let nodes = || records.iter().flat_map(Record::nodes);
        assert_eq!(nodes().filter_map(|node| node.mv()).count(), moves, "{name}");
        assert_eq!(nodes().filter(|node| !node.comment().is_empty()).count(), comments, "{name}");
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn irregular_files_whose_meaning_is_certain_are_read() {
    let read = |name: &str| one(fs::read(path(&format!("records/irregular/{name}"))).unwrap());
    assert_eq!(read("wxf-ambiguous-pawn-move.wxf").main_line().count(), 122);
    assert_eq!(read("xqf-v10-promised-move-missing.xqf").main_line().count(), 0);
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_sample_and_its_conversions() {
    for (name, rows) in expected("records") {
        let records = games(fs::read(path(&name)).unwrap());
        assert_eq!(records.iter().map(row).collect::<Vec<_>>(), rows, "{name}");
        for record in records {
            let (pgn, xqf, ubb) =
                (record.to_pgn(Notation::Wxf), record.to_xqf(), record.to_dhtmlxq());
            assert_eq!(one(pgn.data) == record, pgn.losses.is_empty(), "{name} as PGN");
            assert_eq!(one(xqf.data) == record, xqf.losses.is_empty(), "{name} as XQF");
            assert_eq!(one(ubb.data) == record, ubb.losses.is_empty(), "{name} as DhtmlXQ");
        }
    }
    let tree = one(fs::read(path("records/xqf-large-tree.xqf")).unwrap());
    assert_eq!(tree.nodes().count(), 1 + 7_966);
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_pgn_sample_saved_again() {
    for name in
        expected("records").keys().filter(|name| name.ends_with(".pgn") && !name.contains("utf16"))
    {
        let bytes = fs::read(path(name)).unwrap();
        let stated = Encoding::ALL.iter().find(|encoding| name.contains(&encoding.to_string()));
        let codec = encoding_rs::Encoding::for_label(
            stated.unwrap_or(&Encoding::Utf8).to_string().as_bytes(),
        );
        let text = codec.unwrap().decode(&bytes).0;
        let clean = games(&bytes);
        assert_eq!(games(text.as_bytes()), clean, "{name} is taken for another encoding");
        // In algebraic moves the letter case tells a piece from a file.
        let is_fair = |variant: &str| variant != "lower case" || !name.contains("san");
        for (variant, bytes) in variants(&text).into_iter().filter(|(variant, _)| is_fair(variant))
        {
            assert_eq!(skeleton(&games(bytes)), skeleton(&clean), "{name}: {variant}");
        }
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_irregular_file_is_named_with_its_cause() {
    for (name, cause) in [
        ("pgn-big5-fen-elephant-on-impossible-point.pgn", "red elephant cannot stand on g1"),
        ("pgn-big5-fen-without-black-king.pgn", "black has no king"),
        ("pgn-big5-illegal-king-move.pgn", "ply 72 (將５進１): it is illegal"),
        ("pgn-big5-illegal-move.pgn", "ply 18 (士４進５): it is illegal"),
        ("pgn-utf8-iccs-illegal-move.pgn", "ply 21 (I3-I4): it is illegal"),
        ("xqf-illegal-move-in-variation.xqf", "ply 18 (d9e2) in a variation: it is illegal"),
        ("xqf-v10-illegal-first-move.xqf", "ply 1 (e7e8): it is illegal"),
        ("xqf-v18-illegal-move.xqf", "ply 12 (e8f8): it is illegal"),
        ("xqf-v18-no-red-king.xqf", "red has no king"),
        ("xqf-v18-waiting-side-in-check.xqf", "black is in check but is not to move"),
    ] {
        let games = all(fs::read(path(&format!("records/irregular/{name}"))).unwrap());
        assert!(
            matches!(&games[..], [Err(e)] if e.to_string().contains(cause)),
            "{name}: {games:?}"
        );
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn master_games_survive_chinese_pgn() {
    let table = fs::read_to_string(path("games.txt")).unwrap();
    let records = games(&table);
    let row = |record: &Record| format!("{}\t{}", record.result_text(), main_line(record));
    assert!(records.iter().map(row).eq(table.lines()));
    let pgn: String = records.iter().map(|record| record.to_pgn(Notation::Chinese).data).collect();
    assert!(games(Encoding::Gbk.encode(&pgn).data) == records && games(pgn) == records);
}
