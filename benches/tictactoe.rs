//! The 3×3 table, the card and the m,n,k solver: `cargo bench --bench tictactoe`.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use qipan::tictactoe::{Analysis, Card, Position, Rules, solve};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let position = Position::from_marks(Rules::default(), &[0, 8], &[4]).unwrap();
    criterion.bench_function("table", |b| b.iter(|| Analysis::of(black_box(&position))));
    criterion.bench_function("card/new game and a move", |b| {
        let mut card = Card::new();
        b.iter(|| black_box([[0, 0xA1, 3, 0], [0, 0xA2, 0, 0]]).map(|bytes| card.process(&bytes)));
    });
    for (width, height, line) in
        [(4, 4, 3), (4, 4, 4), (5, 5, 4), (6, 4, 4), (6, 5, 4), (6, 6, 4), (6, 6, 5)]
    {
        let empty = Position::new(Rules::new(width, height, line).unwrap());
        criterion.bench_function(&format!("solve/{width}x{height} k={line}"), |b| {
            b.iter(|| solve(black_box(&empty), Duration::MAX));
        });
    }
    criterion.final_summary();
}
