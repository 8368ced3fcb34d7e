//! `qipan gomoku review`.

use std::io::Write;

use anyhow::ensure;
use qipan::gomoku::record::{Node, Record};
use qipan::gomoku::{Engine, Gomoku, Move, Point, Rule};
use qipan::search::Judgement;

use super::convert::Target;
use super::files::{Reading, rule_of};
use super::{diagram, joined};
use crate::engine::SearchOptions;
use crate::review::{self, Page, Row, Words};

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
    let record = options.files.record(|path, number| options.reading.game(path, number))?;
    let rule = rule_of(&record, options.rule);
    let end = record.game(rule)?;
    // A pass is not judged.
    let (mut nodes, mut turns) = (Vec::<Node<'_>>::new(), Vec::<(Gomoku, Point)>::new());
    for (parent, node) in record.root().line().zip(record.root().line().skip(1)) {
        if let Some(Move::Place(point)) = node.mv() {
            nodes.push(node);
            turns.push((parent.game(rule)?, point));
        }
    }
    ensure!(!turns.is_empty(), "the game has no moves to review");
    let paths = options.files.paths("sgf")?;

    let engine: Engine = options.search.engine()?;
    let judgements = review::judge(engine, &turns, &options.search)?;
    let row = |(node, judged): (&Node<'_>, &Judgement<Point>)| {
        let words = Words {
            first: "Black",
            played: format!("{}. {}", node.ply(), judged.played),
            best: judged.best_line[0].to_string(),
            best_line: format!("{}. {}", node.ply(), joined(&judged.best_line, " ")),
            comment: node.comment(),
        };
        Row::new(judged, (!node.side_to_move()).into(), words)
    };
    let rows: Vec<Row> = nodes.iter().zip(&judgements).map(row).collect();
    let mut annotated = annotated(&record, &judgements, &rows)?;
    annotated.set_rule(Some(rule));
    Target::Sgf.save(&annotated, &paths[0])?;

    let diagram = |row: Option<usize>| {
        Ok(match row {
            Some(at) => {
                diagram::svg(&turns[at].0, Some([turns[at].1, judgements[at].best_line[0]]))
            }
            None => diagram::svg(&end, None),
        })
    };
    let page = Page {
        colours: ["Black", "White"],
        shade: ("gold", "#c99a45"),
        tag: &|name| record.tag(name),
        result: record.result_text(),
        comment: record.root().comment(),
        rows: &rows,
        diagram: &diagram,
    };
    review::finish(&page, &paths, out)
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
