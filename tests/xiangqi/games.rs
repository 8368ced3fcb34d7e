//! Whole games as a site keeps them: their text, their equality, and declared ends.

use proptest::prelude::*;
use qipan::Limits;
use qipan::game::Decision;
use qipan::search::StopHandle;
use qipan::xiangqi::{Color, Engine, IllegalMove, Position, RepetitionRule, Xiangqi};

use crate::samples::{any_game, cases, moves, played};

const DECISIONS: [Decision<Color>; 3] =
    [Decision::Resignation(Color::Red), Decision::Time(Color::Black), Decision::Agreement];

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_game_comes_back_from_its_text_and_from_pgn(
        mut game in any_game(),
        rule in prop::sample::select(RepetitionRule::ALL),
        occurrence in 2..5u8,
        limit in prop::option::of(118..122u16),
        decision in prop::option::of(prop::sample::select(&DECISIONS[..])),
    ) {
        game.set_repetition_rule(rule);
        game.set_deciding_occurrence(occurrence);
        game.set_move_limit(limit);
        let _ = decision.map(|decision| game.declare(decision));
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        #[cfg(feature = "records")]
        {
            use qipan::xiangqi::record::{Loss, Reader, Record};
            let pgn = Record::from(&game).to_pgn(qipan::xiangqi::Notation::Wxf);
            assert_eq!(pgn.losses, []);
            assert_eq!(Reader::new(pgn.data.as_bytes()).next().unwrap().unwrap().game(), game);
            let is_lost = Record::from(&game).to_xqf().losses.contains(&Loss::Tag("MoveLimit".into()));
            assert_eq!(is_lost, limit != Some(120));
        }
    }
}

#[test]
fn games_differ_by_any_setting_move_or_counter() {
    let fields =
        ["", "limit none", "occurrence 4", "repetition none", "moves h2e2", "end agreement"];
    let counted = format!("fen {}", Position::new()).replace("0 1", "1 1");
    let games: Vec<Xiangqi> = fields
        .into_iter()
        .chain([&*counted])
        .map(|field| format!("xiangqi 1; {field}").parse().unwrap())
        .collect();
    for game in &games {
        assert_eq!(games.iter().filter(|other| game == *other).count(), 1, "{game}");
    }
    assert_eq!(games[0], Xiangqi::new());
    assert_eq!(
        format!("position fen {} moves 炮二平五", Position::new()).parse().as_ref(),
        Ok(&games[4])
    );
}

#[test]
fn a_bad_text_names_its_fault() {
    for (text, fault) in [
        ("", "fen: the FEN is empty"),
        ("xiangqi 2; limit 1", "the version is 2, not 1"),
        ("gomoku 1; size 9", "does not begin with \"xiangqi 1\""),
        ("xiangqi 1; clock 5", "clock is none of the fields"),
        ("xiangqi 1; limit 1; limit 2", "comes twice"),
        ("xiangqi 1; occurrence 1", "occurrence: expected a number from 2"),
        ("xiangqi 1; end time green", "end: a colour is red or black"),
        ("startpos moves h2e2 a0a1", "moves: number 2 (a0a1)"),
    ] {
        let error = text.parse::<Xiangqi>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}

#[test]
fn a_finished_game_takes_no_move_from_a_referee() {
    let mv = "h2e2".parse().unwrap();
    let mut drawn = played(Position::new(), &moves("b0c2 b9c7 c2b0 c7b9").repeat(2));
    let over = IllegalMove::GameOver(drawn.outcome().unwrap());
    assert_eq!(
        (drawn.play_if_ongoing(mv), drawn.declare(Decision::Agreement)),
        (Err(over), Err(over))
    );
    let outcomes = ["black-wins (resignation)", "red-wins (time)", "draw (agreement)"];
    for (decision, text) in DECISIONS.into_iter().zip(outcomes) {
        let mut game = Xiangqi::new();
        let outcome = game.declare(decision).unwrap();
        assert_eq!((game.outcome(), &*outcome.to_string()), (Some(outcome), text));
        assert_eq!(game.play_if_ongoing(mv), Err(IllegalMove::GameOver(outcome)));
        game.play(mv).unwrap();
        assert_eq!(game.outcome(), None);
    }
}

#[test]
fn dropping_a_guard_ends_an_endless_search() {
    let stop = StopHandle::new();
    let mut guard = Some(stop.guard());
    let mut engine = Engine::builder().build().unwrap();
    let report = engine.search_with(&Xiangqi::new(), Limits::new().stop_on(&stop), |report| {
        guard.take_if(|_| report.depth == 3);
    });
    assert!(report.depth >= 3 && stop.is_stopped());
}
