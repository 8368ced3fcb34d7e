//! `qipan gomoku analyse`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::time::Duration;

use qipan::gomoku::{Engine, Gomoku, Point, Shape, Stone};
use qipan::search::{Line, Request};

use super::joined;
use super::position::Position;
use crate::engine::SearchOptions;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const NOTES: &str = "\
X is black, O is white, digits rank the best points, + follows them, and # is forbidden to black.
Points that are equal by symmetry share a line.
With no limit given, the search stops after 1 second.

Examples:
  qipan gomoku analyse h8i9h10
  qipan gomoku analyse g8a1i8a15h7o1h9o15 --rule renju --lines 3
  qipan gomoku analyse game.sgf --after 20 --time 5";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    position: Position,
    /// The most points to show
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.position.game()?;
    let mut engine: Engine = options.search.engine()?;
    if let Some(outcome) = game.outcome() {
        writeln!(out, "{game}\n\nthe game is over: {outcome}")?;
        if let Some(line) = game.winning_line() {
            writeln!(out, "winning line: {}", joined(&line, " "))?;
        }
        return Ok(());
    }
    let request = Request::new(options.search.limits(DEFAULT_TIME)).lines(options.lines.into());
    let groups = game.distinct_moves();
    let report = engine.search(&game, request.only(groups.iter().map(|group| group[0])));
    let group_of = |line: &Line<Point>| groups.iter().find(|group| group[0] == line.moves[0]);
    let ranked: Vec<&[Point]> =
        report.lines.iter().filter_map(group_of).map(Vec::as_slice).collect();
    write_board(&game, &ranked, out)?;
    writeln!(out, "\n{} {}, {} to move", game.rule(), game.size(), game.side_to_move())?;
    for point in game.size().points() {
        if let Some(kind) = game.forbidden(point) {
            writeln!(out, "forbidden to black: {point} ({kind})")?;
        }
    }
    for ((rank, line), group) in (1..).zip(&report.lines).zip(ranked) {
        let point = line.moves[0];
        writeln!(out, "\n{rank}. {point}  {}", line.score)?;
        if group.len() > 1 {
            writeln!(out, "   same   {}", joined(&group[1..], " "))?;
        }
        for stone in [game.side_to_move(), !game.side_to_move()] {
            writeln!(out, "   {stone}  {}", describe(&game, point, stone))?;
        }
        writeln!(out, "   line   {}", joined(&line.moves, " "))?;
    }
    let seconds = report.elapsed.as_secs_f64();
    Ok(writeln!(out, "\ndepth {}, {} nodes, {seconds:.2} s", report.depth, report.nodes)?)
}

fn write_board(game: &Gomoku, ranked: &[&[Point]], out: &mut impl Write) -> io::Result<()> {
    let mark = |point: Point| match game.stone_at(point) {
        Some(Stone::Black) => 'X',
        Some(Stone::White) => 'O',
        None => match ranked.iter().position(|group| group.contains(&point)) {
            Some(rank) => ('1'..='9').nth(rank).unwrap_or('+'),
            None if game.forbidden(point).is_some() => '#',
            None => '.',
        },
    };
    let width = game.size().width();
    for y in (0..game.size().height()).rev() {
        let row = (0..width).filter_map(|x| Point::new(x, y)).flat_map(|point| [' ', mark(point)]);
        writeln!(out, "{:2}{}", y + 1, row.collect::<String>())?;
    }
    let letters = ('a'..).take(width.into()).flat_map(|letter| [' ', letter]);
    writeln!(out, "  {}", letters.collect::<String>())
}

/// What `stone` would make on `point`, strongest first, and the classic score of that.
fn describe(game: &Gomoku, point: Point, stone: Stone) -> String {
    let mut shapes: Vec<Shape> = game.shapes(point, stone).into_iter().flatten().collect();
    shapes.retain(|&shape| shape != Shape::Single);
    shapes.sort_by_key(|shape| Reverse(shape.score()));
    let names: Vec<String> = shapes.iter().map(Shape::to_string).collect();
    match game.point_score(point, stone) {
        Some(score) if !names.is_empty() => format!("{} ({score})", names.join(", ")),
        _ => "nothing".to_owned(),
    }
}
