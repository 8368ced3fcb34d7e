//! `GenericEngine` against plain negamax on random game trees, and the limits of a search.

use std::time::Duration;

use qipan::game::{GameResult, Side};
use qipan::search::{Clock, EngineError, GenericEngine, MAX_THREADS, Report, Request, StopHandle};
use qipan::{Game, Limits, Score};

/// A game drawn from a seed. Each ply has only `width` positions, so lines transpose, and always
/// at one depth: the table cannot make a search see further than negamax does.
#[derive(Clone)]
struct Maze {
    seed: u64,
    width: u64,
    /// Whether the turn is random, so that a side often moves several times in a row.
    extra_turns: bool,
    /// Whether some positions end the game.
    has_endings: bool,
    path: Vec<u64>,
}

impl Maze {
    fn samples() -> impl Iterator<Item = Maze> {
        (0..300).map(|seed| Maze {
            seed,
            width: 10 + seed % 40,
            extra_turns: seed % 2 == 0,
            has_endings: true,
            path: vec![0],
        })
    }

    /// Too large to search to the end.
    fn endless() -> Maze {
        Maze { seed: 1, width: 1 << 30, extra_turns: false, has_endings: false, path: vec![0] }
    }

    fn roll(&self, purpose: u64) -> u64 {
        let mix = |hash: u64, part: u64| {
            let product = (hash ^ part).wrapping_mul(0xd6e8_feb8_6659_fd93);
            product ^ (product >> 32)
        };
        [self.seed, self.key(), purpose, 0].into_iter().fold(1, mix)
    }

    fn moves(&self) -> Vec<u64> {
        let mut moves = Vec::new();
        self.append_moves(&mut moves);
        moves
    }
}

impl Game for Maze {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        let turn = if self.extra_turns { self.roll(10) } else { self.path.len() as u64 };
        [Side::Second, Side::First][turn as usize % 2]
    }

    fn append_moves(&self, moves: &mut Vec<u64>) {
        if self.result().is_none() {
            moves.extend(0..3 + self.roll(11) % 3);
        }
    }

    fn make(&mut self, mv: u64) {
        self.path.push(self.roll(mv) % self.width);
    }

    fn unmake(&mut self, _: u64) {
        self.path.pop();
    }

    fn result(&self) -> Option<GameResult> {
        let results =
            [GameResult::Win(Side::First), GameResult::Win(Side::Second), GameResult::Draw];
        let may_end = self.has_endings && self.path.len() > 1;
        results.get(self.roll(12) as usize % 16).copied().filter(|_| may_end)
    }

    fn key(&self) -> u64 {
        (self.path.len() as u64) << 32 | self.path[self.path.len() - 1]
    }

    fn evaluate(&self) -> i32 {
        (self.roll(13) % 201) as i32 - 100
    }
}

fn negamax(game: &Maze, depth: u32) -> Score {
    match game.result() {
        Some(GameResult::Win(side)) if side == game.side_to_move() => Score::WinIn(0),
        Some(GameResult::Win(_)) => Score::LossIn(0),
        Some(GameResult::Draw) => Score::Points(0),
        None if depth == 0 => Score::Points(game.evaluate()),
        None => game.moves().into_iter().map(|mv| score_of(game, mv, depth)).max().unwrap(),
    }
}

fn score_of(game: &Maze, mv: u64, depth: u32) -> Score {
    let mut next = game.clone();
    next.make(mv);
    let score = negamax(&next, depth - 1);
    match if next.side_to_move() == game.side_to_move() { score } else { -score } {
        Score::WinIn(plies) => Score::WinIn(plies + 1),
        Score::LossIn(plies) => Score::LossIn(plies + 1),
        points => points,
    }
}

fn engine(threads: usize) -> GenericEngine<Maze> {
    GenericEngine::builder().hash_mib(1).threads(threads).build().unwrap()
}

fn search(game: &Maze, request: impl Into<Request<u64>>) -> Report<u64> {
    engine(1).search(game, request)
}

#[test]
fn scores_and_lines_agree_with_negamax() {
    let (mut forced, mut estimated) = (0, 0);
    for mut game in Maze::samples() {
        let depth = 1 + (game.seed / 2 % 6) as u32;
        let report = search(&game, Limits::new().depth(depth));
        assert_eq!((report.score, report.depth), (negamax(&game, depth), depth), "{}", game.seed);
        for (ply, &mv) in (0..).zip(&report.lines[0].moves) {
            assert!(game.moves().contains(&mv), "{}", game.seed);
            assert_eq!(
                score_of(&game, mv, depth - ply),
                negamax(&game, depth - ply),
                "{}",
                game.seed
            );
            game.make(mv);
        }
        *if matches!(report.score, Score::Points(_)) { &mut estimated } else { &mut forced } += 1;
    }
    assert!(forced > 30 && estimated > 30, "{forced} forced, {estimated} estimated");
}

