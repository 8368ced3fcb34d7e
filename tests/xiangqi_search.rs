//! The xiangqi engine and its evaluation, through the public API.

use std::time::Duration;

use qipan::search::{Clock, Report, Request, StopHandle};
use qipan::xiangqi::{Engine, Evaluator, Move, Position, Xiangqi};
use qipan::{Limits, Score};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

fn engine() -> Engine {
    Engine::builder().hash_mib(2).build().unwrap()
}

fn game(fen: &str, moves: &str) -> Xiangqi {
    let mut game = Xiangqi::from(fen.parse::<Position>().unwrap());
    moves.split_whitespace().for_each(|text| game.play(mv(text)).unwrap());
    game
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn random_positions(games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let next = move |at: &Position| at.after(*at.legal_moves().choose(&mut rng)?).ok();
        std::iter::successors(Some(Position::new()), next).take(200)
    })
}

fn children(of: Position) -> impl Iterator<Item = Position> {
    of.legal_moves().into_iter().map(move |mv| of.after(mv).unwrap())
}

/// Whether the side to move wins within `plies`, by trying everything.
fn wins_within(position: &Position, plies: u32) -> bool {
    children(*position)
        .any(|child| children(child).all(|reply| plies >= 3 && wins_within(&reply, plies - 2)))
}

/// The same, if each of its moves must give check.
fn wins_by_checks_within(position: Position, plies: u32) -> bool {
    children(position).filter(Position::is_check).any(|child| {
        children(child).all(|reply| plies >= 3 && wins_by_checks_within(reply, plies - 2))
    })
}

#[test]
fn evaluations_ignore_colour_and_the_hand_one_mirroring_too() {
    let hand = Evaluator::hand();
    for position in random_positions(40) {
        assert_eq!(position.evaluate(), position.flipped().evaluate(), "{position}");
        assert_eq!(hand.evaluate(&position), hand.evaluate(&position.mirrored()), "{position}");
        assert_eq!(hand.evaluate(&position), hand.evaluate(&position.flipped()), "{position}");
    }
}

#[test]
fn evaluations_know_which_material_can_win() {
    for evaluator in [Evaluator::default(), Evaluator::hand()] {
        let evaluate = |fen: &str| evaluator.evaluate(&fen.parse().unwrap());
        assert_eq!(evaluate("3k5/9/9/9/9/9/9/4B4/4A4/2BAK4 w"), 0);
        assert!(evaluate("3k5/9/9/9/9/9/9/9/C8/4K4 w").abs() < 60);
        assert!(evaluate("3k5/9/9/9/9/9/9/9/R8/4K4 w") > 300);
        assert!(evaluate("3k5/9/9/9/9/9/9/9/R8/4K4 b") < -300);
    }
    let full_guard: Position = "2bak4/4a4/4b4/9/9/9/9/9/R8/4K4 w".parse().unwrap();
    assert!(full_guard.evaluate().abs() < 60);
}

#[test]
fn the_evaluator_outlasts_clearing_and_more_threads() {
    let search = |engine: &mut Engine| engine.search(&Xiangqi::new(), Limits::new().depth(6)).nodes;
    let mut engine = engine();
    let with_network = search(&mut engine);
    engine.set_evaluator(Evaluator::hand());
    let by_hand = search(&mut engine);
    assert_ne!(by_hand, with_network);
    engine.set_threads(2).unwrap();
    engine.set_threads(1).unwrap();
    engine.clear();
    assert_eq!(search(&mut engine), by_hand);
    engine.set_evaluator(Evaluator::default());
    assert_eq!(search(&mut engine), with_network);
}

#[test]
fn short_wins_are_found_and_none_is_made_up() {
    let mut engine = engine();
    let mut wins = 0;
    for mut position in random_positions(60).step_by(7) {
        position =
            qipan::xiangqi::PositionBuilder::from(position).halfmove_clock(0).build().unwrap();
        let score = engine.search(&position.into(), Limits::new().depth(5)).score;
        if wins_within(&position, 1) {
            assert_eq!(score, Score::WinIn(1), "{position}");
        } else if let Score::WinIn(plies @ ..=3) = score {
            assert!(wins_within(&position, plies), "{position}");
            wins += 1;
        }
    }
    assert!(wins >= 10, "only {wins} wins were checked");
}

