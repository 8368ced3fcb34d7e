//! `qipan xiangqi review`.

use std::io::Write;

use anyhow::ensure;
use qipan::search::{Fault, Judgement};
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{ArrowColor, Diagram, Engine, Move, Notation, Xiangqi};

use super::convert::Target;
use super::encoding::OutputEncoding;
use super::files::Reading;
use super::moves;
use super::tables::Folders;
use crate::engine::SearchOptions;
use crate::review::{self, Page, Row, Words};

const NOTES: &str = "\
The search limits are for each move. With none given, a move gets half a second.

Examples:
  qipan xiangqi review game.xqf
  qipan xiangqi review games.pgn --game 3 --time 2 -o reviews/third";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    files: review::Files,
    /// How to write moves
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    encoding: OutputEncoding,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    tables: Folders,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let notation = options.notation;
    options.encoding.check_notation(notation)?;
    let record = options.files.record(|path, number| options.reading.game(path, number))?;
    ensure!(record.root().next().is_some(), "the game has no moves to review");
    let paths = options.files.paths("pgn")?;

    let (turns, mut engine): (_, Engine) = (turns(&record)?, options.search.engine()?);
    let _warning = options.tables.give_to(&mut engine)?;
    let judgements = review::judge(engine, &turns, &options.search)?;
    let mut rows = Vec::new();
    for (((game, _), judged), node) in
        turns.iter().zip(&judgements).zip(record.root().line().skip(1))
    {
        let before = game.position();
        let words = Words {
            first: "Red",
            played: moves::numbered(before, &[judged.played], notation)?,
            best: before.notate(judged.best_line[0], notation)?.to_string(),
            best_line: moves::numbered(before, &judged.best_line, notation)?,
            comment: node.comment(),
        };
        rows.push(Row::new(judged, before.side_to_move().into(), words));
    }
    let annotated = annotated(&record, &judgements, &rows)?;
    Target::Pgn.save(&annotated, notation, options.encoding, &paths[0])?;

    let diagram = |row: Option<usize>| {
        let index = row.unwrap_or(turns.len() - 1);
        let (before, played) = (turns[index].0.position(), turns[index].1);
        let diagram = match row {
            None => {
                Diagram::new(&before.after(played)?).last_move(played).labels(notation).to_string()
            }
            Some(_) => Diagram::new(before)
                .last_move(index.checked_sub(1).map(|earlier| turns[earlier].1))
                .arrow(played, ArrowColor::Red)
                .arrow(judgements[index].best_line[0], ArrowColor::Green)
                .labels(notation)
                .to_string(),
        };
        Ok(diagram)
    };
    let page = Page {
        colours: ["Red", "Black"],
        shade: ("red", "#b8433a"),
        tag: &|name| record.tag(name),
        result: record.result_text(),
        comment: record.root().comment(),
        rows: &rows,
        diagram: &diagram,
    };
    review::finish(&page, &paths, out)
}

/// The positions have no past: the players went on through repetitions and long quiet spells, so
/// their rules allowed that.
fn turns(record: &Record) -> anyhow::Result<Vec<(Xiangqi, Move)>> {
    let (mut position, mut turns) = (*record.start_position(), Vec::new());
    for mv in record.main_line() {
        let mut game = Xiangqi::from(position);
        game.set_move_limit(None);
        turns.push((game, mv));
        position = position.after(mv)?;
    }
    Ok(turns)
}

/// `record` with a mark, a comment and the better line at each fault. All that it held stays.
fn annotated(
    record: &Record,
    judgements: &[Judgement<Move>],
    rows: &[Row],
) -> anyhow::Result<Record> {
    let mut record = record.clone();
    record.set_tag("Annotator", &review::annotators(record.tag("Annotator")));
    let mut editor = record.edit();
    for (judged, row) in judgements.iter().zip(rows) {
        let Some(fault) = row.fault else {
            editor.play(judged.played)?;
            continue;
        };
        judged.best_line.iter().try_for_each(|&mv| editor.play(mv))?;
        judged.best_line.iter().for_each(|_| _ = editor.back());
        editor.play(judged.played)?;
        editor.add_glyph(match fault {
            Fault::Blunder => 4,
            Fault::Mistake => 2,
            Fault::Inaccuracy => 6,
        });
        editor.add_comment(&row.advice);
    }
    Ok(editor.finish())
}
