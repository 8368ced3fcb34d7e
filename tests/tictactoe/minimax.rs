//! The slow, obvious reference.

use std::collections::{HashMap, HashSet};

use qipan::game::GameResult;
use qipan::tictactoe::{Position, Rules, Value};

pub fn after(mut position: Position, cell: usize) -> Position {
    position.play(cell).unwrap();
    position
}

pub fn all_positions(rules: Rules) -> HashSet<Position> {
    let (mut seen, mut pending) = (HashSet::new(), vec![Position::new(rules)]);
    while let Some(position) = pending.pop() {
        if seen.insert(position) {
            pending.extend(position.legal_moves().map(|cell| after(position, cell)));
        }
    }
    seen
}

#[derive(Default)]
pub struct Minimax(HashMap<Position, Value>);

impl Minimax {
    pub fn value(&mut self, position: Position) -> Value {
        if let Some(result) = position.result() {
            return if result == GameResult::Draw { Value::Draw } else { Value::Loss };
        }
        if let Some(&value) = self.0.get(&position) {
            return value;
        }
        let mut best = Value::Loss;
        for cell in position.legal_moves() {
            if best != Value::Win {
                best = best.max(-self.value(after(position, cell)));
            }
        }
        self.0.insert(position, best);
        best
    }
}