#[test]
fn a_run_of_checks_is_found_although_pruning_hides_it() {
    // The main search alone needs over 500,000 nodes for each.
    for (fen, plies) in [
        ("4k1b2/1NP1aN2C/C4a3/6P2/2b4R1/5R3/p4r3/1c3rpn1/n1c1A4/4K4 w", 9),
        ("2bk5/3C2P2/b2a1a3/4P1CNR/2N6/4R4/c2r2r2/2n1p1n2/2p1Ac3/4K4 w", 11),
        ("3k5/3Ca1RC1/2Pab2N1/4P2R1/2b3N2/9/n2r3nr/pc7/cp2A4/4K4 w", 11),
    ] {
        assert!(wins_by_checks_within(fen.parse().unwrap(), plies), "{fen}");
        let score = engine().search(&game(fen, ""), Limits::new().nodes(200_000)).score;
        assert!(score >= Score::WinIn(plies), "{fen}: {score}");
    }
}

#[test]
fn a_mate_beside_a_pinned_advisor_is_not_pruned() {
    // Once the chariot has left, the cannon's pin lets Black mate on d0.
    let game = game("3k1ab2/4a4/9/9/3r2P2/9/4c4/4B4/4A4/1R2KAB1R w", "");
    let request = Request::new(Limits::new().depth(2)).only([mv("b0b1")]);
    assert_eq!(engine().search(&game, request).score, Score::LossIn(2));
}

#[test]
fn every_reported_line_is_legal() {
    let mut engine = engine();
    for position in random_positions(6).step_by(13) {
        let request = Request::new(Limits::new().nodes(6_000)).lines(3);
        let report = engine.search(&position.into(), request);
        assert_eq!(report.lines.len(), position.legal_move_count().min(3));
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
        for line in report.lines {
            assert!(line.moves.iter().try_fold(position, |at, &mv| at.after(mv)).is_ok());
        }
    }
}

/// Checks that each mate in `report` is played out, and counts them.
fn whole_mates(position: Position, report: &Report<Move>) -> usize {
    let mates = report.lines.iter().filter_map(|line| match line.score {
        Score::WinIn(plies) | Score::LossIn(plies) => Some((plies as usize, &line.moves)),
        Score::Points(_) => None,
    });
    let check = |(plies, moves): &(usize, &Vec<Move>)| {
        let end = moves.iter().try_fold(position, |at, &mv| at.after(mv)).unwrap();
        assert_eq!((moves.len(), end.legal_move_count()), (*plies, 0), "{position}: {report:?}");
    };
    mates.inspect(check).count()
}

#[test]
fn every_mate_comes_with_its_whole_line_wherever_the_search_ends() {
    let (mut engine, mut mates) = (engine(), 0);
    for (index, position) in random_positions(30).step_by(5).enumerate() {
        let limits = Limits::new().nodes(50 + 37 * (index as u64 % 100));
        let request = Request::new(limits).lines(1 + index % 2);
        let report = engine.search_with(&position.into(), request, |report| {
            whole_mates(position, report);
        });
        mates += whole_mates(position, &report);
    }
    assert!(mates >= 50, "only {mates} mates were checked");
}

#[test]
fn a_node_limit_is_exact_and_repeatable() {
    let search = |engine: &mut Engine| {
        let report = engine.search(&Xiangqi::new(), Limits::new().nodes(30_001));
        (report.nodes, report.depth, report.lines)
    };
    let mut engine = engine();
    let first = search(&mut engine);
    assert_eq!(first.0, 30_001);
    engine.clear();
    assert_eq!(search(&mut engine), first);
}

#[test]
fn there_is_a_move_whatever_the_limits() {
    let stopped = StopHandle::new();
    stopped.stop();
    let mut engine = Engine::builder().threads(2).build().unwrap();
    for limits in [
        Limits::new().depth(0),
        Limits::new().nodes(0),
        Limits::new().time(Duration::ZERO),
        Limits::new().clock(Clock::new(Duration::ZERO)),
        Limits::new().stop_on(&stopped),
    ] {
        let best = engine.search(&Xiangqi::new(), limits).best_move();
        assert!(Position::new().is_legal(best.unwrap()));
    }
}

