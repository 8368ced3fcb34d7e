//! The review as one web page that loads nothing and runs no script.

use std::fmt::Write;

use qipan::xiangqi::record::Record;
use qipan::xiangqi::{ArrowColor, Color, Diagram, Notation, expected_result};

use super::judge::Review;
use crate::xiangqi::moves;

const MOST_DIAGRAMS: usize = 12;
const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 220.0;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn page(record: &Record, review: &Review, notation: Notation) -> anyhow::Result<String> {
    let name = |tag| escaped(record.tag(tag).unwrap_or(tag));
    let title =
        format!("{} {} {}", name("Red"), record.result_text().replace('*', "–"), name("Black"));
    let facts = ["Title", "Event", "Round", "Site", "Date", "Opening"].map(|tag| record.tag(tag));
    let facts = escaped(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n\
         <p class=\"facts\">{facts}</p>\n<p>Red: {}<br>Black: {}</p>\n\
         <h2>Evaluation</h2>\n<p class=\"facts\">The more red, the better Red's chances.</p>\n{}\n\
         <h2>Turning points</h2>\n{}\n<h2>Moves</h2>\n<p>{}</p>\n{}\n</html>\n",
        include_str!("page.css"),
        review.tally(Color::Red),
        review.tally(Color::Black),
        graph(review, notation)?,
        turning_points(review, notation)?,
        escaped(record.root().comment()),
        move_table(record, review, notation)?,
    ))
}

fn graph(review: &Review, notation: Notation) -> anyhow::Result<String> {
    let step = GRAPH_WIDTH / review.plies.len() as f64;
    let height = |score| 6.0 + (GRAPH_HEIGHT - 12.0) * (1.0 - expected_result(score));
    let mut area = format!("M0 {GRAPH_HEIGHT}V{:.1}", height(review.plies[0].scores()[0]));
    let mut dots = String::new();
    for (number, ply) in (1..).zip(&review.plies) {
        let (x, y) = (step * f64::from(number), height(ply.scores()[1]));
        write!(area, "L{x:.1} {y:.1}")?;
        if let Some(fault) = ply.fault() {
            write!(
                dots,
                "<a href=\"#ply-{number}\"><circle class=\"{}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"6\" \
                 stroke=\"#fff\" stroke-width=\"2\"><title>{}</title></circle></a>",
                fault.name,
                ply.text(notation)?
            )?;
        }
    }
    Ok(format!(
        "<svg class=\"graph\" viewBox=\"0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}\" role=\"img\" \
         aria-label=\"Evaluation graph\"><path d=\"{area}V{GRAPH_HEIGHT}Z\" fill=\"#b8433a\"/>\
         <path d=\"M0 {}H{GRAPH_WIDTH}\" stroke=\"#fff8\" stroke-dasharray=\"4 4\"/>{dots}</svg>",
        GRAPH_HEIGHT / 2.0
    ))
}

/// The plies, from 1, that get a diagram.
fn worst_plies(review: &Review) -> Vec<usize> {
    let ply = |number: usize| &review.plies[number - 1];
    let mut worst: Vec<_> =
        (1..=review.plies.len()).filter(|&n| ply(n).fault().is_some()).collect();
    worst.sort_by(|&a, &b| ply(b).loss().total_cmp(&ply(a).loss()));
    worst.truncate(MOST_DIAGRAMS);
    worst.sort_unstable();
    worst
}

fn turning_points(review: &Review, notation: Notation) -> anyhow::Result<String> {
    let mut figures = String::new();
    for number in worst_plies(review) {
        let ply = &review.plies[number - 1];
        let Some(fault) = ply.fault() else { continue };
        let diagram = Diagram::new(&ply.before)
            .labels(notation)
            .last_move(number.checked_sub(2).map(|earlier| review.plies[earlier].played))
            .arrow(ply.played, ArrowColor::Red)
            .arrow(ply.best_line[0], ArrowColor::Green);
        writeln!(
            figures,
            "<figure id=\"ply-{number}\">{diagram}<figcaption><b class=\"{}\">{}</b> {}:<br>{}\
             </figcaption></figure>",
            fault.name,
            ply.text(notation)?,
            ply.advice(fault, notation)?,
            moves::numbered(&ply.before, &ply.best_line, notation)?
        )?;
    }
    if let (true, Some(last)) = (figures.is_empty(), review.plies.last()) {
        let end = Diagram::new(&last.before.after(last.played)?).last_move(last.played);
        let caption = "The engine found no mistake. This is the final position.";
        figures =
            format!("<figure>{}<figcaption>{caption}</figcaption></figure>", end.labels(notation));
    }
    Ok(format!("<div class=\"points\">\n{figures}</div>"))
}

fn move_table(record: &Record, review: &Review, notation: Notation) -> anyhow::Result<String> {
    let (mut rows, drawn) = (String::new(), worst_plies(review));
    for (node, ply) in record.root().line().skip(1).zip(&review.plies) {
        let advice = ply.fault().map(|fault| ply.advice(fault, notation)).transpose()?;
        let anchor = if drawn.contains(&node.ply()) { "row" } else { "ply" };
        writeln!(
            rows,
            "<tr id=\"{anchor}-{}\"><td class=\"{}\">{}<td class=\"score\">{}<td>{}</tr>",
            node.ply(),
            ply.fault().map_or("", |fault| fault.name),
            ply.text(notation)?,
            ply.scores()[1],
            escaped(format!("{}\n{}", advice.unwrap_or_default(), node.comment()).trim())
        )?;
    }
    Ok(format!("<table>\n{rows}</table>"))
}
