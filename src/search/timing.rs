//! How much time to spend on a move.

use std::time::Duration;

use web_time::Instant;

use super::{Clock, Limits, StopHandle};

/// The moves that a clock without a control is spread over.
const HORIZON: u32 = 22;
/// Longer times are cut to this, so that no arithmetic on them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 32);

/// How a search's findings change its share of the clock, in hundredths.
#[derive(Clone, Copy)]
pub struct Pacing {
    /// The share when the best move takes three fifths of the nodes.
    pub usual: i32,
    /// How much less it would be if that move took all the nodes rather than none.
    pub per_dominance: i32,
    /// For each iteration that keeps the best move.
    pub per_stable_iteration: i32,
    /// For a fall of 100 points in the score.
    pub per_fall: i32,
}

impl Pacing {
    pub const DEFAULT: Pacing =
        Pacing { usual: 120, per_dominance: 150, per_stable_iteration: 6, per_fall: 100 };

    /// The factor for the time of an ordinary move. `dominance` is the best move's share of nodes.
    pub(super) fn difficulty(self, dominance: f64, stable_iterations: u32, fall: i32) -> f64 {
        let share = |hundredths: i32| f64::from(hundredths) / 100.0;
        let instability = 4.0 - f64::from(stable_iterations.min(8));
        (share(self.usual) + share(self.per_dominance) * (0.6 - dominance)).max(0.2)
            * (1.06 + share(self.per_stable_iteration) * instability)
            * (1.0 + share(self.per_fall) * share(fall.clamp(-10, 50)))
    }
}

pub(super) struct Timing {
    started: Instant,
    /// The time that an ordinary move should take. Looked at between iterations.
    target: Option<Duration>,
    /// The time at which the search is broken off.
    maximum: Option<Duration>,
    pondering: Option<StopHandle>,
}

impl Timing {
    pub fn start(limits: &Limits) -> Timing {
        let budget = limits.clock.map(|clock| budget(clock, limits.overhead));
        Timing {
            started: Instant::now(),
            target: budget.map(|(target, _)| target),
            maximum: budget.map(|(_, maximum)| maximum).into_iter().chain(limits.time).min(),
            pondering: limits.ponder.then(|| limits.stop.clone()),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time charged to the mover, or `None` while it is the opponent's.
    fn charged(&self) -> Option<Duration> {
        match &self.pondering {
            Some(handle) => handle.ponder_hit_at().map(|hit| hit.elapsed()),
            None => Some(self.elapsed()),
        }
    }

    /// Whether time saved is of use to the caller.
    pub fn is_running(&self) -> bool {
        self.maximum.is_some() && self.charged().is_some()
    }

    /// The time until the search is broken off.
    pub fn left(&self) -> Option<Duration> {
        Some(self.maximum?.saturating_sub(self.charged().unwrap_or_default()))
    }

    pub fn is_up(&self) -> bool {
        self.maximum.is_some_and(|maximum| self.charged().is_some_and(|spent| spent >= maximum))
    }

    /// Whether the search has had its share of a clock, scaled by how hard the move is.
    /// Pondering counts towards it, since that work is done.
    pub fn has_had_enough(&self, difficulty: f64) -> bool {
        self.charged().is_some()
            && self.target.is_some_and(|target| self.elapsed() >= target.mul_f64(difficulty))
    }
}

/// The target and the maximum for one move.
fn budget(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let (increment, overhead) = (clock.increment.min(LONGEST), overhead.min(LONGEST));
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.min(HORIZON));
    // A reserve that is never planned with, so that a few late moves in a row do not lose.
    let reserve = (overhead * 6).min(clock.remaining / 2).max(overhead);
    let usable = clock.remaining.min(LONGEST).saturating_sub(reserve);
    let share = usable / moves + increment.saturating_sub(overhead / 2);
    let most = usable.mul_f64(if moves == 1 { 0.85 } else { 0.5 });
    (share.mul_f64(0.62).min(most), (share * 6).min(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn always_taking_the_maximum_and_the_overhead_never_empties_the_clock() {
        for (base, increment) in [(1_000, 10), (5_000, 50), (100, 1_000)] {
            let increment = Duration::from_millis(increment);
            let mut remaining = Duration::from_millis(base);
            for _ in 0..1_000 {
                let (target, maximum) =
                    budget(Clock::new(remaining).increment(increment), OVERHEAD);
                assert!(target <= maximum && maximum + OVERHEAD <= remaining);
                remaining = remaining - maximum - OVERHEAD + increment;
            }
        }
    }

    #[test]
    fn extreme_clocks_give_a_budget() {
        assert_eq!(budget(Clock::new(Duration::ZERO), OVERHEAD), (Duration::ZERO, Duration::ZERO));
        let endless = Clock::new(Duration::MAX).increment(Duration::MAX).moves_to_go(u32::MAX);
        assert!(budget(endless, OVERHEAD).0 > Duration::from_secs(3_600));
        assert_eq!(budget(endless, Duration::MAX).1, Duration::ZERO);
    }
}
