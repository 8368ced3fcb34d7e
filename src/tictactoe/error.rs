//! Why a board, a move or a position is refused.

/// Why a board, a move or a position is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board of this width and height has no cell, or more than 64.
    #[error("a board has 1 to 64 cells, so {0}x{1} is not possible")]
    Size(usize, usize),
    /// The winning line has no length.
    #[error("a line of 0 is not possible: it needs at least 1 cell")]
    EmptyLine,
    /// The board has no such cell.
    #[error("cell {0} is off the board")]
    OffBoard(usize),
    /// The cell has a mark already.
    #[error("cell {0} is occupied")]
    Occupied(usize),
    /// A move came after the end of the game.
    #[error("the game is over")]
    GameOver,
    /// X and O have these numbers of marks, which taking turns can't give.
    #[error("X has {0} marks and O has {1}, but X must have as many as O or one more")]
    MarkCounts(usize, usize),
    /// X and O each have a winning line.
    #[error("both sides have a winning line")]
    TwoWinners,
    /// The last move can't have made every winning line on the board.
    #[error("play went on after a win")]
    PlayAfterWin,
    /// The table was asked about a game other than 3×3 with three in a line.
    #[error("the table holds only the 3x3 game with a line of 3")]
    NotClassic,
}
