//! Checks against outside data, in the folder that `QIPAN_CORPUS` names.

use std::path::{Path, PathBuf};

use qipan::Limits;
use qipan::xiangqi::{Engine, Position, RepetitionRule, Xiangqi, expected_result};

use crate::samples::{moves, played, symmetries};

fn folder() -> PathBuf {
    Path::new(&std::env::var_os("QIPAN_CORPUS").expect("QIPAN_CORPUS is set")).join("xiangqi")
}

/// The tab-separated fields of each line after the header. There is at least one such line.
pub fn rows(name: &str, header_lines: usize) -> Vec<Vec<String>> {
    let path = folder().join(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let lines = text.lines().filter(|line| !line.trim().is_empty()).skip(header_lines);
    let rows: Vec<_> = lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty(), "{path:?} is empty");
    rows
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_perft_count() {
    let entries = std::fs::read_dir(folder()).expect("the corpus exists");
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.retain(|name| name.starts_with("perft-") && name.ends_with(".tsv"));
    assert!(!names.is_empty(), "the corpus has no perft-*.tsv");
    for row in names.iter().flat_map(|name| rows(name, 1)) {
        let position: Position = row[0].parse().unwrap();
        assert_eq!(position.perft(row[1].parse().unwrap()), row[2].parse().unwrap(), "{row:?}");
    }
}

/// The rows on which `rule` gives another verdict in any of the four symmetries.
fn misjudged(name: &str, rule: RepetitionRule) -> Vec<String> {
    let is_wrong = |row: &Vec<String>| {
        symmetries(row[1].parse().unwrap(), &moves(&row[2])).into_iter().any(|(mut game, red)| {
            game.set_repetition_rule(rule);
            let verdict = game.outcome().map(|outcome| match outcome.winner() {
                None => "draw",
                Some(winner) if winner == red => "black-loses",
                Some(_) => "red-loses",
            });
            verdict != Some(&row[3])
        })
    };
    rows(name, 1).into_iter().filter(is_wrong).map(|mut row| row.remove(0)).collect()
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_repetition_verdict_in_four_symmetries() {
    assert_eq!(misjudged("repetition.tsv", RepetitionRule::Asian), [""; 0]);
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn most_mainland_verdicts_in_four_symmetries() {
    let wrong = misjudged("repetition-chinese.tsv", RepetitionRule::Mainland);
    println!("wrong: {wrong:?}");
    assert!(wrong.len() <= 6);
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn milder_rules_stop_fewer_master_games_as_lost() {
    let games = rows("games.txt", 0);
    let lost = |rule: RepetitionRule| {
        let is_lost = |row: &&Vec<String>| {
            let mut game = Xiangqi::new();
            game.set_repetition_rule(rule);
            moves(&row[1]).into_iter().any(|mv| {
                let is_over = game.repetition_count() > 2
                    && game.outcome().is_some_and(|outcome| outcome.winner().is_some());
                game.play(mv).unwrap();
                is_over
            })
        };
        games.iter().filter(is_lost).count()
    };
    let counts: Vec<usize> = RepetitionRule::ALL.iter().copied().map(lost).collect();
    println!("{:?}: {counts:?}", RepetitionRule::ALL);
    assert!(counts[2] < counts[0] && counts[3] == 0);
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn master_games_replay_and_unwind() {
    for row in rows("games.txt", 0) {
        let mut game = played(Position::new(), &moves(&row[1]));
        assert_eq!(game.position().to_string().parse().as_ref(), Ok(game.position()));
        while game.undo().is_some() {}
        assert_eq!(game.position(), &Position::new());
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn openings_parse_and_are_playable() {
    for row in rows("openings.epd", 0) {
        let position: Position = row[0].parse().unwrap();
        assert_eq!(position.to_string(), row[0]);
        assert_eq!(Xiangqi::from(position).outcome(), None, "{position}");
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_table_value() {
    let rows = rows("table-values.tsv", 1);
    let materials: Vec<&str> = rows.iter().map(|row| row[0].as_str()).collect();
    let folder = crate::tables::Folder::with("corpus", &materials);
    let tables = folder.tables();
    for row in &rows {
        let position: Position = row[1].parse().unwrap();
        for image in [position, position.flipped(), position.mirrored()] {
            assert_eq!(tables.probe(&image).unwrap().unwrap().to_string(), row[2], "{image}");
        }
    }
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn most_textbook_endings_are_called_right_with_no_tables() {
    let mut engine = Engine::builder().build().unwrap();
    let (mut wins, mut draws) = (Vec::new(), Vec::new());
    for row in rows("endings.tsv", 1) {
        engine.clear();
        let game = Xiangqi::from(row[0].parse::<Position>().unwrap());
        let result = expected_result(engine.search(&game, Limits::new().nodes(100_000)).score);
        match row[1].as_str() {
            "draw" => draws.push(0.25 < result && result < 0.75),
            _ => wins.push(result >= 0.75),
        }
    }
    let [wins, draws] =
        [wins, draws].map(|calls| (calls.iter().filter(|&&it| it).count(), calls.len()));
    println!("wins {wins:?}, draws {draws:?}");
    assert!(100 * wins.0 >= 85 * wins.1 && 100 * draws.0 >= 75 * draws.1);
}
