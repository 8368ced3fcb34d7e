//! Gomoku moves, shapes, forbidden points, search and solver: `cargo bench --bench gomoku`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, Throughput};
use qipan::Limits;
use qipan::gomoku::{Engine, Gomoku, Rule, Size, Solution, Stone, parse_moves};

const QUIET: &str = "h8i9i7g9h9h10j8g8";
const DOUBLE_THREES: &str = "g8a1i8a15h7o1h9o15j10a8k7o8";
const WON: &str = "h8h9i7g8j8a1";
const SEARCH_NODES: u64 = 100_000;

fn played(rule: Rule, moves: &str) -> Gomoku {
    let mut game = Gomoku::new(Size::default(), rule);
    parse_moves(moves).unwrap().into_iter().for_each(|point| game.play(point).unwrap());
    game
}

fn play_and_undo(bencher: &mut Bencher, game: &Gomoku) {
    let (moves, mut game) = (game.legal_moves(), game.clone());
    bencher.iter(|| {
        for &point in &moves {
            game.play(black_box(point)).unwrap();
            game.undo();
        }
    });
}

fn shapes(bencher: &mut Bencher, game: &Gomoku) {
    let moves = game.legal_moves();
    bencher.iter(|| {
        for &point in &moves {
            black_box(game.shapes(black_box(point), Stone::Black));
        }
    });
}

/// Times `routine` on an engine that has forgotten the last run.
fn afresh(bencher: &mut Bencher, routine: impl Fn(&mut Engine)) {
    let mut engine = Engine::builder().build().unwrap();
    let mut run = || {
        engine.clear();
        let start = Instant::now();
        routine(&mut engine);
        start.elapsed()
    };
    bencher.iter_custom(|runs| (0..runs).map(|_| run()).sum());
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .configure_from_args();
    for rule in [Rule::Freestyle, Rule::Renju, Rule::Caro] {
        let (game, mut group) = (played(rule, QUIET), criterion.benchmark_group(rule.to_string()));
        group.throughput(Throughput::Elements(game.legal_moves().len() as u64));
        group.bench_with_input("play_undo", &game, play_and_undo);
        group.bench_with_input("shapes", &game, shapes);
        let search = |engine: &mut Engine| {
            black_box(engine.search(&game, Limits::new().nodes(SEARCH_NODES)));
        };
        group.throughput(Throughput::Elements(SEARCH_NODES));
        group.bench_function("search", |bencher| afresh(bencher, search));
    }

    let game = played(Rule::Renju, DOUBLE_THREES);
    criterion.bench_function("forbidden_points", |bencher| {
        bencher.iter(|| black_box(&game).forbidden_points().count());
    });
    let game = played(Rule::Freestyle, WON);
    let solve = |engine: &mut Engine| {
        assert!(matches!(engine.solve(&game, Limits::new().nodes(10_000_000)), Solution::Win(_)));
    };
    criterion.bench_function("solve", |bencher| afresh(bencher, solve));
    criterion.final_summary();
}
