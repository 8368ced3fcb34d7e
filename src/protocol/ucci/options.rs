//! The options: how each protocol lists them, and how `setoption` is read.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::command::{split_at_word, whole_number};
use super::dialect::Protocol;
use super::error::Error;
use crate::search::{Level, Limits, MAX_HASH_MIB, MAX_THREADS, Request};
use crate::xiangqi::book::Book;
use crate::xiangqi::tables::Tables;
use crate::xiangqi::{Evaluator, Move, RepetitionRule, Xiangqi};

const DEFAULT_HASH_MIB: u64 = 16;
const DEFAULT_OVERHEAD_MS: u64 = 10;
const MAX_OVERHEAD_MS: u64 = 5_000;
const MAX_LINES: u64 = 128;
const MAX_SEED: u64 = i32::MAX as u64;
const MAX_MOVE_LIMIT: u64 = 10_000;
const DEFAULT_CONTEMPT: u8 = 80;
const MAX_CONTEMPT: u8 = 200;
const DEFAULT_OCCURRENCE: u8 = 3;
/// UCI's word for an empty string, which here means the built-in network or book, or no tables.
const NO_FILE: &str = "<empty>";
/// The grades of `randomness`, and the most points that each gives away in a move.
const RANDOMNESS: [(&str, u16); 6] =
    [("none", 0), ("tiny", 10), ("small", 20), ("medium", 40), ("large", 80), ("huge", 160)];

/// The options that are not kept by the engine or the dialect.
pub(super) struct Options {
    pub lines: usize,
    pub overhead: Duration,
    pub move_limit: Option<u16>,
    pub repetition_rule: RepetitionRule,
    pub deciding_occurrence: u8,
    pub in_milliseconds: bool,
    pub level: Level,
    /// In points.
    pub randomness: u16,
    pub contempt: u8,
    /// 0 has the book, the lower levels and `randomness` differ in every game.
    pub seed: u64,
    /// What `EvalFile` chose, which is kept while the network is switched off.
    pub network: Evaluator,
    pub uses_network: bool,
    /// Kept while they are switched off.
    pub tables: Tables,
    pub uses_tables: bool,
    /// In order of preference. None is the built-in one.
    pub books: Vec<Book>,
    pub uses_book: bool,
    /// The client has said that it is analysing.
    pub is_analysing: bool,
    pub shows_chances: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            lines: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
            move_limit: Some(Xiangqi::DEFAULT_MOVE_LIMIT),
            repetition_rule: RepetitionRule::default(),
            deciding_occurrence: DEFAULT_OCCURRENCE,
            in_milliseconds: true,
            level: Level::FULL,
            randomness: 0,
            contempt: DEFAULT_CONTEMPT,
            seed: 0,
            network: Evaluator::default(),
            uses_network: true,
            tables: Tables::default(),
            uses_tables: true,
            books: Vec::new(),
            uses_book: false,
            is_analysing: false,
            shows_chances: false,
        }
    }
}

impl Options {
    pub fn set_rules_of(&self, game: &mut Xiangqi) {
        game.set_move_limit(self.move_limit);
        game.set_repetition_rule(self.repetition_rule);
        game.set_deciding_occurrence(self.deciding_occurrence);
    }

    pub fn evaluator(&self) -> Evaluator {
        if self.uses_network { self.network.clone() } else { Evaluator::hand() }
    }

    pub fn next_seed(&self) -> u64 {
        if self.seed == 0 { RandomState::new().hash_one(()) } else { self.seed }
    }

    pub fn request(&self, limits: Limits) -> Request<Move> {
        let seed = self.next_seed();
        let request = Request::new(limits).lines(self.lines).randomness(self.randomness, seed);
        match (self.level, self.seed) {
            (Level::FULL, 0) => request,
            (level, _) => request.level(level, seed),
        }
    }
}

