//! A record as JSON. Variations are a flat list, so that no reader meets deep nesting.

use std::collections::VecDeque;

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Node, Record};
use serde_json::{Map, Value, json};

const VERSION: u32 = 1;

pub fn game(record: &Record, notation: Notation) -> anyhow::Result<Value> {
    let mut lines = Vec::new();
    // Each line's first node, the position before it, and the line that it leaves.
    let mut pending = VecDeque::from([(record.root(), *record.start_position(), 0)]);
    while let Some((first, mut position, parent)) = pending.pop_front() {
        let (number, mut moves) = (lines.len(), Vec::new());
        for node in first.line() {
            if let Some(mv) = node.mv() {
                let text = position.notate(mv, notation)?;
                moves.push(with_notes(json!({ "move": mv.to_string(), "text": *text }), node));
                position.play(mv)?;
            }
            pending.extend(node.children().skip(1).map(|other| (other, position, number)));
        }
        lines.push(json!({ "line": number, "parent": parent, "ply": first.ply(), "moves": moves }));
    }
    let tags: Map<_, _> = record.tags().map(|(name, value)| (name.into(), value.into())).collect();
    let game = json!({
        "version": VERSION,
        "tags": tags,
        "fen": record.start_position().to_string(),
        "result": record.result_text(),
        "moves": lines.remove(0)["moves"].take(),
        "variations": lines,
    });
    Ok(with_notes(game, record.root()))
}

fn with_notes(mut object: Value, node: Node<'_>) -> Value {
    if !node.comment().is_empty() {
        object["comment"] = node.comment().into();
    }
    if !node.glyphs().is_empty() {
        object["glyphs"] = node.glyphs().into();
    }
    object
}
