//! Inputs for how the pieces bear on each other: mobility, threats, screens and the king's safety.
//!
//! Placings alone would take far more games to teach these. One move can change any of them, so
//! they are listed afresh for each score. Each is the same in a mirrored position.

use crate::xiangqi::board::attacks::{self, KingView};
use crate::xiangqi::board::plane::{Plane, Stack};
use crate::xiangqi::eval::reach::{Officer, Officers, Reach, Threats};
use crate::xiangqi::{Bitboard, Color, Position, Role, Square};

/// The kinds of relation, each as the sizes of its coordinates. Network files depend on them.
pub const KINDS: [&[usize]; 6] = [
    // An officer's role, its folded square, its safe moves forwards, and its other safe moves.
    &[3, 50, 4, 3],
    // An officer's role, its attackers, its guard, its safe moves, and whether it is x-rayed.
    &[3, 16, 3, 3, 2],
    // An attacked pawn, advisor or elephant by its post, its attackers, and its guard.
    &[11, 16, 3],
    // A piece in line with the enemy king, how many stand between, and one of those.
    &[5, 3, 15],
    // The enemy's advisors, and its palace squares under horses, cannons, chariots and pawns.
    &[3, 3, 4, 4, 2],
    // The enemy king's escapes, the checks by horse, cannon and chariot, and the king's place.
    &[3, 3, 3, 3, 3],
];
const MOBILITY: usize = 0;
const OFFICER: usize = 1;
const TARGET: usize = 2;
const LINE: usize = 3;
const PALACE: usize = 4;
const CHECKS: usize = 5;

const fn first_of(kind: usize) -> usize {
    if kind == 0 {
        return 0;
    }
    let (sizes, mut count, mut at) = (KINDS[kind - 1], 1, 0);
    while at < sizes.len() {
        (count, at) = (count * sizes[at], at + 1);
    }
    first_of(kind - 1) + count
}

/// The mover's relations, and then the opponent's.
pub const RELATIONS: usize = 2 * first_of(KINDS.len());
/// A side has at most 12 for its officers, 9 targets, 12 on lines and 2 for the enemy king.
const MOST_ON: usize = 128;

/// The relations that hold in a position.
pub struct Relations {
    list: [u16; MOST_ON],
    len: usize,
}

/// Finds the relations, and hands each number to `take`.
struct Finder<F> {
    take: F,
    /// The first relation of the side being listed.
    side: usize,
}

/// What is fixed about a square for one colour.
#[derive(Clone, Copy)]
struct Post {
    ahead: Bitboard,
    /// Five times the rank, plus the distance from the edge.
    folded: u8,
    /// For a pawn, an advisor and an elephant, which of 11 kinds of target it is here.
    targets: [u8; 4],
}

static POSTS: [[Post; 90]; 2] = {
    let mut posts = [[Post { ahead: Bitboard::EMPTY, folded: 0, targets: [0; 4] }; 90]; 2];
    let mut index = 0;
    while index < 90 {
        let square = Square::ALL[index];
        let (rank, edge) = (square.rank(), 4 - square.file().abs_diff(4));
        let pawn = 2 * (rank > 4) as u8 + (edge > 2) as u8;
        let advisor = 4 + rank % 3;
        let elephant = 7 + if edge == 4 { 3 } else { rank / 2 % 3 };
        let (folded, targets) = (5 * rank + edge, [pawn, advisor, elephant, 0]);
        let ahead = Bitboard::grid(u16::MAX, u16::MAX << (rank + 1));
        posts[0][index] = Post { ahead, folded, targets };
        let ahead = Bitboard::grid(u16::MAX, (1 << (9 - rank)) - 1);
        posts[1][square.flipped().index()] = Post { ahead, folded, targets };
        index += 1;
    }
    posts
};

/// For each kind of officer, the class of its number of safe moves forwards, and of its others.
static CLASSES: [[[u8; 32]; 2]; 3] = {
    let on_lines = [classes([1, 3, 5]), classes([2, 6, 99])];
    [[classes([1, 2, 3]), classes([1, 2, 99])], on_lines, on_lines]
};

