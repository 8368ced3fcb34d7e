//! Uploaded files, read for the analysis board.

use qipan::gomoku::{Rule, Size, record as gomoku};
use qipan::xiangqi::Position;
use qipan::xiangqi::record::{Node, Reader, Record};
use serde::{Deserialize, Serialize};

use super::json;
use super::tree::{Notes, Tree, TreeMove, check_size};
use crate::games::{Setup, Table, notated};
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
    #[serde(flatten)]
    tree: Tree,
    /// How many the file holds.
    games: usize,
    /// Why the game stops short, if it does.
    problem: Option<String>,
    /// The particulars of that.
    details: Vec<Detail>,
}

impl Opened {
    fn whole(tree: Tree, games: usize) -> Opened {
        Opened { tree, games, problem: None, details: Vec::new() }
    }

    fn cut_short_by(self, fault: Refusal) -> Opened {
        Opened { problem: Some(fault.message), details: fault.details, ..self }
    }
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
    if let Some(read) = json::read(bytes) {
        return Ok(Opened::whole(pick([read?].into_iter(), wanted)?.0, 1));
    }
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
    let xiangqi_game =
        |record: &Record| xiangqi_tree(record).map(|tree| Opened::whole(tree, games));
    match game {
        Ok(record) => xiangqi_game(&record),
        Err(error) => {
            let opened = match error.partial().filter(|read| read.root().next().is_some()) {
                Some(read) => xiangqi_game(read)?,
                // The other games are still worth paging to.
                None if games > 1 => xiangqi_game(&Record::new(Position::new()))?,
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
    let notes = |node: gomoku::Node| Notes {
        comment: node.comment().to_owned(),
        glyphs: node.glyph().into_iter().collect(),
        labels: node.labels().map(|(point, text)| (point.to_string(), text.to_owned())).collect(),
    };
    // `path` holds the index of each move that `game` has played.
    let (mut moves, mut path, mut fault) = (Vec::new(), Vec::new(), None);
    for (node, mv) in record.nodes().filter_map(|node| Some((node, node.mv()?.to_string()))) {
        if node.ply() > path.len() + 1 {
            continue;
        }
        check_size(moves.len(), node.ply())?;
        path.drain(node.ply() - 1..).for_each(|_| _ = game.undo_move());
        match game.replay(&mv) {
            Ok(ply) => {
                let parent = path.last().copied();
                path.push(moves.len());
                moves.push(TreeMove { parent, ply, notes: notes(node) });
            }
            Err(refusal) => _ = fault.get_or_insert_with(|| refusal.at_move(node.ply(), &mv)),
        }
    }
    let tags = with_result(record.tags(), record.result().map(|_| record.result_text()));
    let tree = Tree { setup, tags, notes: notes(record.root()), moves };
    Ok(fault.into_iter().fold(Opened::whole(tree, games), Opened::cut_short_by))
}

fn with_result<'a>(
    tags: impl Iterator<Item = (&'a str, &'a str)>,
    result: Option<&'a str>,
) -> Vec<(String, String)> {
    let tags = tags.chain(result.map(|text| ("Result", text)));
    tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub fn xiangqi_tree(record: &Record) -> Result<Tree> {
    let notes = |node: Node| Notes {
        comment: node.comment().to_owned(),
        glyphs: node.glyphs().to_vec(),
        labels: Vec::new(),
    };
    let mut moves = Vec::new();
    let mut pending: Vec<(Node, Option<usize>, Position)> =
        vec![(record.root(), None, *record.start_position())];
    while let Some((node, parent, position)) = pending.pop() {
        for (child, mv) in node.children().filter_map(|child| Some((child, child.mv()?))) {
            check_size(moves.len(), child.ply())?;
            let mut after = position;
            after.play(mv).map_err(bad_record)?;
            pending.push((child, Some(moves.len()), after));
            moves.push(TreeMove { parent, ply: notated(&position, mv), notes: notes(child) });
        }
    }
    let tags = with_result(record.tags(), record.result().map(|_| record.result_text()));
    Ok(Tree {
        setup: Setup::xiangqi(&record.root().game()),
        tags,
        notes: notes(record.root()),
        moves,
    })
}
