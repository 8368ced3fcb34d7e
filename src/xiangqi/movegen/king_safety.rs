//! What keeping its king safe asks of a side's moves, as masks of target squares.
//!
//! A *sniper* is an enemy piece that would attack the king with the right number of pieces on its
//! path: one for a cannon, none for the rest. The path of a horse is its leg, and a pawn has none.
//! Each sniper allows a set of targets, and a move is legal when all of them allow it. That one
//! rule covers pins, screens, facing kings and checks, so no move is ever played to test it.

use crate::xiangqi::board::attacks::KingView;
use crate::xiangqi::{Bitboard, Color, Move, Position, Role, Square};

/// The enemy pieces that can attack a king.
#[derive(Clone, Copy)]
pub(crate) struct Enemies {
    /// Chariots, cannons and the king.
    on_lines: Bitboard,
    cannons: Bitboard,
    horses: Bitboard,
    pawns: Bitboard,
    /// The king's colour.
    us: Color,
}

impl Enemies {
    #[inline(always)]
    pub fn of(position: &Position, us: Color) -> Enemies {
        let theirs = position.by_color(!us);
        let cannons = position.by_role(Role::Cannon);
        Enemies {
            on_lines: (position.by_role(Role::Chariot) | position.by_role(Role::King) | cannons)
                & theirs,
            cannons,
            horses: position.by_role(Role::Horse) & theirs & Bitboard::half(us),
            pawns: position.by_role(Role::Pawn) & theirs & Bitboard::half(us),
            us,
        }
    }

    /// Forgets the pieces on the file and rank of `king`. If they give no check, they give none
    /// after it steps to an empty square.
    #[inline(always)]
    pub fn ignore_lines_of(&mut self, king: Square) {
        self.on_lines = self.on_lines - KingView::from(king).cross;
    }

    /// Shows `visit` each sniper, and how many more pieces stand on its path than it needs to attack.
    /// Each side of the river has its own loop, since one word then does for most of the work.
    #[inline(always)]
    fn each_sniper(&self, view: &KingView, occupied: Bitboard, mut visit: impl FnMut(Square, i32)) {
        let (us, on_lines) = (self.us, self.on_lines & view.cross);
        let surplus = |sniper: Square, half: Color, blockers: u32| {
            let is_cannon = self.cannons.word(half) >> (sniper.bit() % 64) & 1;
            blockers as i32 - is_cannon as i32
        };
        let near = on_lines | (self.horses & view.horses) | (self.pawns & view.pawns);
        for sniper in near.in_half(us) {
            let blockers = (view.path(sniper) & occupied).word(us).count_ones();
            visit(sniper, surplus(sniper, us, blockers));
        }
        for sniper in on_lines.in_half(!us) {
            visit(sniper, surplus(sniper, !us, (view.path(sniper) & occupied).len()));
        }
    }

    /// Whether a king on the palace square `square` would be attacked, or face the other king.
    #[inline(always)]
    pub fn attack(&self, square: Square, occupied: Bitboard) -> bool {
        let mut attacked = false;
        self.each_sniper(
            KingView::from(square),
            occupied,
            #[inline(always)]
            |_, surplus| attacked |= surplus == 0,
        );
        attacked
    }
}

/// The restrictions on one side's moves in one position.
#[derive(Clone, Copy)]
pub(crate) struct KingSafety {
    /// The targets open to every piece other than the king and those in `tied`.
    pub allowed: Bitboard,
    /// Pieces of either colour whose leaving matters: pinned pieces, horse legs and screens.
    pub tied: Bitboard,
    /// The snipers that one move could bring to attack, or that do.
    snipers: Bitboard,
    pub in_check: bool,
}

