//! The review as one web page that loads nothing and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use qipan::Score;
use qipan::game::Side;

use super::{Row, tally};

const MOST_DIAGRAMS: usize = 12;
const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 220.0;

pub struct Page<'a> {
    /// With capitals. They are the tags of the players' names too.
    pub colours: [&'a str; 2],
    /// The name and the CSS colour of the first player's part of the graph.
    pub shade: (&'a str, &'a str),
    pub tag: &'a dyn Fn(&str) -> Option<&'a str>,
    pub result: &'a str,
    pub comment: &'a str,
    /// Not empty.
    pub rows: &'a [Row],
    /// Draws the move of a row beside the best one, or else the final position, as SVG that holds
    /// no text from the record.
    pub diagram: &'a dyn Fn(Option<usize>) -> anyhow::Result<String>,
}

impl Page<'_> {
    pub(super) fn html(&self) -> anyhow::Result<String> {
        let [first, second] = self.colours;
        let name = |colour| (self.tag)(colour).unwrap_or(colour);
        let title = format!("{} {} {}", name(first), self.result.replace('*', "–"), name(second));
        let facts = ["Title", "Event", "Round", "Site", "Date", "Opening"].map(self.tag);
        let worst = self.worst_rows();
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
                    p {
                        (first) ": " (tally(self.rows, Side::First)) br;
                        (second) ": " (tally(self.rows, Side::Second))
                    }
                    h2 { "Evaluation" }
                    p.facts { "The more " (self.shade.0) ", the better " (first) "'s chances." }
                    (self.graph())
                    h2 { "Turning points" }
                    div.points { (self.turning_points(&worst)?) }
                    h2 { "Moves" }
                    p { (self.comment) }
                    (self.move_table(&worst))
                }
            }
        };
        Ok(page.into_string())
    }

    fn graph(&self) -> Markup {
        let x = |number: u32| {
            format!("{:.1}", GRAPH_WIDTH * f64::from(number) / self.rows.len() as f64)
        };
        let y = |score: Score| {
            format!("{:.1}", 6.0 + (GRAPH_HEIGHT - 12.0) * (1.0 - score.expected_result()))
        };
        let rows = || (1..).zip(self.rows);
        let edge: String =
            rows().map(|(number, row)| format!("L{} {}", x(number), y(row.scores[1]))).collect();
        let area = format!("M0 {GRAPH_HEIGHT}V{}{edge}V{GRAPH_HEIGHT}Z", y(self.rows[0].scores[0]));
        html! {
            svg.graph viewBox={ "0 0 " (GRAPH_WIDTH) " " (GRAPH_HEIGHT) }
                role="img" aria-label="Evaluation graph" {
                path d=(area) fill=(self.shade.1) {}
                path d={ "M0 " (GRAPH_HEIGHT / 2.0) "H" (GRAPH_WIDTH) }
                    stroke="#fff8" stroke-dasharray="4 4" {}
                @for (number, row) in rows() {
                    @if let Some(fault) = row.fault {
                        a href={ "#ply-" (number) } {
                            circle class=(fault) cx=(x(number)) cy=(y(row.scores[1])) r="6"
                                stroke="#fff" stroke-width="2" {
                                title { (row.text) }
                            }
                        }
                    }
                }
            }
        }
    }

    /// The indices of the rows that get a diagram.
    fn worst_rows(&self) -> Vec<usize> {
        let mut worst: Vec<_> =
            (0..self.rows.len()).filter(|&n| self.rows[n].fault.is_some()).collect();
        worst.sort_by(|&a, &b| self.rows[b].loss.total_cmp(&self.rows[a].loss));
        worst.truncate(MOST_DIAGRAMS);
        worst.sort_unstable();
        worst
    }

    fn turning_points(&self, worst: &[usize]) -> anyhow::Result<Markup> {
        Ok(html! {
            @for &index in worst {
                @let row = &self.rows[index];
                figure id={ "ply-" (index + 1) } {
                    (PreEscaped((self.diagram)(Some(index))?))
                    figcaption {
                        b class=[row.fault] { (row.text) } " " (row.advice) ":" br; (row.best_line)
                    }
                }
            }
            @if worst.is_empty() {
                figure {
                    (PreEscaped((self.diagram)(None)?))
                    figcaption { "The engine found no mistake. This is the final position." }
                }
            }
        })
    }

    fn move_table(&self, worst: &[usize]) -> Markup {
        html! {
            table {
                @for (index, row) in self.rows.iter().enumerate() {
                    @let anchor = if worst.contains(&index) { "row-" } else { "ply-" };
                    tr id={ (anchor) (index + 1) } {
                        td class=[row.fault] { (row.text) }
                        td.score { (row.scores[1]) }
                        td { (format!("{}\n{}", row.advice, row.comment).trim()) }
                    }
                }
            }
        }
    }
}
