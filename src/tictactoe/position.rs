//! The marks on a board.

use std::fmt::{self, Write};

use super::bits::cells;
use super::{Error, Outcome, Reason, Rules};
use crate::game::{Game, GameResult, Side};
use crate::hash::split_mix;

/// A position that can arise in play. The default is the empty 3×3 board.
///
/// It displays as rows of `X`, `O` and `.`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    marks: [u64; 2],
    is_won: bool,
}

impl Position {
    /// The empty board.
    pub fn new(rules: Rules) -> Position {
        Position { rules, marks: [0; 2], is_won: false }
    }

    /// The position with X on the cells `x` and O on the cells `o`, in any order, or the reason
    /// that no game can reach it.
    pub fn from_marks(rules: Rules, x: &[usize], o: &[usize]) -> Result<Position, Error> {
        let mut position = Position::new(rules);
        for (side, cells) in [x, o].into_iter().enumerate() {
            for &cell in cells {
                position.check_empty(cell)?;
                position.marks[side] |= 1 << cell;
            }
        }
        if x.len() != o.len() && x.len() != o.len() + 1 {
            return Err(Error::MarkCounts(x.len(), o.len()));
        }
        let shared_by_wins = |side| {
            let marks = position.marks(side);
            rules.lines().filter(|line| line & !marks == 0).reduce(|shared, line| shared & line)
        };
        let mover = position.side_to_move();
        match (shared_by_wins(mover), shared_by_wins(!mover)) {
            (Some(_), Some(_)) => Err(Error::TwoWinners),
            (Some(_), None) | (None, Some(0)) => Err(Error::PlayAfterWin),
            (None, shared) => Ok(Position { is_won: shared.is_some(), ..position }),
        }
    }

    /// The game being played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn side_to_move(&self) -> Side {
        if self.occupied().count_ones().is_multiple_of(2) { Side::First } else { Side::Second }
    }

    /// Whose mark is on `cell`: `None` if it is empty or off the board.
    pub fn mark(&self, cell: usize) -> Option<Side> {
        let sides = [Side::First, Side::Second];
        sides.into_iter().find(|&side| cell < 64 && self.marks(side) >> cell & 1 != 0)
    }

    /// The result, once the game is over.
    pub fn result(&self) -> Option<GameResult> {
        if self.is_won {
            return Some(GameResult::Win(!self.side_to_move()));
        }
        (self.empty() == 0).then_some(GameResult::Draw)
    }

    /// Who won and why, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self.result()? {
            GameResult::Win(side) => Outcome::win(side.into(), Reason::Line(self.rules.line())),
            GameResult::Draw => Outcome::draw(Reason::FullBoard),
        })
    }

    /// The cells of the winner's lines, lowest first, or none if nobody has won.
    pub fn winning_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let marks = self.marks(!self.side_to_move());
        cells(self.rules.lines().filter(|line| line & !marks == 0).fold(0, |all, line| all | line))
    }

    /// The empty cells, lowest first, or none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = usize> + use<> {
        cells(if self.is_won { 0 } else { self.empty() })
    }

    /// Marks `cell` for the side to move. An error changes nothing.
    pub fn play(&mut self, cell: usize) -> Result<(), Error> {
        if self.result().is_some() {
            return Err(Error::GameOver);
        }
        self.check_empty(cell)?;
        self.make(cell);
        Ok(())
    }

    pub(super) fn marks(&self, side: Side) -> u64 {
        self.marks[side as usize]
    }

    fn occupied(&self) -> u64 {
        self.marks[0] | self.marks[1]
    }

    fn empty(&self) -> u64 {
        self.rules.board() & !self.occupied()
    }

    fn check_empty(&self, cell: usize) -> Result<(), Error> {
        if cell >= self.rules.cells() {
            return Err(Error::OffBoard(cell));
        }
        self.mark(cell).map_or(Ok(()), |_| Err(Error::Occupied(cell)))
    }
}

impl Game for Position {
    type Move = usize;

    fn side_to_move(&self) -> Side {
        Position::side_to_move(self)
    }

    fn append_moves(&self, moves: &mut Vec<usize>) {
        moves.extend(self.legal_moves());
    }

    fn make(&mut self, cell: usize) {
        let side = self.side_to_move();
        self.marks[side as usize] |= 1 << cell;
        self.is_won = self.rules.wins_through(self.marks(side), cell);
    }

    fn unmake(&mut self, cell: usize) {
        self.marks = self.marks.map(|marks| marks & !(1 << cell));
        self.is_won = false;
    }

    fn result(&self) -> Option<GameResult> {
        Position::result(self)
    }

    fn key(&self) -> u64 {
        split_mix(split_mix(self.marks[0]) ^ self.marks[1])
    }

    /// Each line that a side can still make counts the square of that side's marks on it.
    fn evaluate(&self) -> i32 {
        let mover = self.side_to_move();
        let count = |line: u64, side| (line & self.marks(side)).count_ones() as i32;
        let counts = self.rules.lines().map(|line| (count(line, mover), count(line, !mover)));
        counts.filter(|(own, other)| own * other == 0).map(|(a, b)| a * a - b * b).sum()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in 0..self.rules.cells() {
            if cell > 0 {
                f.write_char(if cell % self.rules.width() == 0 { '\n' } else { ' ' })?;
            }
            f.write_char(match self.mark(cell) {
                Some(Side::First) => 'X',
                Some(Side::Second) => 'O',
                None => '.',
            })?;
        }
        Ok(())
    }
}
