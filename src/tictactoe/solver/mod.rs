//! The exact solver. A value is two proofs, one for each side, of whether it can force a win.

mod lines;
mod memory;
mod pairing;
mod proof;
mod ranking;
mod symmetry;

use std::time::Duration;

use web_time::Instant;

use super::bits::cells;
use super::{Analysis, Position, Value};
use crate::search::StopHandle;
use proof::{Horizon, Node, Prover, Verdict};
use ranking::Ranking;

const FIRST_NODE_BUDGET: u64 = 64;

/// What [`solve`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    value: Option<Value>,
    best_move: Option<usize>,
    nodes: u64,
}

impl Solution {
    /// The proved value for the side to move, or `None` if time ran out.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// A move that keeps the value, or a guess if there is no value. `None` once the game is over.
    pub fn best_move(&self) -> Option<usize> {
        self.best_move
    }

    /// The number of positions searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Proves the value of `position` on one thread, or gives up after `time`. [`Duration::MAX`] sets
/// no limit.
///
/// The 3×3 game is answered by [`Analysis`]. Elsewhere a winning move need not be the quickest.
pub fn solve(position: &Position, time: Duration) -> Solution {
    solve_until(position, time, &StopHandle::new())
}

/// Like [`solve`], but it also gives up when `handle` is stopped.
pub fn solve_until(position: &Position, time: Duration, handle: &StopHandle) -> Solution {
    if let Ok(known) = Analysis::of(position) {
        return Solution { value: Some(known.value()), best_move: known.perfect_move(), nodes: 0 };
    }
    if let Some(value) = Value::of_finished(position) {
        return Solution { value: Some(value), best_move: None, nodes: 0 };
    }
    let deadline = Instant::now().checked_add(time);
    let mut provers = [(); 2].map(|()| Prover::new(position.rules(), deadline, handle.clone()));
    let (value, cell) = prove(&mut provers, position);
    let best_move = cell.or_else(|| position.legal_moves().next());
    Solution { value, best_move, nodes: provers.iter().map(Prover::nodes).sum() }
}

/// The value and the move, which is `None` where any will do.
fn prove([prover, scout]: &mut [Prover; 2], position: &Position) -> (Option<Value>, Option<usize>) {
    let mover = position.side_to_move();
    let (attacking, defending) = (Node::new(position, mover), Node::new(position, !mover));
    let (own, other) = (&attacking.attacker, &attacking.defender);
    if let Some(cell) = cells(own.threats()).next() {
        return (Some(Value::Win), Some(cell));
    }
    let most_promising = Ranking::new(own, other).best(own.cells() | other.cells());
    let guess = cells(other.threats()).next().or(most_promising);

    // Any one search may be far the cheapest and settle the value alone, so they take turns. What
    // an interrupted one has finished stays in its prover's memory.
    let (mut cannot_win, mut safe_move) = (false, None);
    let mut budget = FIRST_NODE_BUDGET;
    let (marks, mut stage) = (attacking.mark_count(), 0);
    let horizon = |stage| Horizon { quiet: marks + stage / 3, forks: marks + stage };
    scout.set_horizon(horizon(stage));
    loop {
        if !cannot_win {
            match prover.try_to_win(&attacking, budget) {
                Some((Verdict::Won, cell)) => return (Some(Value::Win), cell),
                Some((Verdict::Held(_), _)) => cannot_win = true,
                None => {}
            }
        }
        if safe_move.is_none() {
            match prover.try_to_hold(&defending, budget) {
                Some((Verdict::Won, _)) => return (Some(Value::Loss), guess),
                Some((Verdict::Held(_), cell)) => safe_move = Some(cell.or(guess)),
                None => {}
            }
        }
        match safe_move {
            Some(cell) if cannot_win => return (Some(Value::Draw), cell),
            _ if prover.is_late() => return (None, safe_move.unwrap_or(guess)),
            _ => {}
        }

        // The scout finds a win by threats while the full proof is still refuting a poor move.
        let scouting_end = scout.nodes() + budget / 4;
        while scout.nodes() < scouting_end {
            let left = scouting_end - scout.nodes();
            // Horizons alternate between the sides, as their moves do.
            let is_movers = stage % 2 == 1;
            if is_movers && !cannot_win {
                match scout.try_to_win(&attacking, left) {
                    Some((Verdict::Won, cell)) => return (Some(Value::Win), cell),
                    Some(_) => {}
                    None => break,
                }
            } else if !is_movers && safe_move.is_none() {
                match scout.try_to_hold(&defending, left) {
                    Some((Verdict::Won, _)) => return (Some(Value::Loss), guess),
                    Some(_) => {}
                    None => break,
                }
            }
            stage += 1;
            scout.set_horizon(horizon(stage));
        }
        budget = budget.saturating_mul(2);
    }
}
