//! Gomoku, renju and caro. A move is a point, `h8`, or on the analysis board `pass`.

use qipan::Limits;
use qipan::gomoku::{Forbidden, Gomoku, IllegalMove, Move, Point, Size, Stone, parse_moves};
use qipan::search::Request;
use serde::{Deserialize, Serialize};

use super::engines::ready;
use super::{Analysis, Board, Effort, Ending, Engines, Judged, Ply, Side, Table, bad_setup, texts};
use crate::refusal::{Code, Detail, Refusal, Result};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GomokuSetup", optional_fields = nullable))]
#[serde(default)]
pub struct Setup {
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    size: u8,
    height: Option<u8>,
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    rule: String,
    /// Stones that stand before the first move, as lists of points.
    #[serde(skip_serializing_if = "Option::is_none")]
    black: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white_begins: Option<bool>,
}

impl Default for Setup {
    fn default() -> Setup {
        let rule = "freestyle".to_owned();
        Setup { size: 15, height: None, rule, black: None, white: None, white_begins: None }
    }
}

impl Setup {
    pub fn start(&self) -> Result<Gomoku> {
        let size = Size::new(self.size, self.height.unwrap_or(self.size)).map_err(bad_setup)?;
        let mut stones = Vec::new();
        for (points, stone) in [&self.black, &self.white].into_iter().zip(Stone::ALL) {
            let points = parse_moves(points.as_deref().unwrap_or_default());
            let points = points.map_err(|cause| Refusal::new(Code::BadSetup, cause))?;
            stones.extend(points.into_iter().map(|point| (point, stone)));
        }
        let to_move = Stone::ALL[usize::from(self.white_begins == Some(true))];
        let rule = self.rule.parse().map_err(bad_setup)?;
        Gomoku::from_stones(size, rule, stones, to_move).map_err(bad_setup)
    }

    pub fn of(start: &Gomoku) -> Setup {
        let [black, white] = Stone::ALL.map(|colour| {
            let own = start.stones().filter(|&(_, stone)| stone == colour);
            Some(texts(own.map(|(point, _)| point)).concat()).filter(|points| !points.is_empty())
        });
        let (size, height) = (start.size().width(), Some(start.size().height()));
        let white_begins = (start.side_to_move() == Stone::White).then_some(true);
        Setup { size, height, rule: start.rule().to_string(), black, white, white_begins }
    }
}

impl Table for Gomoku {
    fn turn(&self) -> Side {
        Side::from(self.side_to_move())
    }

    fn play(&mut self, text: &str) -> Result<Ply> {
        let point = read_point(text)?;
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

    fn replay(&mut self, text: &str) -> Result<Ply> {
        if text.parse() != Ok(Move::Pass) {
            return Table::play(self, text);
        }
        self.play_move(Move::Pass).map_err(|fault| Refusal::caused(Code::IllegalMove, fault))?;
        Ok(Ply::plain(Move::Pass))
    }

    fn take_back(&mut self, _: &str) {
        self.undo_move();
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
        self.outcome().map(Ending::from)
    }

    fn choose(&self, engines: &mut Engines, effort: Effort) -> Result<Option<String>> {
        Ok(effort.choose(&mut engines.gomoku, self)?.map(|point| point.to_string()))
    }

    fn analyse(
        &self,
        engines: &mut Engines,
        limits: Limits,
        lines: usize,
        banned: &[String],
    ) -> Result<Analysis> {
        let banned: Vec<Point> =
            banned.iter().map(|text| read_point(text)).collect::<Result<_>>()?;
        let request = Request::new(limits).lines(lines).ban(banned);
        Ok(Analysis::of(&ready(&mut engines.gomoku)?.search(self, request), self.turn(), named))
    }

    fn review_back(
        &mut self,
        engines: &mut Engines,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Option<Judged>>> {
        let step_back = |_| match self.undo_move()? {
            Move::Place(point) => Some((self.clone(), point)),
            Move::Pass => None,
        };
        let turns = (0..count).map(step_back).collect();
        Ok(Judged::all(ready(&mut engines.gomoku)?, turns, limits, |_, moves| named(moves)))
    }
}

fn read_point(text: &str) -> Result<Point> {
    text.parse().map_err(|cause| Refusal::new(Code::BadMove, cause))
}

fn named(moves: &[Point]) -> Vec<Ply> {
    moves.iter().map(Ply::plain).collect()
}
