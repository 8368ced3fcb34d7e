//! Setting up a position piece by piece, and judging whether it is legal.

use crate::xiangqi::{Bitboard, Color, Piece, Position, Role, Square};

/// Why a set-up is not a legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// This side has no king.
    #[error("{0} has no king")]
    MissingKing(Color),
    /// There are more of this piece than a side starts with.
    #[error("too many {0}s: a side has at most {max}", max = .0.role().supply())]
    TooMany(Piece),
    /// This piece can never reach this square.
    #[error("a {0} cannot stand on {1}")]
    Misplaced(Piece, Square),
    /// The kings share a file with nothing between them.
    #[error("the kings face each other")]
    FacingKings,
    /// This side is in check, but it is the other side's turn.
    #[error("{0} is in check but is not to move")]
    WaitingSideInCheck(Color),
}

/// A board under construction, which need not be legal until [`build`](PositionBuilder::build).
///
/// ```
/// use qipan::xiangqi::{Color, Piece, Position, Role, Square};
///
/// let position = Position::builder()
///     .put(Square::E0, Piece::new(Color::Red, Role::King))
///     .put(Square::E1, Piece::new(Color::Red, Role::Horse))
///     .put(Square::D9, Piece::new(Color::Black, Role::King))
///     .build()?;
/// assert_eq!(position.to_string(), "3k5/9/9/9/9/9/9/9/4N4/4K4 w - - 0 1");
/// # Ok::<(), qipan::xiangqi::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PositionBuilder {
    board: [Option<Piece>; 90],
    side_to_move: Color,
    halfmove_clock: u16,
    fullmove_number: u16,
}

impl PositionBuilder {
    /// Puts `piece` on `square`, replacing what was there.
    pub fn put(mut self, square: Square, piece: Piece) -> PositionBuilder {
        self.board[square.index()] = Some(piece);
        self
    }

    /// Empties `square`.
    pub fn remove(mut self, square: Square) -> PositionBuilder {
        self.board[square.index()] = None;
        self
    }

    /// Sets whose turn it is.
    pub fn side_to_move(self, side_to_move: Color) -> PositionBuilder {
        PositionBuilder { side_to_move, ..self }
    }

    /// Sets the plies since the last capture.
    pub fn halfmove_clock(self, halfmove_clock: u16) -> PositionBuilder {
        PositionBuilder { halfmove_clock, ..self }
    }

    /// Sets the move number. 0 counts as 1.
    pub fn fullmove_number(self, number: u16) -> PositionBuilder {
        PositionBuilder { fullmove_number: number.max(1), ..self }
    }

    /// The position, or the first reason why it is not legal.
    pub fn build(&self) -> Result<Position, SetupError> {
        let mover = self.side_to_move;
        let position =
            Position::assemble(&self.board, mover, self.halfmove_clock, self.fullmove_number);
        for color in Color::ALL {
            if position.pieces(color, Role::King).is_empty() {
                return Err(SetupError::MissingKing(color));
            }
            for role in Role::ALL {
                let (piece, squares) = (Piece::new(color, role), position.pieces(color, role));
                if squares.len() > role.supply() {
                    return Err(SetupError::TooMany(piece));
                }
                if let Some(square) =
                    squares.into_iter().find(|&square| !can_reach(color, role, square))
                {
                    return Err(SetupError::Misplaced(piece, square));
                }
            }
        }
        if position.kings_face() {
            return Err(SetupError::FacingKings);
        }
        if !position.attackers(mover, position.king(!mover)).is_empty() {
            return Err(SetupError::WaitingSideInCheck(!mover));
        }
        Ok(position)
    }
}

/// Whether such a piece can ever stand on `square`.
pub(crate) const fn can_reach(color: Color, role: Role, square: Square) -> bool {
    let as_red = if matches!(color, Color::Red) { square } else { square.flipped() };
    let (file, rank) = (as_red.file(), as_red.rank());
    let in_palace = Bitboard::palace(Color::Red).contains(as_red);
    match role {
        Role::King => in_palace,
        Role::Advisor => in_palace && (file + rank) % 2 == 1,
        Role::Elephant => rank < 5 && rank % 2 == 0 && (file + rank) % 4 == 2,
        Role::Pawn => rank >= 5 || (rank >= 3 && file % 2 == 0),
        Role::Horse | Role::Cannon | Role::Chariot => true,
    }
}

impl From<Position> for PositionBuilder {
    fn from(position: Position) -> PositionBuilder {
        PositionBuilder {
            board: Square::ALL.map(|square| position.piece_at(square)),
            side_to_move: position.side_to_move(),
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
        }
    }
}

impl Position {
    /// An empty board with Red to move. `PositionBuilder::from` starts from a position instead.
    pub fn builder() -> PositionBuilder {
        PositionBuilder {
            board: [None; 90],
            side_to_move: Color::Red,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// The position reflected in the centre file.
    #[must_use]
    pub fn mirrored(&self) -> Position {
        let placed = self.placed().map(|(piece, square)| (piece, square.mirrored()));
        Position::of_pieces(
            placed,
            self.side_to_move(),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    /// The position reflected in the river, with the colours and the turn swapped.
    #[must_use]
    pub fn flipped(&self) -> Position {
        let swap = |piece: Piece| Piece::new(!piece.color(), piece.role());
        let placed = self.placed().map(|(piece, square)| (swap(piece), square.flipped()));
        Position::of_pieces(
            placed,
            !self.side_to_move(),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    pub(crate) fn kings_face(&self) -> bool {
        self.lines().chariot::<Bitboard>(self.king(Color::Red)).contains(self.king(Color::Black))
    }
}
