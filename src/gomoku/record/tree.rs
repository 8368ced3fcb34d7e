//! A record and its tree of moves.

use std::collections::BTreeMap;
use std::{fmt, iter};

use super::{Editor, tags};
use crate::game::{Decision, GameResult};
use crate::gomoku::point::INDICES;
use crate::gomoku::{Gomoku, IllegalMove, Move, Point, Rule, Size, Stone};
use crate::record::{ROOT, Tags, Tree};

/// SGF's properties and values for `!`, `?`, `!!`, `??`, `!?` and `?!`.
pub(super) const GLYPHS: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

/// One game or library: a start position, a tree of moves with notes, and facts about the game.
///
/// The colours take turns, and every stone goes on an empty point of the board. Since many files
/// state no rule, nothing more is checked until [`Node::game`].
///
/// Two records are equal if they hold the same, whatever the order of their tags.
#[derive(Clone)]
pub struct Record {
    size: Size,
    rule: Option<Rule>,
    result: Option<GameResult>,
    tags: Tags,
    /// By point. It and `first_mover` change only while there are no moves.
    pub(super) set_up: Box<[Option<Stone>; INDICES]>,
    pub(super) first_mover: Stone,
    pub(super) tree: Tree<Move>,
    pub(super) notes: BTreeMap<u32, Notes>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub comment: String,
    pub labels: BTreeMap<Point, String>,
    pub properties: BTreeMap<String, Vec<String>>,
}

/// A line of a record goes on after its rule has ended the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {ply} ({mv}): {why}")]
pub struct ReplayError {
    ply: usize,
    mv: Move,
    why: IllegalMove,
}

impl Record {
    /// An empty board with black to move, and no rule, tags or result.
    pub fn new(size: Size) -> Record {
        Record {
            size,
            rule: None,
            result: None,
            tags: Tags::default(),
            set_up: Box::new([None; INDICES]),
            first_mover: Stone::Black,
            tree: Tree::new(),
            notes: BTreeMap::new(),
        }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stones that stand before the first move, row by row.
    pub fn set_up(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size.points().filter_map(|point| Some((point, self.set_up[point.index()]?)))
    }

    /// The rule, if the record states one that is known.
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// Sets the rule.
    pub fn set_rule(&mut self, rule: Option<Rule>) {
        self.rule = rule;
    }

    /// The stated result. Black is [`Side::First`](crate::game::Side::First).
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Sets the result. `None` is unknown or unfinished.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.result = result;
    }

    /// The result with black's score first: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result_text(&self) -> &'static str {
        tags::RESULTS.iter().find(|known| known.0 == self.result).map_or("*", |known| known.1)
    }

    /// The names and values of the tags, in order. The size, rule and result are no tags.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Sets a tag. The value is trimmed and its line ends become `\n`. An empty one removes the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.set(name, &tags::plain_lines(value));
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

    /// Shows `visit` the [`nodes`](Record::nodes), each with the game under `rule` after its move,
    /// in linear time. It stops at the first move that `rule` does not allow.
    pub fn walk<'a>(
        &'a self,
        rule: Rule,
        mut visit: impl FnMut(Node<'a>, &Gomoku),
    ) -> Result<(), ReplayError> {
        let (mut game, mut played) = (self.root().game(rule)?, 0);
        for node in self.nodes() {
            if let Some(mv) = node.mv() {
                let ply = node.ply();
                for _ in ply..=played {
                    game.undo_move();
                }
                game.play_move(mv).map_err(|why| ReplayError { ply, mv, why })?;
                played = ply;
            }
            visit(node, &game);
        }
        Ok(())
    }

    /// The game under `rule` at the end of the main line.
    pub fn game(&self, rule: Rule) -> Result<Gomoku, ReplayError> {
        self.end().game(rule)
    }

    /// The moves of the game as it was played: the first at every fork.
    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.root().line().filter_map(Node::mv)
    }

    /// Takes the record to change its moves and comments, beginning at the root.
    pub fn edit(self) -> Editor {
        Editor::new(self)
    }

    pub(super) fn mover_at(&self, ply: usize) -> Stone {
        if ply.is_multiple_of(2) { self.first_mover } else { !self.first_mover }
    }
}

