//! From lines of text to commands.

use std::io::{self, BufRead};
use std::time::Instant;

use super::Error;
use super::grid::{Axes, Coordinates};
use crate::gomoku::Size;
use crate::protocol::input::{Line, quoted, read_line};

const MAX_POINTS: usize = (Size::MAX_SIDE as usize).pow(2);
/// Yixin-Board follows these with the name of a file, on a line of its own.
const UNSUPPORTED_WITH_FILE: [&str; 10] = [
    "YXSETDATABASE",
    "YXDBTOPOS",
    "YXDBTOTXT",
    "YXDBTOTXTALL",
    "YXTXTTODB",
    "YXLIBTODB",
    "YXDBMERGE",
    "YXDBSPLIT",
    "YXHASHDUMP",
    "YXHASHLOAD",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Brain,
    Opponent,
}

/// A stone in a list. One without an owner is part of a five in a continuous game.
pub(super) type Listed = (Coordinates, Option<Owner>);

pub(super) enum Command {
    /// With the axes, if the form of the command shows them.
    Start(Size, Option<Axes>),
    Restart,
    Begin,
    Turn(Coordinates),
    Board(Vec<Listed>),
    Takeback(Coordinates),
    Play(Coordinates),
    Info {
        key: String,
        value: String,
    },
    About,
    Swap2(Vec<Coordinates>),
    End,
    SetBoard(Vec<Listed>),
    Stop,
    ShowForbidden,
    ClearHash,
    ShowInfo,
    BestLines(usize),
    /// Every move that may hold, each with its score.
    Defences,
    Balance {
        moves: usize,
        goal: i32,
    },
    Block(Vec<Coordinates>),
    Unblock(Vec<Coordinates>),
    UnblockAll,
}

impl Command {
    /// Whether Piskvork and the tournament managers never send it. Some of them do send `YXSTOP`.
    pub fn is_yixins(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Start(_, Some(Axes::RowFirst))
                | SetBoard(_)
                | ShowForbidden
                | ClearHash
                | ShowInfo
                | BestLines(_)
                | Defences
                | Balance { .. }
                | Block(_)
                | Unblock(_)
                | UnblockAll
        )
    }
}

type Parsed<T> = Result<T, Error>;

/// The next command, and when its first line was read. `None` at the end of input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<(Parsed<Command>, Instant)>> {
    let Some(line) = next_line(input)? else { return Ok(None) };
    let read_at = Instant::now();
    let (word, rest) = split_word(&line.text);
    let keyword = word.to_ascii_uppercase();
    let list_command: fn(&[String]) -> Parsed<Command> = match keyword.as_str() {
        "BOARD" => |lines| each(lines, stone).map(Command::Board),
        "YXBOARD" => |lines| each(lines, stone).map(Command::SetBoard),
        "SWAP2BOARD" => |lines| each(lines, point).map(Command::Swap2),
        "YXBLOCK" => |lines| each(lines, point).map(Command::Block),
        "YXBLOCKUNDO" => |lines| each(lines, point).map(Command::Unblock),
        _ if is_unsupported_list(&keyword) => {
            let refusal = Err(Error::Unsupported(quoted(word)));
            return Ok(Some((read_list(input)?.map_or(Ok(Command::End), |_| refusal), read_at)));
        }
        _ if UNSUPPORTED_WITH_FILE.contains(&keyword.as_str()) => {
            next_line(input)?;
            return Ok(Some((Err(Error::Unsupported(quoted(word))), read_at)));
        }
        _ => return Ok(Some((parse_line(&keyword, &line), read_at))),
    };
    let Some(lines) = read_list(input)? else { return Ok(Some((Ok(Command::End), read_at))) };
    Ok(Some((nothing(rest).and(lines).and_then(|lines| list_command(&lines)), read_at)))
}

/// Yixin-Board follows these with a list of points, which must not be taken for commands.
fn is_unsupported_list(keyword: &str) -> bool {
    let starts =
        ["YXQUERYDATABASE", "YXDELETEDATABASE", "YXEDIT", "YXSETBESTMOVE", "YXCLEARBESTMOVE"];
    starts.iter().any(|start| keyword.starts_with(start))
        || matches!(keyword, "YXBLOCKPATH" | "YXBLOCKPATHUNDO")
}

fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    loop {
        match read_line(input)? {
            Some(line) if line.text.is_empty() => {}
            line => return Ok(line),
        }
    }
}

