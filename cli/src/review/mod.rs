//! What every game's `review` shares: the files, the search, the summary and the page.

mod files;
mod language;
mod page;

use std::time::Duration;

use anyhow::ensure;
use qipan::game::{Game, Side};
use qipan::search::{Engine, Fault, Judgement, Score, Strategy};

use crate::engine::SearchOptions;
use crate::progress::Progress;
pub use files::{Files, Games, Reviewer, run};
pub use language::Language;
pub use page::Page;

const DEFAULT_TIME: Duration = Duration::from_millis(500);

/// A game that has been reviewed.
pub struct Reviewed {
    /// Its bytes in the annotated file.
    record: Vec<u8>,
    title: String,
    /// Its part of the page.
    section: maud::Markup,
    /// The lines to print.
    summary: String,
}

impl Reviewed {
    pub fn new(record: Vec<u8>, page: &Page<'_>) -> anyhow::Result<Reviewed> {
        let faults = page.rows.iter().filter(|row| row.fault.is_some());
        let mut summary: String =
            faults.map(|row| format!("{}  {}\n", row.text, row.advice)).collect();
        for side in [Side::First, Side::Second] {
            summary += &(page.tally(side).to_lowercase() + "\n");
        }
        Ok(Reviewed { record, title: page.title(), section: page.section()?, summary })
    }
}

pub fn judge<G: Game, S: Strategy<Game = G>>(
    engine: &mut Engine<S>,
    turns: &[(G, G::Move)],
    search: &SearchOptions,
) -> anyhow::Result<Vec<Judgement<G::Move>>> {
    ensure!(!turns.is_empty(), "the game has no moves to review");
    let progress = Progress::new("{pos}/{len} moves, {eta} left")?;
    let report = progress.reporter();
    let limits = search.limits(DEFAULT_TIME);
    Ok(engine.review(turns, &limits, |done| report(done as u64, turns.len() as u64)))
}

/// A judged move, in words.
pub struct Row {
    mover: Side,
    /// With its number and mark.
    text: String,
    pub fault: Option<Fault>,
    loss: f64,
    /// The first player's score with the best move, and with the one played.
    scores: [Score; 2],
    /// Empty unless it is a fault.
    pub advice: String,
    best_line: String,
    comment: String,
}

/// How a game writes what is judged.
pub struct Words<'a> {
    pub language: Language,
    /// The first player's colour, with a capital.
    pub first: &'a str,
    /// With its number.
    pub played: String,
    pub best: String,
    pub best_line: String,
    /// The record's own.
    pub comment: &'a str,
}

impl Row {
    pub fn new<M>(judged: &Judgement<M>, mover: Side, words: Words<'_>) -> Row {
        let Words { language, first, played, best, best_line, comment } = words;
        let scores = [judged.best_score, judged.played_score];
        let scores = scores.map(|score| if mover == Side::First { score } else { -score });
        let advise = |fault| language.advice(fault, first, scores, &best);
        let fault = judged.fault();
        Row {
            mover,
            text: played + fault.map_or("", Fault::mark),
            fault,
            loss: judged.loss(),
            scores,
            advice: fault.map(advise).unwrap_or_default(),
            best_line,
            comment: comment.to_owned(),
        }
    }
}

/// The value of the tag `Annotator` once we have joined those in it.
pub fn annotators(earlier: Option<&str>) -> String {
    earlier.map_or("qipan".into(), |own| format!("{own}; qipan"))
}