/// The game's set-up, rule and moves, and its result if it has ended.
impl From<&Gomoku> for Record {
    fn from(game: &Gomoku) -> Record {
        let start = game.set_up();
        let mut record = Record::new(game.size());
        start.stones().for_each(|(point, stone)| record.set_up[point.index()] = Some(stone));
        record.first_mover = start.side_to_move();
        (record.rule, record.result) = (Some(game.rule()), game.outcome().map(GameResult::from));
        match game.declared() {
            Some(Decision::Resignation(_)) => record.set_tag("Termination", "Resign"),
            Some(Decision::Time(_)) => record.set_tag("Termination", "Time"),
            _ => {}
        }
        game.history().into_iter().fold(ROOT, |parent, mv| record.tree.add(parent, mv));
        record
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        fn content(node: Node<'_>) -> (usize, Option<Move>, Option<&Notes>) {
            (node.ply(), node.mv(), node.notes())
        }
        let facts = |of: &Record| (of.size, of.rule, of.result, of.first_mover);
        facts(self) == facts(other)
            && (&self.tags, &self.set_up) == (&other.tags, &other.set_up)
            && self.nodes().map(content).eq(other.nodes().map(content))
    }
}

impl Eq for Record {}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Record").field(&self.to_sgf().data).finish()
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

    pub(super) fn notes(self) -> Option<&'a Notes> {
        self.record.notes.get(&self.index)
    }

    /// The move that leads here. Only the root has none.
    pub fn mv(self) -> Option<Move> {
        self.record.tree.mv(self.index)
    }

    /// The number of moves from the root to here.
    pub fn ply(self) -> usize {
        self.record.tree.ply(self.index)
    }

    /// Whose turn it is here.
    pub fn side_to_move(self) -> Stone {
        self.record.mover_at(self.ply())
    }

    /// The comment after the move, or an empty text.
    pub fn comment(self) -> &'a str {
        self.notes().map_or("", |notes| &notes.comment)
    }

    /// The move's mark by its number in PGN: 1 to 6 for `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub fn glyph(self) -> Option<u8> {
        self.properties().find_map(|(name, values)| {
            let is_double = values.first().is_some_and(|value| value == "2");
            let fits = |&(own, value): &(&str, &str)| own == name && (value == "2") == is_double;
            GLYPHS.iter().position(fits).map(|at| at as u8 + 1)
        })
    }

    /// The texts that are shown on points of the board here, row by row.
    pub fn labels(self) -> impl Iterator<Item = (Point, &'a str)> {
        let labels = self.notes().into_iter().flat_map(|notes| &notes.labels);
        labels.map(|(&point, text)| (point, text.as_str()))
    }

    /// All else that the file says here, as SGF properties with their values.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a [String])> {
        let properties = self.notes().into_iter().flat_map(|notes| &notes.properties);
        properties.map(|(name, values)| (name.as_str(), values.as_slice()))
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

    /// The game under `rule`, up to and including this move.
    pub fn game(self, rule: Rule) -> Result<Gomoku, ReplayError> {
        let Record { size, first_mover, tree, .. } = self.record;
        let mut game = Gomoku::from_stones(*size, rule, self.record.set_up(), *first_mover)
            .expect("each point of the board has one stone at most");
        for (ply, mv) in (1..).zip(tree.path(self.index)) {
            game.play_move(mv).map_err(|why| ReplayError { ply, mv, why })?;
        }
        Ok(game)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("ply", &self.ply())
            .field("mv", &self.mv())
            .field("notes", &self.notes())
            .finish()
    }
}
