//! Teaching one expert the tables of its attackers.

use qipan::xiangqi::Color;
use qipan::xiangqi::tables::{TableError, Tables};
use qipan::xiangqi::teaching::{Block, Expert, LANES, OUTPUTS, Trace, active, add, dot, rounded};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::lessons::{Lesson, Subject};
use super::sparring::Sparring;
use crate::learning::adam::Adam;
use crate::learning::rng_for;
use crate::learning::vectors::vectorised;

const BATCH: usize = 512;
const RATE: f32 = 0.012;
/// Of the squared error in nearness, beside the cross-entropy of the result.
const NEARNESS_WEIGHT: f32 = 4.0;
/// A smaller error is learned from less often, and then counts for more.
const SMALL_ERROR: f32 = 0.4;
/// For each block of first units and each round: the steps, the random positions, and those from
/// play.
const STEPS: usize = 4_000;
const AT_RANDOM: usize = 200_000;
const PLAYED: usize = 30_000;
/// The last share of the steps, in which an expert gets used to the weights that the file keeps.
const ROUNDED_SHARE: f32 = 0.25;
/// The positions of each kind for the test.
const TESTED: usize = 20_000;

/// The shares of new positions in which an expert has the wrong result.
pub struct Marks {
    pub at_random: f64,
    pub in_play: f64,
}

/// Each round but the first begins with play.
pub fn teach(
    tables: &Tables,
    subject: Subject<'_>,
    width: usize,
    rounds: usize,
) -> Result<(Expert, Marks), TableError> {
    let (mut expert, rng) = (Expert::new(subject.materials, width), &mut rng_for(0, 0));
    let sparring = Sparring::new(tables, subject)?;
    let mut random = subject.random_lessons(&expert, (AT_RANDOM * width * rounds) as f64)?;
    random.shuffle(rng);
    let test = random.split_off(random.len() - TESTED.min(random.len() / 10));
    expert.weights.as_flattened_mut().fill_with(|| rng.random_range(-0.25..0.25));

    let (mut played, mut exact) = (Vec::new(), expert.weights.clone());
    let mut gradient = vec![[0.0; LANES]; exact.len()];
    let (mut adam, steps) = (Adam::new(exact.len() * LANES), STEPS * width);
    for round in 0..rounds {
        if round > 0 {
            played.extend(sparring.lessons(&expert, PLAYED * width, rng)?);
            played.shuffle(rng);
            random.shuffle(rng);
        }
        let (mut at_random, mut in_play) = (random.iter().cycle(), played.iter().cycle());
        for step in round * steps..(round + 1) * steps {
            let left = 1.0 - step as f32 / (rounds * steps) as f32;
            let batch = in_play.by_ref().take(BATCH / 2).chain(&mut at_random).take(BATCH);
            vectorised(
                #[inline(always)]
                || {
                    let mut trace = Trace::default();
                    for lesson in batch {
                        learn(&expert, lesson, &mut trace, &mut gradient, rng);
                    }
                    let rate = RATE * left.min(step as f32 / 100.0);
                    adam.step(exact.as_flattened_mut(), gradient.as_flattened(), rate);
                    gradient.fill([0.0; LANES]);
                    for (used, exact) in expert.weights.iter_mut().zip(&exact) {
                        *used = if left < ROUNDED_SHARE { rounded(exact) } else { *exact };
                    }
                },
            );
        }
    }
    let [at_random, in_play] =
        [test, sparring.lessons(&expert, TESTED, rng)?].map(|test| mistakes(&expert, &test));
    Ok((expert, Marks { at_random, in_play }))
}

fn mistakes(expert: &Expert, lessons: &[Lesson]) -> f64 {
    let is_mistaken = |lesson: &&Lesson| {
        let mut trace = Trace::default();
        expert.run(&lesson.inputs, lesson.mover, &mut trace);
        Color::ALL.into_iter().find(|&color| trace.outputs[color as usize] > 0.0) != lesson.winner
    };
    lessons.iter().filter(is_mistaken).count() as f64 / lessons.len().max(1) as f64
}

/// Adds the slopes of one lesson's loss to `gradient`.
#[inline(always)]
fn learn(
    expert: &Expert,
    lesson: &Lesson,
    trace: &mut Trace,
    gradient: &mut [Block],
    rng: &mut Xoshiro256PlusPlus,
) {
    expert.run(&lesson.inputs, lesson.mover, trace);
    let mut errors = [0.0; OUTPUTS];
    for color in Color::ALL {
        let chance = 1.0 / (1.0 + (-trace.outputs[color as usize].clamp(-30.0, 30.0)).exp());
        errors[color as usize] = chance - f32::from(lesson.winner == Some(color));
    }
    if lesson.winner.is_some() {
        errors[2] = NEARNESS_WEIGHT * (trace.outputs[2] - lesson.nearness);
    }
    let odds = (errors.iter().map(|error| error.abs()).sum::<f32>() / SMALL_ERROR).min(1.0);
    if rng.random::<f32>() >= odds {
        return;
    }
    let (head, weights) = (expert.heads[lesson.mover as usize], &expert.weights[..]);
    let mut last = [0.0; LANES];
    for (at, error) in errors.into_iter().enumerate() {
        add(&mut gradient[head.outputs + at], &trace.hidden[1], error / odds);
        gradient[head.outputs + OUTPUTS][at] += error / odds;
        add(&mut last, &weights[head.outputs + at], error / odds);
    }
    for (slope, unit) in last.iter_mut().zip(trace.hidden[1]) {
        *slope = if unit > 0.0 { *slope } else { 0.0 };
    }
    add(&mut gradient[head.layers[1] + LANES], &last, 1.0);
    let middle = through(&trace.hidden[0], &last, head.layers[1], weights, gradient);
    add(&mut gradient[head.layers[0] + expert.width * LANES], &middle, 1.0);
    for (at, units) in trace.first[..expert.width].iter().enumerate() {
        let first = through(units, &middle, head.layers[0] + at * LANES, weights, gradient);
        for &input in &lesson.inputs {
            add(&mut gradient[usize::from(input) * expert.width + at], &first, 1.0);
        }
    }
}

/// Takes `slopes` back through the weights from `start` on, to the `units` that feed them.
#[inline(always)]
fn through(
    units: &Block,
    slopes: &Block,
    start: usize,
    weights: &[Block],
    gradient: &mut [Block],
) -> Block {
    let mut before = [0.0; LANES];
    for unit in active(units) {
        add(&mut gradient[start + unit], slopes, units[unit]);
        before[unit] = dot(&weights[start + unit], slopes);
    }
    before
}
