//! What the network sees: the pattern of each line through each empty point.
//!
//! A pattern is the four cells on both sides, in either order, and whether the line is a diagonal.
//! So no turn or reflection of the board changes what the network says.

use crate::gomoku::lines::{CENTRE, Lines, Ray, WALL, point_at};
use crate::gomoku::patterns::LineTable;
use crate::gomoku::{Point, Rule, Stone};

const RADIUS: usize = 4;
/// The ways to fill the cells of one side, as far as a wall.
pub const SIDES: usize = 121;
/// The patterns of a row or a column. Those of a diagonal follow.
pub const STRAIGHT_PATTERNS: usize = SIDES * (SIDES + 1) / 2;
/// All patterns.
pub const PATTERNS: usize = 2 * STRAIGHT_PATTERNS;
/// The classes of a line for a player and for its opponent, as 16 × the one + the other.
pub const CLASS_PAIRS: usize = 256;
/// The rules that are learned, with the role of black and of white in each.
pub const ROLES: [(Rule, [usize; 2]); 3] =
    [(Rule::Freestyle, [0, 0]), (Rule::ExactFive, [1, 1]), (Rule::Renju, [2, 3])];
/// The number of roles.
pub const ROLE_COUNT: usize = 4;
/// A row for each pattern, then one for each role and pair of classes.
pub const ROWS: usize = PATTERNS + ROLE_COUNT * CLASS_PAIRS;

/// The cells of a side, nearest first: 0 empty, 1 black, 2 white, 3 wall.
pub type Side = [u8; RADIUS];

/// In bijective base 3, so that a shorter side has a number of its own.
pub const fn side_number(side: Side) -> usize {
    let (mut number, mut place) = (0, 0);
    while place < RADIUS && side[place] != WALL as u8 {
        number += (side[place] as usize + 1) * 3usize.pow(place as u32);
        place += 1;
    }
    number
}

fn side_of(mut number: usize) -> Side {
    [(); RADIUS].map(|()| {
        let Some(rest) = number.checked_sub(1) else { return WALL as u8 };
        number = rest / 3;
        (rest % 3) as u8
    })
}

/// By the bits of a ray before a point, and by those after it.
static SIDE_NUMBERS: [[u8; 256]; 2] = {
    let (mut numbers, mut bits) = ([[0; 256]; 2], 0);
    while bits < 256 {
        let byte = bits as u8;
        let [a, b, c, d] = [byte & 3, byte >> 2 & 3, byte >> 4 & 3, byte >> 6];
        numbers[0][bits] = side_number([d, c, b, a]) as u8;
        numbers[1][bits] = side_number([a, b, c, d]) as u8;
        bits += 1;
    }
    numbers
};

/// The place of an unordered pair in a triangular table.
#[inline(always)]
pub fn pair(one: usize, other: usize) -> usize {
    let larger = one.max(other);
    larger * (larger + 1) / 2 + one.min(other)
}

#[inline(always)]
fn pattern(ray: Ray, place: u32, direction: usize) -> usize {
    let window = ray.0 >> (2 * (place - RADIUS as u32));
    let before = SIDE_NUMBERS[0][usize::from(window as u8)];
    let after = SIDE_NUMBERS[1][usize::from((window >> (2 * RADIUS + 2)) as u8)];
    direction / 2 * STRAIGHT_PATTERNS + pair(before.into(), after.into())
}

#[inline(always)]
pub(super) fn patterns_at(lines: &Lines, point: Point) -> [usize; 4] {
    let mut patterns = [0; 4];
    for (direction, found) in patterns.iter_mut().enumerate() {
        *found = pattern(lines.ray(point, direction), CENTRE, direction);
    }
    patterns
}

/// Tells `change` of each other empty point that `stone` on `point` changes, with the pattern that
/// it loses and the one that it gains.
#[inline(always)]
pub(super) fn changes(
    lines: &Lines,
    point: Point,
    stone: Stone,
    mut change: impl FnMut(Point, usize, usize),
) {
    for direction in 0..4 {
        let before = lines.ray(point, direction);
        let after = before.with(CENTRE, stone);
        for place in before.empty_places(RADIUS as u32) {
            let (old, new) = (pattern(before, place, direction), pattern(after, place, direction));
            change(point_at(point, direction, place), old, new);
        }
    }
}

/// The two sides of every pattern, in order.
pub fn all_patterns() -> impl Iterator<Item = [Side; 2]> + Clone {
    let straight = (0..SIDES).flat_map(|one| (0..=one).map(move |other| [one, other].map(side_of)));
    straight.clone().chain(straight)
}

/// For every pattern, the two rows that add up to black's view of it, and those for white's.
pub fn rows_by_pattern((rule, roles): (Rule, [usize; 2])) -> Vec<[[u16; 2]; 2]> {
    let table = LineTable::of(rule);
    let rows = |(pattern, sides): (usize, [Side; 2])| {
        let cells = (1..).zip(sides[0].into_iter().zip(sides[1]));
        let ray = Ray(cells.fold(0, |bits, (distance, (before, after))| {
            bits | u64::from(before) << (2 * (CENTRE - distance))
                | u64::from(after) << (2 * (CENTRE + distance))
        }));
        let [black, white] = Stone::ALL.map(|stone| table.class(ray, CENTRE, stone) as usize);
        let [one, other] =
            sides.map(|side| side_number(side.map(|cell| [0, 2, 1, 3][usize::from(cell)])));
        let swapped = pattern - pattern % STRAIGHT_PATTERNS + pair(one, other);
        [
            [pattern, PATTERNS + roles[0] * CLASS_PAIRS + 16 * black + white],
            [swapped, PATTERNS + roles[1] * CLASS_PAIRS + 16 * white + black],
        ]
        .map(|rows| rows.map(|row| row as u16))
    };
    all_patterns().enumerate().map(rows).collect()
}
