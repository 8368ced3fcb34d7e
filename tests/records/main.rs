//! Xiangqi records, through the public API.

mod broken;
mod corpus;
mod formats;
mod pgn;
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

fn main_line(record: &Record) -> String {
    record.main_line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// The tree as ICCS movetext on one line.
fn tree(record: &Record) -> String {
    let pgn = record.to_pgn(Notation::Iccs).data;
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}
