//! Reading SGF.

use std::rc::Rc;

use super::tokens::{Token, Value, property_name, split_at_unescaped, split_token, unescaped};
use super::{TAGS, game_start, state_result};
use crate::gomoku::record::draft::Draft;
use crate::gomoku::record::reader::LineCounter;
use crate::gomoku::record::{Cause, Editor, MAX_GAME_BYTES, Place, ReadError, Record, tags};
use crate::gomoku::{Move, Point, Size, Stone};
use crate::record::excerpt;

/// A longer name is no property, and would be copied for each of its values.
const LONGEST_NAME: usize = 64;

/// One value under the name of its property.
struct Property<'a> {
    name: Rc<str>,
    raw: &'a str,
    place: Place,
}

pub(in crate::gomoku::record) struct Games {
    text: String,
    offset: usize,
    lines: LineCounter,
}

impl Games {
    pub fn new(text: String) -> Games {
        Games { text, offset: 0, lines: LineCounter::default() }
    }

    /// Reads from the `(` at the offset to its `)`.
    fn read_tree(&mut self, game: &mut Game) -> Result<(), ReadError> {
        let (start, mut node) = (self.offset, Vec::new());
        loop {
            let rest = self.text[self.offset..].trim_start();
            self.offset = self.text.len() - rest.len();
            let place = self.lines.place(&self.text, self.offset);
            let token = split_token(rest).and_then(|(token, rest)| {
                self.offset = self.text.len() - rest.len();
                let fits = self.offset - start <= MAX_GAME_BYTES;
                if fits { Ok(token) } else { Err(Cause::TooLarge(MAX_GAME_BYTES)) }
            });
            if !matches!(token, Ok(Token::Value(_))) && !node.is_empty() {
                game.add_node(&mut node)?;
                node.clear();
            }
            match token.map_err(|cause| ReadError::new(place, cause))? {
                Token::Value(Value { name, raw }) => {
                    let name = match node.last() {
                        Some(Property { name: last, .. }) if name.is_empty() => Rc::clone(last),
                        _ if (1..=LONGEST_NAME).contains(&name.len()) => property_name(name).into(),
                        _ => return Err(malformed(place, "a value has no property name")),
                    };
                    node.push(Property { name, raw, place });
                }
                Token::Node => {}
                Token::Open => game.forks.push(game.draft.as_ref().map_or(0, Draft::ply)),
                Token::Close => {
                    let ply = game.forks.pop().unwrap_or(0);
                    game.draft.iter_mut().for_each(|draft| draft.back_to(ply));
                    if game.forks.is_empty() {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Moves on to the end of a game that broke off with `depth` trees open, or to the next root.
    fn skip(&mut self, mut depth: usize) {
        let mut rest = &self.text[self.offset..];
        while depth > 0
            && let Some(at) = rest.find(['(', ')', '['])
        {
            let after = &rest[at + 1..];
            let first = after.trim_start().strip_prefix(';').map(str::trim_start);
            match rest.as_bytes()[at] {
                b'(' if first.is_some_and(|first| first.starts_with("GM[")) => break,
                b'(' => (depth, rest) = (depth + 1, after),
                b')' => (depth, rest) = (depth - 1, after),
                _ => rest = split_at_unescaped(after, b']').map_or("", |(_, rest)| rest),
            }
        }
        self.offset = self.text.len() - rest.len();
    }
}

impl Iterator for Games {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.offset += game_start(&self.text[self.offset..])?;
        let mut game = Game::default();
        let ending = self.read_tree(&mut game);
        self.skip(game.forks.len());
        Some(match game.draft {
            Some(draft) => draft.finish(ending),
            None => ending.map(|()| Record::new(Size::default())),
        })
    }
}

fn malformed(place: Place, text: &str) -> ReadError {
    ReadError::new(place, Cause::Malformed(text.to_owned()))
}

#[derive(Default)]
struct Game {
    /// It begins with the first node, which has the size.
    draft: Option<Draft>,
    /// The ply at each open `(`.
    forks: Vec<usize>,
    /// Whether `PL` has said who begins.
    knows_turn: bool,
}

fn mover(property: &Property<'_>) -> Option<Stone> {
    ["B", "W"].iter().position(|name| **name == *property.name).map(|side| Stone::ALL[side])
}

impl Game {
    fn add_node(&mut self, node: &mut [Property<'_>]) -> Result<(), ReadError> {
        let draft = match &mut self.draft {
            // Outside the root, what comes before a move is about that move too.
            Some(draft) => {
                let first_move = node.iter().position(|property| mover(property).is_some());
                node[..=first_move.unwrap_or(0)].rotate_right(1);
                draft
            }
            None => self.draft.insert(Draft::new(Record::new(size(node)?))),
        };
        let is_at_start = draft.ply() == 0 && draft.editor.record.tree.move_count() == 0;
        for property in node.iter() {
            let record = &mut draft.editor.record;
            match &*property.name {
                "AB" | "AW" | "AE" if is_at_start && self.forks.len() == 1 => {
                    set_up(record, property)?;
                }
                "AB" | "AW" | "AE" => draft.add(Err(Cause::LateSetUp), property.place)?,
                "PL" if is_at_start => {
                    let is_white = property.raw.trim().starts_with(['W', 'w', '2']);
                    (record.first_mover, self.knows_turn) =
                        (Stone::ALL[usize::from(is_white)], true);
                }
                _ => {}
            }
        }
        if is_at_start && !self.knows_turn {
            let record = &mut draft.editor.record;
            let lead: i32 = record.set_up().map(|(_, stone)| [1, -1][stone as usize]).sum();
            let by_count = Stone::ALL[usize::from(lead > 0)];
            record.first_mover = node.iter().find_map(mover).unwrap_or(by_count);
        }
        for property in node.iter() {
            if let Some(stone) = mover(property) {
                if draft.editor.side_to_move() != stone {
                    draft.add(Ok(Move::Pass), property.place)?;
                }
                draft.add(read_move(draft.editor.record.size(), property.raw), property.place)?;
            } else if let Some(editor) = draft.here() {
                note(editor, property);
            }
        }
        Ok(())
    }
}

fn size(root: &[Property<'_>]) -> Result<Size, ReadError> {
    let value = |name: &str| root.iter().find(|property| *property.name == *name);
    // Converted libraries claim to be Go, and ZJRenju's files to be game 5.
    if let Some(game) = value("GM").filter(|game| !["1", "4", "5", ""].contains(&game.raw.trim())) {
        return Err(malformed(game.place, &format!("GM[{}] is another game", excerpt(game.raw))));
    }
    let Some(size) = value("SZ") else { return Ok(Size::default()) };
    size.raw.replace(':', "x").parse().map_err(|e| ReadError::new(size.place, Cause::Size(e)))
}

fn read_point(size: Size, raw: &str) -> Result<Point, Cause> {
    let point = || {
        let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a');
        let &[column, row] = raw.trim().as_bytes() else { return None };
        Point::new(index(column)?, (size.height() - 1).checked_sub(index(row)?)?)
    };
    point().filter(|&point| size.contains(point)).ok_or_else(|| Cause::NoPoint(excerpt(raw)))
}

fn read_move(size: Size, raw: &str) -> Result<Move, Cause> {
    match read_point(size, raw) {
        Err(_) if ["", "tt"].contains(&raw.trim()) => Ok(Move::Pass),
        point => point.map(Move::Place),
    }
}

/// The value is a point, or two corners of a rectangle.
fn set_up(record: &mut Record, property: &Property<'_>) -> Result<(), ReadError> {
    let Property { name, raw, place } = property;
    if raw.trim().is_empty() {
        return Ok(());
    }
    let (from, to) = raw.split_once(':').unwrap_or((raw, raw));
    let corner = |raw| read_point(record.size(), raw).map_err(|e| ReadError::new(*place, e));
    let (from, to) = (corner(from)?, corner(to)?);
    let stone = ["AB", "AW"].iter().position(|own| **own == **name).map(|side| Stone::ALL[side]);
    for y in from.y().min(to.y())..=from.y().max(to.y()) {
        let ends = [from.x().min(to.x()), from.x().max(to.x())].map(|x| Point::new(x, y));
        if let [Some(left), Some(right)] = ends {
            record.set_up[left.index()..=right.index()].fill(stone);
        }
    }
    Ok(())
}

/// Keeps a property that changes no stone.
fn note(editor: &mut Editor, Property { name, raw, .. }: &Property<'_>) {
    let text = unescaped(raw);
    match &**name {
        "AB" | "AW" | "AE" | "PL" | "SZ" | "GM" | "FF" | "CA" | "AP" | "ST" => {}
        "C" => editor.add_comment(&text),
        "RU" => tags::state_rule(&mut editor.record, &text),
        "RE" => state_result(&mut editor.record, &text),
        "LB" => {
            let (point, label) = text.split_once(':').unwrap_or_default();
            match read_point(editor.record.size(), point) {
                Ok(point) => _ = editor.add_label(point, label),
                Err(_) => editor.add_property(name, &text),
            }
        }
        name => match TAGS.iter().find(|known| known.0 == name) {
            Some((_, tag)) => editor.record.set_tag(tag, &text),
            None => editor.add_property(name, &text),
        },
    }
}
