//! Counts the first moves of the games in some files: `cargo run --example records -- FILE…`.

use std::collections::BTreeMap;
use std::error::Error;

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for path in std::env::args_os().skip(1) {
        for game in Reader::open(&path)? {
            // A broken game does not end the file.
            let Ok(record) = game.inspect_err(|error| eprintln!("{error}")) else { continue };
            if let Some(first) = record.main_line().next() {
                let text = record.start_position().notate(first, Notation::Chinese)?;
                *counts.entry(text.to_string()).or_default() += 1;
            }
        }
    }
    counts.iter().for_each(|(text, count)| println!("{count:7} {text}"));
    Ok(())
}
