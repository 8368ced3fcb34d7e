//! The review as one web page that loads nothing and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use qipan::Score;
use qipan::game::Side;
use qipan::search::Fault;

use super::{Language, Reviewed, Row};

const MOST_DIAGRAMS: usize = 12;
const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 220.0;

/// One game's part of a page.
pub struct Page<'a> {
    pub language: Language,
    /// How many games come before it.
    pub earlier: usize,
    /// With capitals. They are the tags of the players' names too.
    pub colours: [&'a str; 2],
    /// The English and the Chinese name, and the CSS colour, of the first player's part of the graph.
    pub shade: [&'a str; 3],
    pub tag: &'a dyn Fn(&str) -> Option<&'a str>,
    pub result: &'a str,
    pub comment: &'a str,
    /// Not empty.
    pub rows: &'a [Row],
    /// Draws the move of a row beside the best one, or else the final position, as SVG that holds
    /// no text from the record.
    pub diagram: &'a dyn Fn(Option<usize>) -> anyhow::Result<String>,
}

/// The whole page. There is at least one game.
pub fn document(games: &[Reviewed], language: Language) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language.pick("en", "zh-CN")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (games[0].title) @if games.len() > 1 { " …" } }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                @if games.len() > 1 {
                    nav { ol {
                        @for (number, game) in (1..).zip(games) {
                            li { a href={ "#game-" (number) } { (game.title) } }
                        }
                    } }
                }
                @for (number, game) in (1..).zip(games) {
                    section id={ "game-" (number) } { (game.section) }
                }
            }
        }
    };
    page.into_string()
}

impl Page<'_> {
    pub(super) fn title(&self) -> String {
        let name = |colour| (self.tag)(colour).unwrap_or(self.language.colour(colour));
        let [first, second] = self.colours.map(name);
        format!("{first} {} {second}", self.result.replace('*', "–"))
    }

    /// As in `Red: blunder 1, mistake 0, inaccuracy 2`.
    pub(super) fn tally(&self, side: Side) -> String {
        let language = self.language;
        let count = |kind: Fault| {
            let own = self.rows.iter().filter(|row| row.mover == side && row.fault == Some(kind));
            format!("{} {}", language.fault(kind), own.count())
        };
        let counts = Fault::ALL.map(count).join(language.pick(", ", "，"));
        [language.colour(self.colours[side as usize]), &counts].join(language.pick(": ", "："))
    }

    pub(super) fn section(&self) -> anyhow::Result<Markup> {
        let (language, [english, chinese, _]) = (self.language, self.shade);
        let first = language.colour(self.colours[0]);
        let facts = ["Title", "Event", "Round", "Site", "Date", "ECCO", "Opening"].map(self.tag);
        let worst = self.worst_rows();
        Ok(html! {
            h1 { (self.title()) }
            p.facts { (facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")) }
            p { (self.tally(Side::First)) br; (self.tally(Side::Second)) }
            h2 { (language.pick("Evaluation", "局势")) }
            p.facts {
                (language.pick(
                    format!("The more {english}, the better {first}'s chances."),
                    format!("{chinese}越多，{first}越占优。"),
                ))
            }
            (self.graph())
            h2 { (language.pick("Turning points", "转折点")) }
            div.points { (self.turning_points(&worst)?) }
            h2 { (language.pick("Moves", "着法")) }
            p { (self.comment) }
            (self.move_table(&worst))
        })
    }

    fn anchor(&self, kind: &str, number: usize) -> String {
        match self.earlier {
            0 => format!("{kind}-{number}"),
            earlier => format!("game-{}-{kind}-{number}", earlier + 1),
        }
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
                role="img" aria-label=(self.language.pick("Evaluation graph", "局势图")) {
                path d=(area) fill=(self.shade[2]) {}
                path d={ "M0 " (GRAPH_HEIGHT / 2.0) "H" (GRAPH_WIDTH) }
                    stroke="#fff8" stroke-dasharray="4 4" {}
                @for (number, row) in rows() {
                    @if let Some(fault) = row.fault {
                        a href={ "#" (self.anchor("ply", number as usize)) } {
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
                figure id=(self.anchor("ply", index + 1)) {
                    (PreEscaped((self.diagram)(Some(index))?))
                    figcaption {
                        b class=[row.fault] { (row.text) } " " (row.advice) (self.language.pick(":", "：")) br; (row.best_line)
                    }
                }
            }
            @if worst.is_empty() {
                figure {
                    (PreEscaped((self.diagram)(None)?))
                    figcaption {
                        (self.language.pick(
                            "The engine found no mistake. This is the final position.",
                            "引擎没有发现失误。这是最终局面。",
                        ))
                    }
                }
            }
        })
    }

    fn move_table(&self, worst: &[usize]) -> Markup {
        html! {
            table {
                @for (index, row) in self.rows.iter().enumerate() {
                    @let anchor = if worst.contains(&index) { "row" } else { "ply" };
                    tr id=(self.anchor(anchor, index + 1)) {
                        td class=[row.fault] { (row.text) }
                        td.score { (self.language.score(row.scores[1])) }
                        td { (format!("{}\n{}", row.advice, row.comment).trim()) }
                    }
                }
            }
        }
    }
}