pub(super) enum Setting {
    HashMib(usize),
    Threads(usize),
    Lines(usize),
    Overhead(Duration),
    MoveLimit(Option<u16>),
    RepetitionRule(RepetitionRule),
    DecidingOccurrence(u8),
    InMilliseconds(bool),
    Level(Level),
    Randomness(u16),
    Contempt(u8),
    Seed(u64),
    NetworkFile(Option<String>),
    UsesNetwork(bool),
    TableFolders(Vec<PathBuf>),
    UsesTables(bool),
    BookFiles(Vec<PathBuf>),
    UsesBook(bool),
    IsAnalysing(bool),
    ShowsChances(bool),
    #[cfg(feature = "internals")]
    Margin(&'static crate::search::Margin, i32),
    Batch(bool),
    Clear,
    Variant,
}

impl Setting {
    /// Reads either syntax. `None` for an option with no effect: clients send many unasked.
    pub fn parse(words: &[&str], line: &str) -> Result<Option<Setting>, Error> {
        let (name, value) = match words {
            [keyword, rest @ ..] if keyword.eq_ignore_ascii_case("name") => name_and_value(rest),
            _ => name_and_value(words),
        };
        let number = |most| whole_number(&name, &value, 0..=most);
        let or_default = |number, default| (if number == 0 { default } else { number }) as usize;
        let switch = || match value.to_ascii_lowercase().as_str() {
            "" | "true" | "on" | "1" => Ok(true),
            "false" | "off" | "0" => Ok(false),
            _ => Err(Error::value(&name, "true or false", &value)),
        };
        #[cfg(feature = "internals")]
        if let Some(margin) = crate::xiangqi::MARGINS.iter().find(|margin| margin.name == name) {
            let value = value.parse().map_err(|_| Error::value(&name, "a number", &value))?;
            return Ok(Some(Setting::Margin(margin, value)));
        }
        let paths = || {
            let paths = path_in(line, &value).split(';').map(|path| path.trim().trim_matches('"'));
            paths.filter(|path| !["", NO_FILE].contains(path)).map(PathBuf::from).collect()
        };
        Ok(Some(match name.to_ascii_lowercase().replace([' ', '_'], "").as_str() {
            "hash" | "hashsize" => {
                Setting::HashMib(or_default(number(MAX_HASH_MIB as u64)?, DEFAULT_HASH_MIB))
            }
            "threads" => Setting::Threads(match number(MAX_THREADS as u64)? {
                0 => thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS),
                threads => threads as usize,
            }),
            "multipv" => Setting::Lines(or_default(number(MAX_LINES)?, 1)),
            "moveoverhead" => Setting::Overhead(Duration::from_millis(number(MAX_OVERHEAD_MS)?)),
            "movelimit" => {
                Setting::MoveLimit(Some(number(MAX_MOVE_LIMIT)? as u16).filter(|&plies| plies > 0))
            }
            "repetitionrule" => Setting::RepetitionRule(
                value
                    .parse()
                    .map_err(|_| Error::value(&name, &rule_names().join(" or "), &value))?,
            ),
            "decidingoccurrence" => {
                Setting::DecidingOccurrence(whole_number(&name, &value, 2..=u8::MAX.into())? as u8)
            }
            "level" => Setting::Level(
                value.parse().map_err(|_| Error::value(&name, "a number from 1 to 8", &value))?,
            ),
            "randomness" => {
                let grade = RANDOMNESS.iter().find(|(grade, _)| grade.eq_ignore_ascii_case(&value));
                let wanted = || RANDOMNESS.map(|(grade, _)| grade).join(" or ");
                Setting::Randomness(grade.ok_or_else(|| Error::value(&name, &wanted(), &value))?.1)
            }
            "contempt" => Setting::Contempt(number(MAX_CONTEMPT.into())? as u8),
            "seed" => Setting::Seed(number(MAX_SEED)?),
            "usemillisec" => Setting::InMilliseconds(switch()?),
            "evalfile" => Setting::NetworkFile(
                Some(path_in(line, &value))
                    .filter(|path| !["", NO_FILE].contains(path))
                    .map(String::from),
            ),
            "usennue" => Setting::UsesNetwork(switch()?),
            "bookfiles" | "bookfile" => Setting::BookFiles(paths()),
            "usebook" | "ownbook" => Setting::UsesBook(switch()?),
            "ucianalysemode" => Setting::IsAnalysing(switch()?),
            "egtbpaths" | "tablepath" => Setting::TableFolders(paths()),
            "useegtb" => Setting::UsesTables(switch()?),
            "ucishowwdl" => Setting::ShowsChances(switch()?),
            "batch" => Setting::Batch(switch()?),
            "newgame" | "clearhash" => Setting::Clear,
            "ucivariant" if value.eq_ignore_ascii_case("xiangqi") => Setting::Variant,
            "ucivariant" => return Err(Error::value(&name, "xiangqi", &value)),
            // Listed so that clients offer pondering; `go ponder` works either way.
            "ponder" => return switch().map(|_| None),
            "" => return Err(Error::value("setoption", "the name of an option", "")),
            _ => return Ok(None),
        }))
    }
}

fn rule_names() -> Vec<&'static str> {
    RepetitionRule::ALL.iter().map(|rule| rule.uci_name()).collect()
}

