//! A small xiangqi engine of one's own, on the library's moves, exchanges and network.
//!
//! `cargo run --release --example own_engine -- [FEN]`

use std::collections::HashMap;

use qipan::xiangqi::{Evaluator, IllegalMove, IncrementalEvaluator, Move, Position};

const MATE: i32 = 30_000;
const DEPTH: i32 = 6;

struct Search {
    line: IncrementalEvaluator,
    /// By key, the best move found so far.
    best_moves: HashMap<u64, u16>,
}

impl Search {
    /// Below depth 1 it tries only evasions and the captures that lose nothing.
    fn score(&mut self, depth: i32, mut alpha: i32, beta: i32) -> Result<i32, IllegalMove> {
        let position = *self.line.position();
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(-MATE - depth);
        }
        if depth <= 0 && (!position.is_check() || depth < -DEPTH) {
            alpha = alpha.max(self.line.evaluate());
            moves.retain(|&mv| position.is_capture(mv) && position.exchange_reaches(mv, 0));
        } else if depth > 2 && beta < MATE && self.line.play_null_move() {
            let score = -self.score(depth - 3, -beta, 1 - beta)?;
            self.line.undo();
            if score >= beta {
                return Ok(beta);
            }
        }
        let known = self.best_move(&position);
        moves.sort_by_cached_key(|&mv| {
            (Some(mv) != known, -position.exchange(mv), !position.gives_check(mv))
        });
        for mv in moves {
            if alpha >= beta {
                break;
            }
            self.line.play(mv)?;
            let score = -self.score(depth - 1, -beta, -alpha)?;
            self.line.undo();
            if score > alpha {
                alpha = score;
                self.best_moves.insert(position.key(), mv.to_u16());
            }
        }
        Ok(alpha)
    }

    fn best_move(&self, position: &Position) -> Option<Move> {
        Move::from_u16(*self.best_moves.get(&position.key())?)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fen = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let position = if fen.is_empty() { Ok(Position::new()) } else { fen.parse() };
    let position = position.map_err(|error| error.to_string())?;
    let line = Evaluator::default().incremental(&position);
    let mut search = Search { line, best_moves: HashMap::new() };
    for depth in 1..=DEPTH {
        let score = search.score(depth, -2 * MATE, 2 * MATE)?;
        let best = search.best_move(&position).ok_or("there is no legal move")?;
        println!("depth {depth}: {best} scores {score}");
    }
    Ok(())
}
