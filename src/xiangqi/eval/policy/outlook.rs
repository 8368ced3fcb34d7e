//! What a quiet move would leave and what it would reach, in a few bits for each square.
//!
//! The bits choose rows of the policy's weights. Each is the same in a mirrored position.

use crate::xiangqi::board::attacks;
use crate::xiangqi::board::plane::{Plane, Stack};
use crate::xiangqi::eval::network::SEEN;
use crate::xiangqi::eval::placing::{PLACINGS, Placing};
use crate::xiangqi::eval::reach::{Officers, Reach};
use crate::xiangqi::{Bitboard, Color, Position, Role, Square};

/// The classes of a square for one role.
pub const CLASSES: usize = 256;
/// For one end of a move: the placings, each role's classes by pieces, and its classes by lines.
pub const END_ROWS: usize = PLACINGS + 2 * 7 * CLASSES;
/// Where a move ends, and then where it starts.
pub const MOVE_ROWS: usize = 2 * END_ROWS;
/// The placings, and then 16 states for each side's horses, cannons and chariots.
pub const BOARD_ROWS: usize = PLACINGS + 6 * 16;
/// The bit of a class by pieces which says that another of ours covers the square.
const COVERED: usize = 4;

/// Where a piece stands in a horse's way.
static LEGS: [Bitboard; 90] = {
    let (mut legs, mut index) = ([Bitboard::EMPTY; 90], 0);
    while index < 90 {
        let (file, rank) = (Square::ALL[index].file(), Square::ALL[index].rank());
        // No move passes over the edge of the board.
        let (files, ranks) = ((5 << file >> 1) & 0x0fe, (5 << rank >> 1) & 0x1fe);
        legs[index] = Bitboard::grid(files, 1 << rank).union(Bitboard::grid(1 << file, ranks));
        index += 1;
    }
    legs
};

#[inline(always)]
fn legs(horses: Bitboard) -> Plane {
    let mut legs = Plane::default();
    for horse in horses {
        legs |= LEGS[horse.index()].into();
    }
    legs
}

/// From where each kind of the mover's pieces would bear on one of some squares.
#[derive(Clone, Copy, Default)]
struct Origins {
    pawn: Plane,
    horse: Plane,
    cannon: Plane,
    chariot: Plane,
}

impl Origins {
    #[inline(always)]
    fn of(position: &Position, targets: Bitboard) -> Origins {
        let mut origins = Origins::default();
        for square in targets {
            let [near, far] = position.lines().near_and_far::<Plane>(square);
            origins.pawn |= attacks::pawn_origins(position.side_to_move(), square).into();
            origins.horse |= attacks::horse_origins(square, position.occupied()).into();
            origins.cannon |= far;
            origins.chariot |= near;
        }
        origins
    }
}

/// Where an officer would be lost or traded down, by `attack` and for want of `guard`.
#[inline(always)]
fn unsafe_squares(position: &Position, guard: &Reach, attack: &Reach) -> Plane {
    let chariots = Plane::from(position.by_role(Role::Chariot));
    (attack.once - guard.once) | attack.cheap | (attack.below_chariots() & chariots)
}

/// The classes of every square for the side to move.
pub struct Outlook {
    mover: Color,
    /// For the slow pieces, horses, cannons and chariots.
    pieces: [Stack; 4],
    lines: Stack,
    /// Of the officers of both sides.
    states: Stack,
    guarded: Bitboard,
}

impl Outlook {
    /// That of `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Outlook {
        let us = position.side_to_move();
        let ours = Reach::of(position, us, &mut Officers::new());
        let theirs = Reach::of(position, !us, &mut Officers::new());
        let (own, enemy) = (position.by_color(us), position.by_color(!us));
        let (officers, chariots) = (position.officers(), position.by_role(Role::Chariot));
        let in_danger = unsafe_squares(position, &ours, &theirs) & own.into();
        let (guarded, minors) = (theirs.once.squares(), (enemy & officers) - chariots);

