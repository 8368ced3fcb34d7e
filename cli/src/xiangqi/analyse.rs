//! `qipan xiangqi analyse`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, ensure};
use qipan::search::{Report, Request, Score, StopHandle};
use qipan::xiangqi::{Engine, Move, Notation, Xiangqi};
use serde_json::{Value, json};

use super::moves;
use super::position::Source;
use super::tables::Folders;
use crate::engine::SearchOptions;

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const JSON_VERSION: u32 = 1;
const NOTES: &str = "\
Scores are for the side to move. With no limit given, the search stops after 3 seconds.

Examples:
  qipan xiangqi analyse --moves 'h2e2 h9g7' --lines 3
  qipan xiangqi analyse '3k5/R8/9/9/9/9/9/9/9/1R2K4 w' --notation wxf
  qipan xiangqi analyse --ban '炮二平五 炮八平五'
  qipan xiangqi analyse game.pgn --ply 40 --time 10 --json";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// How many best lines to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,
    /// Moves to rule out (变招), in any notation; may be given again
    #[arg(long, value_name = "MOVES", visible_alias = "exclude", allow_hyphen_values = true)]
    ban: Vec<String>,
    /// How to write moves
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    tables: Folders,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.source.game()?;
    let banned = banned(&game, &options.ban).context("--ban")?;
    let mut engine: Engine = options.search.engine()?;
    let _warning = options.tables.give_to(&mut engine)?;
    let stop = StopHandle::new();
    let limits = options.search.limits(DEFAULT_TIME).stop_on(&stop);
    let request = Request::new(limits).lines(options.lines.into()).ban(banned);
    if options.json {
        let report = engine.search(&game, request);
        return Ok(writeln!(out, "{}", to_json(&game, &report, options.notation)?)?);
    }

    let position = game.position();
    writeln!(out, "{position}")?;
    if let Some(outcome) = game.outcome() {
        writeln!(out, "the game is over: {outcome}")?;
    }
    if position.legal_move_count() == 0 {
        return Ok(());
    }
    writeln!(out, "{} to move\n\ndepth        score    time  line", position.side_to_move())?;
    let mut write_lines = |report: &Report<Move>| -> anyhow::Result<()> {
        for line in &report.lines {
            let text = moves::numbered(position, &line.moves, options.notation)?;
            let seconds = report.elapsed.as_secs_f64();
            writeln!(out, "{:5} {:>12} {seconds:7.2}  {text}", report.depth, line.score)?;
        }
        Ok(())
    };
    let (mut shown, mut written) = (Vec::new(), Ok(()));
    let report = engine.search_with(&game, request, |report| {
        shown.clone_from(&report.lines);
        if let Err(error) = write_lines(report) {
            written = Err(error);
            stop.stop();
        }
    });
    written?;
    if report.lines != shown {
        write_lines(&report)?;
    }
    if let Some(best) = report.best_move() {
        let text = position.notate(best, options.notation)?;
        writeln!(out, "\nbest move: {text} ({best}), {}", report.score)?;
    }
    let seconds = report.elapsed.as_secs_f64();
    Ok(writeln!(out, "depth {}, {} nodes, {seconds:.2} s", report.depth, report.nodes)?)
}

fn banned(game: &Xiangqi, lists: &[String]) -> anyhow::Result<Vec<Move>> {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '，' | '、');
    let texts = lists.iter().flat_map(|list| list.split(is_gap)).filter(|text| !text.is_empty());
    let parse =
        |text: &str| game.position().parse_move(text).with_context(|| format!("{text:.40}"));
    let banned: Vec<Move> = texts.map(parse).collect::<Result<_, _>>()?;
    let is_any_left = game.position().legal_moves().iter().any(|mv| !banned.contains(mv));
    ensure!(is_any_left || banned.is_empty(), "that rules out every move");
    Ok(banned)
}

fn to_json(game: &Xiangqi, report: &Report<Move>, notation: Notation) -> anyhow::Result<Value> {
    let mut lines = Vec::new();
    for line in &report.lines {
        lines.push(json!({
            "score": score_json(line.score),
            "moves": moves::notate(game.position(), &line.moves, Notation::Iccs)?,
            "text": moves::notate(game.position(), &line.moves, notation)?,
        }));
    }
    Ok(json!({
        "version": JSON_VERSION,
        "fen": game.position().to_string(),
        "outcome": game.outcome().map(|outcome| outcome.to_string()),
        "best_move": report.best_move().map(|mv| mv.to_string()),
        "score": score_json(report.score),
        "depth": report.depth,
        "nodes": report.nodes,
        "table_hits": report.table_hits,
        "seconds": report.elapsed.as_secs_f64(),
        "lines": lines,
    }))
}

fn score_json(score: Score) -> Value {
    match score {
        Score::Points(points) => json!({ "points": points }),
        Score::WinIn(plies) => json!({ "win_in": plies }),
        Score::LossIn(plies) => json!({ "loss_in": plies }),
    }
}
