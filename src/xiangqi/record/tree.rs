//! A record and its tree of moves.

use std::collections::BTreeMap;
use std::{fmt, iter};

use super::{Editor, tags};
use crate::game::GameResult;
use crate::record::{ROOT, Tags, Tree};
use crate::xiangqi::{Move, Position, Xiangqi};

/// One game: tags, a start position, a tree of legal moves with comments, and a result.
///
/// Two records are equal if they hold the same, whatever the order of their tags.
#[derive(Clone)]
pub struct Record {
    start: Position,
    result: Option<GameResult>,
    tags: Tags,
    pub(super) tree: Tree<Move>,
    pub(super) notes: BTreeMap<u32, Notes>,
}

#[derive(Clone, Default)]
pub(super) struct Notes {
    pub comment: String,
    pub glyphs: Vec<u8>,
}

impl Record {
    /// A record with no tags, moves or result.
    pub fn new(start: Position) -> Record {
        Record {
            start,
            result: None,
            tags: Tags::default(),
            tree: Tree::new(),
            notes: BTreeMap::new(),
        }
    }

    /// The position before the first move.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The start position's plies since a capture and move number, which its `==` ignores.
    pub(super) fn counters(&self) -> (u16, u16) {
        (self.start.halfmove_clock(), self.start.fullmove_number())
    }

    /// Only while there are no moves.
    pub(super) fn set_start(&mut self, start: Position) {
        debug_assert_eq!(self.tree.move_count(), 0);
        self.start = start;
    }

    /// The stated result. Red is [`Side::First`](crate::game::Side::First).
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Sets the result. `None` is unknown or unfinished.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.result = result;
    }

    /// The result as PGN writes it: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result_text(&self) -> &'static str {
        ["*", "1-0", "0-1", "1/2-1/2"][tags::result_code(self.result)]
    }

    /// The names and values of the tags, in order. The start position and the result are no tags.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Sets a tag. The value is trimmed, and an empty one removes the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.set(tags::known(name).unwrap_or(name), value);
    }

    /// The start of the tree. It has no move, and its comment is about the whole game.
    pub fn root(&self) -> Node<'_> {
        self.node(ROOT)
    }

    /// The end of the main line.
    pub fn end(&self) -> Node<'_> {
        self.root().line().last().unwrap_or(self.root())
    }

    pub(super) fn node(&self, index: u32) -> Node<'_> {
        Node { record: self, index }
    }

    /// Every node from the root on, each followed by all that is under it and then by its
    /// alternatives. The main line comes first.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.preorder().map(|index| self.node(index))
    }

    /// The [`nodes`](Record::nodes), each with the position after its move, in linear time.
    pub fn positions(&self) -> impl Iterator<Item = (Node<'_>, Position)> {
        let (mut position, mut undos) = (self.start, Vec::new());
        self.nodes().map(move |node| {
            if let Some(mv) = node.mv() {
                for undo in undos.drain(node.ply() - 1..).rev() {
                    position.undo(undo).expect("the last move led to the current position");
                }
                undos.push(position.play_legal(mv));
            }
            (node, position)
        })
    }

    /// The game at the end of the main line. It has ended by `resignation`, `time` or `agreement` if
    /// the tag `Termination` says so.
    pub fn game(&self) -> Xiangqi {
        let mut game = self.end().game();
        // The rules may have ended it first.
        let _ = self.decision().map(|decision| game.declare(decision));
        game
    }

    /// The moves of the game as it was played.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.root().line().filter_map(Node::mv)
    }

    /// Takes the record to change its moves and comments, beginning at the root.
    pub fn edit(self) -> Editor {
        Editor::new(self)
    }
}

/// From the usual start position.
impl Default for Record {
    fn default() -> Record {
        Record::new(Position::new())
    }
}

/// The game's moves and [settings](Record::set_settings), and its result if it has ended.
impl From<&Xiangqi> for Record {
    fn from(game: &Xiangqi) -> Record {
        let mut editor = Record::new(*game.start_position()).edit();
        game.moves().for_each(|mv| editor.add_legal(mv));
        let mut record = editor.finish();
        record.set_settings(game);
        record.set_end(game);
        record
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        fn content(node: Node<'_>) -> (usize, Option<Move>, &str, &[u8]) {
            (node.ply(), node.mv(), node.comment(), node.glyphs())
        }
        (self.start, self.counters(), self.result) == (other.start, other.counters(), other.result)
            && self.tags == other.tags
            && self.nodes().map(content).eq(other.nodes().map(content))
    }
}

impl Eq for Record {}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("tags", &self.tags)
            .field("start", &self.start)
            .field("result", &self.result)
            .field("nodes", &self.nodes().collect::<Vec<_>>())
            .finish()
    }
}

/// A place in the tree of a [`Record`]: a move, and the position after it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    record: &'a Record,
    index: u32,
}

impl<'a> Node<'a> {
    fn at(self, index: Option<u32>) -> Option<Node<'a>> {
        index.map(|index| Node { index, ..self })
    }

    /// The move that leads here. Only the root has none.
    pub fn mv(self) -> Option<Move> {
        self.record.tree.mv(self.index)
    }

    /// The number of moves from the root to here.
    pub fn ply(self) -> usize {
        self.record.tree.ply(self.index)
    }

    /// The comment after the move, or an empty text.
    pub fn comment(self) -> &'a str {
        self.record.notes.get(&self.index).map_or("", |notes| &notes.comment)
    }

    /// PGN's numeric annotation glyphs. 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub fn glyphs(self) -> &'a [u8] {
        self.record.notes.get(&self.index).map_or(&[], |notes| &notes.glyphs)
    }

    /// The node before this one.
    pub fn parent(self) -> Option<Node<'a>> {
        self.at(self.record.tree.parent(self.index))
    }

    /// The main reply.
    pub fn next(self) -> Option<Node<'a>> {
        self.at(self.record.tree.first_child(self.index))
    }

    /// The next move from the same position as this one.
    pub fn alternative(self) -> Option<Node<'a>> {
        self.at(self.record.tree.next_sibling(self.index))
    }

    /// The main reply, then each alternative to it.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        iter::successors(self.next(), |node| node.alternative())
    }

    /// This node, and the main replies from it to the end.
    pub fn line(self) -> impl Iterator<Item = Node<'a>> {
        iter::successors(Some(self), |node| node.next())
    }

    /// The game up to and including this move, with the record's [settings](Record::set_settings).
    pub fn game(self) -> Xiangqi {
        let moves = self.record.tree.path(self.index);
        let mut game = self.record.start();
        moves.into_iter().for_each(|mv| game.play(mv).expect("a record's moves are legal"));
        game
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("ply", &self.ply())
            .field("mv", &self.mv())
            .field("glyphs", &self.glyphs())
            .field("comment", &self.comment())
            .finish()
    }
}
