//! The 3×3 game, solved once into a table.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::bits::{cells, lowest};
use super::{Error, Position, Rules, Value};
use crate::game::{Game, Side};

const CORNERS: u64 = 0b101_000_101;
const CENTRE: u64 = 0b000_010_000;
const BOARDS: usize = 3_usize.pow(9);

/// Indexed by the board as a number in base 3. It lives in static memory, not on the heap.
static TABLE: LazyLock<[Option<Analysis>; BOARDS]> = LazyLock::new(|| {
    let mut table = [None; BOARDS];
    fill(&mut table, Position::default());
    table
});

/// All that there is to know about a position of the 3×3 game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Analysis {
    value: Value,
    distance: u8,
    best_moves: u16,
    is_opener: bool,
}

impl Analysis {
    /// Looks `position` up, in constant time and with no allocation. The first call computes the
    /// table. Any rules but the default ones give [`Error::NotClassic`].
    pub fn of(position: &Position) -> Result<Analysis, Error> {
        let is_classic = position.rules() == Rules::default();
        is_classic.then(|| TABLE[index(position)]).flatten().ok_or(Error::NotClassic)
    }

    /// The result under best play, for the side to move.
    pub fn value(self) -> Value {
        self.value
    }

    /// The moves of both sides until the end, if the winner hurries and the loser delays.
    pub fn distance(self) -> usize {
        self.distance.into()
    }

    /// The moves that keep both the value and the distance, lowest first.
    pub fn best_moves(self) -> impl Iterator<Item = usize> {
        cells(self.best_moves.into())
    }

    /// The perfect player's choice among the best moves, or `None` once the game is over.
    ///
    /// X prefers a corner and then the centre, O the centre and then a corner.
    pub fn perfect_move(self) -> Option<usize> {
        let best = u64::from(self.best_moves);
        let liked = if self.is_opener { [CORNERS, CENTRE, best] } else { [CENTRE, CORNERS, best] };
        liked.into_iter().find_map(|set| cells(lowest(set & best)).next())
    }

    fn merit(self) -> (Value, i8) {
        let distance = self.distance as i8;
        (self.value, if self.value == Value::Win { -distance } else { distance })
    }
}

fn index(position: &Position) -> usize {
    const TERNARY: [u16; 512] = {
        let mut digits = [0; 512];
        let mut set = 1;
        while set < 512 {
            digits[set] = 3 * digits[set / 2] + set as u16 % 2;
            set += 1;
        }
        digits
    };
    let ternary = |side| usize::from(TERNARY[position.marks(side) as usize]);
    ternary(Side::First) + 2 * ternary(Side::Second)
}

fn fill(table: &mut [Option<Analysis>; BOARDS], position: Position) -> Analysis {
    if let Some(known) = table[index(&position)] {
        return known;
    }
    let is_opener = position.side_to_move() == Side::First;
    let value = Value::of_finished(&position).unwrap_or(Value::Loss);
    let mut best = Analysis { value, distance: 0, best_moves: 0, is_opener };
    for cell in position.legal_moves() {
        let mut next = position;
        next.make(cell);
        let reply = fill(table, next);
        let (value, distance) = (-reply.value, reply.distance + 1);
        let option = Analysis { value, distance, best_moves: 1 << cell, is_opener };
        match option.merit().cmp(&best.merit()) {
            Ordering::Greater => best = option,
            Ordering::Equal => best.best_moves |= option.best_moves,
            Ordering::Less => {}
        }
    }
    table[index(&position)] = Some(best);
    best
}
