//! Xiangqi. A move is read in any notation, and written in ICCS.

use qipan::Limits;
use qipan::search::Request;
use qipan::xiangqi::{
    IllegalMove, Move, Notation, NotationError, Position, RepetitionRule, Xiangqi,
};
use serde::{Deserialize, Serialize};

use super::engines::ready;
use super::{Analysis, Board, Effort, Ending, Engines, Judged, Ply, Side, Table, bad_setup, texts};
use crate::refusal::{Code, Refusal, Result};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "XiangqiSetup", optional_fields = nullable))]
pub struct Setup {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fen: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub(super) repetition: Option<RepetitionRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) occurrence: Option<u8>,
}

impl Setup {
    pub fn start(&self) -> Result<Xiangqi> {
        let start = self.fen.as_deref().map_or(Ok(Position::new()), str::parse);
        let mut game = start.map(Xiangqi::from).map_err(bad_setup)?;
        game.set_repetition_rule(self.repetition.unwrap_or_default());
        game.set_deciding_occurrence(self.occurrence.unwrap_or(game.deciding_occurrence()));
        Ok(game)
    }

    /// Without the settings that are the default.
    pub fn of(game: &Xiangqi) -> Setup {
        let usual = Xiangqi::new();
        Setup {
            fen: Some(game.start_position().to_string()),
            repetition: Some(game.repetition_rule()).filter(|&it| it != usual.repetition_rule()),
            occurrence: Some(game.deciding_occurrence())
                .filter(|&it| it != usual.deciding_occurrence()),
        }
    }

    pub fn checked(&self) -> Result<Setup> {
        let full = Setup::of(&self.start()?);
        Ok(Setup { fen: self.fen.as_ref().and(full.fen), ..full })
    }
}

/// A legal move in each notation.
pub fn notated(position: &Position, mv: Move) -> Ply {
    let written = |notation| position.notate(mv, notation).ok().map(|text| text.to_string());
    Ply { text: mv.to_string(), chinese: written(Notation::Chinese), wxf: written(Notation::Wxf) }
}

fn illegal(fault: IllegalMove) -> Refusal {
    let code = match fault {
        IllegalMove::KingInCheck => Code::InCheck,
        IllegalMove::FacingKings => Code::FacingKings,
        _ => Code::IllegalMove,
    };
    Refusal::caused(code, fault)
}

fn read_move(position: &Position, text: &str) -> Result<Move> {
    position.parse_move(text).map_err(|error| match error {
        NotationError::Illegal(fault) => illegal(fault),
        NotationError::NoPieceFits => Refusal::caused(Code::IllegalMove, error),
        _ => Refusal::caused(Code::BadMove, error),
    })
}

fn named(game: &Xiangqi, moves: &[Move]) -> Vec<Ply> {
    let mut position = *game.position();
    let step = |&mv: &Move| {
        let ply = notated(&position, mv);
        position.play(mv).ok().map(|_| ply)
    };
    moves.iter().map_while(step).collect()
}

/// The position with no past and no move limit, for players whose rules let them go on.
fn without_past(game: &Xiangqi) -> Xiangqi {
    let mut fresh = Xiangqi::from(*game.position());
    fresh.set_move_limit(None);
    fresh
}

impl Table for Xiangqi {
    fn turn(&self) -> Side {
        Side::from(self.position().side_to_move())
    }

    fn play(&mut self, text: &str) -> Result<Ply> {
        let mv = read_move(self.position(), text)?;
        let ply = notated(self.position(), mv);
        Xiangqi::play(self, mv).map_err(illegal)?;
        Ok(ply)
    }

    fn take_back(&mut self, _: &str) {
        self.undo();
    }

    fn board(&self) -> Board {
        let position = self.position();
        Board::Xiangqi {
            fen: position.to_string(),
            legal: texts(position.legal_moves()),
            check: position.is_check().then(|| position.king(position.side_to_move()).to_string()),
        }
    }

    fn ending(&self) -> Option<Ending> {
        self.outcome().map(Ending::from)
    }

    fn choose(&self, engines: &mut Engines, effort: Effort) -> Result<Option<String>> {
        let known = engines.book.as_ref().map_or(Ok(None), |book| book.choose(self, effort.seed));
        let chosen = match known.inspect_err(|cause| eprintln!("warning: the book: {cause}")) {
            Ok(Some(mv)) => Some(mv),
            _ => effort.choose(engines.xiangqi()?, self)?,
        };
        Ok(chosen.map(|mv| mv.to_string()))
    }

    fn analyse(
        &self,
        engines: &mut Engines,
        limits: Limits,
        lines: usize,
        banned: &[String],
    ) -> Result<Analysis> {
        let banned = banned.iter().map(|text| read_move(self.position(), text));
        let request = Request::new(limits).lines(lines).ban(banned.collect::<Result<Vec<_>>>()?);
        let fresh = self.outcome().map(|_| without_past(self));
        let report = ready(engines.xiangqi()?)?.search(fresh.as_ref().unwrap_or(self), request);
        Ok(Analysis::of(&report, self.turn(), |moves| named(self, moves)))
    }

    fn review_back(
        &mut self,
        engines: &mut Engines,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Option<Judged>>> {
        let turns = (0..count).map(|_| self.undo().map(|mv| (without_past(self), mv))).collect();
        Ok(Judged::all(ready(engines.xiangqi()?)?, turns, limits, named))
    }

    fn as_xiangqi(&self) -> Option<&Xiangqi> {
        Some(self)
    }
}
