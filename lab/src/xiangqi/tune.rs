//! The xiangqi hand evaluation as a model to fit.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use qipan::xiangqi::tuning::{
    DEFENCES, FORCES, FULL_PHASE, FULL_SCALE, Features, MATERIAL, TERMS, WEIGHT_COUNT, is_quiet,
};

use crate::learning::shard;
use crate::learning::tune::{LabelledGame, Model, points};
use crate::xiangqi::games::{self, GameRecord};
use crate::xiangqi::shard::ScoredGame;

/// The parameters are an opening and an ending value for each weight, then the scales.
const FIRST_SCALE: usize = 2 * WEIGHT_COUNT;
/// The players' rule of thumb, by role.
const ROUGH_MATERIAL: [f32; 6] = [100.0, 150.0, 150.0, 450.0, 450.0, 1000.0];
/// Plies at the start of a game that come from a book or from chance.
const OPENING_PLIES: usize = 8;

/// Reads a shard, or games as text.
pub fn read(path: &Path) -> Result<Vec<LabelledGame<Features>>> {
    if !shard::is_shard_file::<ScoredGame>(path) {
        return Ok(games::read(path)?.iter().map(|game| label(game, OPENING_PLIES)).collect());
    }
    let mut labelled = Vec::new();
    shard::read(path, |game: ScoredGame, _| {
        let Some(result) = game.result else { return };
        let moves = game.plies.iter().map(|&(mv, _)| mv).collect();
        labelled.push(label(&GameRecord { result, start: game.start, moves }, 0));
    })?;
    Ok(labelled)
}

fn label(game: &GameRecord, skipped_plies: usize) -> LabelledGame<Features> {
    let mut position = game.start;
    let mut samples = Vec::new();
    for (ply, &mv) in game.moves.iter().enumerate() {
        // Long shuffles repeat one position's lesson, and the search fades their scores anyway.
        let is_fresh = ply >= skipped_plies && position.halfmove_clock() < 40;
        if is_fresh && position.piece_at(mv.to()).is_none() && is_quiet(&position) {
            samples.push(Features::of(&position));
        }
        position.play(mv).expect("the reader checked every move");
    }
    LabelledGame { samples, points: points(game.result) }
}

pub struct HandEvaluation;

/// The shares of the opening and the ending value.
fn shares(features: &Features) -> [f32; 2] {
    let opening = f32::from(features.phase) / FULL_PHASE as f32;
    [opening, 1.0 - opening]
}

/// The score before scaling, the scale, and the scale's parameter if it is one to fit.
fn parts(parameters: &[f32], features: &Features) -> (f32, f32, Option<usize>) {
    let pairs = parameters.as_chunks::<2>().0;
    let mut sums = [0.0; 2];
    for &(index, count) in &features.counts {
        sums = [0, 1].map(|end| sums[end] + f32::from(count) * pairs[usize::from(index)][end]);
    }
    let [opening, ending] = shares(features);
    let sum = sums[0] * opening + sums[1] * ending;
    match features.scales[usize::from(sum <= 0.0)].map(usize::from) {
        Some(index) => {
            let scale = parameters[FIRST_SCALE + index].clamp(0.0, 255.0) / FULL_SCALE as f32;
            // A force that cannot mate keeps its scale of zero.
            (sum, scale, (index >= DEFENCES).then_some(FIRST_SCALE + index))
        }
        None => (sum, 1.0, None),
    }
}

impl Model for HandEvaluation {
    type Sample = Features;

    const SCORE_SCALE: f32 = 200.0;
    const RATE: f32 = 1.5;

    fn prior() -> Vec<f32> {
        let mut prior = vec![0.0; FIRST_SCALE + DEFENCES];
        for (role, value) in ROUGH_MATERIAL.into_iter().enumerate() {
            prior[2 * MATERIAL.at(0, role)..][..2].fill(value);
        }
        prior.resize(FIRST_SCALE + FORCES * DEFENCES, FULL_SCALE as f32);
        prior
    }

    fn score(parameters: &[f32], features: &Features) -> f32 {
        let (sum, scale, _) = parts(parameters, features);
        sum * scale
    }

