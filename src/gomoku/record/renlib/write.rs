//! Writing a library.

use super::{
    CENTRE, HAS_ALTERNATIVE, HAS_COMMENT, HAS_LABEL, HEADER_BYTES, IS_EXTENDED, IS_LEAF,
    MAJOR_VERSION, MARKS, SIDE, SIGNATURE, TITLE_END,
};
use crate::gomoku::record::loss::Losses;
use crate::gomoku::record::{Encoding, Loss, Node, Record, WriteError, Written};
use crate::gomoku::{Move, Size};

/// The minor version that brought a root, other first moves than the centre, and passes.
const WITH_ROOT: u8 = 4;

/// The root and a pass are 0.
fn code(mv: Option<Move>) -> u8 {
    mv.and_then(Move::point).map_or(0, |point| 16 * (SIDE - 1 - point.y()) + point.x() + 1)
}

struct Writer {
    bytes: Vec<u8>,
    encoding: Encoding,
    losses: Losses,
}

impl Writer {
    /// Writes `node` as the point `code`.
    fn node(&mut self, node: Node<'_>, code: u8) {
        let point = node.mv().and_then(Move::point);
        let label = || node.parent()?.notes()?.labels.get(&point?);
        let (label, comment) = (label(), node.comment());
        let mut flags = (HAS_ALTERNATIVE * u8::from(node.alternative().is_some()))
            | (IS_LEAF * u8::from(node.next().is_none()))
            | (HAS_COMMENT * u8::from(!comment.is_empty()))
            | (IS_EXTENDED * u8::from(label.is_some()));
        for (name, values) in node.properties() {
            match MARKS.iter().find(|mark| mark.1 == name && values == ["1"]) {
                Some((flag, _)) => flags |= flag,
                None => self.losses.add(Loss::Property(name.to_owned())),
            }
        }
        let is_played = |at| node.children().any(|child| child.mv() == Some(Move::Place(at)));
        self.losses.add_if(!node.labels().all(|(at, _)| is_played(at)), Loss::Labels);

        self.bytes.extend([code, flags]);
        self.bytes.extend(label.iter().flat_map(|_| [0, HAS_LABEL]));
        if !comment.is_empty() {
            self.losses.add_if(comment.contains(TITLE_END), Loss::Characters);
            self.text(&comment.replacen('\n', &TITLE_END.to_string(), 1).replace('\n', "\r\n"));
        }
        label.into_iter().for_each(|label| self.text(label));
    }

    fn text(&mut self, text: &str) {
        let writable = text.replace('\0', " ");
        let bytes = self.encoding.encode(&writable);
        self.losses.add_if(self.encoding.decode(&bytes) != text, Loss::Characters);
        self.bytes.extend(bytes.iter());
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}

impl Record {
    /// The tree as a RenLib library, with its text in `encoding`. RenLib shows text in the code page
    /// of its computer.
    pub fn to_lib(&self, encoding: Encoding) -> Result<Written<Vec<u8>>, WriteError> {
        if self.size() != Size::default() {
            return Err(WriteError::Size(self.size()));
        }
        let mut losses = Losses::default();
        self.tags().for_each(|(name, _)| losses.add(Loss::Tag(name.to_owned())));
        losses.add_if(self.rule().is_some(), Loss::Rule);
        losses.add_if(self.result().is_some(), Loss::Result);
        let (root, set_up) = (self.root(), losses.set_up_as_moves(self));
        let needs_root = !set_up.is_empty()
            || root.notes().is_some()
            || root.children().map(|child| code(child.mv())).ne([CENTRE])
            || self.nodes().any(|node| node.mv() == Some(Move::Pass));

        let mut bytes = [SIGNATURE, &[MAJOR_VERSION, WITH_ROOT * u8::from(needs_root)]].concat();
        bytes.resize(HEADER_BYTES, 0xff);
        let mut writer = Writer { bytes, encoding, losses };
        if needs_root {
            // Our root is the position after the last stone of the set-up.
            let mut last = None;
            for mv in set_up {
                writer.bytes.extend([code(last.replace(mv)), 0]);
            }
            writer.node(root, code(last));
        }
        self.nodes().skip(1).for_each(|node| writer.node(node, code(node.mv())));
        Ok(writer.losses.of(writer.bytes))
    }
}
