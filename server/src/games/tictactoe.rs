//! Tic-tac-toe on 3×3. A move is a cell, from 0 at the top left to 8.

use qipan::tictactoe::{Error, Position, choose_move};

use super::{Board, Effort, Ending, Engines, Ply, Side, Table};
use crate::refusal::{Code, Refusal, Result, refuse};

impl Table for Position {
    fn turn(&self) -> Side {
        self.side_to_move()
    }

    fn play(&mut self, text: &str) -> Result<Ply> {
        let Ok(cell) = text.trim().parse() else {
            refuse!(BadMove, "a move is a cell from 0 to 8");
        };
        Position::play(self, cell).map_err(|fault| match fault {
            Error::Occupied(_) => Refusal::new(Code::Occupied, fault),
            _ => Refusal::new(Code::IllegalMove, fault),
        })?;
        Ok(Ply::plain(cell))
    }

    fn take_back(&mut self, last: &str) {
        let [x, o] = Side::ALL.map(|side| {
            let stays =
                |&cell: &usize| self.mark(cell) == Some(side) && last.trim().parse() != Ok(cell);
            (0..9).filter(stays).collect::<Vec<_>>()
        });
        *self = Position::from_marks(self.rules(), &x, &o).expect("the game came through there");
    }

    fn board(&self) -> Board {
        let letter = |cell| self.mark(cell).map_or('.', |side| ['x', 'o'][side]);
        Board::Tictactoe {
            cells: (0..9).map(letter).collect(),
            line: self.winning_cells().collect(),
        }
    }

    fn ending(&self) -> Option<Ending> {
        self.outcome().map(Ending::from)
    }

    fn choose(&self, _: &mut Engines, effort: Effort) -> Result<Option<String>> {
        Ok(choose_move(self, effort.level, effort.seed, effort.time).map(|cell| cell.to_string()))
    }
}
