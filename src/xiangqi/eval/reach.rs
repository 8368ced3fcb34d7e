//! The squares that one side attacks, and by what.

use crate::cpu;
use crate::xiangqi::board::attacks;
use crate::xiangqi::board::plane::Plane;
use crate::xiangqi::{Bitboard, Color, Position, Role, Square};

/// One horse, cannon or chariot.
#[derive(Clone, Copy)]
pub struct Officer {
    pub square: Square,
    /// 0 for a horse, 1 for a cannon, 2 for a chariot.
    pub kind: u8,
    /// Where it can go, own pieces included. A cannon's captures are left out.
    pub moves: Plane,
}

/// What the side that has just moved attacks.
#[derive(Clone, Copy)]
pub struct Threats {
    /// With pawns, advisors and elephants.
    pub to_minors: Bitboard,
    /// With those, horses and cannons.
    pub to_chariots: Bitboard,
    pub all: Bitboard,
}

impl Threats {
    pub const NONE: Threats =
        Threats { to_minors: Bitboard::EMPTY, to_chariots: Bitboard::EMPTY, all: Bitboard::EMPTY };

    #[inline(always)]
    pub fn of(position: &Position) -> Threats {
        cpu::tuned(
            #[inline(always)]
            || Reach::of(position, !position.side_to_move(), &mut Officers::new()).threats(),
        )
    }
}

pub struct Reach {
    pub pawns: Bitboard,
    /// By pawns, advisors and elephants.
    pub cheap: Plane,
    /// By horses, cannons and chariots.
    pub by_kind: [Plane; 3],
    /// Where the cannons can go without a capture.
    pub cannon_moves: Plane,
    /// By a chariot if one piece left its line, or by a cannon if one stepped in.
    pub x_rays: Plane,
    pub once: Plane,
    pub twice: Plane,
}

/// A side's officers. It has at most six, and the spare room saves checks.
pub struct Officers {
    list: [Officer; 8],
    len: usize,
}

impl Officers {
    #[inline(always)]
    pub fn new() -> Officers {
        let nobody = Officer { square: Square::A0, kind: 0, moves: Plane::default() };
        Officers { list: [nobody; 8], len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, officer: Officer) {
        self.list[self.len % 8] = officer;
        self.len += 1;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Officer] {
        &self.list[..self.len % 8]
    }
}

impl Reach {
    #[inline(always)]
    fn cover(&mut self, squares: Plane) -> Plane {
        self.twice |= self.once & squares;
        self.once |= squares;
        squares
    }

    /// By any piece that is worth less than a chariot.
    #[inline(always)]
    pub fn below_chariots(&self) -> Plane {
        self.cheap | self.by_kind[0] | self.by_kind[1]
    }

    #[inline(always)]
    pub fn threats(&self) -> Threats {
        let (to_minors, to_chariots) = (self.cheap.squares(), self.below_chariots().squares());
        Threats { to_minors, to_chariots, all: self.once.squares() }
    }

    /// Also lists the `officers`.
    #[inline(always)]
    pub fn of(position: &Position, us: Color, officers: &mut Officers) -> Reach {
        let (occupied, lines) = (position.occupied(), position.lines());
        let pawns = position.pawn_attacks(us);
        let (none, taken) = (Plane::default(), Plane::from(occupied));
        let mut reach = Reach {
            pawns,
            cheap: none,
            by_kind: [none; 3],
            cannon_moves: none,
            x_rays: none,
            once: pawns.into(),
            twice: none,
        };
        for from in position.by_role(Role::Elephant).in_half(us) {
            reach.cover(attacks::elephant(us, from, occupied).into());
        }
        for from in position.by_role(Role::Advisor).in_half(us) {
            reach.cover(attacks::advisor(us, from).into());
        }
        reach.cheap = reach.once;
        reach.cover(attacks::king(us, position.king(us)).into());
        for square in position.pieces(us, Role::Horse) {
            let moves = reach.cover(attacks::horse(square, occupied).into());
            reach.by_kind[0] |= moves;
            officers.push(Officer { square, kind: 0, moves });
        }
        for square in position.pieces(us, Role::Cannon) {
            let [near, far] = lines.near_and_far::<Plane>(square);
            reach.by_kind[1] |= far;
            reach.cover(far);
            reach.x_rays |= near;
            officers.push(Officer { square, kind: 1, moves: near - taken });
        }
        reach.cannon_moves = reach.x_rays - taken;
        for square in position.pieces(us, Role::Chariot) {
            let [near, far] = lines.near_and_far::<Plane>(square);
            reach.by_kind[2] |= near;
            reach.cover(near);
            reach.x_rays |= far;
            officers.push(Officer { square, kind: 2, moves: near });
        }
        reach
    }
}
