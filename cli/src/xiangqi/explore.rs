//! `qipan xiangqi explore`.

use std::io::Write;

use anyhow::Context;
use qipan::xiangqi::explorer::{Answer, Visit};
use qipan::xiangqi::{Notation, Xiangqi};
use serde_json::{Value, json};

use super::book::{count_of_games, opening_json, opening_text, tally_text, with_tally};
use super::library::Library;
use super::moves;
use super::position::Source;
use crate::terminal;

const JSON_VERSION: u32 = 1;
const NOTES: &str = "\
Results are for the side to move. Games count whatever the order of their moves, and mirrored.
The collection is indexed once, and after that only the files that have changed are read.

Examples:
  qipan xiangqi explore --library games/
  qipan xiangqi explore --library games/ --moves '炮二平五 马8进7' --games 30
  qipan xiangqi explore mine.pgn --ply 12 --library masters.pgn --json";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    library: Library,
    /// How many games to list, latest first
    #[arg(long, value_name = "N", default_value_t = 10)]
    games: usize,
    /// How to write moves after their ICCS
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.source.game()?;
    let explorer = options.library.open()?.context("name the games to explore with --library")?;
    let answer =
        explorer.explore(game.position(), 0..options.games).context("cannot use the index")?;
    if options.json {
        return Ok(writeln!(out, "{}", to_json(&game, &answer, options.notation)?)?);
    }

    let position = game.position();
    writeln!(out, "{position}")?;
    opening_text(&game).map_or(Ok(()), |name| writeln!(out, "{name}"))?;
    let games = count_of_games(answer.tally.games());
    writeln!(out, "{} to move, reached in {games}", position.side_to_move())?;
    let mut gap = "\n";
    for &(mv, tally) in &answer.moves {
        let text = moves::padded(position.notate(mv, options.notation)?, 8);
        writeln!(out, "{}{mv}  {text}  {}", std::mem::take(&mut gap), tally_text(tally))?;
    }
    for visit in &answer.games {
        writeln!(out, "\n{}", terminal::printable(describe(visit)))?;
    }
    Ok(())
}

fn describe(visit: &Visit) -> String {
    let Visit { record, source, number, ply, .. } = visit;
    let [red, black] = ["Red", "Black"].map(|colour| record.tag(colour).unwrap_or("?"));
    let facts = ["Date", "Event"].into_iter().filter_map(|name| record.tag(name));
    let facts: String = facts.map(|fact| format!(", {fact}")).collect();
    let image = if visit.is_mirrored { ", mirrored" } else { "" };
    format!(
        "{red} {} {black}{facts}\n  {source} --game {number} --ply {ply}{image}",
        record.result_text()
    )
}

fn to_json(game: &Xiangqi, answer: &Answer, notation: Notation) -> anyhow::Result<Value> {
    let mut moves = Vec::new();
    for &(mv, tally) in &answer.moves {
        let text = game.position().notate(mv, notation)?.to_string();
        moves.push(with_tally(json!({ "move": mv.to_string(), "text": text }), tally));
    }
    let listed = |visit: &Visit| {
        json!({
            "file": visit.source,
            "game": visit.number,
            "ply": visit.ply,
            "mirrored": visit.is_mirrored,
            "next": visit.next.map(|mv| mv.to_string()),
            "result": visit.record.result_text(),
            "tags": visit.record.tags().collect::<Value>(),
        })
    };
    Ok(json!({
        "version": JSON_VERSION,
        "fen": game.position().to_string(),
        "opening": opening_json(game),
        "total": with_tally(json!({}), answer.tally),
        "moves": moves,
        "games": answer.games.iter().map(listed).collect::<Value>(),
    }))
}
