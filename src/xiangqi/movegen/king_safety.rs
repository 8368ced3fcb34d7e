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
        }
    }

    #[inline(always)]
    fn snipers(&self, view: &KingView) -> Bitboard {
        (self.on_lines & view.cross) | (self.horses & view.horses) | (self.pawns & view.pawns)
    }

    /// How many more pieces stand on `sniper`'s path than it needs to attack.
    #[inline(always)]
    fn surplus(&self, sniper: Square, blockers: Bitboard) -> i32 {
        blockers.len() as i32 - i32::from(self.cannons.contains(sniper))
    }

    /// Whether a king on the palace square `square` would be attacked, or face the other king.
    #[inline(always)]
    pub fn attack(&self, square: Square, occupied: Bitboard) -> bool {
        let view = KingView::from(square);
        let mut attacked = false;
        for sniper in self.snipers(view) {
            attacked |= self.surplus(sniper, view.path(sniper) & occupied) == 0;
        }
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
            snipers: enemies.snipers(view),
            in_check: false,
        };
        for sniper in safety.snipers {
            let path = view.path(sniper);
            let blockers = path & position.occupied();
            let surplus = enemies.surplus(sniper, blockers);
            if surplus <= 1 {
                safety.tied |= blockers;
                safety.allowed &= allowed_by(sniper, path, blockers, surplus);
                safety.in_check |= surplus == 0;
            }
        }
        safety
    }

    /// The pieces that alone keep a sniper from attacking `us`'s king.
    pub fn shields(&self, position: &Position, us: Color) -> Bitboard {
        let (enemies, view) = (Enemies::of(position, us), KingView::from(position.king(us)));
        self.snipers.into_iter().fold(Bitboard::EMPTY, |shields, sniper| {
            let blockers = view.path(sniper) & position.occupied();
            if enemies.surplus(sniper, blockers) == 1 { shields | blockers } else { shields }
        })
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
        let enemies = Enemies::of(position, us);
        let view = KingView::from(position.king(us));
        let occupied = position.occupied() ^ from.into();
        let mut allowed = !position.by_color(us);
        for sniper in self.snipers {
            let path = view.path(sniper);
            let blockers = path & occupied;
            allowed &= allowed_by(sniper, path, blockers, enemies.surplus(sniper, blockers));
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
