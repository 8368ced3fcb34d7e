//! A position as SVG.

use qipan::gomoku::{Diagram, Gomoku, Point};

/// `choice` is a move that was played, in red, and a better one, in green.
pub fn svg(game: &Gomoku, choice: Option<[Point; 2]>) -> String {
    match choice {
        Some([played, better]) => Diagram::new(game).bad_move(played).good_move(better),
        None => Diagram::new(game),
    }
    .to_string()
}
