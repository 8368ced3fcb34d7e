//! Legal moves that are tied to their position, and so need no second check.

use crate::xiangqi::{Move, MoveList, Position};

/// The legal moves of a position, each able to give the position after it.
///
/// ```
/// use qipan::xiangqi::Position;
///
/// let position = Position::new();
/// let mut moves = position.playable_moves();
/// moves.sort_by_key(|mv| !position.is_capture(mv));
/// assert!(position.is_capture(moves.iter().next().unwrap().mv()));
///
/// let replies: usize = moves.iter().map(|mv| mv.after().legal_move_count()).sum();
/// assert_eq!(replies, 1_920);
/// ```
#[derive(Clone, Debug)]
pub struct PlayableMoves<'a> {
    position: &'a Position,
    moves: MoveList,
}

/// One of the [`PlayableMoves`].
#[derive(Clone, Copy, Debug)]
pub struct PlayableMove<'a> {
    position: &'a Position,
    mv: Move,
}

impl Position {
    /// The [`legal_moves`](Position::legal_moves), to be played without being checked again.
    #[inline]
    pub fn playable_moves(&self) -> PlayableMoves<'_> {
        PlayableMoves { position: self, moves: self.legal_moves() }
    }

    /// The same for the [`legal_captures`](Position::legal_captures).
    #[inline]
    pub fn playable_captures(&self) -> PlayableMoves<'_> {
        PlayableMoves { position: self, moves: self.legal_captures() }
    }
}

impl<'a> PlayableMoves<'a> {
    /// The moves in their current order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = PlayableMove<'a>> + ExactSizeIterator {
        let position = self.position;
        self.moves.iter().map(move |&mv| PlayableMove { position, mv })
    }

    /// The plain moves.
    #[inline]
    pub fn as_slice(&self) -> &[Move] {
        &self.moves
    }

    /// Keeps only the moves for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.moves.retain(|&mv| keep(mv));
    }

    /// Puts the moves with the lowest keys first. Equal ones keep their order.
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Move) -> K) {
        self.moves.sort_by_cached_key(|&mv| key(mv));
    }
}

impl PlayableMove<'_> {
    /// The plain move.
    #[inline]
    pub fn mv(self) -> Move {
        self.mv
    }

    /// The position after it.
    #[inline(always)]
    pub fn after(self) -> Position {
        self.position.child(self.mv)
    }
}
