//! Defines a heap game, and lets the solver play it against itself.

use qipan::nim::{Error, HeapRule, Rule, Solver};

struct TakeASquare;

impl HeapRule for TakeASquare {
    fn options(&self, heap: u64) -> Vec<[u64; 2]> {
        (1..=heap.isqrt()).map(|root| [heap - root * root, 0]).collect()
    }
}

fn main() -> Result<(), Error> {
    let mut solver = Solver::new(Rule::custom(TakeASquare));
    let mut heaps = vec![19, 30, 47];
    for seed in 0.. {
        let Some(chosen) = solver.choose_move(&heaps, seed)? else { break };
        println!("{heaps:?} is a {}; {chosen}", solver.outcome(&heaps)?);
        heaps = chosen.applied_to(&heaps).expect("the move is for this position");
    }
    Ok(())
}
