//! The mate solvers, against slow references that keep every position or try every line.

use std::collections::HashMap;

use qipan::search::{Level, Request};
use qipan::xiangqi::{Engine, Mate, MatingLine, Move, Position, Reason, Role, Xiangqi};
use qipan::{Limits, Score};
use rand::{RngExt, SeedableRng};

use crate::samples::{Random, crowded_setup, played, setup};

fn engine() -> Engine {
    Engine::builder().hash_mib(1).build().unwrap()
}

/// The defender has lost most of its chariots, horses and cannons, which makes for long mates.
fn setups(seed: u64, count: usize, most_pieces: usize) -> Vec<Position> {
    let mut random = Random::seed_from_u64(seed);
    let setup = || {
        let extra = random.random_range(most_pieces / 2..most_pieces);
        let mut mailbox = crowded_setup(&mut random, extra);
        for square in &mut mailbox.board {
            square.take_if(|piece| {
                let is_officer = matches!(piece.role(), Role::Chariot | Role::Horse | Role::Cannon);
                is_officer && piece.color() != mailbox.turn && random.random_bool(0.7)
            });
        }
        mailbox.builder().build().ok()
    };
    std::iter::repeat_with(setup).flatten().take(count).collect()
}

fn found(answer: Mate) -> MatingLine {
    match answer {
        Mate::Found(line) => line,
        other => panic!("{other:?}"),
    }
}

/// Every position that so many checks can lead to, and the quickest mate from each.
struct Reference {
    numbers: HashMap<u64, usize>,
    /// For each position its checks, and for each of those the positions after its evasions.
    checks: Vec<Vec<(Move, Vec<usize>)>>,
    mates: Vec<Option<usize>>,
}

impl Reference {
    fn of(root: Position, horizon: usize, most: usize) -> Option<Reference> {
        let (mut positions, mut numbers) = (vec![root], HashMap::from([(root.key(), 0)]));
        let (mut checks, mut depths) = (Vec::new(), vec![0]);
        while let Some(&position) = positions.get(checks.len()) {
            let (mut own, depth) = (Vec::new(), depths[checks.len()]);
            for mv in position.legal_moves() {
                let checked = position.after(mv).unwrap();
                let mut number = |evasion| {
                    let next = checked.after(evasion).unwrap();
                    *numbers.entry(next.key()).or_insert_with(|| {
                        positions.push(next);
                        depths.push(depth + 1);
                        positions.len() - 1
                    })
                };
                if checked.is_check() && depth < horizon {
                    own.push((mv, checked.legal_moves().into_iter().map(&mut number).collect()));
                }
            }
            checks.push(own);
            if positions.len() > most {
                return None;
            }
        }
        let mut reference = Reference { numbers, mates: vec![None; checks.len()], checks };
        loop {
            let quickest = |at| reference.by_check(at).filter_map(|(_, mate)| mate).min();
            let mates: Vec<_> = (0..positions.len()).map(quickest).collect();
            if mates == std::mem::replace(&mut reference.mates, mates.clone()) {
                return Some(reference);
            }
        }
    }

    fn by_check(&self, at: usize) -> impl Iterator<Item = (Move, Option<usize>)> {
        let longer = |most: usize, &next: &usize| Some(most.max(self.mates[next]? + 1));
        self.checks[at].iter().map(move |(mv, after)| (*mv, after.iter().try_fold(1, longer)))
    }
}

fn assert_mates(game: &Xiangqi, line: &[Move]) {
    let mut game = game.clone();
    let winner = game.position().side_to_move();
    for &mv in line {
        assert_eq!(game.outcome(), None, "{}", game.start_position());
        game.play(mv).unwrap();
    }
    let outcome = game.outcome().unwrap();
    assert!(matches!(outcome.reason(), Reason::Checkmate | Reason::Stalemate));
    assert_eq!(outcome.winner(), Some(winner));
}

