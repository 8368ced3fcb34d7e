//! The four `play` commands, through the real binary.

mod common;

use common::Folder;

#[test]
fn xiangqi_takes_any_notation_and_saves_what_stands() {
    let folder = Folder::with(&[]);
    let typed =
        "a0a5\n炮二平五\nundo\nundo\nP7+1\nhint\nsave my game.xqf\nresign\nh0g2\nsave end.pgn\n";
    let text = folder.typed("xiangqi play --level 2 --time 0.05", typed);
    for part in
        ["cannot reach a5", "no move to take back", "hint: ", "black-wins (resignation)", "is over"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(
        folder.read("end.pgn").contains("1. 兵七进一") && folder.read("end.pgn").contains("0-1")
    );
    folder.typed("xiangqi play", "load my game.xqf\nsave again.pgn\n");
    assert_eq!(folder.read("again.pgn"), folder.read("end.pgn").replace("0-1", "*"));
}

#[test]
fn a_loaded_game_keeps_its_notes() {
    let folder = Folder::with(&[("a.pgn", "[Red \"甲\"]\n1. h2e2 {好} h9g7 (1... h7e7)")]);
    folder.typed("xiangqi play --load a.pgn --level 1 --notation iccs", "h0g2\nsave a.pgn\n");
    assert!(
        ["甲", "{好}", "(1... H7-E7)", "2. H0-G2"]
            .iter()
            .all(|part| folder.read("a.pgn").contains(part))
    );
}

#[test]
fn the_engine_opens_and_mates() {
    let line = "xiangqi play --side black --level 5 --fen 3k5/R8/9/9/9/9/9/9/9/1R2K4";
    assert!(Folder::with(&[]).run(line).contains("game over: red-wins"));
}

#[test]
fn gomoku_saves_loads_and_refuses_forbidden_points() {
    let double_three = "Piskvorky 15x15, 11:11, 0\n8,8\n1,1\n9,8\n1,15\n10,9\n15,1\n10,10\n15,15\n";
    let folder = Folder::with(&[("a.psq", double_three)]);
    let text =
        folder.typed("gomoku play --rule renju --load a.psq --level 3", "j8\nh8\nc3\nsave b.psq\n");
    assert!(text.contains("forbidden: double three") && text.contains("h8 is occupied"), "{text}");
    assert_eq!(
        folder.read("b.psq").lines().filter(|line| line.starts_with(char::is_numeric)).count(),
        10
    );
    assert!(folder.typed("gomoku play", "load none.psq\nh8\n").contains("qipan plays"));
}

#[test]
fn perfect_solvers_win_against_careless_play() {
    let folder = Folder::with(&[]);
    let text = folder.typed("tictactoe play --level 8 --seed 1", "9\n0\n1\n2\n3\n4\n5\n6\n7\n8\n");
    assert!(text.contains("off the board") && text.contains("game over: O-wins"), "{text}");
    let text = folder.typed("nim play 2 2 --rule any --level 8", "3 1\n1 5\n1 2\n");
    assert!(
        ["no such heap", "has only 2", "plays 2 2", "second-wins"]
            .iter()
            .all(|part| text.contains(part))
    );
    assert!(folder.typed("nim play 7 --rule prime", "1 4\n").contains("does not allow"));
    assert!(folder.typed("nim play 3 --rule grundy", "1 0 1\n").contains("first-wins"));
    folder.refuse("nim play --level 9", "from 1 (beginner) to 8");
}
