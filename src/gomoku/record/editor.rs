//! Changing the tree of a record.

use super::tags::plain_lines;
use super::tree::{GLYPHS, Notes};
use super::{Node, Record};
use crate::gomoku::point::INDICES;
use crate::gomoku::{IllegalMove, Move, Point, Stone};
use crate::record::ROOT;
use crate::search::Fault;

/// A [`Record`] being written, and a current place in its tree.
///
/// ```
/// use qipan::gomoku::Size;
/// use qipan::gomoku::record::Record;
///
/// let mut editor = Record::new(Size::default()).edit();
/// editor.play("h8".parse()?)?;
/// editor.back();
/// editor.play("a1".parse()?)?;
/// editor.add_comment("too modest");
/// assert!(editor.finish().to_sgf().data.contains("(;B[ao]C[too modest])"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Editor {
    pub(super) record: Record,
    node: u32,
    /// The points of the moves that lead here.
    is_played: Box<[bool; INDICES]>,
    /// The ply of the first of those moves that is off the main line.
    branch: Option<usize>,
}

impl Editor {
    pub(super) fn new(record: Record) -> Editor {
        Editor { record, node: ROOT, is_played: Box::new([false; INDICES]), branch: None }
    }

    /// The current place, with its comment and the moves from it.
    pub fn node(&self) -> Node<'_> {
        self.record.node(self.node)
    }

    /// The number of moves from the root to the current place.
    pub fn ply(&self) -> usize {
        self.record.tree.ply(self.node)
    }

    /// Whose turn it is at the current place.
    pub fn side_to_move(&self) -> Stone {
        self.record.mover_at(self.ply())
    }

    /// Goes on with `mv`. If the tree lacks it here, it is added after the moves that are there.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let Some(child) = self.record.tree.child(self.node, mv) else { return self.add(mv) };
        self.enter(child, mv);
        Ok(())
    }

    /// Steps back over a move, which stays in the tree, and returns it. `None` at the root.
    pub fn back(&mut self) -> Option<Move> {
        let mv = self.record.tree.mv(self.node)?;
        self.branch.take_if(|ply| *ply == self.record.tree.ply(self.node));
        self.node = self.record.tree.parent(self.node)?;
        if let Move::Place(point) = mv {
            self.is_played[point.index()] = false;
        }
        Some(mv)
    }

    /// Deletes the move that leads here, with all that follows it, and steps back. Its next
    /// alternative takes its place. Returns the move, or `None` at the root.
    pub fn delete(&mut self) -> Option<Move> {
        let node = self.node;
        let mv = self.back()?;
        for removed in self.record.tree.remove(node) {
            self.record.notes.remove(&removed);
        }
        Some(mv)
    }

    /// Puts the innermost variation that holds the current place before its alternatives.
    /// Returns false on the main line, so `while editor.promote() {}` makes this the main line.
    pub fn promote(&mut self) -> bool {
        let tree = &mut self.record.tree;
        let Some(branch) = tree.branches(self.node).next() else { return false };
        tree.promote(branch);
        self.branch.take_if(|ply| *ply == tree.ply(branch));
        true
    }

    /// Replaces the comment at the current place. An empty text removes it.
    pub fn set_comment(&mut self, text: &str) {
        self.notes().comment = plain_lines(text);
        if *self.notes() == Notes::default() {
            self.record.notes.remove(&self.node);
        }
    }

    /// Adds to the comment at the current place, on a new line if there is one already.
    /// Line ends become `\n`, and spaces around the text and at the ends of lines are dropped.
    pub fn add_comment(&mut self, text: &str) {
        let text = plain_lines(text);
        if !text.is_empty() {
            let comment = &mut self.notes().comment;
            comment.push_str(if comment.is_empty() { "" } else { "\n" });
            comment.push_str(&text);
        }
    }

    /// Shows `text` on `point` at the current place. An empty text changes nothing.
    pub fn add_label(&mut self, point: Point, text: &str) -> Result<(), IllegalMove> {
        self.check_on_board(point)?;
        let text = plain_lines(text);
        if !text.is_empty() {
            self.notes().labels.insert(point, text);
        }
        Ok(())
    }

    /// Marks the move that leads here as SGF does, in place of an earlier mark.
    pub fn mark(&mut self, fault: Fault) {
        self.set_glyph(fault.glyph());
    }

    /// Sets the [`glyph`](Node::glyph) here, in place of an earlier one. SGF has only 1 to 6, and
    /// any other changes nothing.
    pub fn set_glyph(&mut self, glyph: u8) {
        if let Some((name, value)) = usize::from(glyph).checked_sub(1).and_then(|at| GLYPHS.get(at))
        {
            self.notes().properties.retain(|own, _| GLYPHS.iter().all(|mark| mark.0 != own));
            self.add_property(name, value);
        }
    }

    /// The record with its changes.
    pub fn finish(self) -> Record {
        self.record
    }

    /// Adds `mv` even if it is there already, as a file may.
    pub(super) fn add(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if let Move::Place(point) = mv {
            self.check_on_board(point)?;
            if self.is_played[point.index()] || self.record.set_up[point.index()].is_some() {
                return Err(IllegalMove::Occupied(point));
            }
        }
        let child = self.record.tree.add(self.node, mv);
        self.enter(child, mv);
        Ok(())
    }

    pub(super) fn add_property(&mut self, name: &str, value: &str) {
        self.notes().properties.entry(name.to_owned()).or_default().push(plain_lines(value));
    }

    pub(super) fn back_to(&mut self, ply: usize) {
        while self.ply() > ply {
            self.back();
        }
    }

    /// Whether the next move added would be off the main line.
    pub(super) fn would_branch(&self) -> bool {
        self.branch.is_some() || self.record.tree.first_child(self.node).is_some()
    }

    fn check_on_board(&self, point: Point) -> Result<(), IllegalMove> {
        let size = self.record.size();
        if size.contains(point) { Ok(()) } else { Err(IllegalMove::OffBoard(point, size)) }
    }

    fn enter(&mut self, child: u32, mv: Move) {
        if self.record.tree.first_child(self.node) != Some(child) {
            self.branch.get_or_insert(self.record.tree.ply(child));
        }
        if let Move::Place(point) = mv {
            self.is_played[point.index()] = true;
        }
        self.node = child;
    }

    fn notes(&mut self) -> &mut Notes {
        self.record.notes.entry(self.node).or_default()
    }
}