fn assert_agrees(engine: &mut Engine, position: Position, reference: &Reference) {
    let (game, limits) = (Xiangqi::from(position), Limits::new().nodes(20_000_000));
    let any = engine.mate_by_checks(&game, limits.clone());
    let Some(quickest) = reference.mates[0] else {
        return assert_eq!(any, Mate::None, "{position}");
    };
    assert_mates(&game, &found(any).moves);
    let line = found(engine.shortest_mate_by_checks(&game, limits));
    assert_mates(&game, &line.moves);
    assert_eq!((line.mate_in(), line.is_shortest), (quickest, true), "{position}");
    for done in 0..quickest {
        let key = played(position, &line.moves[..2 * done]).position().key();
        assert_eq!(reference.mates[reference.numbers[&key]], Some(quickest - done), "{position}");
    }
    let rivals =
        reference.by_check(0).filter(|&(mv, mate)| mv != line.moves[0] && mate == Some(quickest));
    assert_eq!(line.other_first_moves, Some(rivals.map(|(mv, _)| mv).collect()), "{position}");
}

#[test]
fn mates_by_checks_are_exact_among_cycles_and_whatever_was_solved_before() {
    let (mut engine, mut long, mut none) = (engine(), 0, 0);
    for position in setups(1, 700, 22) {
        let horizon =
            match engine.mate_by_checks(&Xiangqi::from(position), Limits::new().nodes(5_000)) {
                Mate::Found(line) => line.mate_in(),
                _ => usize::MAX,
            };
        let most = if horizon < usize::MAX { 10_000 } else { 1_000 };
        let Some(reference) = Reference::of(position, horizon, most) else { continue };
        assert_agrees(&mut engine, position, &reference);
        long += usize::from(reference.mates[0] >= Some(4));
        none += usize::from(reference.mates[0].is_none() && reference.mates.len() > 200);
        // What the first search left must hold for the positions after it too.
        for (mv, _) in reference.checks[0].iter().filter(|_| horizon == usize::MAX) {
            let checked = position.after(*mv).unwrap();
            let Some(&evasion) = checked.legal_moves().first() else { continue };
            let next = checked.after(evasion).unwrap();
            let mates = reference.mates[reference.numbers[&next.key()]].is_some();
            let answer = engine.mate_by_checks(&Xiangqi::from(next), Limits::new());
            assert_eq!((answer == Mate::None, answer == Mate::Unknown), (!mates, false), "{next}");
        }
    }
    assert!(long >= 10 && none >= 20, "{long} {none}");
}

fn wins_within(game: &mut Xiangqi, moves: u32) -> bool {
    let after = |game: &mut Xiangqi, mv, test: &dyn Fn(&mut Xiangqi) -> bool| {
        game.play(mv).unwrap();
        (test(game), game.undo()).0
    };
    let is_mated = |game: &mut Xiangqi| {
        game.position().legal_moves().into_iter().all(|reply| {
            let wins =
                |game: &mut Xiangqi| game.outcome().is_none() && wins_within(game, moves - 1);
            moves > 1 && game.outcome().is_none() && after(game, reply, &wins)
        })
    };
    game.position().legal_moves().into_iter().any(|mv| after(game, mv, &is_mated))
}

#[test]
fn any_mate_within_a_few_moves_is_found_or_denied() {
    let (mut engine, mut counts) = (engine(), [0; 4]);
    for (nth, position) in setups(2, 150, 9).into_iter().enumerate() {
        let mut game = Xiangqi::from(position);
        game.set_move_limit([Some(120), Some(3), None][nth % 3]);
        if game.outcome().is_some() {
            continue;
        }
        let quickest = (1..=3).find(|&moves| wins_within(&mut game, moves));
        counts[quickest.unwrap_or(0) as usize] += 1;
        match (quickest, engine.mate_within(&game, 3, Limits::new())) {
            (Some(moves), Mate::Found(line)) => {
                assert_eq!(line.mate_in(), moves as usize, "{position}");
                assert_mates(&game, &line.moves);
            }
            (quickest, answer) => assert_eq!((quickest, answer), (None, Mate::None), "{position}"),
        }
    }
    assert!(counts.iter().all(|&count| count >= 3), "{counts:?}");
}

#[test]
fn a_search_that_waits_for_a_win_ends_when_there_is_none() {
    for plies in [0, 1, 3] {
        let report = engine().search(&Xiangqi::new(), Limits::new().win_in(plies));
        assert!(matches!(report.score, Score::Points(_)) && report.nodes < 200_000);
        assert!(report.best_move().is_some());
    }
}

