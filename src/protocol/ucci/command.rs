//! From a line of text to a command. Moves stay text, since their ranks depend on the dialect.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::bench;
use super::dialect::Protocol;
use super::error::Error;
use super::go::Go;
use super::options::Setting;
use super::task::Task;
use crate::protocol::input::{Line, LineFault};
use crate::search::MAX_DEPTH;
use crate::xiangqi::Position;

/// Even two bare kings have billions of longer move sequences.
const MAX_PERFT_DEPTH: u64 = 20;

/// A position and the moves played from it.
pub(super) struct Setup {
    pub start: Position,
    pub moves: String,
}

pub(super) enum Command {
    Handshake(Protocol),
    Cyclone,
    IsReady,
    NewGame,
    Set(Setting),
    Position(Result<Setup, Error>),
    BanMoves(String),
    Go(Box<Go>, Arc<Task>),
    Perft(u8, Arc<Task>),
    Bench(u32, Arc<Task>),
    PonderHit { draw: bool },
    Stop,
    Probe(Setup),
    Display,
    Evaluate,
    Quit,
    Invalid(Error),
}

impl Command {
    /// Whether it may run for long, and so comes with a [`Task`].
    pub fn is_task(&self) -> bool {
        matches!(self, Command::Go(..) | Command::Perft(..) | Command::Bench(..))
    }

    pub fn is_name(word: &str) -> bool {
        let parsed = parse_words(&word.to_ascii_lowercase(), &[word], word);
        !matches!(parsed, Err(Error::UnknownCommand(_)))
    }

    /// `None` for a line that asks for nothing.
    pub fn parse(line: &Line) -> Option<Command> {
        let words: Vec<&str> = line.text.split_whitespace().collect();
        let name = words.first().map_or_else(String::new, |name| name.to_ascii_lowercase());
        match line.fault {
            None => parse_words(&name, &words, &line.text)
                .unwrap_or_else(|error| Some(Command::Invalid(error))),
            // XQWizard names its books in the system's encoding, which in China is GBK.
            Some(LineFault::NotUtf8)
                if matches!(
                    parse_words(&name, &words, &line.text),
                    Ok(None | Some(Command::Set(Setting::BookFiles(_))))
                ) =>
            {
                let text = encoding_rs::GBK.decode(&line.bytes).0;
                let words: Vec<&str> = text.split_whitespace().collect();
                parse_words(&name, &words, &text).ok().flatten()
            }
            // A damaged `position` still ends the old one, and a damaged `go` still needs an answer.
            Some(fault) => Some(match name.as_str() {
                "position" | "fen" | "startpos" => Command::Position(Err(fault.into())),
                "go" => Command::Go(Box::new(Go::unreadable(fault.into())), Task::new()),
                _ => Command::Invalid(fault.into()),
            }),
        }
    }
}

fn parse_words(name: &str, words: &[&str], line: &str) -> Result<Option<Command>, Error> {
    let Some((first, arguments)) = words.split_first() else { return Ok(None) };
    Ok(Some(match name {
        "ucci" => Command::Handshake(Protocol::Ucci),
        "uci" => Command::Handshake(Protocol::Uci),
        "ucicyclone" => Command::Cyclone,
        "isready" => Command::IsReady,
        "setoption" => return Ok(Setting::parse(arguments, line)?.map(Command::Set)),
        "ucinewgame" => Command::NewGame,
        "position" => Command::Position(parse_setup("position", arguments)),
        "fen" | "startpos" => Command::Position(parse_setup("position", words)),
        "banmoves" => Command::BanMoves(arguments.join(" ")),
        "go" => match split_at_word(arguments, "perft") {
            (_, Some(depth)) => parse_perft(depth)?,
            (_, None) => Command::Go(Box::new(Go::parse(arguments)), Task::new()),
        },
        "perft" => parse_perft(arguments)?,
        "bench" if arguments.is_empty() => Command::Bench(bench::DEFAULT_DEPTH, Task::new()),
        "bench" => {
            let depth = whole_number("bench", &arguments.join(" "), 1..=MAX_DEPTH.into())?;
            Command::Bench(depth as u32, Task::new())
        }
        "ponderhit" => Command::PonderHit { draw: split_at_word(arguments, "draw").1.is_some() },
        "stop" => Command::Stop,
        "probe" => Command::Probe(parse_setup("probe", arguments)?),
        "d" => Command::Display,
        "eval" => Command::Evaluate,
        "quit" => Command::Quit,
        // UCI commands that mean nothing to this engine.
        "debug" | "register" => return Ok(None),
        _ => return Err(Error::UnknownCommand((*first).into())),
    }))
}

fn parse_perft(depth: &[&str]) -> Result<Command, Error> {
    let depth = whole_number("perft", &depth.join(" "), 0..=MAX_PERFT_DEPTH)?;
    Ok(Command::Perft(depth as u8, Task::new()))
}

fn parse_setup(command: &'static str, words: &[&str]) -> Result<Setup, Error> {
    let (board, moves) = split_at_word(words, "moves");
    let kind = board.first().copied().unwrap_or_default();
    let start = match (kind.to_ascii_lowercase().as_str(), board.get(1)) {
        ("fen", _) => board[1..].join(" ").parse()?,
        ("startpos", None) => Position::new(),
        ("startpos", Some(&word)) => return Err(Error::UnknownWord { command, word: word.into() }),
        _ => return Err(Error::value(command, "startpos or fen", kind)),
    };
    Ok(Setup { start, moves: moves.unwrap_or_default().join(" ") })
}

/// The words before `keyword`, and those after it if it is there.
pub(super) fn split_at_word<'a>(
    words: &'a [&'a str],
    keyword: &str,
) -> (&'a [&'a str], Option<&'a [&'a str]>) {
    match words.iter().position(|word| word.eq_ignore_ascii_case(keyword)) {
        Some(at) => (&words[..at], Some(&words[at + 1..])),
        None => (words, None),
    }
}

pub(super) fn whole_number(
    subject: &str,
    text: &str,
    range: RangeInclusive<u64>,
) -> Result<u64, Error> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Error::value(subject, &format!("a number from {} to {}", range.start(), range.end()), text)
    })
}
