//! The four games behind one interface, with moves as text.

mod ending;
mod engines;
mod gomoku;
mod nim;
mod tictactoe;
mod xiangqi;

use std::fmt::Display;

use qipan::Limits;
pub use qipan::game::Side;
use serde::{Deserialize, Serialize};

pub use self::ending::{Ending, Reason};
pub use self::engines::{Analysis, Effort, Engines, Judged, Verdict};
pub use self::xiangqi::notated;
use crate::limits;
use crate::refusal::{Code, Detail, Explained, Refusal, Result, refuse};

/// A game and its variant: all that a list of moves needs to be replayed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum Setup {
    Xiangqi(xiangqi::Setup),
    Gomoku(gomoku::Setup),
    Tictactoe,
    Nim(nim::Setup),
}

impl Setup {
    pub fn xiangqi(start: &qipan::xiangqi::Xiangqi) -> Setup {
        Setup::Xiangqi(xiangqi::Setup::of(start))
    }

    pub fn gomoku(start: &qipan::gomoku::Gomoku) -> Setup {
        Setup::Gomoku(gomoku::Setup::of(start))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Setup::Xiangqi(_) => "xiangqi",
            Setup::Gomoku(_) => "gomoku",
            Setup::Tictactoe => "tictactoe",
            Setup::Nim(_) => "nim",
        }
    }

    /// The same game in the library's own spelling, so that what is stored and shown is short.
    pub fn checked(&self) -> Result<Setup> {
        Ok(match self {
            Setup::Tictactoe => self.clone(),
            Setup::Xiangqi(setup) => Setup::Xiangqi(setup.checked()?),
            Setup::Gomoku(setup) => Setup::gomoku(&setup.start()?),
            Setup::Nim(setup) => Setup::Nim(setup.checked()?),
        })
    }

    pub fn start(&self) -> Result<Box<dyn Table>> {
        Ok(match self {
            Setup::Xiangqi(setup) => Box::new(setup.start()?),
            Setup::Gomoku(setup) => Box::new(setup.start()?),
            Setup::Tictactoe => Box::new(qipan::tictactoe::Position::default()),
            Setup::Nim(setup) => Box::new(setup.start()?),
        })
    }

    /// Plays `moves` from the start, and shows `visit` each one with the table after it.
    pub fn replay(
        &self,
        moves: &[impl AsRef<str>],
        mut visit: impl FnMut(Ply, &dyn Table),
    ) -> Result<Box<dyn Table>> {
        if moves.len() > limits::PLIES {
            let most = limits::PLIES;
            refuse!(TooLarge: Detail::LineTooLong { most }, "a line has at most {most} moves");
        }
        let mut table = self.start()?;
        for (number, text) in (1..).zip(moves) {
            let text = text.as_ref();
            let ply = table.replay(text).map_err(|refusal| refusal.at_move(number, text))?;
            visit(ply, table.as_ref());
        }
        Ok(table)
    }

    pub fn after(&self, moves: &[impl AsRef<str>]) -> Result<Box<dyn Table>> {
        self.replay(moves, |_, _| {})
    }
}

const NO_ENGINE: &str = "only xiangqi and gomoku are analysed by the engine";

/// A game in progress.
pub trait Table: Send + Sync {
    fn turn(&self) -> Side;

    /// A refusal changes nothing.
    fn play(&mut self, text: &str) -> Result<Ply>;

    /// Plays a move of a line, which may be one that records have and games here do not.
    fn replay(&mut self, text: &str) -> Result<Ply> {
        self.play(text)
    }

    /// Takes back the last move, which is written `last`.
    fn take_back(&mut self, last: &str);

    fn board(&self) -> Board;

    /// What the rules say; clocks and resignations are the room's business.
    fn ending(&self) -> Option<Ending>;

    fn choose(&self, engines: &mut Engines, effort: Effort) -> Result<Option<String>>;

    /// The best `lines` that begin with no `banned` move.
    fn analyse(
        &self,
        _: &mut Engines,
        _: Limits,
        _lines: usize,
        _banned: &[String],
    ) -> Result<Analysis> {
        refuse!(NoAnalysis, "{NO_ENGINE}");
    }

    /// Takes back `count` moves, and judges them in that order. A pass is not judged.
    fn review_back(
        &mut self,
        _: &mut Engines,
        _: &Limits,
        _count: usize,
    ) -> Result<Vec<Option<Judged>>> {
        refuse!(NoAnalysis, "{NO_ENGINE}");
    }

    fn as_xiangqi(&self) -> Option<&qipan::xiangqi::Xiangqi> {
        None
    }
}

/// A move that was played.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Ply {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chinese: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wxf: Option<String>,
}

impl Ply {
    pub fn plain(text: impl Display) -> Ply {
        Ply { text: text.to_string(), chinese: None, wxf: None }
    }
}

/// All that a client needs to draw a position and offer its moves, without knowing the rules.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum Board {
    Xiangqi { fen: String, legal: Vec<String>, check: Option<String> },
    Gomoku { rows: Vec<String>, forbidden: Vec<String>, line: Vec<String> },
    Tictactoe { cells: String, line: Vec<usize> },
    Nim { heaps: Vec<u64>, legal: Vec<String> },
}

/// A board with what the rules say about it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    pub board: Board,
    #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
    pub turn: Side,
    pub result: Option<Ending>,
}

impl Position {
    pub fn of(table: &dyn Table) -> Position {
        Position { board: table.board(), turn: table.turn(), result: table.ending() }
    }
}

fn bad_setup(cause: impl Explained) -> Refusal {
    Refusal::caused(Code::BadSetup, cause)
}

fn texts(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
