//! `qipan gomoku review`.

use std::io::Write;
use std::path::{Path, PathBuf};

use qipan::gomoku::record::{Node, ReadError, Record};
use qipan::gomoku::{Engine, Gomoku, Move, Point, Rule};
use qipan::search::Judgement;

use super::convert;
use super::files::{Reading, rule_of};
use super::{diagram, joined};
use crate::convert::Converter;
use crate::convert::sources::{self, Source};
use crate::engine::SearchOptions;
use crate::review::{self, Games, Page, Reviewed, Reviewer, Row, Words};
use crate::{files, terminal};

const NOTES: &str = "\
The search limits are for each move. With none given, a move gets half a second.

Examples:
  qipan gomoku review game.sgf
  qipan gomoku review games.rif --game 3 --time 2 -o reviews/third
  qipan gomoku review game.psq --rule renju";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    files: review::Files,
    /// freestyle, exact, renju, caro or caro-long [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    review::run(&mut Judge { options, engine: options.search.engine()? }, &options.files, out)
}

struct Judge<'a> {
    options: &'a Options,
    engine: Engine,
}

impl Reviewer for Judge<'_> {
    type Record = Record;
    type Error = ReadError;
    const EXTENSION: &'static str = "sgf";

    fn list(inputs: &[PathBuf]) -> anyhow::Result<Vec<Source>> {
        sources::list_whole(inputs, convert::Options::RECORDS, convert::Options::MAYBE_RECORDS)
    }

    fn read(&self, path: &Path) -> anyhow::Result<Games<Self>> {
        Ok(Box::new(self.options.reading.reader(files::open(path)?, path)))
    }

    fn review(&mut self, record: &Record, earlier: usize) -> anyhow::Result<Reviewed> {
        let options = self.options;
        let (rule, language) = (rule_of(record, options.rule), options.files.language);
        let end = record.game(rule)?;
        // A pass is not judged.
        let (mut nodes, mut turns) = (Vec::<Node<'_>>::new(), Vec::<(Gomoku, Point)>::new());
        for (parent, node) in record.root().line().zip(record.root().line().skip(1)) {
            if let Some(Move::Place(point)) = node.mv() {
                nodes.push(node);
                turns.push((parent.game(rule)?, point));
            }
        }
        let judgements = review::judge(&mut self.engine, &turns, &options.search)?;
        let row = |(node, judged): (&Node<'_>, &Judgement<Point>)| {
            let words = Words {
                language,
                first: "Black",
                played: format!("{}. {}", node.ply(), judged.played),
                best: judged.best_line[0].to_string(),
                best_line: format!("{}. {}", node.ply(), joined(&judged.best_line, " ")),
                comment: node.comment(),
            };
            Row::new(judged, (!node.side_to_move()).into(), words)
        };
        let rows: Vec<Row> = nodes.iter().zip(&judgements).map(row).collect();
        let mut annotated = annotated(record, &judgements, &rows)?;
        annotated.set_rule(Some(rule));
        let written = annotated.to_sgf();
        written.losses.iter().for_each(|loss| terminal::report("warning", loss));

        let diagram = |row: Option<usize>| {
            Ok(match row {
                Some(at) => {
                    diagram::svg(&turns[at].0, Some([turns[at].1, judgements[at].best_line[0]]))
                }
                None => diagram::svg(&end, None),
            })
        };
        let page = Page {
            language,
            earlier,
            colours: ["Black", "White"],
            shade: ["gold", "金色", "#c99a45"],
            tag: &|name| record.tag(name),
            result: record.result_text(),
            comment: record.root().comment(),
            rows: &rows,
            diagram: &diagram,
        };
        Reviewed::new(written.data.into_bytes(), &page)
    }
}

/// `record` with a mark, a comment and the better line at each fault. All that it held stays.
fn annotated(
    record: &Record,
    judgements: &[Judgement<Point>],
    rows: &[Row],
) -> anyhow::Result<Record> {
    let mut annotated = record.clone();
    annotated.set_tag("Annotator", &review::annotators(record.tag("Annotator")));
    let (mut editor, mut verdicts) = (annotated.edit(), judgements.iter().zip(rows));
    for mv in record.main_line() {
        let verdict = mv.point().and_then(|_| verdicts.next());
        let Some((judged, row, fault)) =
            verdict.and_then(|(judged, row)| Some((judged, row, row.fault?)))
        else {
            editor.play(mv)?;
            continue;
        };
        judged.best_line.iter().try_for_each(|&point| editor.play(point.into()))?;
        judged.best_line.iter().for_each(|_| _ = editor.back());
        editor.play(mv)?;
        editor.mark(fault);
        editor.add_comment(&row.advice);
    }
    Ok(editor.finish())
}
