//! Between the trainer's floats and the engine's integers.

use qipan::xiangqi::training::{
    BUCKETS, Block, Head, LANES, MAX_OUTPUT_WEIGHT, Network, ONE, RELATIONS, SECOND_SHIFT,
    SECOND_UNITS, Shape, pack, unpack,
};

use super::calibration::Calibration;
use super::walk::Layers;
use super::weights::{SECOND_HEAD_ROWS, SECOND_ROWS, Weights, output_row};

/// The points in a logit, as `expected_result` has it.
pub const POINTS: f32 = 200.0;
/// The logits for one unit of the engine's sum, per unit of its `scale`.
const SUM_UNIT: f32 = (ONE as f32 * ONE as f32) / (1_u64 << 32) as f32 / POINTS;
pub const UNIT_STEP: f32 = 1.0 / ONE as f32;

fn output_rows(shape: &Shape) -> impl Iterator<Item = usize> {
    (0..BUCKETS).flat_map(|bucket| [0, 1].map(|half| output_row(shape, bucket) + half))
}

/// For each number of [`Network::relations`], its row and its two columns among the floats.
fn relation_cells(&Shape { related, .. }: &Shape) -> impl Iterator<Item = (usize, [usize; 2])> {
    (0..related * RELATIONS).map(move |number| {
        let (block, lane) = (number / LANES, number % LANES);
        let unit = block / RELATIONS * LANES + lane;
        (block % RELATIONS, [unit, related + unit])
    })
}

/// For each number of [`Network::second`], its row and column among the floats, and its step.
fn second_cells(shape: &Shape, output_step: f32) -> impl Iterator<Item = (usize, usize, f32)> {
    let pairs = shape.related;
    let blocks = if shape.has_second_layer { pairs + BUCKETS } else { 0 };
    (0..blocks * LANES).map(move |at| match (at / LANES, at % LANES) {
        (pair, lane) if pair < pairs => {
            (SECOND_ROWS + lane / 2, 2 * pair + lane % 2, 1.0 / (1 << SECOND_SHIFT) as f32)
        }
        (block, lane) => {
            let step = if lane < SECOND_UNITS { UNIT_STEP } else { output_step };
            (SECOND_HEAD_ROWS + block - pairs, lane, step)
        }
    })
}

fn blocks(steps: impl Iterator<Item = f32>) -> Vec<Block> {
    let rounded: Vec<i16> = steps.map(|steps| steps.round() as i16).collect();
    rounded.as_chunks().0.iter().map(|&lanes| Block(lanes)).collect()
}

fn numbers(blocks: &[Block]) -> impl Iterator<Item = f32> {
    blocks.iter().flat_map(|block| block.0).map(f32::from)
}

/// What an output weight of 1 stands for.
pub fn output_step(Layers { shape, main, .. }: Layers<'_>) -> f32 {
    let outputs = output_rows(shape).flat_map(|row| main.row(row));
    outputs.fold(1e-3, |most, value| value.abs().max(most)) / f32::from(MAX_OUTPUT_WEIGHT)
}

pub fn quantise(layers: Layers<'_>, calibration: &Calibration) -> Network {
    let (Layers { shape, main, related }, output_step) = (layers, output_step(layers));
    let in_unit_steps = |cells: &[f32]| blocks(cells.iter().map(|value| value / UNIT_STEP));
    let outputs = output_rows(shape).flat_map(|row| main.row(row));
    let second =
        second_cells(shape, output_step).map(|(row, at, step)| related.row(row)[at] / step);
    Network {
        shape: *shape,
        hidden: in_unit_steps(&main.cells()[..output_row(shape, 0) * main.width]),
        output: blocks(outputs.map(|value| value / output_step)),
        relations: blocks(relation_cells(shape).map(|(row, columns)| {
            pack(columns.map(|at| (related.row(row)[at] / UNIT_STEP).round() as i8)).into()
        })),
        second: blocks(second),
        scale: (calibration.stretch * output_step / SUM_UNIT).round() as u32,
        heads: std::array::from_fn(|bucket| {
            let bias = POINTS * calibration.stretch * main.row(output_row(shape, bucket) + 2)[0];
            Head { bias: bias.round() as i16, draws: calibration.draws[bucket] }
        }),
    }
}

pub fn to_floats(network: &Network) -> Weights {
    let (shape, output_step) = (&network.shape, network.scale as f32 * SUM_UNIT);
    let mut weights = Weights::zeros(*shape);
    let fill = |cells: &mut [f32], blocks: &[Block], step: f32| {
        cells.iter_mut().zip(numbers(blocks)).for_each(|(cell, number)| *cell = step * number);
    };
    fill(weights.main.cells_mut(), &network.hidden, UNIT_STEP);
    for ((row, columns), both) in relation_cells(shape).zip(numbers(&network.relations)) {
        for (at, weight) in columns.into_iter().zip(unpack(both as i16)) {
            weights.related.row_mut(row)[at] = UNIT_STEP * f32::from(weight);
        }
    }
    for (row, blocks) in output_rows(shape).zip(network.output.chunks(shape.width / LANES)) {
        fill(weights.main.row_mut(row), blocks, output_step);
    }
    for ((row, at, step), number) in second_cells(shape, output_step).zip(numbers(&network.second))
    {
        weights.related.row_mut(row)[at] = step * number;
    }
    for (bucket, head) in network.heads.iter().enumerate() {
        weights.main.row_mut(output_row(shape, bucket) + 2)[0] = f32::from(head.bias) / POINTS;
    }
    weights
}
