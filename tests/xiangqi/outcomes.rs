//! The endings other than repetition, and playing on past an ending.

use qipan::xiangqi::{Color, Position, PositionBuilder, Reason, Xiangqi};

use crate::samples::{moves, played, setup};

fn verdict(game: &Xiangqi) -> Option<(Option<Color>, Reason)> {
    game.outcome().map(|outcome| (outcome.winner(), outcome.reason()))
}

fn with_clock(pieces: &str, plies: u16) -> Position {
    PositionBuilder::from(setup(pieces)).halfmove_clock(plies).build().unwrap()
}

#[test]
fn having_no_move_loses_even_on_the_last_ply() {
    for clock in [0, 119] {
        let mate = played(with_clock("Ke0 Ra8 Rb0 kd9", clock), &moves("b0b9"));
        assert_eq!(verdict(&mate), Some((Some(Color::Red), Reason::Checkmate)));
        assert_eq!(mate.outcome().unwrap().to_string(), "red-wins (checkmate)");
        let stalemate = played(with_clock("Ke0 Ra0 kd9", clock), &moves("a0a8"));
        assert_eq!(verdict(&stalemate), Some((Some(Color::Red), Reason::Stalemate)));
    }
}

#[test]
fn only_the_loss_of_every_attacking_piece_draws() {
    for attacker in ["ra5", "na5", "ca5", "pa5", "Ra5", "Na5", "Ca5", "Pa5"] {
        assert_eq!(verdict(&setup(&format!("Kf0 kd9 {attacker}")).into()), None, "{attacker}");
    }
    let game = played(setup("Kf0 Ae1 Bc0 kd9 ae8 bc9 pd2"), &moves("e1d2"));
    assert_eq!(verdict(&game), Some((None, Reason::NoAttackingPieces)));
}

#[test]
fn only_a_capture_resets_the_move_limit() {
    let after = |clock, mv| verdict(&played(with_clock("Kf0 Ra0 Pc3 kd9 pa6", clock), &moves(mv)));
    assert_eq!(after(118, "a0a1"), None);
    assert_eq!(after(119, "a0a1"), Some((None, Reason::MoveLimit)));
    assert_eq!(after(119, "c3c4"), Some((None, Reason::MoveLimit)));
    assert_eq!(after(119, "a0a6"), None);
}

/// The plies counted so far: the highest limit that ends the game.
fn counted_plies(mut game: Xiangqi) -> Option<u16> {
    (0..200).rev().find(|&limit| {
        game.set_move_limit(Some(limit));
        verdict(&game) == Some((None, Reason::MoveLimit))
    })
}

#[test]
fn checks_after_the_tenth_and_their_replies_do_not_count() {
    let cycle = moves("a8a9 d9d8 a9a8 d8d9");
    for checks in 0..16 {
        let mut line: Vec<_> = cycle.iter().copied().cycle().take(2 * checks).collect();
        // A new position, so that repetition does not decide.
        line.extend(moves("c3c4"));
        let counted = counted_plies(played(setup("Kf0 Ra8 Pc3 kd9"), &line));
        assert_eq!(counted, Some(2 * checks.min(10) as u16 + 1), "{checks} checks");
    }
}

#[test]
fn a_capture_gives_back_the_ten_checks() {
    let checks = moves("a8a9 d9d8 a9a8 d8d9").repeat(6);
    let line = [&checks[..], &moves("c3c4 i6i5"), &checks, &moves("c4c5")].concat();
    assert_eq!(counted_plies(played(setup("Kf0 Ra8 Pc3 kd9 pc4 pi6"), &line)), Some(22));
}

#[test]
fn a_game_goes_on_past_the_move_limit_or_without_one() {
    let mut game = played(with_clock("Kf0 Ra0 kd9 pa6", 119), &moves("a0a1 d9d8"));
    assert_eq!(verdict(&game), Some((None, Reason::MoveLimit)));
    game.set_move_limit(None);
    assert_eq!(verdict(&game), None);
    game.set_move_limit(Some(Xiangqi::DEFAULT_MOVE_LIMIT));
    game.play("a1a6".parse().unwrap()).unwrap();
    assert_eq!(verdict(&game), None);
}

#[test]
fn a_game_goes_on_past_a_repetition_and_can_be_taken_back() {
    let line = moves("b0c2 b9c7 c2b0 c7b9").repeat(2);
    let mut game = played(Position::new(), &line);
    assert_eq!(game.outcome().unwrap().to_string(), "draw (repetition)");
    assert!(game.play("a0a5".parse().unwrap()).is_err());
    game.play("h2e2".parse().unwrap()).unwrap();
    assert_eq!(verdict(&game), None);
    assert_eq!(game.undo(), "h2e2".parse().ok());
    assert_eq!(verdict(&game), Some((None, Reason::Repetition)));
    assert_eq!(game.moves().collect::<Vec<_>>(), line);
    while game.undo().is_some() {
        assert_eq!(verdict(&game), None);
    }
    assert_eq!(game.position().to_string(), game.start_position().to_string());
}
