//! CHE, from QQ's game hall: 1, the count of plies, then ten numbers for each.

use super::draft::Draft;
use super::{Cause, Format, Place, ReadError, Record};
use crate::xiangqi::{IllegalMove, Move, Position, Square};

const NUMBERS_IN_PLY: usize = 10;

/// Each word as a number, if it is one, and its line.
fn numbers(text: &str) -> impl Iterator<Item = (Option<u32>, Place)> {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    (1..).zip(text.lines()).flat_map(move |(line, text)| {
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        words.map(move |word| (word.parse().ok(), Place::Line(line)))
    })
}

pub(super) fn has_signature(start: &str) -> bool {
    let first: Vec<_> = numbers(start).take(4).map(|(number, _)| number).collect();
    matches!(first[..], [Some(1), Some(_), Some(_), Some(32)] | [Some(1), Some(0)])
}

pub(super) fn read(text: &str) -> Result<Record, ReadError> {
    let mut numbers = numbers(text);
    let (Some((Some(1), _)), Some((Some(count), place))) = (numbers.next(), numbers.next()) else {
        return Err(ReadError::new(Place::Line(1), Cause::WrongFormat(Format::Che)));
    };
    let mut draft = Draft::new(Record::default());
    let ending = read_moves(&mut draft, numbers, count as usize, place);
    draft.finish(ending)
}

fn read_moves(
    draft: &mut Draft,
    mut numbers: impl Iterator<Item = (Option<u32>, Place)>,
    count: usize,
    mut place: Place,
) -> Result<(), ReadError> {
    let mut has_left_king = false;
    for ply in 0..count {
        let mut fields = [0; NUMBERS_IN_PLY];
        for field in &mut fields {
            let number;
            (number, place) = numbers.next().ok_or_else(|| {
                ReadError::new(place, Cause::Truncated("a move that it promises"))
            })?;
            *field = number.ok_or_else(|| ReadError::new(place, Cause::Damaged("a number")))?;
        }
        let [_, _, _, from_rank, from_file, to_rank, to_file, ..] = fields;
        let mv = point(from_file, from_rank).zip(point(to_file, to_rank));
        let mv = mv.map(|(from, to)| Move::new(from, to));
        // QQ ends a game by the capture of a king, for which the rules have no moves.
        has_left_king |= count - ply <= 2 && leaves_king(draft.editor.position(), mv);
        match mv {
            Some(mv) if has_left_king => draft.editor.add_comment(&format!("QQ allowed {mv}")),
            _ => drop(draft.add(ply, mv, place)?),
        }
    }
    match numbers.next() {
        Some((Some(_), place)) => Err(ReadError::new(place, Cause::Damaged("the count of moves"))),
        _ => Ok(()),
    }
}

fn point(file: u32, rank: u32) -> Option<Square> {
    Square::new(file.try_into().ok()?, rank.try_into().ok()?)
}

fn leaves_king(position: &Position, mv: Option<Move>) -> bool {
    let fault = mv.and_then(|mv| position.after(mv).err());
    matches!(fault, Some(IllegalMove::KingInCheck | IllegalMove::FacingKings))
}
