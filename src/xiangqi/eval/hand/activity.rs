//! What each side's pieces attack, and the terms about single pieces: mobility and threats.

use super::Tally;
use super::terms::*;
use crate::xiangqi::board::attacks;
use crate::xiangqi::movegen::{FILE_A, FILE_I};
use crate::xiangqi::{Bitboard, Color, Position, Role, Square};

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks {
    /// By pawns, advisors and elephants.
    pub cheap: Bitboard,
    pub horses: Bitboard,
    pub cannons: Bitboard,
    pub chariots: Bitboard,
    pub all: Bitboard,
}

impl Attacks {
    /// The attacks of everything but the officers.
    #[inline(always)]
    pub fn of_cheap_pieces(position: &Position, us: Color, tally: &mut impl Tally) -> Attacks {
        let home = Bitboard::half(us);
        let pawns = position.pieces(us, Role::Pawn);
        let crossed = pawns & Bitboard::half(!us);
        let sideways = (crossed - FILE_A).shifted(-1) | (crossed - FILE_I).shifted(1);
        let mut cheap = pawns.shifted(if us == Color::Red { 9 } else { -9 }) | sideways;
        for pawn in crossed.in_half(!us) {
            tally.add(us, king_distance(position, us, 0, pawn), 1);
        }
        let elephants = position.by_role(Role::Elephant) & home;
        for elephant in elephants.in_half(us) {
            cheap |= attacks::elephant(us, elephant, position.occupied());
        }
        for advisor in position.by_role(Role::Advisor).in_half(us) {
            cheap |= attacks::advisor(us, advisor);
        }
        tally.add(us, LINKED.at(0, 0), (sideways & crossed).len());
        tally.add(us, LINKED.at(0, 1), (cheap & elephants).len());
        Attacks { cheap, all: cheap | attacks::king(us, position.king(us)), ..Attacks::default() }
    }

    /// Adds the officers, and tallies their mobility and their bearing on the enemy king.
    #[inline(always)]
    pub fn add_officers(
        &mut self,
        position: &Position,
        us: Color,
        enemy_cheap: Bitboard,
        tally: &mut impl Tally,
    ) {
        let safe = !(position.by_color(us) | enemy_cheap);
        for horse in position.pieces(us, Role::Horse) {
            let targets = attacks::horse(horse, position.occupied());
            self.horses |= targets;
            tally.add(us, MOBILITY.at(0, (targets & safe).len() as usize), 1);
            tally.add(us, king_distance(position, us, 1, horse), 1);
        }
        for cannon in position.pieces(us, Role::Cannon) {
            let targets = position.lines().cannon_attacks(cannon);
            self.cannons |= targets;
            tally.add(us, MOBILITY.at(1, targets.len() as usize), 1);
        }
        for chariot in position.pieces(us, Role::Chariot) {
            let targets = position.lines().chariot::<Bitboard>(chariot);
            self.chariots |= targets;
            tally.add(us, MOBILITY.at(2, (targets & safe).len() as usize), 1);
        }
        self.all |= self.horses | self.cannons | self.chariots;
    }
}

#[inline(always)]
fn king_distance(position: &Position, us: Color, kind: usize, square: Square) -> usize {
    /// By the king's square and the attacker's: the cell among the eight rows of one kind of piece.
    static CELLS: [[u8; 90]; 90] = {
        let mut cells = [[0; 90]; 90];
        let mut index = 0;
        while index < 90 * 90 {
            let (king, other) = (Square::ALL[index / 90], Square::ALL[index % 90]);
            let (near, far) = if king.rank() > 4 { (other, king) } else { (king, other) };
            // Row 0 is behind the king, and row 1 level with it.
            let row = (far.rank() + 1).saturating_sub(near.rank());
            let column = king.file().abs_diff(other.file());
            cells[index / 90][index % 90] =
                5 * if row < 7 { row } else { 7 } + if column < 4 { column } else { 4 };
            index += 1;
        }
        cells
    };
    KING_DISTANCE.at(8 * kind, 0) + usize::from(CELLS[position.king(!us).index()][square.index()])
}

/// What `us` attacks among the enemy pieces, and which of them are unprotected.
#[inline(always)]
pub(super) fn threats(
    position: &Position,
    us: Color,
    (ours, theirs): (&Attacks, &Attacks),
    tally: &mut impl Tally,
) {
    let enemy = |role: Role| position.pieces(!us, role);
    let minors = enemy(Role::Horse) | enemy(Role::Cannon);
    let guards =
        (position.by_role(Role::Advisor) | position.by_role(Role::Elephant)) & Bitboard::half(!us);
    let hanging = ours.all - theirs.all;
    let kinds = [
        enemy(Role::Chariot) & (ours.cheap | ours.horses | ours.cannons | hanging),
        minors & (ours.cheap | hanging),
        minors & ours.all,
        guards & hanging,
        enemy(Role::Pawn) & hanging,
    ];
    let row = usize::from(position.side_to_move() == us);
    for (column, victims) in kinds.into_iter().enumerate() {
        tally.add(us, THREATS.at(row, column), victims.len());
    }
    tally.add(!us, LOOSE.start, (minors - theirs.all).len());
}
