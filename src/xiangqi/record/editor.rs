//! Changing the tree of a record.

use super::tree::Notes;
use super::{Cause, MAX_MOVES, MAX_NESTING, Node, Record};
use crate::record::ROOT;
use crate::xiangqi::{IllegalMove, Move, Position, Undo};

/// A [`Record`] being written, and a current place in its tree.
///
/// ```
/// use qipan::xiangqi::Notation;
/// use qipan::xiangqi::record::Record;
///
/// let mut editor = Record::default().edit();
/// editor.play("h2e2".parse()?)?;
/// editor.back();
/// editor.play("c3c4".parse()?)?;
/// editor.add_comment("quieter");
/// let pgn = editor.finish().to_pgn(Notation::Iccs).data;
/// assert!(pgn.contains("1. H2-E2 (1. C3-C4 {quieter})"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Editor {
    pub(super) record: Record,
    position: Position,
    path: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    index: u32,
    /// The variations that the move is inside.
    nesting: u32,
    undo: Undo,
}

/// A move that was taken back, to be entered again from the same place.
#[derive(Clone, Copy)]
pub(super) struct Bookmark(Step);

impl Editor {
    pub(super) fn new(record: Record) -> Editor {
        Editor { position: *record.start_position(), record, path: Vec::new() }
    }

    /// The position at the current place.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The current place, with its comment and the moves from it.
    pub fn node(&self) -> Node<'_> {
        self.record.node(self.index())
    }

    /// The number of moves from the root to the current place.
    pub fn ply(&self) -> usize {
        self.path.len()
    }

    /// Goes on with `mv`. If the tree lacks it here, it is added after the moves that are there.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.after(mv)?;
        match self.record.tree.child(self.index(), mv) {
            Some(child) => self.enter(child, mv),
            None => self.add_legal(mv),
        }
        Ok(())
    }

    /// Steps back over a move, which stays in the tree, and returns it. `None` at the root.
    pub fn back(&mut self) -> Option<Move> {
        self.leave().map(|Bookmark(step)| step.undo.played())
    }

    /// Deletes the move that leads here, with all that follows it, and steps back. Its next
    /// alternative takes its place. Returns the move, or `None` at the root.
    pub fn delete(&mut self) -> Option<Move> {
        let node = self.index();
        let mv = self.back()?;
        for removed in self.record.tree.remove(node) {
            self.record.notes.remove(&removed);
        }
        Some(mv)
    }

    /// Puts the innermost variation that holds the current place before its alternatives.
    /// Returns false on the main line, so `while editor.promote() {}` makes this the main line.
    pub fn promote(&mut self) -> bool {
        let Some(branch) = self.record.tree.branches(self.index()).next() else { return false };
        self.record.tree.promote(branch);
        self.path[self.record.tree.ply(branch) - 1..].iter_mut().for_each(|step| step.nesting -= 1);
        true
    }

    /// Replaces the comment at the current place. An empty text removes it.
    pub fn set_comment(&mut self, text: &str) {
        self.notes().comment.clear();
        self.add_comment(text);
    }

    /// Adds to the comment at the current place, on a new line if there is one already.
    /// Line ends become `\n`, and spaces around the text and at the ends of lines are dropped.
    pub fn add_comment(&mut self, text: &str) {
        let text = text.trim();
        if text.is_empty() {
            return;
        }
        let comment = &mut self.notes().comment;
        for line in text.lines().flat_map(|line| line.trim_end().split('\r')) {
            if !comment.is_empty() {
                comment.push('\n');
            }
            comment.push_str(line.trim_end());
        }
    }

    /// Adds one of the [`glyphs`](Node::glyphs) at the current place, unless it is there.
    pub fn add_glyph(&mut self, glyph: u8) {
        let glyphs = &mut self.notes().glyphs;
        if !glyphs.contains(&glyph) {
            glyphs.push(glyph);
        }
    }

    /// Removes the glyphs at the current place.
    pub fn clear_glyphs(&mut self) {
        self.notes().glyphs.clear();
    }

    /// The record with its changes.
    pub fn finish(self) -> Record {
        self.record
    }

    /// Starts from another position. Only while there are no moves.
    pub(super) fn set_start(&mut self, start: Position) {
        self.record.set_start(start);
        self.position = start;
    }

    pub(super) fn move_count(&self) -> usize {
        self.record.tree.move_count()
    }

    /// Whether the next move added would be off the main line.
    pub(super) fn would_branch(&self) -> bool {
        self.nesting_of(None) > 0
    }

    /// Adds a legal move from a file, within the limits. A file may repeat an alternative.
    #[inline]
    pub(super) fn add_read(&mut self, mv: Move) -> Result<(), Cause> {
        if self.move_count() >= MAX_MOVES {
            return Err(Cause::TooManyMoves);
        }
        if self.nesting_of(None) as usize > MAX_NESTING {
            return Err(Cause::TooDeep);
        }
        self.add_legal(mv);
        Ok(())
    }

    #[inline]
    pub(super) fn add_legal(&mut self, mv: Move) {
        let index = self.record.tree.add(self.index(), mv);
        self.enter(index, mv);
    }

    pub(super) fn leave(&mut self) -> Option<Bookmark> {
        let step = self.path.pop()?;
        self.position.undo(step.undo).expect("the last move led to the current position");
        Some(Bookmark(step))
    }

    pub(super) fn back_to(&mut self, ply: usize) {
        while self.ply() > ply {
            self.leave();
        }
    }

    /// Goes back to where `bookmark` was made, which is on the current path, and over its move.
    pub(super) fn resume(&mut self, Bookmark(step): Bookmark) {
        self.back_to(self.record.tree.ply(step.index) - 1);
        self.enter(step.index, step.undo.played());
    }

    #[inline]
    fn enter(&mut self, index: u32, mv: Move) {
        let nesting = self.nesting_of(Some(index));
        self.path.push(Step { index, nesting, undo: self.position.play_legal(mv) });
    }

    /// The nesting of a child of the current place. `None` is one about to be added.
    fn nesting_of(&self, child: Option<u32>) -> u32 {
        self.path.last().map_or(0, |step| step.nesting)
            + u32::from(self.record.tree.first_child(self.index()) != child)
    }

    fn index(&self) -> u32 {
        self.path.last().map_or(ROOT, |step| step.index)
    }

    fn notes(&mut self) -> &mut Notes {
        self.record.notes.entry(self.index()).or_default()
    }
}
