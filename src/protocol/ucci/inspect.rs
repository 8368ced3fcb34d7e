//! The commands for testing and debugging: `go perft`, `d` and `probe`.

use super::dialect::{Dialect, ucci_score};
use crate::protocol::output::Output;
use crate::search::{StopHandle, TableEntry};
use crate::xiangqi::{Move, Position, Square, Xiangqi};

/// A perft this deep takes under a millisecond, so it need not look out for `stop`.
const UNINTERRUPTED_DEPTH: u8 = 3;

pub(super) fn perft(
    position: &Position,
    depth: u8,
    stop: &StopHandle,
    dialect: Dialect,
    output: &Output,
) {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(nodes) = count_after(position, mv, depth - 1, stop) else {
            return output.line("info string perft stopped");
        };
        output.line(format_args!("{}: {nodes}", dialect.move_text(mv)));
        if output.has_failed() {
            return;
        }
        total += nodes;
    }
    output.line(format_args!("\nNodes searched: {total}"));
}

/// `None` if stopped.
fn count_after(position: &Position, mv: Move, depth: u8, stop: &StopHandle) -> Option<u64> {
    let child = position.after(mv).expect("the generator gives legal moves");
    if depth <= UNINTERRUPTED_DEPTH {
        Some(child.perft(depth))
    } else if stop.is_stopped() {
        None
    } else {
        child.legal_moves().iter().map(|&mv| count_after(&child, mv, depth - 1, stop)).sum()
    }
}

pub(super) fn diagram(game: &Xiangqi, dialect: Dialect) -> String {
    let position = game.position();
    let mut text = String::new();
    for row in Square::ALL.rchunks(9) {
        text += &format!("{:>2} ", dialect.rank_label(row[0].rank()));
        for &square in row {
            text.extend([' ', position.piece_at(square).map_or('.', |piece| piece.to_char())]);
        }
        text += if row[0].rank() == 5 { "\n    ~~~~~~~~~~~~~~~~~\n" } else { "\n" };
    }
    let checkers = position.checkers().into_iter();
    let checkers: String = checkers.map(|from| format!(" {}", dialect.square_text(from))).collect();
    let status = game.outcome().map_or("ongoing".into(), |outcome| outcome.to_string());
    let key = position.key();
    format!(
        "{text}    a b c d e f g h i\n\n\
         Fen: {position}\nKey: {key:016X}\nCheckers:{checkers}\nStatus: {status}"
    )
}

pub(super) fn hash_entry(entry: Option<TableEntry<Move>>, dialect: Dialect) -> String {
    let mut text = String::from("pophash");
    let Some(entry) = entry else { return text };
    if let Some(mv) = entry.best_move {
        text += &format!(" bestmove {}", dialect.move_text(mv));
    }
    for (name, bound) in [("lowerbound", entry.lower_bound), ("upperbound", entry.upper_bound)] {
        if let Some(score) = bound {
            text += &format!(" {name} {} depth {}", ucci_score(score), entry.depth);
        }
    }
    text
}
