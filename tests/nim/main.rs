//! `qipan::nim` against the definitions and the published results.

mod game;
mod limits;
mod play;
mod reference;
mod values;

use qipan::nim::Solver;

fn solver(rule: &str) -> Solver {
    Solver::new(rule.parse().unwrap())
}
