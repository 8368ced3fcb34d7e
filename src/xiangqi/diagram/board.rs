//! The empty board of a diagram: lines, river and labels.

use std::fmt::{self, Display, Formatter};

use super::STEP;
use crate::xiangqi::{Color, Notation};

const WOOD: &str = "#eecb8d";
const INK: &str = "#6b4519";

pub(super) fn write(f: &mut Formatter<'_>, labels: Notation, flip: bool) -> fmt::Result {
    writeln!(f, r#"<rect width="{}" height="{}" rx="12" fill="{WOOD}"/>"#, 10 * STEP, 11 * STEP)?;
    write!(f, r#"<path fill="none" stroke="{INK}" stroke-width="1.4" d=""#)?;
    write_lines(f)?;
    write_starting_marks(f)?;
    let (corner, width, height) = (STEP - 6, 8 * STEP + 12, 9 * STEP + 12);
    writeln!(
        f,
        "\"/>\n<rect x=\"{corner}\" y=\"{corner}\" width=\"{width}\" height=\"{height}\" \
         fill=\"none\" stroke=\"{INK}\" stroke-width=\"3\"/>"
    )?;
    write!(f, r#"<g fill="{INK}" font-size="32" opacity=".8">"#)?;
    for (half_steps, character) in [(5, '楚'), (7, '河'), (13, '漢'), (15, '界')] {
        write_text(f, half_steps * STEP / 2, 11 * STEP / 2 + 12, character)?;
    }
    write!(f, "</g>\n<g fill=\"{INK}\" font-size=\"18\">")?;
    write_labels(f, labels, flip)?;
    writeln!(f, "</g>")
}

fn write_lines(f: &mut Formatter<'_>) -> fmt::Result {
    let mut line = |x: i32, y: i32, dx: i32, dy: i32| {
        write!(f, "M{} {}l{} {}", (x + 1) * STEP, (y + 1) * STEP, dx * STEP, dy * STEP)
    };
    (0..10).try_for_each(|row| line(0, row, 8, 0))?;
    [0, 8].into_iter().try_for_each(|edge| line(edge, 0, 0, 9))?;
    for bank in [0, 5] {
        (1..8).try_for_each(|column| line(column, bank, 0, 4))?;
    }
    for palace in [0, 7] {
        line(3, palace, 2, 2)?;
        line(5, palace, -2, 2)?;
    }
    Ok(())
}

/// The small corners around the points where cannons and pawns begin.
fn write_starting_marks(f: &mut Formatter<'_>) -> fmt::Result {
    let cannons = [(1, 2), (7, 2), (1, 7), (7, 7)];
    let pawns = (0..9).step_by(2).flat_map(|column| [(column, 3), (column, 6)]);
    for (column, row) in pawns.chain(cannons) {
        for (dx, dy) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            if (0..9).contains(&(column + dx)) {
                let (x, y) = ((column + 1) * STEP + 13 * dx, (row + 1) * STEP + 4 * dy);
                write!(f, "M{x} {y}h{}v{}", -9 * dx, 9 * dy)?;
            }
        }
    }
    Ok(())
}

fn write_labels(f: &mut Formatter<'_>, labels: Notation, flip: bool) -> fmt::Result {
    let bottom = if flip { Color::Black } else { Color::Red };
    for (color, y) in [(!bottom, 24), (bottom, 11 * STEP - 9)] {
        let files = match (labels, color) {
            (Notation::Iccs, _) => "abcdefghi",
            (_, Color::Black) => "123456789",
            (Notation::Wxf | Notation::Vietnamese, Color::Red) => "987654321",
            (_, Color::Red) => "九八七六五四三二一",
        };
        for (file, label) in (0..).zip(files.chars()) {
            write_text(f, if flip { 9 - file } else { file + 1 } * STEP, y, label)?;
        }
    }
    if labels == Notation::Iccs {
        for rank in 0..10 {
            write_text(f, 17, if flip { rank + 1 } else { 10 - rank } * STEP + 6, rank)?;
        }
    }
    Ok(())
}

fn write_text(f: &mut Formatter<'_>, x: i32, y: i32, text: impl Display) -> fmt::Result {
    write!(f, r#"<text x="{x}" y="{y}">{text}</text>"#)
}
