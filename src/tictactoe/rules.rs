//! The size of the board and the length of a winning line.

use super::Error;

/// An m,n,k game: a board on which so many marks in a row, column or diagonal win, as do more.
///
/// The default is tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    line: usize,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { width: 3, height: 3, line: 3 }
    }
}

impl Rules {
    /// A board of 1 to 64 cells. With a `line` too long to fit, every game is drawn.
    pub fn new(width: usize, height: usize, line: usize) -> Result<Rules, Error> {
        if !(1..=64).contains(&width.saturating_mul(height)) {
            return Err(Error::Size(width, height));
        }
        if line == 0 {
            return Err(Error::EmptyLine);
        }
        Ok(Rules { width: width as u8, height: height as u8, line })
    }

    /// The number of cells in a row.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of marks in a line that wins.
    pub fn line(self) -> usize {
        self.line
    }

    /// The number of cells on the board.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub(super) fn board(self) -> u64 {
        u64::MAX >> (64 - self.cells())
    }

    /// Every winning line as a set of cells. Those along one row, column or diagonal come in order.
    pub(super) fn lines(self) -> impl Iterator<Item = u64> {
        let directions = DIRECTIONS.into_iter().take(if self.line == 1 { 1 } else { 4 });
        directions.flat_map(move |(right, down)| {
            (0..self.cells())
                .filter(move |&cell| self.ray(cell, -right, -down).nth(1).is_none())
                .flat_map(move |edge| self.ray(edge, right, down))
                .map(move |start| self.ray(start, right, down).take(self.line))
                .map(|line| line.fold(0_u64, |set, cell| set | 1 << cell))
                .filter(move |set| set.count_ones() as usize == self.line)
        })
    }

    /// Whether `marks`, which include `cell`, make a winning line through it.
    pub(super) fn wins_through(self, marks: u64, cell: usize) -> bool {
        let run = |right, down| {
            self.ray(cell, right, down).take_while(|&next| marks >> next & 1 != 0).count()
        };
        // The two runs both count `cell`.
        DIRECTIONS.iter().any(|&(right, down)| run(right, down) + run(-right, -down) > self.line)
    }

    /// The cells from `start` to the edge.
    fn ray(self, start: usize, right: isize, down: isize) -> impl Iterator<Item = usize> {
        let (width, height) = (self.width(), self.height());
        std::iter::successors(Some((start % width, start / width)), move |&(x, y)| {
            Some((x.checked_add_signed(right)?, y.checked_add_signed(down)?))
        })
        .take_while(move |&(x, y)| x < width && y < height)
        .map(move |(x, y)| y * width + x)
    }
}

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
