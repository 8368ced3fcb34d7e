//! What the network is to say about the positions of a game.

use qipan::Score;

use crate::gomoku::shard::ScoredGame;
use crate::learning::shard::Scored;
use crate::learning::stream::Lesson;
use crate::learning::tune::points;

/// One opening in this many is held out.
const HELD_OUT_EVERY: u32 = 25;

/// The mover's expected points at each ply, by TD(λ). What follows a move that was not the best
/// says nothing about the position before it.
pub fn targets(game: &ScoredGame, lambda: f32) -> Vec<f32> {
    let black_points = points(game.result);
    let is_black_next = (game.opening.len() + game.plies.len()).is_multiple_of(2);
    let mut next = if is_black_next { black_points } else { 1.0 - black_points };
    let mut targets = vec![0.0; game.plies.len()];
    for (target, ply) in targets.iter_mut().zip(&game.plies).rev() {
        let own = Score::Points(ply.score.into()).expected_result() as f32;
        let trusts_next = ply.played == ply.best && !ply.is_decided();
        next = if trusts_next { own + lambda * (1.0 - next - own) } else { own };
        *target = next;
    }
    targets
}

impl Lesson for ScoredGame {
    fn is_held_out(&self) -> bool {
        let opening: Vec<u8> = self.opening.iter().flat_map(|at| [at.x(), at.y()]).collect();
        crc32fast::hash(&opening).is_multiple_of(HELD_OUT_EVERY)
    }

    fn samples(&self) -> usize {
        self.positions()
    }
}
