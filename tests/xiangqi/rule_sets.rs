//! The rule sets on repetition, the deciding occurrence, and the engine under them.

use qipan::Limits;
use qipan::search::Request;
use qipan::xiangqi::Reason::{self, *};
use qipan::xiangqi::RepetitionRule::{self, *};
use qipan::xiangqi::{Color, Engine, Offence, Square, Xiangqi};

use crate::samples::{moves, played, setup, symmetries};

const CHASE: (&str, &str) = ("Ra2 cb7", "a2b2 b7a7 b2a2 a7b7");
const CHECKS: (&str, &str) = ("Ra8", "a8a9 d9d8 a9a8 d8d9");
const CHECK_AND_CHASE: (&str, &str) = ("Rb7 nb8", "b7d7 d9e9 d7b7 e9d9");

/// The kings stand on f0 and d9.
fn game((pieces, cycle): (&str, &str), plies: usize, rule: RepetitionRule) -> Xiangqi {
    let line: Vec<_> = moves(cycle).into_iter().cycle().take(plies).collect();
    let mut game = played(setup(&format!("Kf0 kd9 {pieces}")), &line);
    game.set_repetition_rule(rule);
    game
}

/// Red is the loser, if there is one.
#[track_caller]
fn assert_verdict(case: (&str, &str), rule: RepetitionRule, reason: Option<Reason>) {
    let game = game(case, 8, rule);
    for (mut game, red) in symmetries(*game.start_position(), &game.moves().collect::<Vec<_>>()) {
        game.set_repetition_rule(rule);
        let verdict = game.outcome().map(|outcome| (outcome.winner(), outcome.reason()));
        let winner = |reason| (reason != Repetition).then_some(!red);
        assert_eq!(verdict, reason.map(|reason| (winner(reason), reason)), "{game}");
    }
}

#[test]
fn each_rule_has_its_own_verdict() {
    for (case, reasons) in [
        (CHECKS, [PerpetualCheck; 3]),
        (CHASE, [PerpetualChase, PerpetualChase, Repetition]),
        (CHECK_AND_CHASE, [Repetition, PerpetualAttack, Repetition]),
        (("Ra0 ri9", "a0a1 i9i8 a1a0 i8i9"), [Repetition; 3]),
    ] {
        for (rule, reason) in [Asian, Mainland, CheckOnly].into_iter().zip(reasons) {
            assert_verdict(case, rule, Some(reason));
        }
        assert_verdict(case, Unjudged, None);
    }
}

#[test]
fn the_mainland_rules_see_other_victims_and_whole_exchanges() {
    let mainland = |pieces, cycle, reason| assert_verdict((pieces, cycle), Mainland, Some(reason));
    mainland("Ra2 na7 nb7", "a2b2 d9d8 b2a2 d8d9", PerpetualChase);
    mainland("Ra2 rb7", CHASE.1, Repetition);
    mainland("Ra2 cb7 rd7", CHASE.1, Repetition);
    mainland("Pa6 cb7", "a6b6 b7a7 b6a6 a7b7", Repetition);
}

#[test]
fn a_first_cycle_warns_of_the_verdict_at_any_deciding_occurrence() {
    assert_eq!(game(CHASE, 3, Asian).cycle(), None);
    let cycle = game(CHASE, 4, Asian).cycle().unwrap();
    assert_eq!(cycle.offence(Color::Red), Some(Offence::Chase(Square::B7.into())));
    assert_eq!((cycle.offence(Color::Black), cycle.plies()), (None, 4));
    assert_eq!(game(CHASE, 0, Asian).position().chased_by(moves("a2b2")[0]), Square::B7.into());
    for occurrence in 2..6 {
        for plies in 0..20 {
            let mut game = game(CHASE, plies, Asian);
            game.set_deciding_occurrence(occurrence);
            assert_eq!(
                (game.repetition_count(), game.counted_plies()),
                (plies / 4 + 1, plies as u16)
            );
            assert_eq!(
                game.outcome(),
                (plies / 4 + 1 >= occurrence.into()).then(|| cycle.verdict())
            );
        }
    }
}

#[test]
fn the_engine_avoids_a_loss_by_the_games_own_rule() {
    let mut engine = Engine::builder().hash_mib(1).build().unwrap();
    for (rule, occurrence, case) in
        [(Mainland, 3, CHECK_AND_CHASE), (Asian, 2, CHASE), (CheckOnly, 4, CHECKS)]
    {
        let mut game = game(case, 4 * usize::from(occurrence) - 6, rule);
        game.set_deciding_occurrence(occurrence);
        let losing = moves(case.1)[2];
        for depth in [1, 6] {
            let request = Request::new(Limits::new().depth(depth)).lines(100);
            assert!(engine.search(&game, request).lines.iter().all(|line| line.moves[0] != losing));
        }
    }
}

#[test]
fn the_engine_claims_a_win_only_where_the_rule_gives_it() {
    for (rule, occurrence, wins) in
        [(Asian, 3, true), (Asian, 9, false), (CheckOnly, 3, false), (Unjudged, 3, false)]
    {
        let mut game = game(CHASE, 7, rule);
        game.set_deciding_occurrence(occurrence);
        let report = Engine::builder().build().unwrap().search(&game, Limits::new().depth(3));
        assert_eq!(report.score.is_by_rule(), wins, "{game}");
    }
}