const CHECKING: &str = "4k4/R8/9/9/9/9/7rr/9/9/3K5 w";

#[test]
fn it_breaks_off_a_perpetual_check_that_would_lose() {
    // One more check, and Black's answer makes the third repetition.
    let game = game(CHECKING, "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8");
    for limits in [Limits::new().nodes(0), Limits::new().depth(1), Limits::new().depth(8)] {
        assert_ne!(engine().search(&game, limits).best_move(), Some(mv("a9a8")));
    }
}

#[test]
fn it_does_not_count_on_a_perpetual_check_to_draw() {
    let report = engine().search(&game(CHECKING, ""), Limits::new().depth(10));
    assert!(report.score < Score::Points(-300), "{}", report.score);
}

#[test]
fn it_takes_a_win_by_repetition() {
    let checked = game("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8");
    let chased = game("4k4/9/c8/9/9/9/9/9/9/1R1K5 w", "b0a0 a7b7 a0b0 b7a7 b0a0 a7b7 a0b0");
    for (game, winning_move) in [(checked, "e8e9"), (chased, "b7a7")] {
        let report = engine().search(&game, Limits::new().depth(6));
        assert_eq!(report.best_move(), Some(mv(winning_move)));
        assert!(report.score > Score::Points(15_000) && report.score.is_by_rule());
    }
}

#[test]
fn checks_and_then_chases_draw_although_each_cycle_alone_would_lose() {
    let fen = "4ka3/2R6/9/6c2/9/9/9/9/4N4/3AKA3 w";
    let drawn = game(fen, "c8c9 e9e8 c9c8 e8e9 c8g8 g6c6 g8c8 c6g6");
    assert_eq!(drawn.outcome().unwrap().winner(), None);
    let report = engine().search_with(&game(fen, ""), Limits::new().depth(24), |report| {
        assert!(!report.score.is_by_rule(), "{} at depth {}", report.score, report.depth);
    });
    assert!(report.score >= Score::Points(0));
}

#[test]
fn it_breaks_off_a_perpetual_chase_that_would_lose() {
    let game = game("4k4/9/c8/9/9/9/9/9/9/1R1K5 w", "b0a0 a7b7 a0b0 b7a7 b0a0 a7b7");
    let request = Request::new(Limits::new().depth(1)).only([mv("a0b0"), mv("a0a1")]);
    assert_eq!(engine().search(&game, request).best_move(), Some(mv("a0a1")));
}

#[test]
fn the_move_limit_draws_unless_mate_comes_first() {
    let search = |game: &Xiangqi| engine().search(game, Limits::new().depth(12)).score;
    let mut too_slow = game("3k5/9/9/9/9/9/9/9/4N4/4K4 w - - 116 90", "");
    assert_eq!(search(&too_slow), Score::Points(0));
    too_slow.set_move_limit(Some(121));
    assert_eq!(search(&too_slow), Score::WinIn(5));
    // A game that went on past the limit is played to win.
    too_slow.set_move_limit(Some(100));
    assert_eq!(search(&too_slow), Score::WinIn(5));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_mates_are_found() {
    let folder = std::env::var("QIPAN_CORPUS").expect("QIPAN_CORPUS names the corpus");
    let rows = std::fs::read_to_string(format!("{folder}/xiangqi/mates.tsv")).unwrap();
    assert!(rows.lines().count() > 1);
    let mut engine = Engine::builder().build().unwrap();
    let mut missed = Vec::new();
    for (fen, moves) in rows.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        let plies = 2 * moves.parse::<u32>().unwrap() - 1;
        engine.clear();
        // The clock is never reached, but it lets the search stop at a mate that it thinks settled.
        let limits = Limits::new().nodes(1_000_000).time(Duration::from_secs(3_600));
        let report = engine.search(&game(fen, ""), limits.win_in(plies));
        whole_mates(fen.parse().unwrap(), &report);
        if report.score < Score::WinIn(plies) {
            missed.push(fen);
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
