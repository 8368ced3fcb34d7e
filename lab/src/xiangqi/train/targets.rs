//! What the network is to say about the positions of a game.

use qipan::Score;
use qipan::xiangqi::{Move, Position, expected_result};

use crate::learning::stream::Lesson;
use crate::learning::tune;
use crate::xiangqi::shard::{DECISIVE, ScoredGame};

/// One game in this many is held out.
const HELD_OUT_EVERY: u64 = 40;
/// After more plies than this without a capture, a game is nearing a draw by a limit that the
/// network does not see, and for which the search already allows.
pub const FRESH: u16 = 30;

/// The score of a check, a capture or a mate is the search's business, not the network's.
#[inline(always)]
pub fn is_sample(position: &Position, (mv, score): (Move, i16)) -> bool {
    position.piece_at(mv.to()).is_none()
        && score.unsigned_abs() < DECISIVE as u16
        && !position.is_check()
}

/// The mover's expected points at each ply. A target keeps `lambda` of the next one, and takes the
/// rest from its own search: TD(λ). A game that was cut short ends with its last search's.
pub fn targets(game: &ScoredGame, lambda: f32) -> Vec<f32> {
    own_targets(game, lambda, &[], 1.0)
}

/// The same, with only the share `trust` of the rest from the search. The remainder is from the
/// points that a network expects at that ply, if it has its `own` opinion there.
pub fn own_targets(game: &ScoredGame, lambda: f32, own: &[Option<f32>], trust: f32) -> Vec<f32> {
    let expected = |&(_, score): &(Move, i16)| expected_result(Score::Points(score.into())) as f32;
    let mut targets: Vec<f32> = game.plies.iter().map(expected).collect();
    let is_red_next = (game.start.side_to_move() as usize + targets.len()).is_multiple_of(2);
    let red_points = game.result.map(tune::points);
    let mut next = red_points.map(|points| if is_red_next { points } else { 1.0 - points });
    for (ply, target) in targets.iter_mut().enumerate().rev() {
        if let Some(later) = next.map(|next| 1.0 - next) {
            let own = own.get(ply).copied().flatten().unwrap_or(later);
            *target += (1.0 - trust) * (own - *target);
            *target += lambda * (later - *target);
        }
        next = Some(*target);
    }
    targets
}

impl Lesson for ScoredGame {
    fn is_held_out(&self) -> bool {
        self.start.key().is_multiple_of(HELD_OUT_EVERY)
    }

    fn samples(&self) -> usize {
        self.positions_and_plies().filter(|(at, ply)| is_sample(at, *ply)).count()
    }
}
