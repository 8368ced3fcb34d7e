//! How the pieces of a row move and attack, for all placings of the kings at once.

use std::sync::LazyLock;

use super::lanes::{self, ALL, Lanes, palace_square, with_king};
use crate::xiangqi::board::builder::can_reach;
use crate::xiangqi::{Bitboard, Color, Piece, Position, Role, Square};

/// A move on an empty board.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// The squares passed over, or the leg or the eye.
    pub path: Bitboard,
    /// The lanes with no king on the path, and those with just one.
    pub free: Lanes,
    screened: Lanes,
    pub from: Square,
    pub to: Square,
}

impl Way {
    fn new(from: Square, to: Square) -> Way {
        let (files, ranks) =
            (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
        let path: Bitboard = if files == 0 || ranks == 0 {
            let steps = 1..(files + ranks).abs();
            steps
                .filter_map(|step| from.offset(step * files.signum(), step * ranks.signum()))
                .collect()
        } else {
            from.offset(files / 2, ranks / 2).into_iter().filter(|&gate| gate != from).collect()
        };
        let [red, black] = Color::ALL.map(|color| {
            let slots = (0..9).filter(|&slot| path.contains(palace_square(color, slot)));
            with_king(color, slots.map(|slot| 1 << slot).sum())
        });
        Way { path, free: ALL & !(red | black), screened: red ^ black, from, to }
    }

    /// The lanes in which a piece of `role` could capture this way.
    #[inline(always)]
    pub fn strikes(&self, role: Role, occupied: Bitboard) -> Lanes {
        match ((self.path & occupied).len(), role == Role::Cannon) {
            (0, false) | (1, true) => self.free,
            (0, true) => self.screened,
            _ => 0,
        }
    }
}

fn is_step(piece: Piece, from: Square, to: Square) -> bool {
    let (color, role) = (piece.color(), piece.role());
    let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    let is_forward = (to.rank() > from.rank()) == (color == Color::Red);
    let fits = match role {
        Role::Chariot | Role::Cannon => (files == 0) != (ranks == 0),
        Role::Horse => files * ranks == 2,
        Role::Elephant => (files, ranks) == (2, 2),
        Role::Advisor => (files, ranks) == (1, 1),
        Role::King => files + ranks == 1,
        // One that has not crossed cannot stand on the next file.
        Role::Pawn => files + ranks == 1 && (ranks == 0 || is_forward),
    };
    fits && can_reach(color, role, from) && can_reach(color, role, to)
}

/// The ways of one kind of piece from one square.
pub(super) struct Fan {
    pub ways: Vec<Way>,
    pub targets: Bitboard,
    /// Those into the enemy's palace, cut down to the lanes with the king at the end.
    checks: Vec<Way>,
}

pub(super) struct Geometry {
    /// By piece and square.
    fans: [LazyFans; 16],
    /// The lanes with a king on each square.
    pub king_on: [Lanes; 90],
    /// For each palace file, and each set of its ranks that are occupied, the kings that face.
    facing: [[Lanes; 1024]; 3],
}

type LazyFans = std::sync::OnceLock<Vec<Fan>>;

pub(super) static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let mut king_on = [0; 90];
    let mut facing = [[0; 1024]; 3];
    for lane in 0..lanes::LANES {
        let [red, black] = Color::ALL.map(|color| lanes::king_in(lane, color));
        king_on[red.index()] |= 1 << lane;
        king_on[black.index()] |= 1 << lane;
        if red.file() == black.file() {
            let between = (1 << black.rank()) - (2 << red.rank());
            for (occupied, lanes) in facing[usize::from(red.file()) - 3].iter_mut().enumerate() {
                *lanes |= Lanes::from(occupied & between == 0) << lane;
            }
        }
    }
    Geometry { fans: Default::default(), king_on, facing }
});

impl Geometry {
    #[inline(always)]
    pub fn fan(&self, piece: Piece, from: Square) -> &Fan {
        let fans = || Square::ALL.into_iter().map(|from| self.new_fan(piece, from)).collect();
        &self.fans[piece.index()].get_or_init(fans)[from.index()]
    }

    fn new_fan(&self, piece: Piece, from: Square) -> Fan {
        let targets: Bitboard =
            Square::ALL.into_iter().filter(|&to| is_step(piece, from, to)).collect();
        let ways: Vec<Way> = targets.into_iter().map(|to| Way::new(from, to)).collect();
        let check = |way: &Way| {
            let king = self.king_on[way.to.index()];
            let check = Way { free: way.free & king, screened: way.screened & king, ..*way };
            Bitboard::palace(!piece.color()).contains(way.to).then_some(check)
        };
        Fan { checks: ways.iter().filter_map(check).collect(), ways, targets }
    }
}

/// The pieces of a row: all but the kings. Two may share a square, and then no lane is legal.
#[derive(Clone, Default)]
pub(super) struct Army(pub arrayvec::ArrayVec<(Piece, Square), 30>);

impl Army {
    #[inline]
    pub fn of(position: &Position) -> Army {
        let squares = position.occupied() - position.by_role(Role::King);
        Army(squares.into_iter().filter_map(|at| Some((position.piece_at(at)?, at))).collect())
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.0.iter().map(|&(_, square)| square).collect()
    }

    /// The legal lanes, for each side to move.
    #[inline(always)]
    pub fn legal(&self) -> [Lanes; 2] {
        let (geometry, occupied) = (&*GEOMETRY, self.occupied());
        if occupied.len() as usize != self.0.len() {
            return [0; 2];
        }
        let (mut possible, mut checks, mut files) = (ALL, [0; 2], [0; 9]);
        for &(piece, square) in &self.0 {
            possible &= !geometry.king_on[square.index()];
            files[usize::from(square.file())] |= 1 << square.rank();
            for way in &geometry.fan(piece, square).checks {
                checks[piece.color() as usize] |= way.strikes(piece.role(), occupied);
            }
        }
        for (facing, ranks) in geometry.facing.iter().zip(&files[3..]) {
            possible &= !facing[*ranks & 1023usize];
        }
        checks.map(|checks| possible & !checks)
    }

    /// Calls `visit` with the attacker's place in the list, its target, and the lanes in which it
    /// reaches that enemy piece. Kings' captures are left out.
    #[inline(always)]
    pub fn for_each_attack(&self, mut visit: impl FnMut(usize, Square, Lanes)) {
        let mut sides = [Bitboard::EMPTY; 2];
        for &(piece, square) in &self.0 {
            sides[piece.color() as usize] |= square.into();
        }
        for (attacker, &(piece, square)) in self.0.iter().enumerate() {
            let (fan, enemies) = (GEOMETRY.fan(piece, square), sides[!piece.color() as usize]);
            if fan.targets.intersects(enemies) {
                for way in fan.ways.iter().filter(|way| enemies.contains(way.to)) {
                    let lanes = way.strikes(piece.role(), sides[0] | sides[1]);
                    if lanes != 0 {
                        visit(attacker, way.to, lanes);
                    }
                }
            }
        }
    }

    /// The position in one lane, legal or not, unless a king shares its square.
    #[inline(always)]
    pub fn position(&self, lane: usize, mover: Color) -> Option<Position> {
        let kings =
            Color::ALL.map(|color| (Piece::new(color, Role::King), lanes::king_in(lane, color)));
        let mut board = [None; 90];
        for &(piece, square) in self.0.iter().chain(&kings) {
            if board[square.index()].replace(piece).is_some() {
                return None;
            }
        }
        Some(Position::assemble(&board, mover, 0, 1))
    }
}
