//! Values, periods and winning moves of heap games.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use qipan::nim::Solver;

/// Too few to prove a period of these games, so every value is computed.
const HEAPS: u64 = 300_000;

fn solver(rule: &str) -> Solver {
    Solver::new(rule.parse().unwrap())
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("values");
    group.throughput(Throughput::Elements(HEAPS));
    for rule in ["octal:0.16", "octal:0.56", "octal:0.354", "grundy"] {
        group
            .bench_function(rule, |bencher| bencher.iter(|| solver(rule).value(&[HEAPS]).unwrap()));
    }
    group.finish();

    criterion.bench_function("period/octal:0.127", |bencher| {
        bencher.iter(|| solver("octal:0.127").period().unwrap());
    });
    for rule in ["prime", "octal:0.77"] {
        let mut solver = solver(rule);
        criterion.bench_function(&format!("winning_moves/{rule}"), |bencher| {
            bencher.iter(|| solver.winning_moves(black_box(&[u64::MAX])).unwrap().take(20).count());
        });
    }
    criterion.final_summary();
}
