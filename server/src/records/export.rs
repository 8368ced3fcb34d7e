//! Saved games as files.

use std::fmt::Display;

use qipan::game::GameResult;
use qipan::gomoku::record as gomoku;
use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Encoding, Record};
use serde::Deserialize;

use crate::games::{Ending, Reason, Setup};
use crate::refusal::{Code, Refusal, Result, refuse};
use crate::store::SavedGame;
use crate::wire::Player;

#[derive(Deserialize)]
pub struct Download {
    format: Option<Format>,
    encoding: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Pgn,
    Xqf,
    Psq,
    Sgf,
    Lib,
}

fn damaged(cause: impl Display) -> Refusal {
    Refusal::new(Code::BadRecord, cause)
}

/// The file's extension and its bytes.
pub fn export(game: &SavedGame, wanted: &Download) -> Result<(&'static str, Vec<u8>)> {
    let format = wanted.format;
    let is_pgn = matches!((&game.setup, format), (Setup::Xiangqi(_), None | Some(Format::Pgn)));
    let encoding = match wanted.encoding.as_deref().map(str::parse) {
        None => Encoding::Utf8,
        Some(Ok(encoding @ (Encoding::Utf8 | Encoding::Gbk))) if is_pgn => encoding,
        Some(_) => refuse!(BadFormat, "only pgn has a choice of encoding: utf-8 or gbk"),
    };
    let names = game.players.each_ref().map(|Player { name, level, .. }| match level {
        Some(level) => format!("{name} level {level}"),
        None => name.clone(),
    });
    match (&game.setup, format) {
        (Setup::Xiangqi(setup), None | Some(Format::Pgn | Format::Xqf)) => {
            let mut played = setup.start()?;
            for text in &game.moves {
                played.play(text.parse().map_err(damaged)?).map_err(damaged)?;
            }
            let mut record = Record::from(&played);
            facts(game, ["Red", "Black"], names, |name, value| record.set_tag(name, value));
            record.set_result(result(game));
            Ok(match format {
                Some(Format::Xqf) => ("xqf", record.to_xqf().data),
                _ => ("pgn", encoding.encode(&record.to_pgn(Notation::Chinese).data).data),
            })
        }
        (Setup::Gomoku(setup), None | Some(Format::Psq | Format::Sgf | Format::Lib)) => {
            let mut played = setup.start()?;
            for text in &game.moves {
                played.play(text.parse().map_err(damaged)?).map_err(damaged)?;
            }
            let mut record = gomoku::Record::from(&played);
            facts(game, ["Black", "White"], names, |name, value| record.set_tag(name, value));
            record.set_result(result(game));
            // SGF has its own words for the ends that the board does not show, and for a date.
            record.set_tag(
                "Termination",
                match game.result.as_ref().map(|ending| ending.reason) {
                    Some(Reason::Resignation) => "Resign",
                    Some(Reason::Time) => "Time",
                    _ => "",
                },
            );
            record.set_tag("Date", &record.tag("Date").unwrap_or_default().replace('.', "-"));
            let unfit = |cause| Refusal::new(Code::BadFormat, cause);
            Ok(match format {
                Some(Format::Sgf) => ("sgf", record.to_sgf().data.into()),
                Some(Format::Lib) => {
                    ("lib", record.to_lib(gomoku::Encoding::GB18030).map_err(unfit)?.data)
                }
                _ => ("psq", record.to_psq().map_err(unfit)?.data.into()),
            })
        }
        _ => {
            refuse!(
                BadFormat,
                "xiangqi is written as pgn or xqf, gomoku as sgf, lib or psq, and no other game"
            )
        }
    }
}

fn facts(
    game: &SavedGame,
    colours: [&str; 2],
    names: [String; 2],
    mut set_tag: impl FnMut(&str, &str),
) {
    colours.iter().zip(names).for_each(|(colour, name)| set_tag(colour, &name));
    if let Ok(started) = jiff::Timestamp::from_second(game.started) {
        let local = started.to_zoned(jiff::tz::TimeZone::system());
        set_tag("Date", &local.strftime("%Y.%m.%d").to_string());
    }
    if let Some(clock) = game.clock {
        set_tag("TimeControl", &format!("{}+{}", clock.seconds, clock.increment));
    }
    if let Some(result) = &game.result {
        set_tag("Termination", &result.reason.code().replace('_', " "));
    }
}

fn result(game: &SavedGame) -> Option<GameResult> {
    let decided = game.result.as_ref().filter(|result| result.reason != Reason::Aborted);
    let result = |ending: &Ending| ending.winner.map_or(GameResult::Draw, GameResult::Win);
    decided.map(result)
}
