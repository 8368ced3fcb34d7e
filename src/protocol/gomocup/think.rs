//! Choosing a move, and telling a GUI about the search.

use super::grid::Grid;
use crate::gomoku::{Engine, Gomoku, Point};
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
}

impl Search<'_, '_> {
    /// A move on any board that is not full. A blocked point is the last resort.
    pub fn choose(self, engine: &mut Engine, game: &Gomoku) -> Option<Point> {
        let has_one_answer = game.stones().next().is_none() && self.lines == 1;
        let limits = if has_one_answer { self.limits.depth(1) } else { self.limits };
        let request = Request::new(limits).lines(self.lines).ban(self.blocked.iter().copied());
        let report = engine.search_with(game, request, |report| {
            self.display.inspect(|output| show_progress(output, report, self.grid));
        });
        self.display.inspect(|output| show_lines(output, &report));
        report.best_move().or_else(|| game.classic_move())
    }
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