    fn add_gradient(parameters: &[f32], features: &Features, slope: f32, gradient: &mut [f32]) {
        let (sum, scale, scale_index) = parts(parameters, features);
        if let Some(index) = scale_index {
            gradient[index] += slope * sum / FULL_SCALE as f32;
        }
        let slopes = shares(features).map(|share| slope * scale * share);
        let pairs = gradient.as_chunks_mut::<2>().0;
        for &(index, count) in &features.counts {
            let pair = &mut pairs[usize::from(index)];
            *pair = [0, 1].map(|end| pair[end] + f32::from(count) * slopes[end]);
        }
    }
}

/// The Rust source that holds the parameters.
pub fn source(parameters: &[f32]) -> String {
    let (weights, scales) = parameters.split_at(FIRST_SCALE);
    let weights = weights.as_chunks::<2>().0;
    let mut source = String::from(HEADER);
    for term in TERMS {
        let _ = writeln!(source, "    // {}", term.name);
        for row in weights[term.start..][..term.rows * term.columns].chunks(term.columns) {
            let cell = |pair: &[f32; 2]| {
                let [opening, ending] = pair.map(|value| value.round() as i16);
                format!(" t({opening}, {ending}),")
            };
            for line in row.chunks(if term.columns == 7 { 7 } else { 6 }) {
                let _ = writeln!(source, "   {}", line.iter().map(cell).collect::<String>());
            }
        }
    }
    source += SCALES_HEADER;
    for row in scales.chunks(DEFENCES) {
        let cells = row.iter().map(|scale| format!(" {:3},", scale.round() as u8));
        let _ = writeln!(source, "   {}", cells.collect::<String>());
    }
    source + "];\n"
}

const HEADER: &str = "\
//! The evaluation's weights, written by `lab tune`. `docs/lab.md` says how, and credits the data.

use super::drawn::{DEFENCES, FORCES};
use super::tapered::{Tapered, t};
use super::terms::WEIGHT_COUNT;

/// Opening and ending values, in the tables that `terms.rs` describes.
#[rustfmt::skip]
pub static WEIGHTS: [Tapered; WEIGHT_COUNT] = [
";

const SCALES_HEADER: &str = "\
];

/// What is left of a lead, in 128ths, by the force and the defence that `drawn.rs` describes.
#[rustfmt::skip]
pub static SCALES: [u8; FORCES * DEFENCES] = [
";

#[cfg(test)]
mod tests {
    use qipan::xiangqi::tuning::{SCALES, WEIGHTS};
    use qipan::xiangqi::{Color, Evaluator, Position};
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    fn shipped() -> Vec<f32> {
        let weights = WEIGHTS.iter().flat_map(|weight| [weight.opening(), weight.ending()]);
        weights.chain(SCALES.map(i32::from)).map(|value| value as f32).collect()
    }

    fn random_positions() -> impl Iterator<Item = Position> {
        (0..20).flat_map(|seed| {
            let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
            let next = move |at: &Position| at.after(*at.legal_moves().choose(&mut rng)?).ok();
            std::iter::successors(Some(Position::new()), next).take(400)
        })
    }

    #[test]
    fn the_model_scores_as_the_engine_does() {
        let parameters = shipped();
        for position in random_positions() {
            let sign = if position.side_to_move() == Color::Red { 1 } else { -1 };
            let model = HandEvaluation::score(&parameters, &Features::of(&position));
            assert!(
                (model - (sign * Evaluator::hand().evaluate(&position)) as f32).abs() < 3.0,
                "{position}"
            );
        }
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut parameters = HandEvaluation::prior();
        for features in random_positions().step_by(97).map(|position| Features::of(&position)) {
            if parts(&parameters, &features).0.abs() < 50.0 {
                continue;
            }
            let mut gradient = vec![0.0; parameters.len()];
            HandEvaluation::add_gradient(&parameters, &features, 1.0, &mut gradient);
            let before = HandEvaluation::score(&parameters, &features);
            for index in (0..FIRST_SCALE).chain(FIRST_SCALE + DEFENCES..parameters.len()) {
                parameters[index] += 1.0;
                let change = HandEvaluation::score(&parameters, &features) - before;
                parameters[index] -= 1.0;
                assert!((change - gradient[index]).abs() < 0.01, "parameter {index}");
            }
        }
    }
}
