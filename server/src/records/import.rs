//! Uploaded files, read for the analysis board.

use qipan::gomoku::{Psq, Rule};
use qipan::xiangqi::Position;
use qipan::xiangqi::record::{Node, Reader, Record};
use serde::{Deserialize, Serialize};

use crate::games::{Ply, Setup, Side, notated};
use crate::limits;
use crate::refusal::{Code, Detail, Explained, Refusal, Result, refuse};

fn bad_record(cause: impl Explained) -> Refusal {
    Refusal::caused(Code::BadRecord, cause)
}

#[derive(Deserialize)]
pub struct Upload {
    /// Which game of the file, from 1.
    game: Option<usize>,
    /// A gomoku file holds no rule.
    rule: Option<String>,
}

/// One game of an uploaded file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RecordAnswer"))]
pub struct Opened {
    setup: Setup,
    /// How many the file holds.
    games: usize,
    tags: Vec<(String, String)>,
    comment: String,
    /// Each after its parent, and a main line's move before its alternatives.
    moves: Vec<TreeMove>,
    /// Why the game stops short, if it does.
    problem: Option<String>,
    /// The particulars of that.
    details: Vec<Detail>,
}

impl Opened {
    fn cut_short_by(self, fault: Refusal) -> Opened {
        Opened { problem: Some(fault.message), details: fault.details, ..self }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TreeMove {
    /// The index of the move before, if there is one.
    parent: Option<usize>,
    #[serde(flatten)]
    ply: Ply,
    comment: String,
}

pub fn import(bytes: &[u8], upload: &Upload) -> Result<Opened> {
    let not_psq = match Psq::from_bytes(bytes) {
        Ok(psq) => return gomoku_game(&psq, upload.rule.as_deref()),
        Err(cause) => cause,
    };
    if bytes.trim_ascii_start().starts_with(b"Piskvor") {
        return Err(bad_record(not_psq));
    }
    let (wanted, mut games, mut found) = (upload.game.unwrap_or(1), 0, None);
    for game in Reader::new(bytes) {
        games += 1;
        if games == wanted {
            found = Some(game);
        }
    }
    match found {
        None if games == 0 => refuse!(BadRecord: Detail::NoGame, "the file holds no game"),
        None => refuse!(BadRecord: Detail::NoSuchGame { number: wanted, games },
            "there is no game {wanted}: the file holds {games}"),
        Some(Ok(record)) => xiangqi_game(&record, games),
        Some(Err(error)) => {
            let opened = match error.partial().filter(|read| read.root().next().is_some()) {
                Some(read) => xiangqi_game(read, games)?,
                // The other games are still worth paging to.
                None if games > 1 => xiangqi_game(&Record::new(Position::new()), games)?,
                None => return Err(bad_record(error)),
            };
            Ok(opened.cut_short_by(bad_record(error)))
        }
    }
}

fn gomoku_game(psq: &Psq, rule: Option<&str>) -> Result<Opened> {
    let rule = rule.map_or(Ok(Rule::Freestyle), str::parse).map_err(bad_record)?;
    let setup = Setup::gomoku(psq.size(), rule);
    let (mut table, mut moves, mut fault) = (setup.start()?, Vec::new(), None);
    for (index, (point, _)) in psq.moves().enumerate() {
        match table.play(&point.to_string()) {
            Ok(ply) => {
                moves.push(TreeMove { parent: index.checked_sub(1), ply, comment: String::new() })
            }
            Err(refusal) => {
                fault = Some(refusal.at_move(index + 1, &point.to_string()));
                break;
            }
        }
    }
    let named = Side::BOTH.iter().zip(psq.names());
    let tags =
        named.map(|(&side, name)| (["Black", "White"][side].to_owned(), name.clone())).collect();
    let comment = String::new();
    let opened =
        Opened { setup, games: 1, tags, comment, moves, problem: None, details: Vec::new() };
    Ok(fault.into_iter().fold(opened, Opened::cut_short_by))
}

fn xiangqi_game(record: &Record, games: usize) -> Result<Opened> {
    let mut moves = Vec::new();
    let mut pending: Vec<(Node, Option<usize>, Position)> =
        vec![(record.root(), None, *record.start_position())];
    while let Some((node, parent, position)) = pending.pop() {
        for (child, mv) in node.children().filter_map(|child| Some((child, child.mv()?))) {
            if moves.len() == limits::RECORD_MOVES || child.ply() > limits::PLIES {
                let (all, line) = (limits::RECORD_MOVES, limits::PLIES);
                let detail = match moves.len() {
                    limits::RECORD_MOVES => Detail::TooManyMoves { most: all },
                    _ => Detail::LineTooLong { most: line },
                };
                refuse!(TooLarge: detail, "a record has at most {all} moves, and {line} in a line");
            }
            let mut after = position;
            after.play(mv).map_err(bad_record)?;
            pending.push((child, Some(moves.len()), after));
            moves.push(TreeMove {
                parent,
                ply: notated(&position, mv),
                comment: child.comment().to_owned(),
            });
        }
    }
    let result = record.result().map(|_| ("Result", record.result_text()));
    let tags = record.tags().chain(result).map(|(name, value)| (name.to_owned(), value.to_owned()));
    let (setup, comment) =
        (Setup::xiangqi(record.start_position()), record.root().comment().to_owned());
    Ok(Opened {
        setup,
        games,
        tags: tags.collect(),
        comment,
        moves,
        problem: None,
        details: Vec::new(),
    })
}
