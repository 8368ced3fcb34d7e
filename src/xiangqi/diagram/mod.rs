//! A position as an SVG picture.

mod board;

use std::fmt;

use super::{Color, Move, Notation, Piece, Position, Square};

/// The distance between two lines, which is also the margin around them.
const STEP: i32 = 60;
const PIECE_RADIUS: i32 = 27;
const FONTS: &str = "KaiTi,STKaiti,'Kaiti TC','Noto Serif CJK TC','Source Han Serif TC',serif";
const LAST_MOVE: &str = "#1f6fd0";

/// A position as a standalone SVG, which [`Display`](fmt::Display) writes.
///
/// The picture is 600 by 660 and scales. It has no ids, style sheets, scripts or links, so a web
/// page can hold any number of them inline. The characters come from the viewer's Chinese font.
///
/// ```
/// use qipan::xiangqi::{ArrowColor, Diagram, Position};
///
/// let opening = "h2e2".parse()?;
/// let svg = Diagram::new(&Position::new().after(opening)?)
///     .last_move(opening)
///     .arrow("h9g7".parse()?, ArrowColor::Green)
///     .to_string();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    position: Position,
    last_move: Option<Move>,
    arrows: Vec<(Move, ArrowColor)>,
    flip: bool,
    labels: Notation,
}

/// The colour of an arrow in a [`Diagram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArrowColor {
    /// By custom, a good move.
    Green,
    /// By custom, a mistake or a threat.
    Red,
    /// By custom, an alternative.
    Blue,
}

impl Diagram {
    /// A diagram with Red at the bottom and the file numbers of Chinese notation.
    pub fn new(position: &Position) -> Diagram {
        let (position, labels) = (*position, Notation::Chinese);
        Diagram { position, last_move: None, arrows: Vec::new(), flip: false, labels }
    }

    /// Marks both points of the move that led to the position.
    pub fn last_move(self, mv: impl Into<Option<Move>>) -> Diagram {
        Diagram { last_move: mv.into(), ..self }
    }

    /// Adds an arrow, which need not be a legal move. From a point to itself it is a ring.
    pub fn arrow(mut self, mv: Move, color: ArrowColor) -> Diagram {
        self.arrows.push((mv, color));
        self
    }

    /// Turns the board so that Black is at the bottom, if `flip` is true.
    pub fn flip(self, flip: bool) -> Diagram {
        Diagram { flip, ..self }
    }

    /// Labels the edges as `notation` names files and ranks.
    pub fn labels(self, notation: Notation) -> Diagram {
        Diagram { labels: notation, ..self }
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let (file, rank) = (i32::from(square.file()), i32::from(square.rank()));
        let (column, row) = if self.flip { (8 - file, rank) } else { (file, 9 - rank) };
        ((column + 1) * STEP, (row + 1) * STEP)
    }

    fn write_piece(&self, f: &mut fmt::Formatter<'_>, square: Square, piece: Piece) -> fmt::Result {
        let (x, y) = self.centre(square);
        let ink = if piece.color() == Color::Red { "#b8211b" } else { "#1e1c1a" };
        let (radius, glyph) = (PIECE_RADIUS, piece.glyph());
        // A fixed baseline, since renderers differ on `dominant-baseline`.
        writeln!(
            f,
            "<g transform=\"translate({x} {y})\">\
             <circle cx=\"1\" cy=\"2.5\" r=\"{radius}\" fill=\"#3b2408\" opacity=\".35\"/>\
             <circle r=\"{radius}\" fill=\"#fdf3da\" stroke=\"#8a6230\"/>\
             <circle r=\"23\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.4\"/>\
             <text y=\"11.5\" font-size=\"31\" font-weight=\"bold\" fill=\"{ink}\">{glyph}</text></g>"
        )
    }

    fn write_ring(
        &self,
        f: &mut fmt::Formatter<'_>,
        at: Square,
        radius: i32,
        ink: &str,
    ) -> fmt::Result {
        let (x, y) = self.centre(at);
        writeln!(
            f,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{ink}" stroke-width="4"/>"#
        )
    }

    fn write_arrow(&self, f: &mut fmt::Formatter<'_>, mv: Move, color: ArrowColor) -> fmt::Result {
        let ink = match color {
            ArrowColor::Green => "#12843c",
            ArrowColor::Red => "#d92b1f",
            ArrowColor::Blue => LAST_MOVE,
        };
        if mv.from() == mv.to() {
            return self.write_ring(f, mv.to(), PIECE_RADIUS + 2, ink);
        }
        let ((x, y), (to_x, to_y)) = (self.centre(mv.from()), self.centre(mv.to()));
        let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
        let (angle, tip) = (dy.atan2(dx).to_degrees(), dx.hypot(dy) - 4.0);
        let neck = tip - 24.0;
        // It starts off centre, to leave the moving piece's character readable.
        writeln!(
            f,
            "<path transform=\"translate({x} {y}) rotate({angle:.1})\" \
             d=\"M19 -5H{neck:.0}V-14L{tip:.0} 0L{neck:.0} 14V5H19Z\" \
             fill=\"{ink}\" stroke=\"#fff\" stroke-linejoin=\"round\" opacity=\".85\"/>"
        )
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (10 * STEP, 11 * STEP);
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" role=\"img\" \
             font-family=\"{FONTS}\" text-anchor=\"middle\">\n<title>{}</title>",
            self.position
        )?;
        board::write(f, self.labels, self.flip)?;
        for square in self.position.occupied() {
            if let Some(piece) = self.position.piece_at(square) {
                self.write_piece(f, square, piece)?;
            }
        }
        if let Some(mv) = self.last_move {
            self.write_ring(f, mv.from(), 9, LAST_MOVE)?;
            self.write_ring(f, mv.to(), PIECE_RADIUS + 2, LAST_MOVE)?;
        }
        for &(mv, color) in &self.arrows {
            self.write_arrow(f, mv, color)?;
        }
        f.write_str("</svg>")
    }
}

impl Piece {
    /// The traditional character on the piece. No two of the fourteen are the same.
    pub const fn glyph(self) -> char {
        const RED: [char; 7] = ['兵', '仕', '相', '傌', '炮', '俥', '帥'];
        const BLACK: [char; 7] = ['卒', '士', '象', '馬', '砲', '車', '將'];
        match self.color() {
            Color::Red => RED[self.role() as usize],
            Color::Black => BLACK[self.role() as usize],
        }
    }
}
