//! `qipan xiangqi show`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use qipan::xiangqi::{ArrowColor, Diagram, Notation, Xiangqi};

use super::board::Board;
use super::moves;
use super::position::Source;
use crate::files::Inputs;
use crate::{atomic, terminal};

const NOTES: &str = "\
Examples:
  qipan xiangqi show --moves '炮二平五 马８进７'
  qipan xiangqi show game.xqf --ply 30 --flip
  qipan xiangqi show '3k5/R8/9/9/9/9/9/9/9/1R2K4 w' --svg --arrow b0b9 -o mate.svg";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Draw an SVG picture, as an output named *.svg does
    #[arg(long)]
    svg: bool,
    /// Add an arrow to the SVG: two points, or a legal move in any notation
    #[arg(long = "arrow", value_name = "MOVE")]
    arrows: Vec<String>,
    /// How to write the last move, and label the SVG's edges
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    /// Write to this file
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.source.game()?;
    let path = options.output.as_deref().filter(|&path| path != "-");
    let extension = path.and_then(|path| path.extension());
    let text = if options.svg || extension.is_some_and(|name| name.eq_ignore_ascii_case("svg")) {
        svg(options, &game)?
    } else {
        anyhow::ensure!(options.arrows.is_empty(), "--arrow needs --svg");
        text(options, &game, path.is_none() && terminal::has_colour())?
    };
    let Some(path) = path else { return Ok(out.write_all(text.as_bytes())?) };
    let is_input = Inputs::of(options.source.file()).contains(path);
    anyhow::ensure!(!is_input, "{} is the input: choose another output", path.display());
    atomic::write(path, text)
}

fn svg(options: &Options, game: &Xiangqi) -> anyhow::Result<String> {
    let mut diagram = Diagram::new(game.position())
        .last_move(game.moves().next_back())
        .flip(options.flip)
        .labels(options.notation);
    for text in &options.arrows {
        let mv = text.parse().or_else(|_| game.position().parse_move(text));
        diagram = diagram.arrow(mv.with_context(|| format!("--arrow {text}"))?, ArrowColor::Green);
    }
    Ok(format!("{diagram}\n"))
}

fn text(options: &Options, game: &Xiangqi, colour: bool) -> anyhow::Result<String> {
    let position = game.position();
    let mut before = game.clone();
    let last_move = before.undo();
    let board = Board { position, last_move, flip: options.flip, colour };
    let mut text = format!("{board}\n\n{position}\n");
    if let Some(mv) = last_move {
        let played = moves::numbered(before.position(), &[mv], options.notation)?;
        text += &format!("last move: {played}\n");
    }
    let check = if position.is_check() { ", in check" } else { "" };
    Ok(match game.outcome() {
        Some(outcome) => format!("{text}the game is over: {outcome}\n"),
        None => format!("{text}{} to move{check}\n", position.side_to_move()),
    })
}
