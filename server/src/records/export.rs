//! Saved games as files.

use std::fmt::Display;

use qipan::game::GameResult;
use qipan::gomoku::Psq;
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
            let record = described(Record::from(&played), game, &names);
            Ok(match format {
                Some(Format::Xqf) => ("xqf", record.to_xqf().data),
                _ => ("pgn", encoding.encode(&record.to_pgn(Notation::Chinese).data).data),
            })
        }
        (Setup::Gomoku(setup), None | Some(Format::Psq)) => {
            let mut psq = Psq::new(setup.start()?.size());
            psq.set_names(&names[0], &names[1]);
            for text in &game.moves {
                psq.push(text.parse().map_err(damaged)?, None).map_err(damaged)?;
            }
            Ok(("psq", psq.to_string().into_bytes()))
        }
        _ => {
            refuse!(BadFormat, "xiangqi is written as pgn or xqf, gomoku as psq, and no other game")
        }
    }
}

fn described(mut record: Record, game: &SavedGame, names: &[String; 2]) -> Record {
    record.set_tag("Red", &names[0]);
    record.set_tag("Black", &names[1]);
    if let Ok(started) = jiff::Timestamp::from_second(game.started) {
        let local = started.to_zoned(jiff::tz::TimeZone::system());
        record.set_tag("Date", &local.strftime("%Y.%m.%d").to_string());
    }
    if let Some(clock) = game.clock {
        record.set_tag("TimeControl", &format!("{}+{}", clock.seconds, clock.increment));
    }
    if let Some(result) = &game.result {
        record.set_tag("Termination", &result.reason.code().replace('_', " "));
    }
    let decided = game.result.as_ref().filter(|result| result.reason != Reason::Aborted);
    let result = |ending: &Ending| {
        ending.winner.map_or(GameResult::Draw, |side| GameResult::Win(side.into()))
    };
    record.set_result(decided.map(result));
    record
}
