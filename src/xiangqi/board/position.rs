//! A board, a side to move, and the bookkeeping of a move.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use super::attacks::{self, Lines};
use super::plane::Plane;
use super::zobrist::{BLACK_TO_MOVE, piece_key};
use crate::xiangqi::{Bitboard, Color, Move, Piece, Role, Square};

/// A legal xiangqi position, without history.
///
/// Each side has one king and no more pieces than it starts with, every piece is on a square that
/// it can reach, and the side that just moved is not in check. Make one with [`Position::new`],
/// by parsing a FEN, or with [`Position::builder`]; `Display` writes the FEN.
///
/// Equality and hashing ignore the two move counters.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Position {
    points: Points,
    by_role: Roles,
    by_color: [Bitboard; 2],
    key: u64,
    side_to_move: Color,
    /// The move that led here and its victim, if known, by which a foreign `Undo` is told.
    last_victim: Option<Piece>,
    last_move: Option<Move>,
    halfmove_clock: u16,
    fullmove_number: u16,
}

// Each of these two is copied in whole, aligned vectors. Field by field, the stores would straddle
// cache lines and overlap, and the loads that follow would have to wait for them.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Points {
    lines: Lines,
    board: [Option<Piece>; 90],
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Roles([Bitboard; 7]);

const _: () = assert!(size_of::<Position>() == 320);

/// What a position keeps of the way to it: the last move and the two counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Past {
    pub mv: Option<Move>,
    pub victim: Option<Piece>,
    clock: u16,
    number: u16,
}

impl Position {
    /// The start position.
    pub fn new() -> Position {
        static PARSED: LazyLock<Position> = LazyLock::new(|| {
            let fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
            fen.parse().expect("the start position is legal")
        });
        *PARSED
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.points.board[square.index()]
    }