#[test]
fn running_out_of_effort_is_no_answer() {
    let (game, few) = (Xiangqi::from(long_mate().0), Limits::new().nodes(5));
    assert_eq!(engine().mate_by_checks(&game, few.clone()), Mate::Unknown);
    assert_eq!(engine().mate_within(&game, 3, few), Mate::Unknown);
}

#[test]
fn no_mate_is_announced_that_the_move_limit_cuts_off() {
    let mut game = Xiangqi::from(setup("Kf0 Ra1 Rb0 ke9"));
    let line = found(engine().shortest_mate_by_checks(&game, Limits::new()));
    game.set_move_limit(Some(line.moves.len() as u16));
    assert_mates(&game, &found(engine().mate_by_checks(&game, Limits::new())).moves);
    game.set_move_limit(Some(line.moves.len() as u16 - 1));
    assert_eq!(engine().mate_by_checks(&game, Limits::new()), Mate::Unknown);
}

#[test]
fn a_mate_does_not_pass_through_a_third_occurrence() {
    let (mut engine, mut spoiled) = (engine(), 0);
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    for position in setups(4, 500, 22) {
        let limits = Limits::new().nodes(3_000);
        let Mate::Found(line) = engine.mate_by_checks(&Xiangqi::from(position), limits) else {
            continue;
        };
        let [check, evasion, ..] = line.moves[..] else { continue };
        // The game starts after the check and goes round, until that check would come a third time.
        let mut game = Xiangqi::from(position.after(check).unwrap());
        let round = [evasion, back(check), back(evasion), check];
        let went_round = round.iter().cycle().take(7).all(|&mv| game.play(mv).is_ok());
        if went_round && game.position().key() == position.key() {
            spoiled += 1;
            if let Mate::Found(other) = engine.mate_by_checks(&game, Limits::new().nodes(3_000)) {
                assert_mates(&game, &other.moves);
            }
        }
    }
    assert!(spoiled >= 5, "{spoiled}");
}

/// A mate of many moves, and the shortest line of it.
fn long_mate() -> (Position, Vec<Move>) {
    let position: Position = "3aN4/4kN3/3rba3/3PP4/9/5C3/4p4/4B4/1R2K4/2B1C4 w".parse().unwrap();
    let line = found(engine().shortest_mate_by_checks(&Xiangqi::from(position), Limits::new()));
    assert_eq!(line.mate_in(), 11);
    (position, line.moves)
}

#[test]
fn the_search_announces_a_long_mate_and_keeps_it_a_move_back() {
    let ((position, line), mut engine) = (long_mate(), engine());
    let report = engine.search(&Xiangqi::from(position), Limits::new().nodes(40_000));
    assert!(report.score >= Score::WinIn(line.len() as u32), "{position}");
    assert_eq!(report.score, Score::WinIn(report.lines[0].moves.len() as u32));
    assert_mates(&Xiangqi::from(position), &report.lines[0].moves);

    engine.clear();
    found(engine.shortest_mate_by_checks(&played(position, &line[..2]), Limits::new()));
    let request = Request::new(Limits::new().depth(1)).only([line[1]]);
    let report = engine.search(&played(position, &line[..1]), request.clone());
    assert_eq!(report.score, Score::LossIn(line.len() as u32 - 1));
    assert_eq!(report.lines[0].moves.len(), line.len() - 1);

    let weak =
        engine.search(&played(position, &line[..1]), request.level(Level::new(3).unwrap(), 1));
    assert!(matches!(weak.score, Score::Points(_)));
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn corpus_long_mates_are_announced_or_refuted() {
    let (mut engine, mut refuted) = (Engine::builder().build().unwrap(), 0);
    for row in crate::corpus::rows("long-mates.tsv", 1) {
        let position: Position = row[0].parse().unwrap();
        let game = Xiangqi::from(position);
        engine.clear();
        if engine.mate_by_checks(&game, Limits::new()) == Mate::None {
            // The prover's own tests check these.
            refuted += 1;
            continue;
        }
        engine.clear();
        let report = engine.search(&game, Limits::new().nodes(1_000_000).win_in(499));
        assert!(matches!(report.score, Score::WinIn(_)), "{position}");
        assert_mates(&game, &report.lines[0].moves);
    }
    assert!(refuted <= 3);
}