/// Consumes the lines up to `DONE`, whatever they hold. `None` if `END` comes first.
fn read_list(input: &mut impl BufRead) -> io::Result<Option<Parsed<Vec<String>>>> {
    const MAX_ENTRY_BYTES: usize = 256;
    let (mut lines, mut error) = (Vec::new(), None);
    while let Some(Line { text, fault, .. }) = next_line(input)? {
        if text.eq_ignore_ascii_case("END") {
            return Ok(None);
        } else if text.eq_ignore_ascii_case("DONE") {
            return Ok(Some(error.map_or(Ok(lines), Err)));
        } else if let Some(fault) = fault {
            error.get_or_insert(fault.into());
        } else if text.len() > MAX_ENTRY_BYTES {
            error.get_or_insert(malformed("a point", &text));
        } else if lines.len() == MAX_POINTS {
            error.get_or_insert(Error::TooManyPoints);
        } else {
            lines.push(text);
        }
    }
    Ok(Some(Err(Error::Unfinished)))
}

fn parse_line(keyword: &str, line: &Line) -> Parsed<Command> {
    let (word, rest) = split_word(&line.text);
    let bare = |command| nothing(rest).map(|()| command);
    match (keyword, line.fault) {
        // It is never answered, and a folder's name may be in any encoding.
        ("INFO", _) => {
            let (key, value) = split_word(rest);
            let key = key.chars().take(64).collect::<String>().to_ascii_lowercase();
            let longest = if key == "network" { 4096 } else { 64 };
            Ok(Command::Info { key, value: value.chars().take(longest).collect() })
        }
        (_, Some(fault)) => Err(fault.into()),
        ("START", _) if numbers::<1>(rest).is_some() => Ok(Command::Start(rest.parse()?, None)),
        ("START", _) if rest.contains(',') => rectangle(rest, "a board size", Axes::ColumnFirst),
        ("START", _) => rectangle(rest, "a board size", Axes::RowFirst),
        ("RECTSTART", _) => rectangle(rest, "width,height", Axes::ColumnFirst),
        ("RESTART", _) => bare(Command::Restart),
        ("BEGIN", _) => bare(Command::Begin),
        ("TURN", _) => point(rest).map(Command::Turn),
        ("TAKEBACK", _) => point(rest).map(Command::Takeback),
        ("PLAY", _) => point(rest).map(Command::Play),
        ("ABOUT", _) => bare(Command::About),
        ("END", _) => Ok(Command::End),
        ("YXSTOP" | "STOP", _) => Ok(Command::Stop),
        ("YXSHOWFORBID", _) => bare(Command::ShowForbidden),
        ("YXHASHCLEAR", _) => bare(Command::ClearHash),
        ("YXSHOWINFO", _) => bare(Command::ShowInfo),
        ("YXBLOCKRESET", _) => bare(Command::UnblockAll),
        ("YXSEARCHDEFEND", _) => bare(Command::Defences),
        ("YXBALANCEONE", _) => balance(1, rest),
        ("YXBALANCETWO", _) => balance(2, rest),
        ("YXNBEST", _) => match rest.parse() {
            Ok(count @ 1..) => Ok(Command::BestLines(count)),
            _ => Err(malformed("a count above 0", rest)),
        },
        _ => Err(Error::Unknown(quoted(word))),
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn malformed(expected: &'static str, found: &str) -> Error {
    Error::Malformed { expected, found: quoted(found) }
}

fn nothing(text: &str) -> Parsed<()> {
    if text.is_empty() { Ok(()) } else { Err(malformed("the end of the line", text)) }
}

/// Exactly `N` numbers, parted either by commas or by spaces.
fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let fields: Vec<&str> = if text.contains(',') {
        text.split(',').take(N + 1).collect()
    } else {
        text.split_whitespace().take(N + 1).collect()
    };
    let numbers: Option<Vec<i64>> = fields.iter().map(|field| field.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

fn rectangle(text: &str, expected: &'static str, axes: Axes) -> Parsed<Command> {
    let [width, height] = numbers(text).ok_or_else(|| malformed(expected, text))?;
    Ok(Command::Start(format!("{width}x{height}").parse()?, Some(axes)))
}

fn balance(moves: usize, goal: &str) -> Parsed<Command> {
    let points = if goal.is_empty() { Ok(0) } else { goal.parse() };
    points.map(|goal| Command::Balance { moves, goal }).map_err(|_| malformed("a score", goal))
}

fn point(text: &str) -> Parsed<Coordinates> {
    numbers(text).map(|[x, y]| Coordinates(x, y)).ok_or_else(|| malformed("x,y", text))
}

fn stone(text: &str) -> Parsed<Listed> {
    match numbers(text) {
        Some([x, y, 1]) => Ok((Coordinates(x, y), Some(Owner::Brain))),
        Some([x, y, 2]) => Ok((Coordinates(x, y), Some(Owner::Opponent))),
        Some([x, y, 3]) => Ok((Coordinates(x, y), None)),
        _ => Err(malformed("x,y,1 or x,y,2 or DONE", text)),
    }
}

fn each<T>(lines: &[String], parse: fn(&str) -> Parsed<T>) -> Parsed<Vec<T>> {
    lines.iter().map(|line| parse(line)).collect()
}
