//! Xiangqi move generation, make and undo, evaluation and search: `cargo bench --bench xiangqi`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, Throughput};
use qipan::Limits;
use qipan::xiangqi::{Engine, Position, Xiangqi};

const POSITIONS: [(&str, &str); 3] = [
    ("start", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"),
    ("middlegame", "2bakab2/3r5/2n1c1n2/p1R1p3p/6p2/2P6/P3P1c1P/2N1BCN2/4A4/2BAK4 b"),
    ("endgame", "3k1ab2/4a4/4b4/4P4/2n5p/9/6N2/4BC3/4A4/4K4 w"),
];
const PERFT_DEPTH: u8 = 4;
const SEARCH_NODES: u64 = 100_000;

/// Runs `routine` on each position, which is worth `elements` units of throughput.
fn group(
    criterion: &mut Criterion,
    name: &str,
    elements: fn(&Position) -> u64,
    routine: fn(&mut Bencher, &Position),
) {
    let mut group = criterion.benchmark_group(name);
    for (name, fen) in POSITIONS {
        let position = fen.parse().unwrap();
        group.throughput(Throughput::Elements(elements(&position)));
        group.bench_with_input(name, &position, routine);
    }
    group.finish();
}

fn counted_perft(bencher: &mut Bencher, position: &Position) {
    bencher.iter(|| black_box(position).perft(PERFT_DEPTH));
}

/// Perft with every leaf move written to a list.
fn listed_perft(bencher: &mut Bencher, position: &Position) {
    fn leaves(position: &Position, depth: u8) -> usize {
        match (&position.legal_moves(), depth) {
            (moves, 1) => black_box(moves).len(),
            (moves, _) => {
                moves.iter().map(|&mv| leaves(&position.after(mv).unwrap(), depth - 1)).sum()
            }
        }
    }
    bencher.iter(|| leaves(black_box(position), PERFT_DEPTH));
}

/// The public `play`, so each move's legality is checked too.
fn make_and_undo(bencher: &mut Bencher, position: &Position) {
    let (mut position, moves) = (*position, position.legal_moves());
    bencher.iter(|| {
        for &mv in &moves {
            let undo = position.play(mv).unwrap();
            black_box(&mut position).undo(undo).unwrap();
        }
    });
}

fn evaluation(bencher: &mut Bencher, position: &Position) {
    let children: Vec<_> =
        position.legal_moves().iter().map(|&mv| position.after(mv).unwrap()).collect();
    bencher.iter(|| black_box(&children).iter().map(Position::evaluate).sum::<i32>());
}

/// Each search starts from an empty table, whose clearing is not timed.
fn search(bencher: &mut Bencher, position: &Position) {
    let (mut engine, game) = (Engine::builder().build().unwrap(), Xiangqi::from(*position));
    let mut time_one = || {
        engine.clear();
        let start = Instant::now();
        black_box(engine.search(&game, Limits::new().nodes(SEARCH_NODES)));
        start.elapsed()
    };
    bencher.iter_custom(|searches| (0..searches).map(|_| time_one()).sum());
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .configure_from_args();
    let leaves = |position: &Position| position.perft(PERFT_DEPTH);
    let moves = |position: &Position| position.perft(1);
    group(&mut criterion, "perft_counted", leaves, counted_perft);
    group(&mut criterion, "perft_listed", leaves, listed_perft);
    group(&mut criterion, "make_undo", moves, make_and_undo);
    group(&mut criterion, "evaluation", moves, evaluation);
    group(&mut criterion, "search", |_| SEARCH_NODES, search);
    criterion.final_summary();
}
