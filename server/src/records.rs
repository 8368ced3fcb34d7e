//! Game files: saved games written out, and uploads read for the analysis board.

use qipan::game::GameResult;
use qipan::gomoku::{Psq, Rule};
use qipan::xiangqi::record::{Node, Reader, Record};
use qipan::xiangqi::{Notation, Position};
use serde::{Deserialize, Serialize};

use crate::games::{Ending, Ply, Setup, Side, notated};
use crate::limits;
use crate::refusal::{Refusal, Result, refuse};
use crate::store::SavedGame;
use crate::wire::Player;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pgn,
    Xqf,
    Psq,
}

fn bad_record(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad_record", cause)
}

/// The file's extension and its bytes.
pub fn export(game: &SavedGame, format: Option<Format>) -> Result<(&'static str, Vec<u8>)> {
    let names = game.players.each_ref().map(|Player { name, level, .. }| match level {
        Some(level) => format!("{name} level {level}"),
        None => name.clone(),
    });
    match (&game.setup, format) {
        (Setup::Xiangqi(setup), None | Some(Format::Pgn | Format::Xqf)) => {
            let mut played = setup.start()?;
            for text in &game.moves {
                played.play(text.parse().map_err(bad_record)?).map_err(bad_record)?;
            }
            let record = described(Record::from(&played), game, &names);
            Ok(match format {
                Some(Format::Xqf) => ("xqf", record.to_xqf().data),
                _ => ("pgn", record.to_pgn(Notation::Chinese).data.into_bytes()),
            })
        }
        (Setup::Gomoku(setup), None | Some(Format::Psq)) => {
            let mut psq = Psq::new(setup.start()?.size());
            psq.set_names(&names[0], &names[1]);
            for text in &game.moves {
                psq.push(text.parse().map_err(bad_record)?, None).map_err(bad_record)?;
            }
            Ok(("psq", psq.to_string().into_bytes()))
        }
        _ => refuse!(
            "bad_format",
            "xiangqi is written as pgn or xqf, gomoku as psq, and no other game"
        ),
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
        record.set_tag("Termination", &result.reason.replace('_', " "));
    }
    let decided = game.result.as_ref().filter(|result| result.reason != Ending::ABORTED);
    let result = |ending: &Ending| {
        ending.winner.map_or(GameResult::Draw, |side| GameResult::Win(side.into()))
    };
    record.set_result(decided.map(result));
    record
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
}

#[derive(Serialize)]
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
        None if games == 0 => refuse!("bad_record", "the file holds no game"),
        None => refuse!("bad_record", "there is no game {wanted}: the file holds {games}"),
        Some(Ok(record)) => xiangqi_game(&record, games, None),
        Some(Err(error)) => match error.partial().filter(|read| read.root().next().is_some()) {
            Some(read) => xiangqi_game(read, games, Some(error.to_string())),
            // The other games are still worth paging to.
            None if games > 1 => {
                xiangqi_game(&Record::new(Position::new()), games, Some(error.to_string()))
            }
            None => Err(bad_record(error)),
        },
    }
}

fn gomoku_game(psq: &Psq, rule: Option<&str>) -> Result<Opened> {
    let rule = rule.map_or(Ok(Rule::Freestyle), str::parse).map_err(bad_record)?;
    let setup = Setup::gomoku(psq.size(), rule);
    let (mut table, mut moves, mut problem) = (setup.start()?, Vec::new(), None);
    for (index, (point, _)) in psq.moves().enumerate() {
        match table.play(&point.to_string()) {
            Ok(ply) => {
                moves.push(TreeMove { parent: index.checked_sub(1), ply, comment: String::new() })
            }
            Err(refusal) => {
                problem = Some(format!("move {}: {}", index + 1, refusal.message));
                break;
            }
        }
    }
    let named = Side::BOTH.iter().zip(psq.names());
    let tags =
        named.map(|(&side, name)| (["Black", "White"][side].to_owned(), name.clone())).collect();
    Ok(Opened { setup, games: 1, tags, comment: String::new(), moves, problem })
}

fn xiangqi_game(record: &Record, games: usize, problem: Option<String>) -> Result<Opened> {
    let mut moves = Vec::new();
    let mut pending: Vec<(Node, Option<usize>, Position)> =
        vec![(record.root(), None, *record.start_position())];
    while let Some((node, parent, position)) = pending.pop() {
        for (child, mv) in node.children().filter_map(|child| Some((child, child.mv()?))) {
            if moves.len() == limits::RECORD_MOVES || child.ply() > limits::PLIES {
                let (all, line) = (limits::RECORD_MOVES, limits::PLIES);
                refuse!("too_large", "a record has at most {all} moves, and {line} in a line");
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
    Ok(Opened { setup, games, tags: tags.collect(), comment, moves, problem })
}
