//! The built-in book, and those that are built.

use std::collections::{BTreeMap, BTreeSet};

use qipan::xiangqi::book::{BookError, Builder};
use qipan::xiangqi::record::Reader;

use super::*;

fn built(lines: &[&str]) -> Vec<u8> {
    let mut builder = Builder::new();
    lines
        .iter()
        .for_each(|line| builder.add_game(&Position::new(), game(line).moves(), None).unwrap());
    builder.to_bytes().unwrap()
}

#[test]
fn both_formats_count_what_the_games_played() {
    let (games, folder) = (tangled_games(1, 150), tempfile::tempdir().unwrap());
    let mut builder = Builder::new().min_games(2);
    games.iter().for_each(|record| builder.add_record(record));
    let path = folder.path().join("book.obk");
    builder.write_obk(&path).unwrap();
    assert!(matches!(builder.write_obk(&path), Err(BookError::Io(_))));
    let books = [Book::from_bytes(builder.to_bytes().unwrap()).unwrap(), Book::open(path).unwrap()];
    for position in games.iter().take(40).flat_map(positions) {
        let mut expected = BTreeMap::<Move, [u32; 4]>::new();
        for record in &games {
            let moves: BTreeSet<_> =
                visits(record, &position).into_iter().filter_map(|visit| visit.1).collect();
            moves
                .into_iter()
                .for_each(|mv| count(expected.entry(mv).or_default(), record, &position));
        }
        expected.retain(|_, counts| counts.iter().sum::<u32>() >= 2);
        let row = |(mv, [wins, draws, losses, others]): (Move, [u32; 4])| {
            (mv, (3 * wins + 2 * (draws + others) + losses) as i32, [wins, draws, losses])
        };
        let expected: BTreeSet<_> = expected.into_iter().map(row).collect();
        for book in &books {
            let found = book.moves(&position).unwrap().into_iter();
            let found = found.map(|own| {
                (own.mv, own.weight, [own.tally.wins, own.tally.draws, own.tally.losses])
            });
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{position}");
        }
    }
}

#[test]
fn variations_count_from_where_they_branch() {
    let pgn = "1. h2e2 h9g7 (1... h7e7 2. h0g2 (2. i0i1) h9g7) 2. h0g2 1-0";
    let (record, mut builder) =
        (Reader::new(pgn.as_bytes()).next().unwrap().unwrap(), Builder::new().plies(3));
    builder.add_record(&record);
    builder.add_variations(&record);
    let book = Book::from_bytes(builder.to_bytes().unwrap()).unwrap();
    let found = ["", "h2e2", "h2e2 h7e7", "h2e2 h7e7 h0g2"].map(|moves| listed(&book, moves));
    assert_eq!(found, ["h2e2:3", "h7e7:2 h9g7:1", "h0g2:2 i0i1:2", ""]);
    assert!(builder.add_game(&Position::new(), ["a0a5".parse().unwrap()], None).is_err());
}

#[test]
fn moves_are_drawn_by_weight_and_never_repeat_a_position() {
    let book = Book::from_bytes(built(&["h2e2", "h2e2", "h2e2", "h0g2 h9g7 g2h0 g7h9"])).unwrap();
    let is_cannon = |&seed: &u64| book.choose(&game(""), seed).unwrap() == "h2e2".parse().ok();
    assert!((700..800).contains(&(0..1000).filter(is_cannon).count()));
    assert_eq!(listed(&book, "h0g2 h9g7 g2h0"), "g7h9:2");
    assert_eq!(book.choose(&game("h0g2 h9g7 g2h0"), 1).unwrap(), None);
}

#[test]
fn version_1_stays_readable_and_any_damage_is_refused() {
    let stored = include_bytes!("version-1.qbk");
    assert_eq!(listed(&Book::from_bytes(stored).unwrap(), "b2e2"), "b9c7:3");
    for at in 0..stored.len() {
        let mut changed = stored.to_vec();
        changed[at] ^= 4;
        assert!(Book::from_bytes(changed).is_err() && Book::from_bytes(&stored[..at]).is_err());
    }
    let error = |bytes: &[u8]| Book::from_bytes(bytes).unwrap_err().to_string();
    assert!(error(&stored[..20]).contains("it has 20 bytes, and should have"));
    assert!(error(b"QIPANBOK\x02\0").contains("version 2"));
}

#[test]
fn the_built_in_book_is_small_varied_and_deep() {
    assert!(include_bytes!("../../src/xiangqi/book/masters.qbk").len() <= 300_000);
    let line = |seed| {
        let mut game = Xiangqi::new();
        while let Some(mv) = Book::built_in().choose(&game, seed).unwrap() {
            game.play(mv).unwrap();
        }
        assert!(Opening::of(&game).is_some());
        game.moves().collect::<Vec<_>>()
    };
    let lines: BTreeSet<_> = (0..100).map(line).collect();
    assert!(lines.len() > 80 && lines.iter().map(Vec::len).sum::<usize>() > 10 * lines.len());
}
