//! How moves, scores and search results are spelled for the client at hand.

use super::error::Error;
use crate::search::{Report, Score};
use crate::xiangqi::{Chances, Move, Position, Square};

/// UCCI's score for a mate on the board. Each ply until then takes one off.
const UCCI_MATE: i32 = 10_000;
/// Keeps wins by the repetition rules apart from mates.
const UCCI_MAX_POINTS: i32 = 9_000;
/// What the network takes a horse to be worth, as a median over master games. UCCI wants 100.
const HORSE: i32 = 440;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Ucci,
    Uci,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    /// No handshake yet. Answers as UCCI does.
    #[default]
    Undecided,
    Ucci,
    /// Pikafish's and Cyclone's, with ranks 0-9.
    Uci,
    /// Fairy-Stockfish's UCI, with ranks 1-10.
    Fairy,
}

impl Dialect {
    pub fn is_ucci(self) -> bool {
        matches!(self, Dialect::Undecided | Dialect::Ucci)
    }

    fn first_rank(self) -> u8 {
        u8::from(self == Dialect::Fairy)
    }

    pub fn rank_label(self, rank: u8) -> u8 {
        rank + self.first_rank()
    }

    pub fn square_text(self, square: Square) -> String {
        format!("{}{}", char::from(b'a' + square.file()), self.rank_label(square.rank()))
    }

    pub fn move_text(self, mv: Move) -> String {
        self.square_text(mv.from()) + &self.square_text(mv.to())
    }

    /// The legal move in `position` that `text` names.
    pub fn read_move(self, text: &str, position: &Position) -> Result<Move, Error> {
        let (mv, squares) = match self {
            Dialect::Fairy => (read_fairy_move(text), "a1 to i10"),
            _ => (text.parse().ok(), "a0 to i9"),
        };
        match mv {
            Some(mv) if position.is_legal(mv) => Ok(mv),
            Some(_) => Err(Error::IllegalMove { text: text.into(), fen: position.to_string() }),
            None => Err(Error::MalformedMove { text: text.into(), squares }),
        }
    }

    pub fn score_text(self, score: Score) -> String {
        match score {
            _ if self.is_ucci() => ucci_score(score).to_string(),
            Score::Points(points) => format!("cp {points}"),
            Score::WinIn(plies) => format!("mate {}", plies.div_ceil(2)),
            Score::LossIn(plies) => format!("mate {}", -i64::from(plies.div_ceil(2))),
        }
    }

    /// One `info` line for each principal variation.
    pub fn info_lines(
        self,
        report: &Report<Move>,
        chances: impl Fn(Score) -> Option<Chances>,
    ) -> Vec<String> {
        let (depth, nodes, nps) = (report.depth, report.nodes, report.nodes_per_second());
        let time = report.elapsed.as_millis();
        // UCCI has no word for them, so they are left out unless there are any.
        let hits = match report.table_hits {
            0 if self.is_ucci() => String::new(),
            hits => format!(" tbhits {hits}"),
        };
        let mut lines = Vec::new();
        for (rank, line) in (1..).zip(&report.lines) {
            let score = self.score_text(line.score);
            let head = if !self.is_ucci() {
                let (seldepth, hashfull) = (report.selective_depth, report.hash_full);
                let wdl = chances(line.score).map(wdl_text).unwrap_or_default();
                format!("seldepth {seldepth} multipv {rank} score {score}{wdl} hashfull {hashfull}")
            } else if report.lines.len() > 1 {
                format!("multipv {rank} score {score}")
            } else {
                format!("score {score}")
            };
            let pv: Vec<_> = line.moves.iter().map(|&mv| self.move_text(mv)).collect();
            let pv = pv.join(" ");
            lines.push(format!(
                "info depth {depth} {head} time {time} nodes {nodes} nps {nps}{hits} pv {pv}"
            ));
        }
        // UCCI has no `multipv`, so its clients take the last line for the best.
        if self.is_ucci() {
            lines.reverse();
        }
        lines
    }

    pub fn answer(self, best: Option<Move>, ponder: Option<Move>, accepts_draw: bool) -> String {
        let Some(best) = best else {
            return if self.is_ucci() { "nobestmove" } else { "bestmove (none)" }.into();
        };
        let ponder = ponder.map(|mv| format!(" ponder {}", self.move_text(mv))).unwrap_or_default();
        let draw = if accepts_draw && self.is_ucci() { " draw" } else { "" };
        format!("bestmove {}{ponder}{draw}", self.move_text(best))
    }
}

/// In thousandths that add up.
fn wdl_text(chances: Chances) -> String {
    let win = (1000.0 * chances.win).round() as u32;
    let loss = ((1000.0 * chances.loss).round() as u32).min(1000 - win);
    format!(" wdl {win} {} {loss}", 1000 - win - loss)
}

pub(super) fn ucci_score(score: Score) -> i32 {
    match score {
        Score::Points(points) => (points * 100 / HORSE).clamp(-UCCI_MAX_POINTS, UCCI_MAX_POINTS),
        Score::WinIn(plies) => UCCI_MATE - plies as i32,
        Score::LossIn(plies) => plies as i32 - UCCI_MATE,
    }
}

fn read_fairy_move(text: &str) -> Option<Move> {
    let (from, rest) = read_fairy_square(text.as_bytes())?;
    let (to, rest) = read_fairy_square(rest.strip_prefix(b"-").unwrap_or(rest))?;
    rest.is_empty().then(|| Move::new(from, to))
}

fn read_fairy_square(text: &[u8]) -> Option<(Square, &[u8])> {
    let (file, rank, rest) = match text {
        [file, b'1', b'0', rest @ ..] => (file, 9, rest),
        [file, digit @ b'1'..=b'9', rest @ ..] => (file, digit - b'1', rest),
        _ => return None,
    };
    Some((Square::new(file.to_ascii_lowercase().checked_sub(b'a')?, rank)?, rest))
}
