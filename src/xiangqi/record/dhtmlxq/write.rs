//! Writing DhtmlXQ.

use std::collections::VecDeque;

use super::{CLOSING, LINE_BREAK, TEXT_FIELDS, find};
use crate::xiangqi::record::loss::Losses;
use crate::xiangqi::record::{Loss, Node, Record, Written, slots, tags};
use crate::xiangqi::{Color, Square};

impl Record {
    /// The record as a DhtmlXQ block. Blocks can follow each other in one file.
    pub fn to_dhtmlxq(&self) -> Written<String> {
        let losses = Losses::of_plain_format(self, |tag| TEXT_FIELDS.iter().any(|f| f.1 == tag));
        let mut block = Block { text: "[DhtmlXQ]\n".to_owned(), losses };
        for (name, tag) in TEXT_FIELDS {
            let value = self.tag(tag).unwrap_or_default();
            let safe = without_markup(value).replace('\r', "");
            if safe != value {
                block.losses.add(Loss::TagValue(tag.to_owned()));
            }
            block.field(name, &safe);
        }
        block.field("result", ["未知", "红胜", "黑胜", "和局"][tags::result_code(self.result())]);
        let slots = slots::of(self.start_position());
        block.field("binit", &slots.map(|slot| slot.map_or("99".to_owned(), digits)).concat());
        let start = self.start_position();
        if start.side_to_move() == Color::Black && !start.is_check() && self.root().next().is_none()
        {
            block.losses.add(Loss::SideToMove);
        }
        block.tree(self.root());
        block.losses.of(block.text + "[/DhtmlXQ]\n")
    }
}

struct Block {
    text: String,
    losses: Losses,
}

impl Block {
    fn field(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.text.extend(["[DhtmlXQ_", name, "]", value, "[/DhtmlXQ_", name, "]\n"]);
        }
    }

    fn tree(&mut self, root: Node<'_>) {
        // Each line's first node, and the line that it leaves.
        let mut pending = VecDeque::from([(root, 0)]);
        let mut number = 0;
        while let Some((first, parent)) = pending.pop_front() {
            let points = first.line().filter_map(Node::mv).flat_map(|mv| [mv.from(), mv.to()]);
            let (name, prefix) = match number {
                0 => ("movelist".to_owned(), "comment".to_owned()),
                _ => {
                    (format!("move_{parent}_{}_{number}", first.ply()), format!("comment{number}_"))
                }
            };
            self.field(&name, &points.map(digits).collect::<String>());
            for node in first.line() {
                self.comment(&prefix, node);
                pending.extend(node.children().skip(1).map(|variation| (variation, number)));
            }
            number += 1;
        }
    }

    fn comment(&mut self, prefix: &str, node: Node<'_>) {
        let comment = node.comment();
        if comment.is_empty() {
            return;
        }
        let safe = without_markup(comment).replace(LINE_BREAK, "｜｜").replace("|\n", "｜\n");
        if safe != comment {
            self.losses.add(Loss::CommentText);
        }
        self.field(&format!("{prefix}{}", node.ply()), &safe.replace('\n', LINE_BREAK));
    }
}

fn digits(square: Square) -> String {
    format!("{}{}", square.file(), 9 - square.rank())
}

fn without_markup(mut text: &str) -> String {
    let mut safe = String::new();
    while let Some(at) = find(text, CLOSING) {
        safe.extend([&text[..at], "［"]);
        text = &text[at + 1..];
    }
    safe + text
}
