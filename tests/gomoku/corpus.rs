//! Checks against outside data, in the folder that `QIPAN_CORPUS` names.

use std::path::Path;

use qipan::Limits;
use qipan::gomoku::{Engine, Gomoku, Point, Rule, Size, Solution, Stone};

use crate::samples::{assert_wins, played, points};
use crate::threats::assert_no_defence_escapes;

/// The tab-separated fields of each line after the header. There is at least one such line.
fn rows(name: &str, header_lines: usize) -> Vec<Vec<String>> {
    let corpus = std::env::var_os("QIPAN_CORPUS").expect("QIPAN_CORPUS is set");
    let path = Path::new(&corpus).join("gomoku").join(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let lines = text.lines().filter(|line| !line.trim().is_empty()).skip(header_lines);
    let rows: Vec<_> = lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty(), "{path:?} is empty");
    rows
}

/// The points of `field`, where `-` is none, in one of the eight symmetries of 15x15.
fn turned(field: &str, symmetry: u8) -> impl Iterator<Item = Point> {
    points(field.trim_matches('-')).into_iter().map(move |point| {
        let mirror = |bit: u8, n: u8| if symmetry & bit == 0 { n } else { 14 - n };
        let (x, y) = (mirror(1, point.x()), mirror(2, point.y()));
        if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }.unwrap()
    })
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn forbidden_points_in_every_symmetry() {
    for row in rows("renju-forbidden.tsv", 1) {
        for symmetry in 0..8 {
            let stones = Stone::ALL.into_iter().zip(&row).flat_map(|(stone, field)| {
                turned(field, symmetry).map(move |point| (point, stone))
            });
            let game = Gomoku::from_stones(Size::default(), Rule::Renju, stones, Stone::Black);
            let mut expected: Vec<Point> = turned(&row[2], symmetry).collect();
            expected.sort();
            let game = game.unwrap();
            assert_eq!(game.forbidden_points().collect::<Vec<_>>(), expected, "{game:?}");
        }
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn openings_replay() {
    for row in rows("openings.txt", 0) {
        let game = played(Rule::Freestyle, &row[0]);
        assert_eq!(game.outcome(), None, "{game:?}");
        assert_eq!(game.moves().map(|point| point.to_string()).collect::<String>(), row[0]);
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn known_wins_are_proved() {
    let (rows, mut engine) = (rows("wins.tsv", 1), Engine::builder().build().unwrap());
    let mut unproved = Vec::new();
    for row in &rows {
        let game = played(Rule::Freestyle, &row[0]);
        engine.clear();
        match engine.solve(&game, Limits::new().nodes(2_000_000)) {
            Solution::Win(line) => assert_wins(&game, &line),
            Solution::Loss => panic!("a false loss in {game:?}"),
            _ => unproved.push(&row[0]),
        }
    }
    assert!(5 * unproved.len() <= rows.len(), "of {}, unproved: {unproved:#?}", rows.len());
}

fn puzzles(kind: &str) -> Vec<String> {
    let rows = rows("renju-puzzles.tsv", 1).into_iter();
    rows.filter(|row| row[1] == kind).map(|mut row| row.swap_remove(0)).collect()
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_puzzle_of_fours_is_solved_in_every_symmetry() {
    let mut engine = Engine::builder().hash_mib(2).build().unwrap();
    for moves in puzzles("vcf") {
        for symmetry in 0..8 {
            let mut game = Gomoku::new(Size::default(), Rule::Renju);
            turned(&moves, symmetry).for_each(|point| game.play(point).unwrap());
            engine.clear();
            match engine.solve_by_fours(&game, Limits::new().nodes(200_000)) {
                Solution::Win(line) => assert_wins(&game, &line),
                other => panic!("{other:?} for {game:?}"),
            }
        }
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn puzzles_of_threes_have_no_win_by_fours_and_their_proofs_hold() {
    let (puzzles, mut engine) = (puzzles("vct"), Engine::builder().build().unwrap());
    let mut solved = 0;
    for (number, moves) in puzzles.iter().enumerate() {
        let game = played(Rule::Renju, moves);
        engine.clear();
        assert_eq!(engine.solve_by_fours(&game, Limits::new()), Solution::NoWin, "{game:?}");
        if let Solution::Win(line) = engine.solve_by_threes(&game, Limits::new().nodes(100_000)) {
            assert_wins(&game, &line);
            solved += 1;
            if number % 5 == 0 {
                assert_no_defence_escapes(&mut engine, &game, &line);
            }
        }
    }
    assert!(5 * solved >= 3 * puzzles.len(), "only {solved} of {}", puzzles.len());
}

#[cfg(feature = "records")]
#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn real_records_have_their_moves_and_survive_every_format() {
    let folder = Path::new(&std::env::var_os("QIPAN_CORPUS").unwrap()).join("gomoku/records");
    for expected in rows("records/expected.tsv", 1).chunk_by(|a, b| a[0] == b[0]) {
        // Without its name, so that the content has to show the format.
        let file = std::fs::File::open(folder.join(&expected[0][0])).unwrap();
        let games: Vec<_> = qipan::gomoku::record::Reader::new(file).collect();
        assert_eq!(games.len(), expected.len(), "{}", expected[0][0]);
        for (game, row) in games.into_iter().zip(expected) {
            let record = game.unwrap_or_else(|error| panic!("{}: {error}", row[0]));
            let found = format!("{}\t{}", record.to_moves(), record.nodes().count() - 1);
            assert_eq!(found, row[1..].join("\t"), "{}", row[0]);
            crate::records::assert_round_trips(&record);
        }
    }
}
