//! What `serde` stores. Users keep it, so these forms must always be read.

use std::fmt::Debug;

use qipan::game::Decision;
use qipan::{Score, gomoku, nim, tictactoe, xiangqi};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

#[track_caller]
fn assert_stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, stored: Value) {
    assert_eq!(to_value(&value).unwrap(), stored);
    assert_eq!(from_value::<T>(stored).unwrap(), value);
}

#[test]
fn each_game_is_its_text() {
    let mut game: xiangqi::Xiangqi = "3k5/9/9/9/9/9/9/9/9/R3K4 w moves a0a1".parse().unwrap();
    game.declare(Decision::Time(xiangqi::Color::Black)).unwrap();
    let text = "xiangqi 1; fen 3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1; repetition asian; occurrence 3; \
        limit 120; moves a0a1; end time black";
    assert_stored(game.outcome(), json!({"winner": "red", "reason": "time"}));
    assert_stored(game, json!(text));

    let mut game = gomoku::Gomoku::default();
    game.play("h8".parse().unwrap()).unwrap();
    assert_stored(game, json!("gomoku 1; size 15x15; rule freestyle; turn black; moves h8"));

    let marks = tictactoe::Position::from_marks(Default::default(), &[8, 0], &[4]).unwrap();
    assert_stored(marks, json!("tictactoe 1; width 3; height 3; line 3; x 0 8; o 4"));

    let mut game = nim::Nim::new("octal:0.77".parse().unwrap(), [7, 2]).misere(true);
    game.play(game.parse_move("1 1 2").unwrap()).unwrap();
    assert_stored(game, json!("nim 1; rule octal:0.77; misere true; heaps 7 2; moves 1:1:2"));
}

#[test]
fn moves_and_scores_are_short() {
    assert_stored("h2e2".parse::<xiangqi::Move>().unwrap(), json!("h2e2"));
    assert_stored(gomoku::Move::Pass, json!("pass"));
    assert_stored(Score::WinIn(3), json!({"win_in": 3}));
}

#[test]
fn an_illegal_position_is_refused() {
    let facing = from_value::<xiangqi::Position>(json!("4k4/9/9/9/9/9/9/9/9/4K4 w"));
    assert_eq!(facing.unwrap_err().to_string(), "the kings face each other");
}