const fn classes(from: [usize; 3]) -> [u8; 32] {
    let (mut table, mut count) = ([0; 32], 0);
    while count < 32 {
        table[count] =
            (count >= from[0]) as u8 + (count >= from[1]) as u8 + (count >= from[2]) as u8;
        count += 1;
    }
    table
}

/// How each square is attacked and guarded.
struct Pressure(Stack);

impl Pressure {
    #[inline(always)]
    fn on(ours: &Reach, theirs: &Reach) -> Pressure {
        let [horses, cannons, chariots] = theirs.by_kind;
        let outnumbered = ours.once & (theirs.twice - ours.twice);
        let (held, none) = (ours.once - outnumbered, Plane::default());
        let Reach { cheap, x_rays, .. } = *theirs;
        Pressure(Stack::new([cheap, horses, cannons, chariots, outnumbered, held, x_rays, none]))
    }

    /// A bit each for attacks by cheap pieces, horses, cannons and chariots; no guard, one that is
    /// outnumbered, or one that holds; and whether the square is x-rayed.
    #[inline(always)]
    fn at(&self, square: Square) -> [usize; 3] {
        let bits = self.0.at(square);
        [bits % 16, bits / 16 % 4, bits / 64]
    }
}

#[inline(always)]
fn at_most(most: u32, squares: Bitboard) -> usize {
    squares.len().min(most) as usize
}

impl Relations {
    /// Those of `position`.
    #[cfg(any(test, feature = "internals"))]
    #[inline(always)]
    pub fn of(position: &Position) -> Relations {
        Relations::with_threats(position).0
    }

    /// Those of `position`, and the threats that are found on the way.
    #[inline(always)]
    pub(super) fn with_threats(position: &Position) -> (Relations, Threats) {
        let (mut list, mut len) = ([0; MOST_ON], 0);
        let threats = find(
            position,
            #[inline(always)]
            |relation| (list[len % MOST_ON], len) = (relation as u16, len + 1),
        );
        (Relations { list, len }, threats)
    }

    /// Their numbers, each below [`RELATIONS`].
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.list[..self.len]
    }
}

/// Hands `take` each relation that holds, and returns the threats that it finds on the way.
#[inline(always)]
pub(super) fn find(position: &Position, take: impl FnMut(usize)) -> Threats {
    let (mut reds, mut blacks) = (Officers::new(), Officers::new());
    let red = Reach::of(position, Color::Red, &mut reds);
    let black = Reach::of(position, Color::Black, &mut blacks);
    let mut finder = Finder { take, side: 0 };
    finder.list_side(position, Color::Red, reds.as_slice(), (&red, &black));
    finder.list_side(position, Color::Black, blacks.as_slice(), (&black, &red));
    if position.side_to_move() == Color::Red { black.threats() } else { red.threats() }
}

impl<F: FnMut(usize)> Finder<F> {
    #[inline(always)]
    fn list_side(
        &mut self,
        position: &Position,
        us: Color,
        officers: &[Officer],
        sides: (&Reach, &Reach),
    ) {
        self.side = usize::from(us != position.side_to_move()) * (RELATIONS / 2);
        self.list_pieces(position, us, officers, sides);
        self.list_lines(position, us);
        self.list_siege(position, us, sides);
    }

    #[inline(always)]
    fn push<const KIND: usize, const N: usize>(&mut self, coordinates: [usize; N]) {
        let mut index = 0;
        for (&size, coordinate) in const { KINDS[KIND] }.iter().zip(coordinates) {
            debug_assert!(coordinate < size && N == KINDS[KIND].len());
            index = index * size + coordinate;
        }
        (self.take)(self.side + const { first_of(KIND) } + index);
    }

