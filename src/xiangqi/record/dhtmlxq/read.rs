//! From the fields of a block to a record.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{LINE_BREAK, TEXT_FIELDS};
use crate::xiangqi::record::draft::Draft;
use crate::xiangqi::record::error::excerpt;
use crate::xiangqi::record::{Cause, MAX_NESTING, Place, ReadError, Record, slots, tags};
use crate::xiangqi::{Color, Move, Position, Square};

pub(super) struct Field {
    /// In lower case, without the prefix.
    pub name: String,
    pub value: String,
    pub place: Place,
}

impl Field {
    fn fault(&self, text: &str) -> ReadError {
        ReadError::new(self.place, Cause::Malformed(format!("{}: {text}", excerpt(&self.name))))
    }

    fn symbols(&self) -> Vec<char> {
        self.value.chars().filter(|symbol| !symbol.is_whitespace()).map(tags::fold).collect()
    }
}

/// The main line, number 0, or a variation.
struct Line<'a> {
    field: &'a Field,
    parent: usize,
    first_ply: usize,
}

/// By line and ply.
type Comments<'a> = BTreeMap<(usize, usize), &'a Field>;

pub(super) fn record(fields: &[Field]) -> Result<Record, ReadError> {
    let mut named = HashMap::new();
    let (mut lines, mut comments) = (BTreeMap::new(), Comments::new());
    // Of repeated fields the first with a value counts.
    for field in fields.iter().rev().filter(|field| !field.value.trim().is_empty()) {
        let name = if field.name == "movelist" { "move_0_1_0" } else { &field.name };
        match (numbers(name, "move_").as_deref(), numbers(name, "comment").as_deref()) {
            (Some(&[parent, first_ply, line]), _) => {
                lines.insert(line, Line { field, parent, first_ply });
            }
            (_, Some(&[ply])) => drop(comments.insert((0, ply), field)),
            (_, Some(&[line, ply])) => drop(comments.insert((line, ply), field)),
            _ => drop(named.insert(name, field)),
        }
    }
    let first_move = lines.get(&0).and_then(|line| parse_move(line.field.symbols().get(..4)?));
    let mut record = Record::new(start(named.get("binit").copied(), first_move, fields.first())?);
    for (name, tag) in TEXT_FIELDS {
        named.get(name).inspect(|field| record.set_tag(tag, &field.value));
    }
    match named.get("result").map(|field| field.value.trim()) {
        Some("W") => record.set_result(tags::RESULTS[1]),
        Some("L") => record.set_result(tags::RESULTS[2]),
        Some("D") => record.set_result(tags::RESULTS[3]),
        Some(text) => tags::state_result(&mut record, text),
        None => {}
    }
    let mut draft = Draft::new(record);
    let ending = read_tree(&mut draft, &lines, comments);
    draft.finish(ending)
}

fn numbers(name: &str, prefix: &str) -> Option<Vec<usize>> {
    let number = |text: &str| text.parse::<u32>().ok().map(|number| number as usize);
    name.strip_prefix(prefix)?.split('_').map(number).collect()
}

fn point(digits: &[char]) -> Option<Square> {
    Square::new(digits[0].to_digit(10)? as u8, 9 - digits[1].to_digit(10)? as u8)
}

fn parse_move(digits: &[char]) -> Option<Move> {
    (digits.len() == 4).then(|| Some(Move::new(point(digits)?, point(&digits[2..])?)))?
}

fn start(
    binit: Option<&Field>,
    first_move: Option<Move>,
    first_field: Option<&Field>,
) -> Result<Position, ReadError> {
    let mut slots = slots::of(&Position::new());
    if let Some(field) = binit {
        let digits = field.symbols();
        if digits.len() != 64 || !digits.iter().all(char::is_ascii_digit) {
            return Err(field.fault("the start position must be 64 digits"));
        }
        slots = std::array::from_fn(|slot| point(&digits[2 * slot..]));
    }
    let place = binit.or(first_field).map_or(Place::Line(1), |field| field.place);
    let mover = slots::mover(&slots, first_move);
    let start = slots::board(&slots).and_then(|board| slots::position(board, mover, Color::Red));
    start.map_err(|cause| ReadError::new(place, cause))
}

fn read_tree(
    draft: &mut Draft,
    lines: &BTreeMap<usize, Line<'_>>,
    mut comments: Comments<'_>,
) -> Result<(), ReadError> {
    let text = |field: &Field| field.value.replace(LINE_BREAK, "\n");
    comments.remove(&(0, 0)).inspect(|field| draft.editor.add_comment(&text(field)));
    let mut branches = branches(lines);
    // Each line, and the last ply of the line that it leaves.
    let mut pending = vec![(0, 0)];
    while let Some((number, parent_end)) = pending.pop() {
        let mut end = 0;
        if let Some(line) = lines.get(&number) {
            if !(1..=parent_end + 1).contains(&line.first_ply) {
                let fault = line.field.fault("the line that it leaves has no such ply");
                if number == 0 {
                    return Err(fault);
                }
                draft.cut_variation(fault);
                continue;
            }
            end = line.first_ply - 1;
            for digits in line.field.symbols().chunks(4) {
                let comment = comments.remove(&(number, end + 1));
                if add(draft, end, digits, line.field.place)? {
                    comment.inspect(|field| draft.editor.add_comment(&text(field)));
                }
                end += 1;
            }
        }
        pending.extend(branches.remove(&number).into_iter().flatten().map(|branch| (branch, end)));
    }
    for orphan in BTreeSet::from_iter(branches.into_values().flatten()) {
        draft.cut_variation(
            lines[&orphan].field.fault("it leaves a line that the game does not have"),
        );
    }
    // Deleting moves on the site leaves their comments behind. They join the game's own.
    draft.editor.back_to(0);
    comments.values().for_each(|field| draft.editor.add_comment(&text(field)));
    Ok(())
}

/// As [`Draft::add`].
fn add(draft: &mut Draft, ply: usize, digits: &[char], place: Place) -> Result<bool, ReadError> {
    let mv = parse_move(digits);
    if mv.is_some() || ply > draft.editor.ply() {
        return draft.add(ply, mv, place);
    }
    draft.editor.back_to(ply);
    let cause = Cause::Malformed("a move is four digits for two points".into());
    draft.cut(ReadError::of_move(place, cause, &String::from_iter(digits), &draft.editor));
    Ok(false)
}

/// The variations of each line. They are taken from the end of each list, latest ply first, so
/// that the editor only ever steps back to reach the next one.
fn branches(lines: &BTreeMap<usize, Line<'_>>) -> HashMap<usize, Vec<usize>> {
    let mut branches: HashMap<usize, Vec<usize>> = HashMap::new();
    for (&number, line) in lines.range(1..) {
        // A ply before the parent's first belongs to an ancestor.
        let mut parent = line.parent;
        for _ in 0..MAX_NESTING {
            match lines.get(&parent) {
                Some(above) if parent != 0 && above.first_ply >= line.first_ply => {
                    parent = above.parent;
                }
                _ => break,
            }
        }
        branches.entry(parent).or_default().push(number);
    }
    for numbers in branches.values_mut() {
        numbers.sort_by_key(|number| (lines[number].first_ply, Reverse(*number)));
    }
    branches
}
