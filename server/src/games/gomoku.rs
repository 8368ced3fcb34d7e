//! Gomoku, renju and caro. A move is a point: `h8`.

use qipan::Limits;
use qipan::gomoku::{Forbidden, Gomoku, IllegalMove, Point, Size, Stone};
use qipan::search::Request;
use serde::{Deserialize, Serialize};

use super::engines::ready;
use super::{Analysis, Board, Effort, Ending, Engines, Ply, Side, Table, bad_setup, texts};
use crate::refusal::{Code, Detail, Refusal, Result};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GomokuSetup", optional_fields = nullable))]
#[serde(default)]
pub struct Setup {
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub(super) size: u8,
    pub(super) height: Option<u8>,
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub(super) rule: String,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { size: 15, height: None, rule: "freestyle".to_owned() }
    }
}

impl Setup {
    pub fn start(&self) -> Result<Gomoku> {
        let size = Size::new(self.size, self.height.unwrap_or(self.size)).map_err(bad_setup)?;
        Ok(Gomoku::new(size, self.rule.parse().map_err(bad_setup)?))
    }
}

impl Table for Gomoku {
    fn turn(&self) -> Side {
        Side::of(self.side_to_move())
    }

    fn play(&mut self, text: &str) -> Result<Ply> {
        let point: Point = text.parse().map_err(|cause| Refusal::new(Code::BadMove, cause))?;
        // The library would play it as a loss, which is right only when no other point is left.
        let is_avoidable =
            |_: &Forbidden| self.outcome().is_none() && !self.legal_moves().contains(&point);
        if let Some(kind) = self.forbidden(point).filter(is_avoidable) {
            let code = match kind {
                Forbidden::Overline => Code::ForbiddenOverline,
                Forbidden::DoubleFour => Code::ForbiddenDoubleFour,
                Forbidden::DoubleThree => Code::ForbiddenDoubleThree,
            };
            let refusal = Refusal::new(code, format_args!("{point} is a forbidden point: {kind}"));
            return Err(refusal.with(Detail::ForbiddenPoint { point: point.to_string() }));
        }
        Gomoku::play(self, point).map_err(|fault| match fault {
            IllegalMove::Occupied(_) => Refusal::caused(Code::Occupied, fault),
            _ => Refusal::caused(Code::IllegalMove, fault),
        })?;
        Ok(Ply::plain(point))
    }

    fn board(&self) -> Board {
        let letter = |x, y| match Point::new(x, y).and_then(|point| self.stone_at(point)) {
            Some(Stone::Black) => 'x',
            Some(Stone::White) => 'o',
            None => '.',
        };
        let row = |y| (0..self.size().width()).map(|x| letter(x, y)).collect();
        let black_to_move = self.outcome().is_none() && self.side_to_move() == Stone::Black;
        Board::Gomoku {
            rows: (0..self.size().height()).rev().map(row).collect(),
            forbidden: if black_to_move { texts(self.forbidden_points()) } else { Vec::new() },
            line: texts(self.winning_line().unwrap_or_default()),
        }
    }

    fn ending(&self) -> Option<Ending> {
        self.outcome().map(|outcome| Ending::new(outcome.winner().map(Side::of), outcome.reason()))
    }

    fn choose(&self, engines: &mut Engines, effort: Effort) -> Result<Option<String>> {
        Ok(effort.choose(&mut engines.gomoku, self)?.map(|point| point.to_string()))
    }

    fn analyse(&self, engines: &mut Engines, limits: Limits, lines: usize) -> Result<Analysis> {
        let report = ready(&mut engines.gomoku)?.search(self, Request::new(limits).lines(lines));
        Ok(Analysis::of(&report, self.turn(), |moves| moves.iter().map(Ply::plain).collect()))
    }
}
