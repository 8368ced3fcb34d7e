//! Fits move ordering to the moves that a search chose, as a softmax over sums of weights.

use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::learning::adam::Adam;

/// The difference in score at which a move is `e` times as likely.
const SCALE: f32 = 128.0;
const EPOCHS: u32 = 8;
const BATCH: usize = 256;
const RIDGE: f32 = 1e-4;

/// The weights of each candidate move, and which was played.
pub struct Choice {
    pub options: Vec<Vec<u16>>,
    pub chosen: usize,
}

fn probabilities(weights: &[f32], choice: &Choice) -> Vec<f32> {
    let score = |option: &Vec<u16>| option.iter().map(|&at| weights[usize::from(at)]).sum::<f32>();
    let scores: Vec<f32> = choice.options.iter().map(score).collect();
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.iter().map(|score| ((score - top) / SCALE).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

pub fn fit(choices: &mut [Choice], weight_count: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<f32> {
    let mut weights = vec![0.0; weight_count];
    let mut adam = Adam::new(weight_count);
    let pull = RIDGE / choices.len().div_ceil(BATCH) as f32;
    for epoch in 0..EPOCHS {
        choices.shuffle(rng);
        for batch in choices.chunks(BATCH) {
            let mut gradient: Vec<f32> = weights.iter().map(|weight| pull * weight).collect();
            for choice in batch {
                for (index, probability) in probabilities(&weights, choice).into_iter().enumerate()
                {
                    let slope = (probability - f32::from(index == choice.chosen)) / SCALE;
                    choice.options[index].iter().for_each(|&at| gradient[usize::from(at)] += slope);
                }
            }
            adam.step(&mut weights, &gradient, 4.0 * 0.65f32.powi(epoch as i32));
        }
    }
    weights
}

/// The share of choices in which the move played is ordered first.
pub fn accuracy(weights: &[f32], choices: &[Choice]) -> f64 {
    let is_first = |choice: &&Choice| {
        let probabilities = probabilities(weights, choice);
        probabilities.iter().all(|&other| other <= probabilities[choice.chosen])
    };
    choices.iter().filter(is_first).count() as f64 / choices.len() as f64
}
