//! A position as an SVG picture.

use std::fmt;

use super::{Gomoku, Point};

/// The distance between two lines.
const STEP: u32 = 20;

/// A position as a standalone SVG, which [`Display`](fmt::Display) writes. The last stone has a dot.
///
/// ```
/// use qipan::gomoku::{Diagram, Gomoku};
///
/// let game: Gomoku = "gomoku 1; moves h8 i9".parse()?;
/// let svg = Diagram::new(&game).good_move("g7".parse()?).to_string();
/// assert_eq!(svg.matches("<circle").count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram<'a> {
    game: &'a Gomoku,
    rings: Vec<(Point, &'static str)>,
}

impl Diagram<'_> {
    /// A diagram with row 1 at the bottom.
    pub fn new(game: &Gomoku) -> Diagram<'_> {
        Diagram { game, rings: Vec::new() }
    }

    /// Adds a green ring, if `point` is on the board.
    pub fn good_move(mut self, point: Point) -> Self {
        self.rings.push((point, "#178a3a"));
        self
    }

    /// Adds a red ring, if `point` is on the board.
    pub fn bad_move(mut self, point: Point) -> Self {
        self.rings.push((point, "#d0281e"));
        self
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.game.size();
        let (width, height) = (size.width(), size.height());
        let x = |column: u8| STEP * u32::from(column) + 3 * STEP / 2;
        let y = |row: u8| STEP * u32::from(height - row) - STEP / 4;
        let (right, bottom) = (x(width) - STEP / 4, y(0) + 3 * STEP / 2);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" "#)?;
        write!(f, r#"width="{}" role="img" aria-label="The board" "#, 3 * right / 2)?;
        f.write_str(r#"font-size="10" text-anchor="middle">"#)?;
        f.write_str(r##"<rect width="100%" height="100%" rx="4" fill="#e6c486"/><path d=""##)?;
        for row in 0..height {
            write!(f, "M{} {}H{}", x(0), y(row), x(width - 1))?;
        }
        for column in 0..width {
            write!(f, "M{} {}V{}", x(column), y(0), y(height - 1))?;
        }
        f.write_str(r##"" stroke="#6b5327" stroke-width="0.7"/>"##)?;
        for row in 0..height {
            write!(f, r#"<text x="{}" y="{}">{}</text>"#, STEP / 2, y(row) + 3, row + 1)?;
        }
        for column in 0..width {
            let letter = char::from(b'a' + column);
            write!(f, r#"<text x="{}" y="{}">{letter}</text>"#, x(column), y(0) + STEP + 3)?;
        }

        let mut circle = |at: Point, style: fmt::Arguments<'_>| {
            write!(f, r#"<circle cx="{}" cy="{}" {style}/>"#, x(at.x()), y(at.y()))
        };
        for (point, stone) in self.game.stones() {
            circle(point, format_args!(r##"r="9" fill="{stone}" stroke="#222""##))?;
        }
        if let Some(last) = self.game.moves().next_back() {
            circle(last, format_args!(r##"r="2.5" fill="#1f6fd0""##))?;
        }
        for &(point, colour) in self.rings.iter().filter(|&&(point, _)| size.contains(point)) {
            circle(
                point,
                format_args!(r#"r="7" fill="none" stroke="{colour}" stroke-width="3.5""#),
            )?;
        }
        f.write_str("</svg>")
    }
}
