//! The review as one web page that loads nothing and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{ArrowColor, Color, Diagram, Notation, expected_result};

use super::judge::Review;
use crate::xiangqi::moves;

const MOST_DIAGRAMS: usize = 12;
const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 220.0;

pub fn page(record: &Record, review: &Review, notation: Notation) -> anyhow::Result<String> {
    let name = |tag| record.tag(tag).unwrap_or(tag);
    let title =
        format!("{} {} {}", name("Red"), record.result_text().replace('*', "–"), name("Black"));
    let facts = ["Title", "Event", "Round", "Site", "Date", "Opening"].map(|tag| record.tag(tag));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                p.facts { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
                p { "Red: " (review.tally(Color::Red)) br; "Black: " (review.tally(Color::Black)) }
                h2 { "Evaluation" }
                p.facts { "The more red, the better Red's chances." }
                (graph(review, notation)?)
                h2 { "Turning points" }
                div.points { (turning_points(review, notation)?) }
                h2 { "Moves" }
                p { (record.root().comment()) }
                (move_table(record, review, notation)?)
            }
        }
    };
    Ok(page.into_string())
}

fn graph(review: &Review, notation: Notation) -> anyhow::Result<Markup> {
    let x =
        |number: u32| format!("{:.1}", GRAPH_WIDTH * f64::from(number) / review.plies.len() as f64);
    let y = |score| format!("{:.1}", 6.0 + (GRAPH_HEIGHT - 12.0) * (1.0 - expected_result(score)));
    let plies = || (1..).zip(&review.plies);
    let edge: String =
        plies().map(|(number, ply)| format!("L{} {}", x(number), y(ply.scores()[1]))).collect();
    let area =
        format!("M0 {GRAPH_HEIGHT}V{}{edge}V{GRAPH_HEIGHT}Z", y(review.plies[0].scores()[0]));
    Ok(html! {
        svg.graph viewBox={ "0 0 " (GRAPH_WIDTH) " " (GRAPH_HEIGHT) }
            role="img" aria-label="Evaluation graph" {
            path d=(area) fill="#b8433a" {}
            path d={ "M0 " (GRAPH_HEIGHT / 2.0) "H" (GRAPH_WIDTH) }
                stroke="#fff8" stroke-dasharray="4 4" {}
            @for (number, ply) in plies() {
                @if let Some(fault) = ply.fault() {
                    a href={ "#ply-" (number) } {
                        circle class=(fault.name) cx=(x(number)) cy=(y(ply.scores()[1])) r="6"
                            stroke="#fff" stroke-width="2" {
                            title { (ply.text(notation)?) }
                        }
                    }
                }
            }
        }
    })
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

/// A diagram holds no text from the record.
fn drawn(diagram: Diagram, notation: Notation) -> Markup {
    PreEscaped(diagram.labels(notation).to_string())
}

fn turning_points(review: &Review, notation: Notation) -> anyhow::Result<Markup> {
    let worst = worst_plies(review);
    Ok(html! {
        @for &number in &worst {
            (turning_point(review, number, notation)?)
        }
        @if let ([], Some(last)) = (&worst[..], review.plies.last()) {
            @let end = last.before.after(last.played)?;
            figure {
                (drawn(Diagram::new(&end).last_move(last.played), notation))
                figcaption { "The engine found no mistake. This is the final position." }
            }
        }
    })
}

fn turning_point(review: &Review, number: usize, notation: Notation) -> anyhow::Result<Markup> {
    let ply = &review.plies[number - 1];
    let diagram = Diagram::new(&ply.before)
        .last_move(number.checked_sub(2).map(|earlier| review.plies[earlier].played))
        .arrow(ply.played, ArrowColor::Red)
        .arrow(ply.best_line[0], ArrowColor::Green);
    Ok(html! {
        @if let Some(fault) = ply.fault() {
            figure id={ "ply-" (number) } {
                (drawn(diagram, notation))
                figcaption {
                    b class=(fault.name) { (ply.text(notation)?) }
                    " " (ply.advice(fault, notation)?) ":" br;
                    (moves::numbered(&ply.before, &ply.best_line, notation)?)
                }
            }
        }
    })
}

fn move_table(record: &Record, review: &Review, notation: Notation) -> anyhow::Result<Markup> {
    let worst = worst_plies(review);
    Ok(html! {
        table {
            @for (node, ply) in record.root().line().skip(1).zip(&review.plies) {
                @let advice = ply.fault().map(|fault| ply.advice(fault, notation)).transpose()?;
                @let anchor = if worst.contains(&node.ply()) { "row-" } else { "ply-" };
                tr id={ (anchor) (node.ply()) } {
                    td class=[ply.fault().map(|fault| fault.name)] { (ply.text(notation)?) }
                    td.score { (ply.scores()[1]) }
                    td { (format!("{}\n{}", advice.unwrap_or_default(), node.comment()).trim()) }
                }
            }
        }
    })
}
