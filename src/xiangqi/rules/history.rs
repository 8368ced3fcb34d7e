//! What the rules remember about each position of a game or of a search line.

use crate::xiangqi::{Color, Move, Position};

/// A side's checks beyond this many since the last capture do not count towards the move limit.
const COUNTED_CHECKS: u8 = 10;
/// The most plies that count while one side checks with every move and nothing is captured.
pub(crate) const MOST_COUNTED_IN_CHECKS: i32 = 2 * COUNTED_CHECKS as i32;

/// One position of a line, and the move that led to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub key: u64,
    /// `None` at the start of a game and after a null move.
    pub mv: Option<Move>,
    /// How many steps back the same position could stand.
    pub reversible: u32,
    /// The plies that count towards the move limit.
    pub counted_plies: u16,
    checks: [u8; 2],
    pub in_check: bool,
}

impl Step {
    pub fn first(position: &Position) -> Step {
        Step {
            key: position.key(),
            mv: None,
            reversible: 0,
            counted_plies: position.halfmove_clock(),
            checks: [0; 2],
            in_check: position.is_check(),
        }
    }

    /// The step after this one, where `mv` led to `position`.
    #[inline(always)]
    pub fn next(&self, mv: Move, position: &Position, in_check: bool) -> Step {
        let mut next = Step { key: position.key(), mv: Some(mv), in_check, ..*self };
        if position.halfmove_clock() == 0 {
            return Step { reversible: 0, counted_plies: 0, checks: [0; 2], ..next };
        }
        let mover = !position.side_to_move();
        next.reversible += 1;
        next.checks[mover as usize] = next.checks[mover as usize].saturating_add(in_check.into());
        let uncounted = next.is_excess_check(mover) || self.is_excess_check(!mover);
        next.counted_plies = next.counted_plies.saturating_add((!uncounted).into());
        next
    }

    /// The step after a null move, across which nothing repeats.
    #[inline(always)]
    pub fn passed(&self, position: &Position) -> Step {
        Step { key: position.key(), mv: None, reversible: 0, ..*self }
    }

    /// Equal for two steps from which the same moves reach `limit` at the same time.
    pub fn count_key(&self, limit: i32) -> u64 {
        let [red, black] = self.checks.map(u64::from);
        u64::from(limit.abs_diff(self.counted_plies.into())) << 16 | red << 8 | black
    }

    #[inline(always)]
    fn is_excess_check(&self, checker: Color) -> bool {
        self.in_check && self.checks[checker as usize] > COUNTED_CHECKS
    }
}

/// The latest index below `before` at which the last position of `steps` also stood.
#[inline(always)]
pub(crate) fn earlier_occurrence(steps: &[Step], before: usize) -> Option<usize> {
    let last = steps.last()?;
    let oldest = (steps.len() - 1).saturating_sub(last.reversible as usize);
    // Both sides must move away and back, so the nearest candidate is four plies away.
    let mut index = before.checked_sub(4)?;
    while index >= oldest {
        if steps[index].key == last.key {
            return Some(index);
        }
        index = index.checked_sub(2)?;
    }
    None
}