impl KingSafety {
    #[inline(always)]
    pub fn of(position: &Position, us: Color) -> KingSafety {
        let enemies = Enemies::of(position, us);
        let view = KingView::from(position.king(us));
        let mut safety = KingSafety {
            allowed: !position.by_color(us),
            tied: Bitboard::EMPTY,
            snipers: Bitboard::EMPTY,
            in_check: false,
        };
        let occupied = position.occupied();
        enemies.each_sniper(
            view,
            occupied,
            #[inline(always)]
            |sniper, surplus| {
                if surplus <= 1 {
                    let path = view.path(sniper);
                    let blockers = path & occupied;
                    safety.snipers |= sniper.into();
                    safety.tied |= blockers;
                    if surplus < 1 {
                        safety.allowed &= allowed_by(sniper, path, blockers, surplus);
                        safety.in_check |= surplus == 0;
                    }
                }
            },
        );
        safety
    }

    /// The targets open to the piece on `from`, which is `us`'s and not the king.
    #[inline(always)]
    pub fn allowed_for(&self, position: &Position, us: Color, from: Square) -> Bitboard {
        if self.tied.contains(from) {
            self.allowed_for_tied(position, us, from)
        } else {
            self.allowed
        }
    }

    #[inline(always)]
    pub fn allowed_for_tied(&self, position: &Position, us: Color, from: Square) -> Bitboard {
        let view = KingView::from(position.king(us));
        let occupied = position.occupied() ^ from.into();
        let mut allowed = !position.by_color(us);
        for sniper in self.snipers {
            let path = view.path(sniper);
            let blockers = path & occupied;
            let needed = position.by_role(Role::Cannon).contains(sniper);
            allowed &=
                allowed_by(sniper, path, blockers, blockers.len() as i32 - i32::from(needed));
        }
        allowed
    }
}

/// Where a piece that is not among `blockers` may land, as far as one sniper is concerned.
#[inline(always)]
fn allowed_by(sniper: Square, path: Bitboard, blockers: Bitboard, surplus: i32) -> Bitboard {
    match surplus {
        // An attack: add a piece to the path, or take the attacker.
        0 => (path ^ blockers) | sniper.into(),
        // A cannon with no screen must not be given one.
        ..0 => !path,
        _ => Bitboard::FULL,
    }
}

impl Position {
    /// The pieces of `color` whose leaving would put their king in check or let the kings face: a
    /// lone piece before a chariot or the other king, either of two before a cannon, or a horse's leg.
    pub fn pinned(&self, color: Color) -> Bitboard {
        let (view, mut paths) = (KingView::from(self.king(color)), Bitboard::EMPTY);
        Enemies::of(self, color).each_sniper(view, self.occupied(), |sniper, surplus| {
            if surplus == 1 {
                paths |= view.path(sniper);
            }
        });
        paths & self.by_color(color)
    }

    /// Whether `mv` gives check, without making it. For an illegal move the answer means nothing.
    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let them = !self.side_to_move();
        let (from, to) = (Bitboard::from(mv.from()), Bitboard::from(mv.to()));
        if !(from | to).intersects(KingView::from(self.king(them)).matters) {
            return false;
        }
        let follow =
            |set: Bitboard| if set.intersects(from) { (set ^ from) | to } else { set - to };
        let ours = self.by_color(!them);
        let before = Enemies::of(self, them);
        let after = Enemies {
            on_lines: follow(before.on_lines),
            cannons: follow(before.cannons),
            horses: follow(self.by_role(Role::Horse) & ours),
            pawns: follow(self.by_role(Role::Pawn) & ours),
            us: them,
        };
        after.attack(self.king(them), (self.occupied() ^ from) | to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_is_foreseen_exactly() {
        let mut checks = 0;
        for seed in 0..200 {
            let mut position = Position::new();
            for ply in 0..150 {
                let moves = position.legal_moves();
                for &mv in &moves {
                    assert_eq!(
                        position.gives_check(mv),
                        position.child(mv).is_check(),
                        "{position} {mv}"
                    );
                    checks += u32::from(position.gives_check(mv));
                }
                let choice = crate::hash::split_mix(1_000 * seed + ply) as usize;
                let Some(index) = choice.checked_rem(moves.len()) else { break };
                position = position.child(moves[index]);
            }
        }
        assert!(checks > 10_000);
    }
}
