//! The explorer's answers, over the games of a record file taken once and ten times.
//!
//! `QIPAN_GAMES=games.pgn cargo bench --bench explorer`. Without a file, the games are the book's.

use std::error::Error;
use std::time::{Duration, Instant};

use qipan::xiangqi::Xiangqi;
use qipan::xiangqi::book::Book;
use qipan::xiangqi::explorer::{Explorer, Source};
use qipan::xiangqi::record::{Reader, Record};

const LISTED_GAMES: usize = 20;

fn book_game(seed: u64) -> Record {
    let mut game = Xiangqi::new();
    while let Ok(Some(mv)) = Book::built_in().choose(&game, seed) {
        game.play(mv).expect("a book's moves are legal");
    }
    Record::from(&game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let games: Vec<Record> = match std::env::var_os("QIPAN_GAMES") {
        Some(path) => Reader::open(path)?.flatten().collect(),
        None => (0..5_000).map(book_game).collect(),
    };
    let folder = tempfile::tempdir()?;
    let explorer = Explorer::open(folder.path().join("index"))?;
    for copies in [1, 10] {
        let sources = (0..copies).map(|copy| Source::new(copy.to_string(), ""));
        let summary = explorer.update(sources, |_| games.iter().cloned())?;
        for ply in [0, 1, 4, 10, 30] {
            let mut times = Vec::<Duration>::new();
            for record in games.iter().step_by(games.len() / 200 + 1) {
                let node = record.root().line().take(ply + 1).last().unwrap_or(record.root());
                let (position, start) = (*node.game().position(), Instant::now());
                explorer.explore(&position, 0..LISTED_GAMES)?;
                times.push(start.elapsed());
            }
            times.sort();
            let [median, slow] = [50, 95].map(|percent| times[times.len() * percent / 100]);
            println!("{} games, ply {ply:2}: median {median:.2?}, 95% {slow:.2?}", summary.games);
        }
    }
    Ok(())
}
