//! Games and studies as files.

use std::fmt::Display;

use qipan::game::{GameResult, Side};
use qipan::gomoku::{Gomoku, record as gomoku};
use qipan::xiangqi::record::{Encoding, Record};
use qipan::xiangqi::{Notation, Xiangqi};
use serde::Deserialize;

use super::json;
use super::tree::{Notes, Tree};
use crate::games::Setup;
use crate::refusal::{Code, Refusal, Result, refuse};

/// Those of glyphs 1 to 6.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Deserialize)]
pub struct Download {
    format: Option<Format>,
    encoding: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Pgn,
    Xqf,
    Psq,
    Sgf,
    Lib,
    Json,
}

fn damaged(cause: impl Display) -> Refusal {
    Refusal::new(Code::BadRecord, cause)
}

/// The file's extension and its bytes.
pub fn export(mut tree: Tree, wanted: &Download) -> Result<(&'static str, Vec<u8>)> {
    let is_plain = || {
        tree.moves.iter().enumerate().all(|(index, step)| {
            step.parent == index.checked_sub(1) && step.notes.comment.is_empty()
        })
    };
    let format = wanted.format.unwrap_or_else(|| match tree.setup {
        Setup::Xiangqi(_) => Format::Pgn,
        Setup::Gomoku(_) if is_plain() => Format::Psq,
        Setup::Gomoku(_) => Format::Sgf,
        _ => Format::Json,
    });
    let encoding = match wanted.encoding.as_deref().map(str::parse) {
        None => Encoding::Utf8,
        Some(Ok(encoding @ (Encoding::Utf8 | Encoding::Gbk))) if format == Format::Pgn => encoding,
        Some(_) => refuse!(BadFormat, "only pgn has a choice of encoding: utf-8 or gbk"),
    };
    if matches!(format, Format::Xqf | Format::Lib) {
        tree.moves.iter_mut().for_each(|step| put_mark_in_comment(&mut step.notes));
    }
    let unfit = |cause| Refusal::new(Code::BadFormat, cause);
    Ok(match (&tree.setup, format) {
        (_, Format::Json) => ("json", json::write(tree)),
        (Setup::Xiangqi(setup), Format::Pgn) => {
            let pgn = xiangqi_record(&setup.start()?, &tree)?.to_pgn(Notation::Chinese);
            ("pgn", encoding.encode(&pgn.data).data)
        }
        (Setup::Xiangqi(setup), Format::Xqf) => {
            ("xqf", xiangqi_record(&setup.start()?, &tree)?.to_xqf().data)
        }
        (Setup::Gomoku(setup), Format::Sgf | Format::Lib | Format::Psq) => {
            let record = gomoku_record(&setup.start()?, &tree)?;
            match format {
                Format::Sgf => ("sgf", record.to_sgf().data.into()),
                Format::Lib => {
                    ("lib", record.to_lib(gomoku::Encoding::GB18030).map_err(unfit)?.data)
                }
                _ => ("psq", record.to_psq().map_err(unfit)?.data.into()),
            }
        }
        _ => refuse!(
            BadFormat,
            "xiangqi is written as pgn or xqf, gomoku as sgf, lib or psq, and any game as json"
        ),
    })
}

/// For the formats that have comments but no marks.
fn put_mark_in_comment(notes: &mut Notes) {
    let mark = |&glyph: &u8| MARKS.get(usize::from(glyph).checked_sub(1)?);
    if let Some(mark) = notes.glyphs.iter().find_map(mark) {
        notes.comment = format!("{mark} {}", notes.comment);
    }
}

/// Gives `set_tag` each tag but the result, and returns that.
fn hand_tags(tree: &Tree, mut set_tag: impl FnMut(&str, &str)) -> Option<GameResult> {
    let mut result = None;
    for (name, value) in &tree.tags {
        match (name.as_str(), value.as_str()) {
            ("Result", "1-0") => result = Some(GameResult::Win(Side::First)),
            ("Result", "0-1") => result = Some(GameResult::Win(Side::Second)),
            ("Result", "1/2-1/2") => result = Some(GameResult::Draw),
            ("Result", _) => {}
            _ => set_tag(name, value),
        }
    }
    result
}

/// The root and then each move, as the ply to go back to, the move and the notes after it.
fn steps(tree: &Tree) -> Result<impl Iterator<Item = (usize, Option<&str>, &Notes)>> {
    let moves = tree.walk()?.into_iter().map(|(index, ply)| (ply, &tree.moves[index]));
    let moves = moves.map(|(ply, step)| (ply - 1, Some(step.ply.text.as_str()), &step.notes));
    Ok([(0, None, &tree.notes)].into_iter().chain(moves))
}

pub fn xiangqi_record(start: &Xiangqi, tree: &Tree) -> Result<Record> {
    let mut record = Record::from(start);
    let result = hand_tags(tree, |name, value| record.set_tag(name, value));
    record.set_result(result);
    let mut editor = record.edit();
    for (ply, mv, notes) in steps(tree)? {
        (ply..editor.ply()).for_each(|_| _ = editor.back());
        if let Some(mv) = mv {
            editor.play(mv.parse().map_err(damaged)?).map_err(damaged)?;
        }
        editor.add_comment(&notes.comment);
        notes.glyphs.iter().for_each(|&glyph| editor.add_glyph(glyph));
    }
    Ok(editor.finish())
}

fn gomoku_record(start: &Gomoku, tree: &Tree) -> Result<gomoku::Record> {
    let mut record = gomoku::Record::from(start);
    let result = hand_tags(tree, |name, value| record.set_tag(name, value));
    record.set_result(result);
    let mut editor = record.edit();
    for (ply, mv, notes) in steps(tree)? {
        (ply..editor.ply()).for_each(|_| _ = editor.back());
        if let Some(mv) = mv {
            editor.play(mv.parse().map_err(damaged)?).map_err(damaged)?;
        }
        editor.add_comment(&notes.comment);
        notes.glyphs.iter().for_each(|&glyph| editor.set_glyph(glyph));
        for (point, text) in &notes.labels {
            editor.add_label(point.parse().map_err(damaged)?, text).map_err(damaged)?;
        }
    }
    Ok(editor.finish())
}
