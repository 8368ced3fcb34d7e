//! Choosing a move, and telling a GUI about the search.

use super::grid::Grid;
use crate::gomoku::{Balanced, Engine, Gomoku, Point, Shape};
use crate::protocol::output::Output;
use crate::search::{Limits, Report, Request, Score};

/// What a GUI shows for a win on the board. Estimates are smaller.
const WIN_VALUE: i64 = 30_000;

pub(super) struct Search<'a, 'o> {
    pub limits: Limits,
    pub grid: Grid,
    pub lines: usize,
    pub blocked: &'a [Point],
    /// Where progress goes, if anywhere.
    pub display: Option<&'a Output<'o>>,
    pub shows_rates: bool,
}

impl Search<'_, '_> {
    /// A move on any board that is not full. A blocked point is the last resort.
    pub fn choose(self, engine: &mut Engine, game: &Gomoku) -> Option<Point> {
        let is_watched = self.display.is_some();
        let has_one_answer = game.stones().next().is_none() || (!is_watched && must_block(game));
        let limits =
            if has_one_answer && self.lines == 1 { self.limits.depth(1) } else { self.limits };
        let request = Request::new(limits).lines(self.lines).ban(self.blocked.iter().copied());
        let show = |output: &Output, report: &Report<Point>| {
            show_progress(output, report, self.grid);
            if self.shows_rates {
                show_rates(output, report, self.grid);
            }
        };
        let mut shown = Vec::new();
        let report = engine.search_with(game, request, |report| {
            self.display.inspect(|output| show(output, report));
            shown.clone_from(&report.lines);
        });
        // An unfinished iteration may have changed the move.
        self.display.filter(|_| report.lines != shown).inspect(|output| show(output, &report));
        self.display.inspect(|output| show_lines(output, &report));
        report.best_move().or_else(|| game.classic_move())
    }
}

/// Whether the opponent threatens a five that can be stopped on its own point only.
fn must_block(game: &Gomoku) -> bool {
    let shapes = game.size().points().filter_map(|point| game.shapes(point, !game.side_to_move()));
    !game.rule().is_caro() && shapes.flatten().any(|shape| shape == Shape::Five)
}

fn show_progress(output: &Output, report: &Report<Point>, grid: Grid) {
    let Some(best) = report.best_move() else { return };
    let value = match report.score {
        Score::Points(points) => points.into(),
        Score::WinIn(plies) => WIN_VALUE - i64::from(plies),
        Score::LossIn(plies) => i64::from(plies) - WIN_VALUE,
    };
    output.line(format_args!("MESSAGE REALTIME BEST {}", grid.coordinates(best)));
    output.line(format_args!("MESSAGE REALTIME VAL {value}"));
    output.line(format_args!("MESSAGE REALTIME PV {}", spaced(&report.lines[0].moves)));
    for line in report.lines.iter().filter(|line| matches!(line.score, Score::LossIn(_))) {
        output.line(format_args!("MESSAGE REALTIME LOSE {}", grid.coordinates(line.moves[0])));
    }
}

/// What Yixin-Board writes on the first point of each line: a percentage, or the plies to the end.
fn show_rates(output: &Output, report: &Report<Point>, grid: Grid) {
    for (index, line) in report.lines.iter().enumerate() {
        let value = match line.score {
            Score::Points(points) => points.to_string(),
            Score::WinIn(plies) => format!("+M{plies}"),
            Score::LossIn(plies) => format!("-M{plies}"),
        };
        let moves: Vec<_> = line.moves.iter().map(|&at| grid.coordinates(at).to_string()).collect();
        for (key, value) in [
            ("PV", index.to_string()),
            ("NUMPV", report.lines.len().to_string()),
            ("DEPTH", report.depth.to_string()),
            ("SELDEPTH", report.selective_depth.to_string()),
            ("TOTALNODES", report.nodes.to_string()),
            ("TOTALTIME", report.elapsed.as_millis().to_string()),
            ("SPEED", report.nodes_per_second().to_string()),
            ("EVAL", value),
            ("WINRATE", format!("{:.4}", line.score.expected_result())),
            ("BESTLINE", moves.join(" ")),
            ("PV", "DONE".to_owned()),
        ] {
            output.line(format_args!("INFO {key} {value}"));
        }
    }
}

pub(super) fn show_balance(output: &Output, found: &Balanced) {
    output.line(format_args!("MESSAGE balance score {} pv {}", found.score, spaced(&found.moves)));
}

fn show_lines(output: &Output, report: &Report<Point>) {
    let Report { depth, nodes, elapsed, .. } = report;
    for (rank, line) in (1..).zip(&report.lines) {
        output.line(format_args!(
            "MESSAGE line {rank} depth {depth} score {} nodes {nodes} time {} pv {}",
            line.score,
            elapsed.as_millis(),
            spaced(&line.moves)
        ));
    }
}

fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
