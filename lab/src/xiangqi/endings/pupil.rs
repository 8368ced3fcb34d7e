//! Teaching one expert the tables of its attackers.

use qipan::xiangqi::Color;
use qipan::xiangqi::tables::{Generator, Material, TableError, Value};
use qipan::xiangqi::teaching::{
    Block, Expert, Inputs, LANES, MAX_WIDTH, OUTPUTS, Trace, active, add, dot, pack,
};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::learning::adam::Adam;
use crate::learning::rng_for;
use crate::learning::vectors::vectorised;

const BATCH: usize = 512;
const RATE: f32 = 0.008;
/// Of the squared error in nearness, beside the cross-entropy of the result.
const NEARNESS_WEIGHT: f32 = 4.0;
/// A win by rule counts as a mate this far off.
const PLIES_BY_RULE: u16 = 60;
/// A smaller error is learned from less often, and then counts for more.
const SMALL_ERROR: f32 = 0.4;
/// The positions drawn for each block of first units.
const LESSONS: f64 = 800_000.0;
/// One lesson in so many is kept for the test.
const TESTED: usize = 50;

struct Lesson {
    inputs: Inputs,
    mover: Color,
    winner: Option<Color>,
    nearness: f32,
}

/// Draws about `count` positions, more of them from the larger tables.
fn lessons(
    tables: &Generator,
    materials: &[Material],
    expert: &Expert,
    count: f64,
) -> Result<Vec<Lesson>, TableError> {
    let weight = |material: &Material| (material.rows() as f64).powf(0.4);
    let (total, mut lessons) = (materials.iter().map(weight).sum::<f64>(), Vec::new());
    for (material, seed) in materials.iter().zip(0..) {
        tables.sample(
            *material,
            (count * weight(material) / total) as u64,
            seed,
            |men, mover, value| {
                let (winner, plies) = match value {
                    Value::Win(plies) => (Some(mover), plies),
                    Value::Loss(plies) => (Some(!mover), plies),
                    Value::WinByRule(_) => (Some(mover), PLIES_BY_RULE),
                    Value::LossByRule(_) => (Some(!mover), PLIES_BY_RULE),
                    Value::Draw => (None, 0),
                    _ => return,
                };
                let nearness = 1.0 - (f32::from(plies) / 16.0).ln_1p() / 2.3;
                lessons.push(Lesson { inputs: expert.inputs(men, mover), mover, winner, nearness });
            },
        )?;
    }
    Ok(lessons)
}

/// The share of positions that have another result than most do.
fn surprises(lessons: &[Lesson]) -> f64 {
    let count = |winner| lessons.iter().filter(|lesson| lesson.winner == winner).count();
    let most = count(None).max(count(Some(Color::Red)));
    1.0 - most as f64 / lessons.len() as f64
}

/// Shares `bytes` among the experts: more to those with more tables, larger ones, and more surprises.
pub fn widths(
    tables: &Generator,
    classes: &[&[Material]],
    bytes: usize,
) -> Result<Vec<usize>, TableError> {
    let mut needs = Vec::new();
    for materials in classes {
        let surprises =
            surprises(&lessons(tables, materials, &Expert::new(materials, 1), 50_000.0)?);
        let rows: u128 = materials.iter().map(|material| material.rows()).sum();
        needs.push(surprises * (materials.len() as f64).sqrt() * (rows as f64).powf(0.3));
    }
    let size = |at: usize, width| pack(classes[at], &Expert::new(classes[at], width)).len();
    let mut widths = vec![1; classes.len()];
    let mut total: usize = (0..classes.len()).map(|at| size(at, 1)).sum();
    loop {
        let need = |&at: &usize| needs[at] / (widths[at] as f64).powi(2);
        let open = (0..classes.len()).filter(|&at| widths[at] < MAX_WIDTH);
        let Some(at) = open.max_by(|a, b| need(a).total_cmp(&need(b))) else { break };
        total += size(at, widths[at] + 1) - size(at, widths[at]);
        if total > bytes {
            break;
        }
        widths[at] += 1;
    }
    Ok(widths)
}

/// How an expert does on positions that it was not taught.
pub struct Marks {
    pub surprises: f64,
    pub mistakes: f64,
}

pub fn teach(
    tables: &Generator,
    materials: &[Material],
    width: usize,
    epochs: u32,
) -> Result<(Expert, Marks), TableError> {
    let (mut expert, mut rng) = (Expert::new(materials, width), rng_for(0, 0));
    let mut lessons = lessons(tables, materials, &expert, LESSONS * width as f64)?;
    lessons.shuffle(&mut rng);
    let test = lessons.split_off(lessons.len() - lessons.len() / TESTED);
    expert.weights.as_flattened_mut().fill_with(|| rng.random_range(-0.25..0.25));

    let mut gradient = vec![[0.0; LANES]; expert.weights.len()];
    let mut adam = Adam::new(gradient.len() * LANES);
    let steps = f64::from(epochs) * LESSONS * width as f64 / BATCH as f64;
    for (step, batch) in lessons.chunks(BATCH).cycle().take(steps as usize).enumerate() {
        let rate = RATE * (1.0 - step as f64 / steps).min(step as f64 / 100.0) as f32;
        vectorised(
            #[inline(always)]
            || {
                let mut trace = Trace::default();
                for lesson in batch {
                    learn(&expert, lesson, &mut trace, &mut gradient, &mut rng);
                }
                adam.step(expert.weights.as_flattened_mut(), gradient.as_flattened(), rate);
                gradient.fill([0.0; LANES]);
            },
        );
    }

    let is_mistaken = |lesson: &&Lesson| {
        let mut trace = Trace::default();
        expert.run(&lesson.inputs, lesson.mover, &mut trace);
        Color::ALL.into_iter().find(|&color| trace.outputs[color as usize] > 0.0) != lesson.winner
    };
    let mistakes = test.iter().filter(is_mistaken).count() as f64 / test.len() as f64;
    Ok((expert, Marks { surprises: surprises(&test), mistakes }))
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
