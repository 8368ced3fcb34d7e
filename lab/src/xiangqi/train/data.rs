//! Games as the trainer walks them: the first inputs, and what each move switches.

use std::path::PathBuf;

use anyhow::Result;
use qipan::Score;
use qipan::xiangqi::training::{Change, bucket, inputs};
use qipan::xiangqi::{Color, expected_result};

use crate::learning::shard::{self, DECISIVE, ScoredGame};
use crate::learning::tune;
use crate::progress;

/// One game in this many is held out.
const HELD_OUT_EVERY: u64 = 40;

pub struct Game {
    pub first_inputs: Vec<u16>,
    pub last_inputs: Vec<u16>,
    pub steps: Vec<Step>,
    /// By colour.
    pub points: [f32; 2],
}

/// A position, and the move played from it.
#[derive(Clone, Copy)]
pub struct Step {
    /// The mover's expected points.
    pub target: f32,
    pub change: Change,
    pub bucket: u8,
    pub mover: Color,
    /// The score of a check, a capture or a mate is the search's business, not the network's.
    pub is_sample: bool,
}

impl Game {
    /// A target keeps `lambda` of the next one, and takes the rest from its own search: TD(λ).
    pub fn new(game: &ScoredGame, lambda: f32) -> Game {
        let points = [tune::points(game.result), 1.0 - tune::points(game.result)];
        let mut position = game.start;
        let mut steps = Vec::with_capacity(game.plies.len());
        for &(mv, score) in &game.plies {
            let (before, victim) = (position, position.piece_at(mv.to()));
            position.play(mv).expect("the reader checked every move");
            steps.push(Step {
                target: expected_result(Score::Points(score.into())) as f32,
                change: Change::new(&position, mv, victim),
                bucket: bucket(&before) as u8,
                mover: before.side_to_move(),
                is_sample: victim.is_none()
                    && score.unsigned_abs() < DECISIVE as u16
                    && !before.is_check(),
            });
        }
        let mut next = points[position.side_to_move() as usize];
        for step in steps.iter_mut().rev() {
            step.target += lambda * (1.0 - next - step.target);
            next = step.target;
        }
        let [first_inputs, last_inputs] = [game.start, position].map(|at| inputs(&at).collect());
        Game { first_inputs, last_inputs, steps, points }
    }

    pub fn samples(&self) -> usize {
        self.steps.iter().filter(|step| step.is_sample).count()
    }
}

/// The games to fit, and those held out. A game stays on its side whatever is read with it.
pub fn load(shards: &[PathBuf], lambda: f32) -> Result<[Vec<Game>; 2]> {
    let mut games = [Vec::new(), Vec::new()];
    for path in progress::bar(shards.len() as u64, "shards").wrap_iter(shards.iter()) {
        shard::read(path, |game| {
            games[usize::from(game.start.key() % HELD_OUT_EVERY == 0)]
                .push(Game::new(&game, lambda));
        })?;
    }
    Ok(games)
}
