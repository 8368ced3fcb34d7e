//! A position as text for a terminal.

use std::fmt;

use anstyle::{Ansi256Color, Style};
use qipan::xiangqi::{Color, Move, Position, Square};

const WOOD: Ansi256Color = Ansi256Color(223);
const LAST_MOVE: Ansi256Color = Ansi256Color(150);
const LINES: Ansi256Color = Ansi256Color(137);
const RED: Ansi256Color = Ansi256Color(160);
const BLACK: Ansi256Color = Ansi256Color(16);

/// A board to display, without a final line break.
///
/// Each point is four columns: a Chinese character between two spaces, or the last move's brackets.
/// The sides have different characters, so nothing depends on colour. All else is ASCII or
/// full-width, since terminals disagree on the width of box-drawing characters.
pub struct Board<'a> {
    pub position: &'a Position,
    pub last_move: Option<Move>,
    /// Black at the bottom.
    pub flip: bool,
    /// Usually [`has_colour`](crate::terminal::has_colour).
    pub colour: bool,
}

impl Board<'_> {
    fn style(&self, ink: Ansi256Color, paper: Ansi256Color) -> Style {
        if self.colour { ink.on(paper) } else { Style::new() }
    }

    fn files(&self) -> impl Iterator<Item = u8> {
        (0..9).map(|column| if self.flip { 8 - column } else { column })
    }

    fn write_point(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let moved = self.last_move.is_some_and(|mv| mv.from() == square || mv.to() == square);
        let (open, close, paper) = if moved { ('[', ']', LAST_MOVE) } else { (' ', ' ', WOOD) };
        let (glyph, ink) = match self.position.piece_at(square) {
            Some(piece) if piece.color() == Color::Red => (piece.glyph(), RED),
            Some(piece) => (piece.glyph(), BLACK),
            None => ('＋', LINES),
        };
        let style = self.style(ink, paper);
        write!(f, "{style}{open}{glyph}{close}{style:#}")
    }

    /// The file numbers that `color` uses in Chinese notation, counted from its own right.
    fn numbers(&self, color: Color) -> String {
        let digits: Vec<char> = match color {
            Color::Red => "九八七六五四三二一",
            Color::Black => "１２３４５６７８９",
        }
        .chars()
        .collect();
        self.files().map(|file| format!("  {}", digits[usize::from(file)])).collect()
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bottom = if self.flip { Color::Black } else { Color::Red };
        let lines = self.style(LINES, WOOD);
        writeln!(f, " {}", self.numbers(!bottom))?;
        for row in 0..10 {
            let rank = if self.flip { row } else { 9 - row };
            write!(f, "{rank} ")?;
            for square in self.files().filter_map(|file| Square::new(file, rank)) {
                self.write_point(f, square)?;
            }
            writeln!(f)?;
            let between = match row {
                0 | 7 => r" |   |   |   | \ | / |   |   |   |  ",
                1 | 8 => r" |   |   |   | / | \ |   |   |   |  ",
                4 => " |     楚  河         汉  界     |  ",
                9 => continue,
                _ => " |   |   |   |   |   |   |   |   |  ",
            };
            let between = if self.colour { between } else { between.trim_end() };
            writeln!(f, "  {lines}{between}{lines:#}")?;
        }
        writeln!(f, " {}", self.numbers(bottom))?;
        self.files().try_for_each(|file| write!(f, "   {}", char::from(b'a' + file)))
    }
}
