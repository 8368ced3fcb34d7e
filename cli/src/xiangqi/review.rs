//! `qipan xiangqi review`.

use std::io::Write;
use std::path::{Path, PathBuf};

use qipan::search::Judgement;
use qipan::xiangqi::record::{ReadError, Record};
use qipan::xiangqi::{ArrowColor, Diagram, Engine, Move, Notation, Opening, Xiangqi};

use super::convert::Target;
use super::encoding::OutputEncoding;
use super::files::{self, Reading};
use super::moves;
use super::tables::Folders;
use crate::convert::sources::Source;
use crate::engine::SearchOptions;
use crate::review::{self, Games, Language, Page, Reviewed, Reviewer, Row, Words};
use crate::terminal;

const NOTES: &str = "\
The search limits are for each move. With none given, a move gets half a second.

Examples:
  qipan xiangqi review game.xqf
  qipan xiangqi review club/ --language zh -o reviews/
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
    options.encoding.check_notation(options.notation)?;
    options.encoding.check(options.files.language.pick("", "败错软评宜"))?;
    let mut engine: Engine = options.search.engine()?;
    let _warning = options.tables.give_to(&mut engine)?;
    review::run(&mut Judge { options, engine }, &options.files, out)
}

struct Judge<'a> {
    options: &'a Options,
    engine: Engine,
}

impl Reviewer for Judge<'_> {
    type Record = Record;
    type Error = ReadError;
    const EXTENSION: &'static str = "pgn";

    fn list(inputs: &[PathBuf]) -> anyhow::Result<Vec<Source>> {
        files::list(inputs)
    }

    fn read(&self, path: &Path) -> anyhow::Result<Games<Self>> {
        Ok(Box::new(self.options.reading.reader(crate::files::open(path)?, path)))
    }

    fn review(&mut self, record: &Record, earlier: usize) -> anyhow::Result<Reviewed> {
        let options = self.options;
        let (notation, language, turns) =
            (options.notation, options.files.language, turns(record)?);
        let judgements = review::judge(&mut self.engine, &turns, &options.search)?;
        let mut rows = Vec::new();
        for (((game, _), judged), node) in
            turns.iter().zip(&judgements).zip(record.root().line().skip(1))
        {
            let before = game.position();
            let words = Words {
                language,
                first: "Red",
                played: moves::numbered(before, &[judged.played], notation)?,
                best: before.notate(judged.best_line[0], notation)?.to_string(),
                best_line: moves::numbered(before, &judged.best_line, notation)?,
                comment: node.comment(),
            };
            rows.push(Row::new(judged, before.side_to_move().into(), words));
        }
        let annotated = annotated(record, &judgements, &rows, language)?;
        let (mut bytes, losses) = Target::Pgn.write(&annotated, notation, options.encoding)?;
        losses.iter().for_each(|loss| terminal::report("warning", loss));
        if earlier == 0 {
            bytes = [options.encoding.byte_order_mark(), &bytes].concat();
        }

        let diagram = |row: Option<usize>| {
            let index = row.unwrap_or(turns.len() - 1);
            let (before, played) = (turns[index].0.position(), turns[index].1);
            let diagram = match row {
                None => Diagram::new(&before.after(played)?)
                    .last_move(played)
                    .labels(notation)
                    .to_string(),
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
            language,
            earlier,
            colours: ["Red", "Black"],
            shade: ["red", "红色", "#b8433a"],
            tag: &|name| annotated.tag(name),
            result: record.result_text(),
            comment: record.root().comment(),
            rows: &rows,
            diagram: &diagram,
        };
        Reviewed::new(bytes, &page)
    }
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
    language: Language,
) -> anyhow::Result<Record> {
    let mut record = record.clone();
    record.set_tag("Annotator", &review::annotators(record.tag("Annotator")));
    let opening = Opening::of(&record.game());
    if let (Some(opening), None, None) = (opening, record.tag("ECCO"), record.tag("Opening")) {
        record.set_tag("ECCO", opening.ecco);
        record.set_tag("Opening", language.pick(opening.english, opening.chinese));
    }
    let mut editor = record.edit();
    for (judged, row) in judgements.iter().zip(rows) {
        let Some(fault) = row.fault else {
            editor.play(judged.played)?;
            continue;
        };
        judged.best_line.iter().try_for_each(|&mv| editor.play(mv))?;
        judged.best_line.iter().for_each(|_| _ = editor.back());
        editor.play(judged.played)?;
        editor.add_glyph(fault.glyph());
        editor.add_comment(&row.advice);
    }
    Ok(editor.finish())
}