/// The end of `line` that `value` was made from, with its own spacing and without quotes.
fn path_in<'a>(line: &'a str, value: &str) -> &'a str {
    let line = line.trim_end();
    let before = value.split_whitespace().fold(line, |rest, _| {
        rest.trim_end().trim_end_matches(|letter: char| !letter.is_whitespace())
    });
    line[before.len()..].trim_matches('"')
}

fn name_and_value(words: &[&str]) -> (String, String) {
    let (name, value) = match split_at_word(words, "value") {
        (name, Some(value)) => (name, value),
        _ => {
            let starts_long_name = |word: &&str| {
                ["move", "clear", "use", "repetition", "deciding"]
                    .iter()
                    .any(|start| word.eq_ignore_ascii_case(start))
            };
            let length = if words.first().is_some_and(starts_long_name) { 2 } else { 1 };
            words.split_at(length.min(words.len()))
        }
    };
    (name.join(" "), value.join(" "))
}

/// The `option` lines of the handshake.
pub(super) fn listing(protocol: Protocol) -> Vec<String> {
    let is_ucci = protocol == Protocol::Ucci;
    // UCCI has 0 for "the engine chooses".
    let least = u64::from(!is_ucci);
    let spin = |default: u64, min: u64, max: u64| match protocol {
        Protocol::Ucci => format!("spin min {min} max {max} default {default}"),
        Protocol::Uci => format!("spin default {default} min {min} max {max}"),
    };
    let full_level = u64::from(Level::FULL.number());
    // The first value is the default.
    let combo = |values: &[&str]| match protocol {
        Protocol::Ucci => format!("combo var {} default {}", values.join(" var "), values[0]),
        Protocol::Uci => format!("combo default {} var {}", values[0], values.join(" var ")),
    };
    let options = [
        (Some("usemillisec"), None, "check default true".into()),
        (Some("hashsize"), Some("Hash"), spin(DEFAULT_HASH_MIB, least, MAX_HASH_MIB as u64)),
        (Some("threads"), Some("Threads"), spin(1, least, MAX_THREADS as u64)),
        (Some("multipv"), Some("MultiPV"), spin(1, 1, MAX_LINES)),
        (Some("ponder"), Some("Ponder"), "check default false".into()),
        (
            Some("moveoverhead"),
            Some("Move Overhead"),
            spin(DEFAULT_OVERHEAD_MS, 0, MAX_OVERHEAD_MS),
        ),
        (
            Some("movelimit"),
            Some("Move Limit"),
            spin(Xiangqi::DEFAULT_MOVE_LIMIT.into(), 0, MAX_MOVE_LIMIT),
        ),
        (Some("repetitionrule"), Some("Repetition Rule"), combo(&rule_names())),
        (
            Some("decidingoccurrence"),
            Some("Deciding Occurrence"),
            spin(DEFAULT_OCCURRENCE.into(), 2, u8::MAX.into()),
        ),
        (Some("level"), Some("Level"), spin(full_level, 1, full_level)),
        (Some("randomness"), Some("Randomness"), combo(&RANDOMNESS.map(|(grade, _)| grade))),
        (Some("contempt"), Some("Contempt"), spin(DEFAULT_CONTEMPT.into(), 0, MAX_CONTEMPT.into())),
        (Some("seed"), Some("Seed"), spin(0, 0, MAX_SEED)),
        (Some("evalfile"), Some("EvalFile"), format!("string default {NO_FILE}")),
        (Some("usennue"), Some("Use NNUE"), "check default true".into()),
        (Some("egtbpaths"), Some("TablePath"), format!("string default {NO_FILE}")),
        (Some("useegtb"), None, "check default true".into()),
        (Some("usebook"), Some("OwnBook"), "check default false".into()),
        (Some("bookfiles"), Some("BookFile"), format!("string default {NO_FILE}")),
        (None, Some("UCI_AnalyseMode"), "check default false".into()),
        (None, Some("UCI_ShowWDL"), "check default false".into()),
        (Some("batch"), None, "check default false".into()),
        (Some("newgame"), Some("Clear Hash"), "button".into()),
        // Last, so that a client which repeats the list is known by the time it gets here.
        (None, Some("UCI_Variant"), "combo default xiangqi var xiangqi".into()),
    ];
    let line = |(ucci_name, uci_name, kind): (Option<&str>, Option<&str>, String)| match protocol {
        Protocol::Ucci => Some(format!("option {} type {kind}", ucci_name?)),
        Protocol::Uci => Some(format!("option name {} type {kind}", uci_name?)),
    };
    options.into_iter().filter_map(line).collect()
}
