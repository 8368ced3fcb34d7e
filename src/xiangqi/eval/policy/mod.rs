//! The policy: how likely each quiet move is to be the best one. `docs/network.md` describes it.

mod outlook;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::outlook::{BOARD_ROWS, MOVE_ROWS, Outlook};
use crate::network::file::{Fields, NetworkError};
use crate::network::kernel::{clip, total, zero};
use crate::network::vector::{Block, Vector, Work, vectorised};
use crate::xiangqi::{Move, Position, Role};

/// The policy as the trainer sees it.
#[cfg(feature = "internals")]
pub mod coaching {
    pub use super::outlook::{BOARD_ROWS, CLASSES, END_ROWS, MOVE_ROWS, Outlook};
    pub use super::{NAT, Policy};
    pub use crate::xiangqi::eval::placing::PLACINGS;
}

const MARK: &[u8; 8] = b"qipan-xp";
const VERSION: u16 = 1;
/// A natural logarithm of 1, in a rating and in a move's weights.
pub const NAT: i32 = 256;
/// No rating is lower, since a move so unlikely is not worth telling from the rest.
const LOWEST: i32 = -8 * NAT;

pub(crate) static BUILT_IN: LazyLock<Policy> = LazyLock::new(|| {
    Policy::from_bytes(include_bytes!("qipan.policy")).expect("the built-in policy is sound")
});

/// 4,096 times e to the minus so many eighths.
static FADING: [i32; 64] = {
    let (mut table, mut eighths, mut value) = ([0; 64], 0, 4_096.0);
    while eighths < 64 {
        table[eighths] = value as i32;
        (eighths, value) = (eighths + 1, value * 0.882_497);
    }
    table
};

/// Quantised weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    /// The rows of [`Outlook::board_rows`], whose clipped sum is a summary of the position.
    pub board: Vec<Block>,
    /// The rows for the ends of a move, whose sum weighs that summary.
    pub moves: Vec<Block>,
}

impl Policy {
    /// Reads and checks a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Policy, NetworkError> {
        let (_, mut fields) = Fields::open(bytes, MARK, VERSION)?;
        fields.expect(size_of::<Block>() * (BOARD_ROWS + MOVE_ROWS))?;
        Ok(Policy { board: fields.blocks(BOARD_ROWS), moves: fields.blocks(MOVE_ROWS) })
    }

    /// The file's bytes.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [&MARK[..], &VERSION.to_le_bytes()].concat();
        crate::network::file::seal(header, self.board.iter().chain(&self.moves))
    }

    /// Rates each of `moves` by the logarithm of its chance to be the best of them. It is quickest
    /// if the moves of a piece come together.
    #[inline(always)]
    pub fn rate(
        &self,
        position: &Position,
        moves: impl ExactSizeIterator<Item = Move>,
        ratings: &mut [i16],
    ) {
        let ratings = &mut ratings[..moves.len()];
        vectorised(Rate { policy: self, position, moves, ratings });
    }
}

struct Rate<'a, M> {
    policy: &'a Policy,
    position: &'a Position,
    moves: M,
    ratings: &'a mut [i16],
}

#[inline(always)]
fn add_rows<V: Vector>(sum: V, table: &[Block], [a, b, c]: [usize; 3]) -> V {
    sum.add(V::load(&table[a])).add(V::load(&table[b])).add(V::load(&table[c]))
}

impl<M: Iterator<Item = Move>> Work for Rate<'_, M> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Rate { policy, position, moves, ratings } = self;
        let (outlook, table) = (Outlook::of(position), &policy.moves[..MOVE_ROWS]);
        let mut summary = zero::<V>();
        outlook.board_rows(
            position,
            #[inline(always)]
            |row| summary = summary.add(V::load(&policy.board[row])),
        );
        let summary = clip(summary);
        let (mut from, mut role, mut departure) = (None, Role::Pawn, zero::<V>());
        for (mv, rating) in moves.zip(&mut *ratings) {
            if from.replace(mv.from()) != Some(mv.from()) {
                role = position.piece_at(mv.from()).map_or(role, |piece| piece.role());
                departure = add_rows(zero(), table, outlook.departure(role, mv.from()));
            }
            let weights = add_rows(departure, table, outlook.arrival(role, mv.to()));
            *rating = (total(zero::<V>().dot(weights, summary).sums()) >> 8) as i16;
        }
        normalise(ratings);
    }
}

/// Shifts logits so that their chances add up to about 1.
#[inline(always)]
fn normalise(logits: &mut [i16]) {
    let most = logits.iter().fold(i16::MIN, |most, &logit| most.max(logit));
    let chance = |&logit: &i16| FADING[usize::from(most.abs_diff(logit) / 32).min(63)];
    let sum = logits.iter().map(chance).sum::<i32>().max(FADING[0]);
    // The binary logarithm, straight between powers of two.
    let doublings = NAT * (sum.ilog2() as i32 - 13) + ((NAT * sum) >> sum.ilog2());
    let whole = i32::from(most) + doublings * 177 / 256;
    for logit in logits {
        *logit = (i32::from(*logit) - whole).max(LOWEST) as i16;
    }
}