    /// Every square with a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The pieces of one colour.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    /// The pieces of one role, of both colours.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role.0[role as usize]
    }

    /// The pieces of one colour and role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// Where `color`'s king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        // Only a set-up that the builder is about to refuse has none.
        self.by_role(Role::King).in_half(color).next().unwrap_or(Square::E0)
    }

    /// The Zobrist key of the pieces and the side to move: the same on every platform, in every run.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Plies since the last capture. It stops at 65,535.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move, from 1, which grows after Black moves. It stops at 65,535.
    pub fn fullmove_number(&self) -> u16 {
        self.fullmove_number
    }

    /// The squares on which the piece on `square` attacks or protects, whether or not it is pinned.
    /// A cannon's are those beyond its screen. Empty if there is no piece.
    #[inline]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        match self.piece_at(square) {
            None => Bitboard::EMPTY,
            Some(piece) if piece.role() == Role::Cannon => self.points.lines.cannon_attacks(square),
            Some(piece) => self.reach(piece, square),
        }
    }

    /// The pieces of `color` whose [`attacks_from`](Position::attacks_from) hold `square`.
    #[inline(always)]
    pub fn attackers(&self, color: Color, square: Square) -> Bitboard {
        self.attackers_through(color, square, &self.points.lines, self.occupied())
    }

    /// The attackers if `lines` and `occupied` held the occupied squares.
    #[inline(always)]
    pub(crate) fn attackers_through(
        &self,
        color: Color,
        square: Square,
        lines: &Lines,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attackers = (lines.chariot::<Bitboard>(square) & self.by_role(Role::Chariot))
            | (lines.cannon_attacks(square) & self.by_role(Role::Cannon))
            | (attacks::horse_origins(square, occupied) & self.by_role(Role::Horse))
            | (attacks::pawn_origins(color, square) & self.by_role(Role::Pawn));
        if Bitboard::half(color).contains(square) {
            attackers |= attacks::elephant(color, square, occupied) & self.by_role(Role::Elephant);
        }
        if Bitboard::palace(color).contains(square) {
            attackers |= (attacks::advisor(color, square) & self.by_role(Role::Advisor))
                | (attacks::king(color, square) & self.by_role(Role::King));
        }
        attackers & self.by_color(color)
    }

    /// The pieces that give check to the side to move.
    pub fn checkers(&self) -> Bitboard {
        self.attackers(!self.side_to_move, self.king(self.side_to_move))
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// Whether neither side has a chariot, horse, cannon or pawn, so that nobody can win.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        (self.officers() | self.by_role(Role::Pawn)).is_empty()
    }

    /// The chariots, cannons and horses.
    #[inline(always)]
    pub(crate) fn officers(&self) -> Bitboard {
        self.by_role(Role::Chariot) | self.by_role(Role::Cannon) | self.by_role(Role::Horse)
    }

    /// The strength of the officers among `pieces`. A chariot counts twice, a horse or cannon once.
    #[inline(always)]
    pub(crate) fn force(&self, pieces: Bitboard) -> u32 {
        (self.officers() & pieces).len() + (self.by_role(Role::Chariot) & pieces).len()
    }

    #[inline(always)]
    pub(crate) fn lines(&self) -> &Lines {
        &self.points.lines
    }

    /// Where `piece` could move from `square` if own pieces could be taken and kings were safe.
    #[inline(always)]
    pub(crate) fn reach(&self, piece: Piece, square: Square) -> Bitboard {
        match piece.role() {
            Role::Pawn => attacks::pawn(piece.color(), square),
            Role::Advisor => attacks::advisor(piece.color(), square),
            Role::Elephant => attacks::elephant(piece.color(), square, self.occupied()),
            Role::Horse => attacks::horse(square, self.occupied()),
            Role::Cannon => self.points.lines.cannon_moves(square),
            Role::Chariot => self.points.lines.chariot(square),
            Role::King => attacks::king(piece.color(), square),
        }
    }

    /// Every piece with its square.
    #[inline]
    pub(crate) fn placed(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// Puts the pieces down without judging them, which is left to the caller.
    pub(crate) fn assemble(
        board: &[Option<Piece>; 90],
        side_to_move: Color,
        halfmove_clock: u16,
        fullmove_number: u16,
    ) -> Position {
        let placed = board.iter().zip(Square::ALL).filter_map(|(&piece, at)| Some((piece?, at)));
        Position::of_pieces(placed, side_to_move, halfmove_clock, fullmove_number)
    }

    /// The same from a list, in which no square comes twice.
    #[inline(always)]
    pub(super) fn of_pieces(
        placed: impl Iterator<Item = (Piece, Square)>,
        side_to_move: Color,
        halfmove_clock: u16,
        fullmove_number: u16,
    ) -> Position {
        let mut position = Position {
            points: Points { lines: Lines::EMPTY, board: [None; 90] },
            by_role: Roles([Bitboard::EMPTY; 7]),
            by_color: [Bitboard::EMPTY; 2],
            key: if side_to_move == Color::Black { BLACK_TO_MOVE } else { 0 },
            side_to_move,
            last_victim: None,
            last_move: None,
            halfmove_clock,
            fullmove_number,
        };
        for (piece, square) in placed {
            position.toggle(piece, square);
            position.points.board[square.index()] = Some(piece);
        }
        position
    }

    /// Adds or removes a piece everywhere but on `board`.
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.toggle_sets(piece, Bitboard::from(square).into());
        self.points.lines.toggle(square);
        self.key ^= piece_key(piece, square);
    }

    /// Whole sets are written, since a load that spans two recent stores has to wait for both.
    #[inline(always)]
    fn toggle_sets(&mut self, piece: Piece, squares: Plane) {
        for set in
            [&mut self.by_color[piece.color() as usize], &mut self.by_role.0[piece.role() as usize]]
        {
            *set = (Plane::from(*set) ^ squares).squares();
        }
    }

    /// Carries the piece on `from` to `to`, which the bitboards and lines hold to be empty.
    #[inline(always)]
    fn carry(&mut self, from: Square, to: Square) {
        let Some(piece) = self.points.board[from.index()].take() else { return };
        self.toggle_sets(piece, Plane::from(Bitboard::from(from)) | Bitboard::from(to).into());
        self.points.lines.toggle(from);
        self.points.lines.toggle(to);
        self.key ^= piece_key(piece, from) ^ piece_key(piece, to);
        self.points.board[to.index()] = Some(piece);
    }

    /// Gives the turn to the other side, leaving the counters alone.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= BLACK_TO_MOVE;
    }

    /// A copy after a [`pass`](Position::pass). Hot loops follow it with `finish_move` in place:
    /// a plain copy, or one returned after a change, compiles to calls of `memcpy`.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Position {
        Position { side_to_move: !self.side_to_move, key: self.key ^ BLACK_TO_MOVE, ..*self }
    }

    /// Plays a legal move of the side that has just passed, and returns what it captured.
    #[inline(always)]
    pub(crate) fn finish_move(&mut self, mv: Move) -> Option<Piece> {
        let captured = self.piece_at(mv.to());
        if let Some(victim) = captured {
            self.toggle(victim, mv.to());
        }
        self.carry(mv.from(), mv.to());
        self.count_ply(Some(mv), captured);
        captured
    }

    /// Notes a move, or a null move, of the side that has just passed.
    #[inline(always)]
    pub(crate) fn count_ply(&mut self, mv: Option<Move>, victim: Option<Piece>) {
        let clock = if victim.is_some() { 0 } else { self.halfmove_clock.saturating_add(1) };
        let number = self.fullmove_number.saturating_add(!self.side_to_move as u16);
        self.set_past(Past { mv, victim, clock, number });
    }

    /// The position after a move known to be legal.
    #[inline(always)]
    pub(crate) fn child(&self, mv: Move) -> Position {
        let mut child = self.passed();
        child.finish_move(mv);
        child
    }

    /// The [`key`](Position::key) of the position after `mv`, if that is legal, without making it.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let key_of = |at: Square, on: Square| self.piece_at(at).map_or(0, |p| piece_key(p, on));
        let (from, to) = (mv.from(), mv.to());
        self.key ^ BLACK_TO_MOVE ^ key_of(from, from) ^ key_of(from, to) ^ key_of(to, to)
    }

    /// Takes back the last move, leaving the counters alone.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, captured: Option<Piece>) {
        self.carry(mv.to(), mv.from());
        if let Some(victim) = captured {
            self.toggle(victim, mv.to());
            self.points.board[mv.to().index()] = captured;
        }
        self.pass();
    }

    #[inline(always)]
    pub(crate) fn past(&self) -> Past {
        let (clock, number) = (self.halfmove_clock, self.fullmove_number);
        Past { mv: self.last_move, victim: self.last_victim, clock, number }
    }

    #[inline(always)]
    pub(crate) fn set_past(&mut self, past: Past) {
        (self.last_move, self.last_victim) = (past.mv, past.victim);
        (self.halfmove_clock, self.fullmove_number) = (past.clock, past.number);
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::new()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.key == other.key
            && self.side_to_move == other.side_to_move
            && self.points.board == other.points.board
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}