    /// How freely our officers move, and how each of our pieces is attacked and guarded.
    #[inline(always)]
    fn list_pieces(
        &mut self,
        position: &Position,
        us: Color,
        officers: &[Officer],
        (ours, theirs): (&Reach, &Reach),
    ) {
        let (own, pressure) = (position.by_color(us), Pressure::on(ours, theirs));
        // A horse or chariot covers its own targets, so another piece must too.
        let closed = Plane::from(own) | theirs.cheap | (theirs.once - ours.twice);
        let closed = [
            closed,
            theirs.cheap | (theirs.once - ours.once),
            closed | theirs.by_kind[0] | theirs.by_kind[1],
        ];
        for &Officer { square, kind, moves } in officers {
            let kind = usize::from(kind);
            let (post, classes) = (&POSTS[us as usize][square.index()], &CLASSES[kind]);
            let safe = (moves - closed[kind]).squares();
            let (all, ahead) = (safe.len() as usize, (safe & post.ahead).len() as usize);
            let (forwards, others) = (classes[0][ahead % 32], classes[1][(all - ahead) % 32]);
            self.push::<MOBILITY, _>([kind, post.folded.into(), forwards.into(), others.into()]);
            let [attackers, guard, x_rayed] = pressure.at(square);
            self.push::<OFFICER, _>([kind, attackers, guard, all.min(2), x_rayed]);
        }
        for at in (own & theirs.once.squares()) - position.officers() - position.by_role(Role::King)
        {
            let role = position.piece_at(at).map_or(0, |piece| piece.role() as usize);
            let post = POSTS[us as usize][at.index()].targets[role % 4];
            let [attackers, guard, _] = pressure.at(at);
            self.push::<TARGET, _>([post.into(), attackers, guard]);
        }
    }

    /// The screens and pinned pieces between the enemy king and our cannons, chariots and king.
    #[inline(always)]
    fn list_lines(&mut self, position: &Position, us: Color) {
        let (king, cannons) = (position.king(!us), position.by_role(Role::Cannon));
        let view = KingView::from(king);
        let snipers = cannons | position.by_role(Role::Chariot) | position.by_role(Role::King);
        for sniper in snipers & position.by_color(us) & view.cross {
            let is_cannon = usize::from(cannons.contains(sniper));
            let on_file = usize::from(sniper.bit().abs_diff(king.bit()) >= 9);
            let line = if sniper == position.king(us) { 4 } else { 2 * is_cannon + on_file };
            let blockers = view.path(sniper) & position.occupied();
            match blockers.len() as usize {
                0 => self.push::<LINE, _>([line, 0, 14]),
                between if between <= 2 + is_cannon => {
                    for at in blockers {
                        let Some(piece) = position.piece_at(at) else { continue };
                        let kind = 7 * usize::from(piece.color() != us) + piece.role() as usize;
                        self.push::<LINE, _>([line, between - 1, kind]);
                    }
                }
                _ => {}
            }
        }
    }

    /// Our hold on the enemy palace, and the checks that we could give next.
    #[inline(always)]
    fn list_siege(&mut self, position: &Position, us: Color, (ours, theirs): (&Reach, &Reach)) {
        let (king, palace) = (position.king(!us), Bitboard::palace(!us));
        self.push::<PALACE, _>([
            at_most(2, position.by_role(Role::Advisor) & palace),
            at_most(2, ours.by_kind[0].squares() & palace),
            at_most(3, ours.by_kind[1].squares() & palace),
            at_most(3, ours.by_kind[2].squares() & palace),
            ours.pawns.intersects(palace).into(),
        ]);
        let checks = |moves: Plane, origins: Plane| {
            let checks = (moves & origins) - position.by_color(us).into();
            let is_any = |checks: Plane| usize::from(!checks.squares().is_empty());
            is_any(checks) + is_any(checks - theirs.once)
        };
        let [near, far] = position.lines().near_and_far(king);
        let folded = POSTS[!us as usize][king.index()].folded;
        self.push::<CHECKS, _>([
            at_most(2, attacks::king(!us, king) - position.by_color(!us) - ours.once.squares()),
            checks(ours.by_kind[0], attacks::horse_origins(king, position.occupied()).into()),
            checks(ours.cannon_moves, far),
            checks(ours.by_kind[2], near),
            usize::from(folded - 3).min(2),
        ]);
    }
}
