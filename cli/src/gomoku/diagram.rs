//! A position as SVG.

use maud::html;
use qipan::gomoku::{Gomoku, Point};

/// The distance between two lines.
const STEP: u32 = 20;

/// The last stone has a dot. `choice` is a move that was played, in red, and a better one, in green.
pub fn svg(game: &Gomoku, choice: Option<[Point; 2]>) -> String {
    let (width, height) = (game.size().width(), game.size().height());
    let x = |column: u8| STEP * u32::from(column) + 3 * STEP / 2;
    let y = |row: u8| STEP * u32::from(height - row) - STEP / 4;
    let rows = (0..height).map(|row| format!("M{} {}H{}", x(0), y(row), x(width - 1)));
    let columns = (0..width).map(|column| format!("M{} {}V{}", x(column), y(0), y(height - 1)));
    let svg = html! {
        svg viewBox={ "0 0 " (x(width) - STEP / 4) " " (y(0) + 3 * STEP / 2) } role="img"
            aria-label="The board" font-size="10" text-anchor="middle" {
            rect width="100%" height="100%" rx="4" fill="#e6c486" {}
            path d=(rows.chain(columns).collect::<String>()) stroke="#6b5327" stroke-width="0.7" {}
            @for row in 0..height {
                text x=(STEP / 2) y=(y(row) + 3) { (row + 1) }
            }
            @for column in 0..width {
                text x=(x(column)) y=(y(0) + STEP + 3) { (char::from(b'a' + column)) }
            }
            @for (point, stone) in game.stones() {
                circle cx=(x(point.x())) cy=(y(point.y())) r="9" fill=(stone) stroke="#222" {}
            }
            @if let Some(last) = game.moves().next_back() {
                circle cx=(x(last.x())) cy=(y(last.y())) r="2.5" fill="#1f6fd0" {}
            }
            @for (point, colour) in choice.into_iter().flatten().zip(["#d0281e", "#178a3a"]) {
                circle cx=(x(point.x())) cy=(y(point.y())) r="7" fill="none" stroke=(colour)
                    stroke-width="3.5" {}
            }
        }
    };
    svg.into_string()
}
