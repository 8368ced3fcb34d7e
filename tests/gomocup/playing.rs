use qipan::gomoku::{Gomoku, Reason, Rule, Size};

use super::*;

#[test]
fn two_brains_finish_a_legal_game_under_each_rule() {
    let size = Size::new(9, 7).unwrap();
    for (code, &rule) in [0, 1, 4, 9, 8].into_iter().zip(Rule::ALL) {
        let start = format!("INFO rule {code}\r\nrectstart 9, 7\r\n\r\ninfo MAX_NODE 300\r");
        let mut brains = [brain(&start), brain(&start)];
        brains.iter_mut().for_each(|brain| assert_eq!(brain.until("OK"), ["OK"]));
        let (mut game, mut request) = (Gomoku::new(size, rule), "BEGIN".to_owned());
        while game.outcome().is_none() {
            let answer = ask(&mut brains[game.side_to_move() as usize], request);
            game.play(answer.parse().unwrap()).unwrap();
            request = format!("TURN {answer}");
        }
        assert!(!matches!(game.outcome().unwrap().reason(), Reason::Forbidden(_)));
    }
}

#[test]
fn it_makes_five_before_it_blocks_even_with_no_time() {
    for setting in ["timeout_turn 0", "timeout_turn 1", "time_left -5", "max_depth 1"] {
        let (win, block) = (list("BOARD", "a1b1c1d1", "a3b3c3d3"), list("BOARD", "", "a3b3c3d3"));
        assert_eq!(run(format!("INFO {setting}\n{win}{block}")), ["4,0", "4,2"]);
    }
}

#[test]
fn the_rule_outlives_start_and_the_counts_give_the_colour() {
    let own = "a1b1c1e1f1";
    let [black, white] = ["a9c9e9g9i9", "a9c9e9g9i9k9"].map(|theirs| list("BOARD", own, theirs));
    let lines = run(format!("{black}INFO rule 4\nSTART 15\nRESTART\n{black}{white}"));
    assert_eq!([&lines[0], &lines[4]], ["3,0", "3,0"]);
    assert_move(&lines[3]);
    assert_ne!(lines[3], "3,0");
}

#[test]
fn any_board_with_room_gets_a_move() {
    for (own, theirs) in [("a1b1c1d1e1", ""), ("", "a1b1c1d1e1"), ("", "")] {
        assert_move(&run(list("BOARD", own, theirs))[0]);
    }
    let points: Vec<_> = Size::square(5).unwrap().points().map(|at| at.to_string()).collect();
    let [nearly, full] = [&points[1..], &points].map(|all| list("BOARD", "", &all.concat()));
    assert_eq!(run(format!("START 5\n{nearly}{full}")), ["OK", "0,0", "ERROR the board is full"]);
}

#[test]
fn takeback_removes_any_stone_and_play_adds_one() {
    let script = "PLAY 0,0\nPLAY 1,0\nPLAY 2,0\nPLAY 3,0\nPLAY 4,0\nTAKEBACK 1,0\nTURN 9,9";
    assert_eq!(run(script), ["0,0", "1,0", "2,0", "3,0", "4,0", "OK", "1,0"]);
}

#[test]
fn end_and_the_end_of_input_stop_a_search() {
    let script = format!("START 20\n{ENDLESS}\nTURN 9,9");
    assert_eq!(brain(&script).finish().len(), 2);
    assert_eq!(brain(format!("{script}\nEND")).until_exit().len(), 2);
    assert_eq!(brain("START 15\nBOARD\n7,7,2\nEND").until_exit(), ["OK"]);
}

#[test]
fn the_portable_path_plays_the_same_moves() {
    let moves = |environment: Option<(&str, &str)>| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-qipan"));
        command.env_remove("QIPAN_PORTABLE").envs(environment);
        let mut client = Client::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut moves = Vec::new();
        for rule in [0, 1, 4, 9] {
            let start = format!("INFO max_node 5000\nINFO rule {rule}\n{}\nSTART 15", ENDLESS);
            assert_eq!(ask(&mut client, start), "OK");
            let (mut own, mut theirs) = (String::from("h8"), String::from("i9"));
            for _ in 0..6 {
                let answer = ask(&mut client, list("BOARD", &own, &theirs));
                own += &answer.parse::<Point>().expect(&answer).to_string();
                (own, theirs) = (theirs, own);
                moves.push(answer);
            }
        }
        moves
    };
    assert_eq!(moves(Some(("QIPAN_PORTABLE", "1"))), moves(None));
}
