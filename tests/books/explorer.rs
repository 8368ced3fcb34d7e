//! The explorer, against a search through every game.

use std::collections::BTreeMap;
use std::fs;

use qipan::xiangqi::book::Tally;
use qipan::xiangqi::explorer::{Explorer, ExplorerError, Source};
use qipan::xiangqi::record::Reader;

use super::*;

fn counts(tally: Tally) -> [u32; 4] {
    [tally.wins, tally.draws, tally.losses, tally.undecided]
}

fn check(explorer: &Explorer, games: &[Record], position: &Position) {
    let (mut total, mut moves, mut dates) = ([0; 4], BTreeMap::<Move, [u32; 4]>::new(), Vec::new());
    for record in games {
        let Some(&(_, mv)) = visits(record, position).first() else { continue };
        count(&mut total, record, position);
        mv.inspect(|&mv| count(moves.entry(mv).or_default(), record, position));
        dates.push(record.tag("Date"));
    }
    let answer = explorer.explore(position, 3..9).unwrap();
    assert_eq!(counts(answer.tally), total, "{position}");
    assert_eq!(
        answer.moves.iter().map(|&(mv, tally)| (mv, counts(tally))).collect::<BTreeMap<_, _>>(),
        moves
    );
    assert!(answer.moves.is_sorted_by(|a, b| a.1.games() >= b.1.games()));
    dates.sort();
    let listed = answer.games.iter().map(|visit| visit.record.tag("Date"));
    assert!(listed.eq(dates.into_iter().rev().skip(3).take(6)));
    for visit in &answer.games {
        assert_eq!(visits(&visit.record, position)[0], (visit.ply, visit.next));
        assert_eq!(positions(&visit.record)[visit.ply] != *position, visit.is_mirrored);
        assert!(games.contains(&explorer.game(visit.id).unwrap().unwrap()));
    }
}

#[test]
fn answers_follow_the_sources_as_they_come_change_and_go() {
    let explorer = Explorer::in_memory().unwrap();
    // The first source fills a batch, so that the others are in the next.
    let games_of = |seed: u64| tangled_games(seed, if seed == 1 { 8_200 } else { 100 });
    for (shelf, added, removed) in [
        (&[("a", 1), ("b", 2), ("b", 2)][..], 8_300, 0),
        (&[("c", 4), ("b", 3), ("a", 1)], 200, 100),
        (&[("b", 3), ("c", 4)], 0, 8_200),
    ] {
        let sources = shelf.iter().map(|(name, seed)| Source::new(*name, seed.to_string()));
        let summary = explorer.update(sources, |place| games_of(shelf[place].1)).unwrap();
        let mut seeds: Vec<u64> = shelf.iter().map(|source| source.1).collect();
        seeds.dedup();
        let games: Vec<Record> = seeds.into_iter().flat_map(games_of).collect();
        assert_eq!(
            (summary.added, summary.removed, summary.games),
            (added, removed, games.len() as u64)
        );
        for position in games.iter().take(5).flat_map(positions) {
            check(&explorer, &games, &position);
        }
    }
}

#[test]
fn files_are_read_again_only_when_they_change() {
    let folder = tempfile::tempdir().unwrap();
    let [index, a, b, junk] =
        ["index", "a.pgn", "b.pgn", "junk.txt"].map(|name| folder.path().join(name));
    let annotated = "[Red \"甲\"]\n1. h2e2! {中炮} h9g7 (1... h7e7) 1-0";
    fs::write(&a, format!("{annotated}\n\n[Red \"乙\"]\n1. a0a9 *")).unwrap();
    fs::write(&b, "1. c3c4 0-1").unwrap();
    fs::write(&junk, "no game").unwrap();
    let update = || {
        let mut warnings = 0;
        let explorer = Explorer::open(&index).unwrap();
        let summary = explorer.update_files(&[&a, &b, &junk], |_| {}, |_| warnings += 1).unwrap();
        (summary.added, summary.games, warnings)
    };
    assert_eq!([update(), update()], [(2, 2, 1), (0, 2, 0)]);
    fs::write(&b, "1. c3c4 0-1\n\n1. g3g4 1-0").unwrap();
    assert_eq!(update(), (2, 3, 0));
    fs::remove_file(&b).unwrap();
    assert_eq!(update(), (0, 1, 1));

    let answer = Explorer::open(&index).unwrap().explore(game("b2e2").position(), 0..9).unwrap();
    assert_eq!(answer.games[0].record, Reader::new(annotated.as_bytes()).next().unwrap().unwrap());
    assert!(answer.games[0].source.ends_with("a.pgn") && answer.games[0].is_mirrored);
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [text, other, later] = ["text", "other", "later"].map(|name| folder.path().join(name));
    fs::write(&text, "1. h2e2 h9g7 ".repeat(99)).unwrap();
    rusqlite::Connection::open(&other).unwrap().execute_batch("CREATE TABLE games (id)").unwrap();
    for path in [text, other] {
        let before = fs::read(&path).unwrap();
        assert!(matches!(Explorer::open(&path), Err(ExplorerError::NotAnIndex)));
        assert_eq!(fs::read(path).unwrap(), before);
    }
    Explorer::open(&later).unwrap();
    rusqlite::Connection::open(&later).unwrap().execute_batch("PRAGMA user_version = 2").unwrap();
    assert!(matches!(Explorer::open(&later), Err(ExplorerError::Version(2))));
}
