//! The board as the manager has described it: any stones, with no judgement of how they got there.

use super::Error;
use super::command::{Listed, Owner};
use super::grid::{Coordinates, Grid};
use crate::gomoku::{Gomoku, Point, Rule, Stone};

/// The engine orders its moves by this many of the latest ones.
const RECENT_MOVES: usize = 2;

#[derive(Clone)]
pub(super) struct Board {
    pub grid: Grid,
    /// The brain's colour.
    pub own: Stone,
    /// In order of arrival.
    stones: Vec<(Point, Stone)>,
    /// The fives that a continuous game has gone on from.
    dead: Vec<Point>,
}

impl Board {
    pub fn new(grid: Grid) -> Board {
        Board { grid, own: Stone::Black, stones: Vec::new(), dead: Vec::new() }
    }

    /// The counts decide the colours if a game could have led to them with the brain to move.
    /// Otherwise the first stone is black.
    pub fn from_list(grid: Grid, list: &[Listed]) -> Result<Board, Error> {
        let count = |owner| list.iter().filter(|stone| stone.1 == owner).count();
        let is_black = match count(Some(Owner::Opponent)).checked_sub(count(Some(Owner::Brain))) {
            _ if count(None) > 0 => list.len().is_multiple_of(2),
            Some(0) => true,
            Some(1) => false,
            _ => list[0].1 == Some(Owner::Brain),
        };
        Board::coloured(grid, list, is_black)
    }

    /// Like `from_list`, but either side may be to move after a list of alternating moves.
    pub fn from_moves(grid: Grid, list: &[Listed]) -> Result<Board, Error> {
        match list {
            [(_, Some(first)), ..] if list.is_sorted_by(|a, b| a.1 != b.1) => {
                Board::coloured(grid, list, *first == Owner::Brain)
            }
            _ => Board::from_list(grid, list),
        }
    }

    fn coloured(grid: Grid, list: &[Listed], is_black: bool) -> Result<Board, Error> {
        let own = if is_black { Stone::Black } else { Stone::White };
        let mut board = Board { own, ..Board::new(grid) };
        for &(at, owner) in list {
            match owner {
                Some(Owner::Brain) => board.place(at, own)?,
                Some(Owner::Opponent) => board.place(at, !own)?,
                None => board.dead.push(board.free_point(at)?),
            }
        }
        Ok(board)
    }

    pub fn is_empty(&self) -> bool {
        self.stones.is_empty() && self.dead.is_empty()
    }

    /// Whose turn it is, if the stones came as the moves of a game.
    pub fn turn(&self) -> Option<Stone> {
        let mut colours = self.stones.iter().zip(Stone::ALL.into_iter().cycle());
        colours.all(|(stone, due)| stone.1 == due).then_some(Stone::ALL[self.stones.len() % 2])
    }

    pub fn place(&mut self, at: Coordinates, stone: Stone) -> Result<(), Error> {
        self.stones.push((self.free_point(at)?, stone));
        Ok(())
    }

    fn free_point(&self, at: Coordinates) -> Result<Point, Error> {
        let point = self.grid.point(at)?;
        let is_free = self.index_of(point).is_none() && !self.dead.contains(&point);
        if is_free { Ok(point) } else { Err(Error::Occupied(at)) }
    }

    /// Places a move of either player. The one who opens the game is black.
    pub fn play(&mut self, at: Coordinates, owner: Owner) -> Result<(), Error> {
        let is_brain = owner == Owner::Brain;
        let own = if self.is_empty() { Stone::ALL[usize::from(!is_brain)] } else { self.own };
        self.place(at, if is_brain { own } else { !own })?;
        self.own = own;
        Ok(())
    }

    pub fn remove(&mut self, at: Coordinates) -> Result<(), Error> {
        let index = self.index_of(self.grid.point(at)?).ok_or(Error::NoStone(at))?;
        self.stones.remove(index);
        Ok(())
    }

    fn index_of(&self, point: Point) -> Option<usize> {
        self.stones.iter().position(|stone| stone.0 == point)
    }

    /// The position, with the latest stones played as moves if they can have been.
    pub fn game(&self, rule: Rule, to_move: Stone) -> Gomoku {
        let set_up = |stones: &[(Point, Stone)], to_move| {
            Gomoku::with_dead_points(
                self.grid.size,
                rule,
                stones.iter().copied(),
                &self.dead,
                to_move,
            )
            .expect("each stone was checked when it was placed")
        };
        let movers = [!to_move, to_move].into_iter().cycle().take(RECENT_MOVES);
        let latest = self.stones.iter().rev().zip(movers);
        let recent = latest.take_while(|(stone, mover)| stone.1 == *mover).count();
        let (earlier, moves) = self.stones.split_at(self.stones.len() - recent);
        let mut game = set_up(earlier, moves.first().map_or(to_move, |stone| stone.1));
        // A forbidden move ends a game that is played, but not one that is set up.
        if moves.iter().all(|stone| game.play(stone.0).is_ok() && game.outcome().is_none()) {
            game
        } else {
            set_up(&self.stones, to_move)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gomoku::parse_moves;

    #[test]
    fn the_latest_moves_reach_the_engine() {
        let (mut board, moves) = (Board::new(Grid::default()), parse_moves("h8i9j8").unwrap());
        for (&point, owner) in moves.iter().zip([Owner::Opponent, Owner::Brain, Owner::Opponent]) {
            board.play(board.grid.coordinates(point), owner).unwrap();
        }
        let game = board.game(Rule::Freestyle, board.own);
        assert_eq!(game.side_to_move(), Stone::White);
        assert_eq!(game.moves().collect::<Vec<_>>(), moves[1..]);
        assert_eq!(board.game(Rule::Freestyle, Stone::Black).moves().len(), 0);
    }
}