#[test]
fn several_lines_are_the_best_moves_in_order() {
    for game in Maze::samples() {
        let count = 2 + game.seed as usize % 5;
        let report = search(&game, Request::new(Limits::new().depth(4)).lines(count));
        let mut scores: Vec<_> = game.moves().iter().map(|&mv| score_of(&game, mv, 4)).collect();
        let mut unused = game.moves();
        for line in &report.lines {
            assert_eq!(line.score, scores[line.moves[0] as usize], "{}", game.seed);
            unused.remove(unused.iter().position(|&mv| mv == line.moves[0]).expect("a new move"));
        }
        scores.sort_by(|a, b| b.cmp(a));
        scores.truncate(count);
        assert_eq!(report.lines.iter().map(|line| line.score).collect::<Vec<_>>(), scores);
    }
}

#[test]
fn root_moves_can_be_chosen_and_banned() {
    let request = || Request::new(Limits::new().depth(3));
    for game in Maze::samples() {
        let report = search(&game, request().only([0, 2, 99]).ban([0]));
        assert_eq!((report.best_move(), report.score), (Some(2), score_of(&game, 2, 3)));
        let others = game.moves().into_iter().skip(1).map(|mv| score_of(&game, mv, 3));
        assert_eq!(Some(search(&game, request().ban([0])).score), others.max());
    }
    assert_eq!(search(&Maze::endless(), request().ban(0..5)).best_move(), None);
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let after_a_move = Maze::samples().map(|game| Maze { path: vec![0, 1], ..game });
    let finished: Vec<_> = after_a_move.filter(|game| game.result().is_some()).collect();
    assert!(finished.len() > 10);
    for game in finished {
        let report = search(&game, Limits::new());
        assert_eq!((report.best_move(), report.score), (None, negamax(&game, 0)));
    }
}

#[test]
fn a_node_limit_is_exact() {
    for nodes in [0, 1, 2, 255, 256, 257, 10_000] {
        let report = search(&Maze::endless(), Limits::new().nodes(nodes).depth(100));
        assert_eq!(report.nodes, nodes);
        assert!(report.best_move().is_some());
    }
}

#[test]
fn a_win_within_the_asked_length_ends_the_search() {
    let mut wins = 0;
    for game in Maze::samples() {
        if let Score::WinIn(plies) = negamax(&game, 5) {
            let report = search(&game, Limits::new().win_in(5).depth(9));
            assert_eq!((report.score, report.depth), (Score::WinIn(plies), plies));
            wins += 1;
        }
    }
    assert!(wins > 10);
}

#[test]
fn time_and_clock_end_an_endless_search_with_a_move() {
    for time in [Duration::ZERO, Duration::from_millis(20)] {
        for limits in [Limits::new().time(time), Limits::new().clock(Clock::new(time))] {
            assert!(engine(2).search(&Maze::endless(), limits).best_move().is_some());
        }
    }
}

#[test]
fn a_stop_from_another_thread_or_before_the_start_ends_the_search() {
    let stop = StopHandle::new();
    let (sender, depths) = std::sync::mpsc::channel();
    let limits = Limits::new().stop_on(&stop);
    let searcher = std::thread::spawn(move || {
        engine(3).search_with(&Maze::endless(), limits, |report| sender.send(report.depth).unwrap())
    });
    assert_eq!(depths.iter().take(5).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    stop.stop();
    assert!(searcher.join().unwrap().depth >= 5);
    let report = search(&Maze::endless(), Limits::new().stop_on(&stop));
    assert!(report.best_move().is_some() && report.nodes < 1_000);
}

#[test]
fn the_time_stands_still_until_a_ponder_hit() {
    let handle = StopHandle::new();
    let limits = Limits::new().time(Duration::ZERO).stop_on(&handle).ponder();
    let report = engine(1).search_with(&Maze::endless(), limits, |report| {
        if report.nodes > 20_000 {
            handle.ponder_hit();
        }
    });
    assert!(report.nodes > 20_000);
}

#[test]
fn threads_prove_the_same_forced_results() {
    let mut engine = engine(4);
    for game in Maze::samples() {
        let expected = negamax(&game, 5);
        if !matches!(expected, Score::Points(_)) {
            engine.clear();
            assert_eq!(
                engine.search(&game, Limits::new().depth(5)).score,
                expected,
                "{}",
                game.seed
            );
        }
    }
}

#[test]
fn one_thread_is_deterministic_and_clear_forgets() {
    let run = |engine: &mut GenericEngine<Maze>| {
        let report = engine.search(&Maze::endless(), Limits::new().depth(9));
        (report.lines, report.nodes)
    };
    let mut used = engine(1);
    let first = run(&mut used);
    assert_eq!(run(&mut engine(1)), first);
    assert!(run(&mut used).1 < first.1, "the table saves work");
    used.clear();
    assert_eq!(run(&mut used), first);
}

#[test]
fn impossible_settings_are_refused_and_change_nothing() {
    let mut engine = engine(2);
    assert_eq!(engine.set_hash_mib(0), Err(EngineError::HashSize(0)));
    assert_eq!(engine.set_hash_mib(usize::MAX), Err(EngineError::HashSize(usize::MAX)));
    for threads in [0, MAX_THREADS + 1] {
        assert_eq!(engine.set_threads(threads), Err(EngineError::ThreadCount(threads)));
    }
    assert_eq!((engine.hash_mib(), engine.threads()), (1, 2));
}
