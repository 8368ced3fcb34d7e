//! A record as JSON. Variations are a flat list, so that no reader meets deep nesting.
//!
//! It is written move by move, since a whole game as `Value`s takes a kilobyte for each.

use std::collections::VecDeque;
use std::io::Write;

use qipan::xiangqi::record::{Node, Record};
use qipan::xiangqi::{Notation, Position};
use serde_json::{Map, Value};

const VERSION: u32 = 1;

pub fn game(record: &Record, notation: Notation) -> anyhow::Result<Vec<u8>> {
    let mut json = Json { out: Vec::new(), notation };
    let tags: Map<_, _> = record.tags().map(|(name, value)| (name.into(), value.into())).collect();
    let (tags, start, result) = (Value::from(tags), *record.start_position(), record.result_text());
    write!(
        json.out,
        r#"{{"version":{VERSION},"tags":{tags},"fen":"{start}","result":"{result}","#
    )?;
    json.moves(record.root(), start)?;
    json.variations(record.root(), start)?;
    json.close(record.root())?;
    Ok(json.out)
}

struct Json {
    out: Vec<u8>,
    notation: Notation,
}

impl Json {
    /// The line from `first`, which is played in `position`.
    fn moves(&mut self, first: Node<'_>, mut position: Position) -> anyhow::Result<()> {
        self.out.extend(br#""moves":["#);
        for (node, mv) in first.line().filter_map(|node| Some((node, node.mv()?))) {
            let text = position.notate(mv, self.notation)?;
            write!(self.out, r#"{{"move":"{mv}","text":"{text}""#)?;
            self.close(node)?;
            self.out.push(b',');
            position.play(mv)?;
        }
        self.close_list();
        Ok(())
    }

    fn variations(&mut self, root: Node<'_>, start: Position) -> anyhow::Result<()> {
        self.out.extend(br#","variations":["#);
        // Each written line that has variations: its first node, the position before it, its number.
        let (mut forked, mut number) = (VecDeque::from([(root, start, 0)]), 0);
        while let Some((first, mut position, parent)) = forked.pop_front() {
            for node in first.line() {
                node.mv().map(|mv| position.play(mv)).transpose()?;
                for variation in node.children().skip(1) {
                    number += 1;
                    let ply = variation.ply();
                    write!(self.out, r#"{{"line":{number},"parent":{parent},"ply":{ply},"#)?;
                    self.moves(variation, position)?;
                    self.out.extend(b"},");
                    if variation.line().any(|node| node.children().nth(1).is_some()) {
                        forked.push_back((variation, position, number));
                    }
                }
            }
        }
        self.close_list();
        Ok(())
    }

    /// Ends an object with the node's notes.
    fn close(&mut self, node: Node<'_>) -> anyhow::Result<()> {
        if !node.comment().is_empty() {
            write!(self.out, r#","comment":{}"#, Value::from(node.comment()))?;
        }
        if !node.glyphs().is_empty() {
            write!(self.out, r#","glyphs":{}"#, Value::from(node.glyphs()))?;
        }
        self.out.push(b'}');
        Ok(())
    }

    fn close_list(&mut self) {
        self.out.pop_if(|last| *last == b',');
        self.out.push(b']');
    }
}
