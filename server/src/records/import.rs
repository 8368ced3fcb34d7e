//! Uploaded files, read for the analysis board.

use qipan::gomoku::{Rule, Size, record as gomoku};
use qipan::xiangqi::Position;
use qipan::xiangqi::record::{Node, Reader, Record};
use serde::{Deserialize, Serialize};

use crate::games::{Ply, Setup, Table, notated};
use crate::limits;
use crate::refusal::{Code, Detail, Explained, Refusal, Result, refuse};

fn bad_record(cause: impl Explained) -> Refusal {
    Refusal::caused(Code::BadRecord, cause)
}

#[derive(Deserialize)]
pub struct Upload {
    /// Which game of the file, from 1.
    game: Option<usize>,
    /// For gomoku, in place of the file's own.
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

/// Game `wanted` of a file, from 1, and how many it holds.
fn pick<T>(all: impl Iterator<Item = T>, wanted: usize) -> Result<(T, usize)> {
    let (mut games, mut found) = (0, None);
    for game in all {
        games += 1;
        if games == wanted {
            found = Some(game);
        }
    }
    match found {
        Some(game) => Ok((game, games)),
        None if games == 0 => refuse!(BadRecord: Detail::NoGame, "the file holds no game"),
        None => refuse!(BadRecord: Detail::NoSuchGame { number: wanted, games },
            "there is no game {wanted}: the file holds {games}"),
    }
}

pub fn import(bytes: &[u8], upload: &Upload) -> Result<Opened> {
    let wanted = upload.game.unwrap_or(1);
    if gomoku::Format::of_content(bytes).is_some() {
        let rule = upload.rule.as_deref().map(str::parse).transpose().map_err(bad_record)?;
        let (game, games) = pick(gomoku::Reader::new(bytes), wanted)?;
        return match game {
            Ok(record) => gomoku_game(&record, rule, games),
            Err(error) => {
                let opened = match error.partial().filter(|read| read.root().next().is_some()) {
                    Some(read) => gomoku_game(read, rule, games)?,
                    None if games > 1 => {
                        gomoku_game(&gomoku::Record::new(Size::default()), rule, games)?
                    }
                    None => return Err(bad_record(error)),
                };
                Ok(opened.cut_short_by(bad_record(error)))
            }
        };
    }
    let (game, games) = pick(Reader::new(bytes), wanted)?;
    match game {
        Ok(record) => xiangqi_game(&record, games),
        Err(error) => {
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

/// A line is cut where it goes on after the end of the game, or has a forbidden point.
fn gomoku_game(record: &gomoku::Record, rule: Option<Rule>, games: usize) -> Result<Opened> {
    let rule = rule.or(record.rule()).unwrap_or_default();
    let mut game =
        record.root().game(rule).map_err(|cause| Refusal::new(Code::BadRecord, cause))?;
    let setup = Setup::gomoku(&game);
    // `path` holds the index of each move that `game` has played.
    let (mut moves, mut path, mut fault) = (Vec::new(), Vec::new(), None);
    for (node, mv) in record.nodes().filter_map(|node| Some((node, node.mv()?.to_string()))) {
        if node.ply() > path.len() + 1 {
            continue;
        } else if moves.len() == limits::RECORD_MOVES {
            let most = limits::RECORD_MOVES;
            refuse!(TooLarge: Detail::TooManyMoves { most }, "a record has at most {most} moves");
        }
        path.drain(node.ply() - 1..).for_each(|_| _ = game.undo_move());
        match game.replay(&mv) {
            Ok(ply) => {
                let parent = path.last().copied();
                path.push(moves.len());
                moves.push(TreeMove { parent, ply, comment: node.comment().to_owned() });
            }
            Err(refusal) => _ = fault.get_or_insert_with(|| refusal.at_move(node.ply(), &mv)),
        }
    }
    let result = record.result().map(|_| ("Result", record.result_text()));
    let tags = record.tags().chain(result).map(|(name, value)| (name.to_owned(), value.to_owned()));
    let (tags, comment) = (tags.collect(), record.root().comment().to_owned());
    let opened = Opened { setup, games, tags, comment, moves, problem: None, details: Vec::new() };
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
        (Setup::xiangqi(&record.root().game()), record.root().comment().to_owned());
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
