//! The engine as a player.

use qipan::gomoku::{Gomoku, Rule, Size, Stone};
use qipan::{Limits, Score};

use crate::grid::Grid;
use crate::samples::{engine, pick, played, point, random, scattered, set_up, variants};

#[test]
fn it_never_plays_a_forbidden_point_that_it_can_avoid() {
    let (mut random, mut engine, mut tempted) = (random(9), engine(1), 0);
    for round in 0..300 {
        let mut grid = scattered(&mut random, Size::square(11).unwrap(), Rule::Renju, [0.2, 0.2]);
        let game = grid.game(Stone::Black);
        let chosen = engine.search(&game, Limits::new().nodes(1 + 5 * round)).best_move().unwrap();
        assert_eq!(
            (grid.get(chosen), grid.forbidden(chosen)),
            (None, None),
            "{chosen} in {game:?}"
        );
        tempted += usize::from(game.forbidden_points().next().is_some());
    }
    assert!(tempted >= 100, "{tempted}");

    let lost = set_up(Rule::Renju, "g8i8h7h9d4", "e5f6g7i9", Stone::Black);
    let chosen = engine.search(&lost, Limits::new().depth(4)).best_move().unwrap();
    assert_eq!(lost.forbidden(chosen), None);
}

#[test]
fn it_answers_when_only_a_forbidden_point_is_left() {
    let mut grid = Grid::new(Size::new(6, 5).unwrap(), Rule::Renju);
    for at in grid.size.points().filter(|&at| at != point("c1")) {
        let is_black = at.y() == 0 || (at.x() / 2 + at.y()) % 2 == 1;
        grid.set(at, Some(if is_black { Stone::Black } else { Stone::White }));
    }
    let report = engine(1).search(&grid.game(Stone::Black), Limits::new().depth(3));
    assert_eq!((report.best_move(), report.score), (Some(point("c1")), Score::LossIn(1)));
}

#[test]
fn its_lines_are_legal_on_every_board() {
    let mut engine = engine(1);
    for (size, rule) in variants() {
        let mut game = Gomoku::new(size, rule);
        while game.outcome().is_none() && game.moves().len() < 30 {
            let report = engine.search(&game, Limits::new().nodes(300));
            let mut ahead = game.clone();
            for &point in &report.lines[0].moves {
                assert!(ahead.legal_moves().contains(&point), "{report:?} in {game:?}");
                ahead.play(point).unwrap();
            }
            game.play(report.best_move().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_proved_result_comes_with_its_whole_line() {
    let (mut engine, mut proofs) = (engine(1), 0);
    for (seed, &rule) in (0..).zip(Rule::ALL.iter().cycle().take(30)) {
        let mut game = Gomoku::new(Size::default(), rule);
        let mut limits = [40, 3_000].into_iter().cycle();
        game.play(pick(&mut random(seed), &game.legal_moves())).unwrap();
        while game.outcome().is_none() && game.moves().len() < 60 {
            let report = engine.search(&game, Limits::new().nodes(limits.next().unwrap()));
            let (moves, us) = (&report.lines[0].moves, game.side_to_move());
            if let Score::WinIn(plies) | Score::LossIn(plies) = report.score {
                let mut end = game.clone();
                moves.iter().for_each(|&point| end.play(point).unwrap());
                let winner = if report.score > Score::Points(0) { us } else { !us };
                let is_won = end.outcome().is_some_and(|outcome| outcome.winner() == Some(winner));
                assert!(is_won && moves.len() <= plies as usize, "{report:?} in {game:?}");
                proofs += 1;
            }
            game.play(moves[0]).unwrap();
        }
    }
    assert!(proofs >= 100, "only {proofs} proofs were checked");
}

#[test]
fn one_thread_repeats_itself_after_clear_too() {
    for &rule in Rule::ALL {
        let (game, mut used) = (played(rule, "h8h9j10i9"), engine(1));
        used.search(&played(rule, "c3d4"), Limits::new().nodes(2_000));
        used.clear();
        let [first, second] = [engine(1), used].map(|mut engine| {
            let report = engine.search(&game, Limits::new().nodes(20_000));
            (report.lines, report.depth, report.nodes)
        });
        assert_eq!(first, second, "{rule}");
    }
}

#[test]
fn threads_find_the_win_and_the_block() {
    let mut engine = engine(4);
    let won =
        engine.search(&played(Rule::Freestyle, "h8a1i8a15j9o1j10o15"), Limits::new().depth(6));
    assert!(matches!(won.score, Score::WinIn(_)), "{won:?}");
    let forced = engine.search(&played(Rule::Renju, "a1h8b1h9c1k3d1"), Limits::new().depth(6));
    assert_eq!(forced.best_move(), Some(point("e1")));
}
