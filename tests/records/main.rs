//! Xiangqi records, through the public API.

mod broken;
mod ccbridge;
mod corpus;
mod doubts;
mod dpxq;
mod editing;
mod formats;
mod online;
mod pgn;
mod pruned;
mod resaved;
mod round_trip;

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{ReadError, Reader, Record};

fn all(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(bytes.as_ref()).collect()
}

#[track_caller]
fn games(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let text = String::from_utf8_lossy(bytes.as_ref());
    all(&bytes).into_iter().map(|game| game.unwrap_or_else(|e| panic!("{e}\n{text}"))).collect()
}

#[track_caller]
fn one(bytes: impl AsRef<[u8]>) -> Record {
    let mut games = games(bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0)
}

#[track_caller]
fn fault(bytes: impl AsRef<[u8]>) -> ReadError {
    let mut games = all(bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap_err()
}

fn main_line(record: &Record) -> String {
    record.main_line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// The tree as movetext on one line, with moves as they display.
fn tree(record: &Record) -> String {
    let pgn = record.to_pgn(Notation::Iccs).data;
    let movetext = pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    record.nodes().filter_map(|node| node.mv()).fold(movetext, |text, mv| {
        text.replace(&format!("{}-{}", mv.from(), mv.to()).to_uppercase(), &mv.to_string())
    })
}