        let king = Origins::of(position, position.king(!us).into());
        let big = Origins::of(position, enemy & chariots);
        let loose = Origins::of(position, minors - guarded);
        let held = Origins::of(position, minors & guarded);
        let small =
            Origins::of(position, enemy - officers - guarded - position.by_role(Role::King));
        let ward = Origins::of(position, in_danger.squares() & officers);
        let rays = theirs.by_kind[1] | theirs.by_kind[2] | theirs.cannon_moves;
        let blocks = rays & (ward.chariot | ward.cannon);

        // Attacked; by something cheaper; covered; a check; a threat to an officer; to a lesser
        // piece; a guard for an officer in danger; pressure on a guarded horse or cannon.
        let (hit, prey) = (theirs.once, loose.pawn | big.pawn | held.pawn);
        #[rustfmt::skip]
        let pieces = [
            Stack::new([hit, theirs.twice, ours.twice, king.pawn, prey, small.pawn, ward.pawn, blocks]),
            Stack::new([hit, theirs.cheap, ours.twice, king.horse, loose.horse | big.horse, small.horse, ward.horse, held.horse]),
            Stack::new([hit, theirs.cheap, ours.once, king.cannon, loose.cannon | big.cannon, small.cannon, ward.cannon, held.cannon]),
            Stack::new([hit, theirs.below_chariots(), ours.twice, king.chariot, loose.chariot, small.chariot, ward.chariot, held.chariot]),
        ];

        let [home_near, home_far] = position.lines().near_and_far::<Plane>(position.king(us));
        let (horses, our_rays) =
            (position.by_role(Role::Horse), ours.x_rays | ours.by_kind[1] | ours.by_kind[2]);
        let lines = Stack::new([
            blocks,
            (rays | theirs.x_rays) & (home_near | home_far),
            our_rays & (loose.chariot | big.chariot | king.chariot),
            theirs.x_rays,
            legs(horses & enemy),
            legs(horses & own),
            theirs.by_kind[2],
            king.chariot | king.cannon,
        ]);

        let (own, enemy, none) = (Plane::from(own), Plane::from(enemy), Plane::default());
        let states = Stack::new([
            (theirs.once & own) | (ours.once & enemy),
            (ours.once & own) | (theirs.once & enemy),
            in_danger | (unsafe_squares(position, &theirs, &ours) & enemy),
            Bitboard::half(!us).into(),
            none,
            none,
            none,
            none,
        ]);
        Outlook { mover: us, pieces, lines, states, guarded: ours.once.squares() }
    }

    /// Gives `take` the rows for the whole of `position`, each below [`BOARD_ROWS`].
    #[inline(always)]
    pub fn board_rows(&self, position: &Position, mut take: impl FnMut(usize)) {
        let seen = &SEEN[self.mover as usize];
        take(0);
        for square in position.occupied() {
            take(seen[Placing::of_piece(position.piece_at(square), square).index()].into());
        }
        for square in position.officers() {
            let Some(piece) = position.piece_at(square) else { continue };
            let kind = piece.role() as usize - Role::Horse as usize;
            let kind = kind + 3 * usize::from(piece.color() != self.mover);
            take(PLACINGS + 16 * kind + self.states.at(square));
        }
    }

    /// The rows for a piece that arrives on `to`, each below [`MOVE_ROWS`].
    #[inline(always)]
    pub fn arrival(&self, role: Role, to: Square) -> [usize; 3] {
        self.rows(0, role, to, self.class(role, to))
    }

    /// The same for one that leaves `from`.
    #[inline(always)]
    pub fn departure(&self, role: Role, from: Square) -> [usize; 3] {
        // No piece covers its own square, so one guard is enough.
        let covered = COVERED * usize::from(self.guarded.contains(from));
        self.rows(END_ROWS, role, from, (self.class(role, from) & !COVERED) | covered)
    }

    #[inline(always)]
    fn class(&self, role: Role, square: Square) -> usize {
        self.pieces[[0, 0, 0, 1, 2, 3, 0][role as usize]].at(square)
    }

    #[inline(always)]
    fn rows(&self, first: usize, role: Role, square: Square, class: usize) -> [usize; 3] {
        let placing = SEEN[self.mover as usize][Placing::new(self.mover, role, square).index()];
        let classes = first + PLACINGS + CLASSES * role as usize;
        [
            first + usize::from(placing),
            classes + class,
            classes + 7 * CLASSES + self.lines.at(square),
        ]
    }
}
