//! Writing SGF.

use super::{TAGS, state_result};
use crate::game::{GameResult, Side};
use crate::gomoku::record::loss::Losses;
use crate::gomoku::record::{Loss, Node, Record, Written, tags};
use crate::gomoku::{Point, Size, Stone};

/// A line ends at the first node after this many bytes.
const LINE_BYTES: usize = 72;
const COLOURS: [&str; 2] = ["B", "W"];

struct Writer {
    text: String,
    size: Size,
    line_start: usize,
}

impl Writer {
    fn point(&self, point: Point) -> String {
        [point.x(), self.size.height() - 1 - point.y()]
            .map(|n| char::from(b'a' + n))
            .iter()
            .collect()
    }

    /// Nothing is written if there are no `values`.
    fn property(&mut self, mut name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for value in values {
            self.text += std::mem::take(&mut name);
            self.text.push('[');
            self.text += &value.as_ref().replace('\\', "\\\\").replace(']', "\\]");
            self.text.push(']');
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn notes(&mut self, node: Node<'_>) {
        self.property("C", Some(node.comment()).filter(|comment| !comment.is_empty()));
        let labels = node.labels().map(|(point, text)| format!("{}:{text}", self.point(point)));
        self.property("LB", labels.collect::<Vec<_>>());
        node.properties().for_each(|(name, values)| self.property(name, values));
    }

    fn root(&mut self, record: &Record, losses: &mut Losses) {
        let (width, height) = (self.size.width(), self.size.height());
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        self.text += &format!("(;GM[4]FF[4]CA[UTF-8]SZ[{size}]");

        // What a reader will make of the facts, to tell what is lost.
        let mut kept = Record::new(self.size);
        let words = record.tag("Rules").filter(|words| tags::rule(words) == record.rule());
        if let Some(rule) = words.map(str::to_owned).or(record.rule().map(|rule| rule.to_string()))
        {
            tags::state_rule(&mut kept, &rule);
            self.property("RU", [rule]);
        }
        if let Some(result) = result(record) {
            state_result(&mut kept, &result);
            self.property("RE", [result]);
        }
        for (name, tag) in TAGS {
            kept.set_tag(tag, record.tag(tag).unwrap_or_default());
            self.property(name, record.tag(tag));
        }
        for (name, value) in record.tags() {
            losses.add_if(kept.tag(name) != Some(value), Loss::Tag(name.to_owned()));
        }

        for (name, colour) in ["AB", "AW"].into_iter().zip(Stone::ALL) {
            let own = record.set_up().filter(|&(_, stone)| stone == colour);
            self.property(name, own.map(|(point, _)| self.point(point)).collect::<Vec<_>>());
        }
        if record.set_up().next().is_some() || record.first_mover == Stone::White {
            self.property("PL", [COLOURS[record.first_mover as usize]]);
        }
        self.notes(record.root());
        self.end_line();
    }

    fn moves(&mut self, record: &Record) {
        // The ply of the first move of each open variation.
        let mut open: Vec<usize> = Vec::new();
        for node in record.nodes().skip(1) {
            while open.pop_if(|ply| *ply >= node.ply()).is_some() {
                self.text.push(')');
            }
            let is_fork = node.parent().is_some_and(|parent| parent.children().nth(1).is_some());
            if self.text.len() > self.line_start + if is_fork { 0 } else { LINE_BYTES } {
                self.end_line();
            }
            open.extend(is_fork.then_some(node.ply()));
            self.text += if is_fork { "(;" } else { ";" };
            let point = node.mv().and_then(|mv| mv.point()).map(|point| self.point(point));
            self.property(COLOURS[!node.side_to_move() as usize], [point.unwrap_or_default()]);
            self.notes(node);
        }
        self.text += &")".repeat(open.len() + 1);
        self.end_line();
    }
}

fn result(record: &Record) -> Option<String> {
    let reason = record.tag("Termination").unwrap_or_default();
    match record.result() {
        Some(GameResult::Win(Side::First)) => Some(format!("B+{reason}")),
        Some(GameResult::Win(Side::Second)) => Some(format!("W+{reason}")),
        Some(GameResult::Draw) => Some("0".to_owned()),
        None => record.tag("ResultText").map(str::to_owned),
    }
}

impl Record {
    /// The game as SGF, to be saved in UTF-8. The texts of several games can be joined.
    pub fn to_sgf(&self) -> Written<String> {
        let mut writer = Writer { text: String::new(), size: self.size(), line_start: 0 };
        let mut losses = Losses::default();
        writer.root(self, &mut losses);
        writer.moves(self);
        losses.of(writer.text)
    }
}
