//! The network in floats, forwards and backwards through a whole game.
//!
//! A move switches two to four inputs, so the units are updated as the engine does it. The same
//! goes for the gradient: an input's is the sum of the units' slopes while it was on, which is a
//! running total when it goes off less that total when it came on. When a side's view changes, all
//! its inputs go off, and come on again in other rows.

use qipan::xiangqi::training::{Change, Relations, SECOND_UNITS, Shape, View, bucket, inputs};
use qipan::xiangqi::{Color, Position};

use super::targets::is_sample;
use super::weights::{ROWS_PER_BUCKET, SECOND_HEAD_ROWS, SECOND_ROWS, Weights, output_row};
use crate::learning::vectors::{Matrix, add, add_rows, sum, vectorised};
use crate::xiangqi::shard::ScoredGame;

/// [`Weights`], wherever they are kept.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub shape: &'a Shape,
    pub main: &'a Matrix,
    pub related: &'a Matrix,
}

/// A position to learn from, and the network's output for it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub logit: f32,
    pub bucket: usize,
    pub ply: usize,
    /// The plies since a capture.
    pub idle: u16,
}

/// What a position switches on, and what the units make of it. The mover's side comes first.
pub struct Activity {
    pub logit: f32,
    /// The rows that are on: of each side's hidden weights, of the relations, and of the buckets.
    pub rows: [Vec<usize>; 2],
    pub relations: [Vec<usize>; 1],
    pub bucket: [Vec<usize>; 1],
    /// For each unit, the logit's slope by its output weight and by the unit itself. A second
    /// layer's part of that is left out.
    pub squares: Vec<f32>,
    pub slopes: Vec<f32>,
}

impl Activity {
    pub fn of(layers: Layers<'_>, position: &Position) -> Activity {
        let (mut pass, mover) = (Pass::new(layers), position.side_to_move());
        let (Shape { width, related, .. }, bucket) = (*layers.shape, bucket(position));
        let rows = [mover, !mover].map(|color| {
            let view = layers.shape.view(position, color);
            pass.switch(color as usize, view, inputs(position), 1.0, &mut None);
            inputs(position).map(|input| view.row(input)).collect()
        });
        let relations = Relations::of(position);
        let logit = pass.forwards(mover, bucket, relations.as_slice());
        let (mut squares, mut slopes) = (vec![0.0; 2 * width], vec![0.0; 2 * width]);
        for half in 0..2 {
            let plain = &pass.units.row(half ^ mover as usize)[..width - related];
            let units = [plain, &pass.mixed.row(0)[half * related..][..related]].concat();
            let weights = layers.main.row(output_row(layers.shape, bucket) + half);
            let start = half * width;
            add_slopes(&mut squares[start..], &mut slopes[start..], &units, weights, 1.0);
        }
        let relations = [relations.as_slice().iter().map(|&row| row.into()).collect()];
        Activity { logit, rows, relations, bucket: [vec![bucket]], squares, slopes }
    }
}

/// Shows `judge` each sample. With a `gradient`, the judge returns the slope of its loss there, and
/// the slopes by weight are added to it.
pub fn walk(
    layers: Layers<'_>,
    game: &ScoredGame,
    mut gradient: Option<&mut Weights>,
    mut judge: impl FnMut(&Sample) -> f32,
) {
    let (mut pass, mut position) = (Pass::new(layers), game.start);
    let view = |position: &Position, side: usize| layers.shape.view(position, Color::ALL[side]);
    vectorised(
        #[inline(always)]
        || {
            let mut views = [0, 1].map(|side| view(&position, side));
            for (side, &view) in views.iter().enumerate() {
                pass.switch(side, view, inputs(&position), 1.0, &mut gradient);
            }
            for (number, &ply) in game.plies.iter().enumerate() {
                if is_sample(&position, ply) {
                    let (mover, bucket) = (position.side_to_move(), bucket(&position));
                    let relations = (layers.shape.related > 0).then(|| Relations::of(&position));
                    let relations = relations.as_ref().map_or(&[][..], Relations::as_slice);
                    let logit = pass.forwards(mover, bucket, relations);
                    let idle = position.halfmove_clock();
                    let slope = judge(&Sample { logit, bucket, ply: number, idle });
                    if let Some(gradient) = &mut gradient {
                        pass.backwards(mover, bucket, relations, slope, gradient);
                    }
                }
                let before = position;
                position.play(ply.0).expect("the reader checked every move");
                let change = Change::new(&position, ply.0, before.piece_at(ply.0.to()));
                let off = [change.off, change.captured[0], change.captured[1]];
                for (side, old) in views.iter_mut().enumerate() {
                    let new = view(&position, side);
                    if new == *old {
                        pass.switch(side, new, [change.on], 1.0, &mut gradient);
                        pass.switch(
                            side,
                            new,
                            off.into_iter().filter(|&input| input != 0),
                            -1.0,
                            &mut gradient,
                        );
                    } else {
                        pass.switch(side, *old, inputs(&before), -1.0, &mut gradient);
                        pass.switch(side, new, inputs(&position), 1.0, &mut gradient);
                        *old = new;
                    }
                }
            }
            for (side, &view) in views.iter().enumerate() {
                pass.switch(side, view, inputs(&position), -1.0, &mut gradient);
            }
        },
    );
}

struct Pass<'a> {
    layers: Layers<'a>,
    first_output_row: usize,
    /// By colour: the units, and the running totals of their slopes.
    units: Matrix,
    totals: Matrix,
    terms: Matrix,
    /// The mover's related units and the opponent's, with the relations: clipped, and their slopes.
    mixed: Matrix,
    second: [f32; SECOND_UNITS],
}

impl<'a> Pass<'a> {
    fn new(layers: Layers<'a>) -> Pass<'a> {
        let [units, totals, terms] = [(); 3].map(|()| Matrix::zeros(2, layers.shape.width));
        let mixed = Matrix::zeros(2, 2 * layers.shape.related);
        let first_output_row = output_row(layers.shape, 0);
        Pass { layers, first_output_row, units, totals, terms, mixed, second: [0.0; _] }
    }

    #[inline(always)]
    fn switch(
        &mut self,
        side: usize,
        view: View,
        inputs: impl IntoIterator<Item = u16>,
        sign: f32,
        gradient: &mut Option<&mut Weights>,
    ) {
        for input in inputs {
            add(self.units.row_mut(side), self.layers.main.row(view.row(input)), sign);
            if let Some(gradient) = gradient {
                add(gradient.main.row_mut(view.row(input)), self.totals.row(side), -sign);
            }
        }
    }

    #[inline(always)]
    fn forwards(&mut self, mover: Color, bucket: usize, relations: &[u16]) -> f32 {
        let Layers { shape, main, related: table } = self.layers;
        let (related, plain) = (shape.related, shape.width - shape.related);
        let first = self.first_output_row + ROWS_PER_BUCKET * bucket;
        let mixed = self.mixed.row_mut(0);
        for half in 0..2 {
            mixed[half * related..][..related]
                .copy_from_slice(&self.units.row(half ^ mover as usize)[plain..]);
        }
        add_rows(mixed, table, relations);
        mixed.iter_mut().for_each(|unit| *unit = clip(*unit));
        for half in 0..2 {
            let (terms, weights) = (self.terms.row_mut(half), main.row(first + half));
            weigh(terms, &self.units.row(half ^ mover as usize)[..plain], weights);
            weigh(&mut terms[plain..], &mixed[half * related..][..related], &weights[plain..]);
        }
        let mut logit = sum(self.terms.cells()) + main.row(first + 2)[0];
        if shape.has_second_layer {
            let (biases, weights) = table.row(SECOND_HEAD_ROWS + bucket).split_at(SECOND_UNITS);
            let terms = &mut self.terms.cells_mut()[..mixed.len()];
            for unit in 0..SECOND_UNITS {
                for ((term, input), weight) in
                    terms.iter_mut().zip(&*mixed).zip(table.row(SECOND_ROWS + unit))
                {
                    *term = input * weight;
                }
                self.second[unit] = clip(sum(terms) + biases[unit]);
                logit += self.second[unit] * self.second[unit] * weights[unit];
            }
        }
        logit
    }

    #[inline(always)]
    fn backwards(
        &mut self,
        mover: Color,
        bucket: usize,
        relations: &[u16],
        slope: f32,
        gradient: &mut Weights,
    ) {
        let Layers { shape, main, related: table } = self.layers;
        let (related, plain) = (shape.related, shape.width - shape.related);
        let first = self.first_output_row + ROWS_PER_BUCKET * bucket;
        let (mixed, slopes) = self.mixed.cells_mut().split_at_mut(2 * related);
        slopes.fill(0.0);
        if shape.has_second_layer {
            let head = SECOND_HEAD_ROWS + bucket;
            let mut by_unit = [0.0; SECOND_UNITS];
            let (by_bias, by_weight) = gradient.related.row_mut(head).split_at_mut(SECOND_UNITS);
            add_slopes(
                by_weight,
                &mut by_unit,
                &self.second,
                &table.row(head)[SECOND_UNITS..],
                slope,
            );
            add(by_bias, &by_unit, 1.0);
            for (row, slope) in (SECOND_ROWS..).zip(by_unit) {
                add(gradient.related.row_mut(row), mixed, slope);
                add(slopes, table.row(row), slope);
            }
            for (slope, &unit) in slopes.iter_mut().zip(&*mixed) {
                *slope = if unit > 0.0 && unit < 1.0 { *slope } else { 0.0 };
            }
        }
        for half in 0..2 {
            let (side, weights) = (half ^ mover as usize, main.row(first + half));
            let (by_weight, totals) =
                (gradient.main.row_mut(first + half), self.totals.row_mut(side));
            add_slopes(by_weight, totals, &self.units.row(side)[..plain], weights, slope);
            let (mixed, slopes) =
                (&mixed[half * related..][..related], &mut slopes[half * related..][..related]);
            add_slopes(&mut by_weight[plain..], slopes, mixed, &weights[plain..], slope);
            add(&mut totals[plain..], slopes, 1.0);
        }
        for &relation in relations {
            add(gradient.related.row_mut(relation.into()), slopes, 1.0);
        }
        gradient.main.row_mut(first + 2)[0] += slope;
    }
}

#[inline(always)]
fn clip(unit: f32) -> f32 {
    let floored = if unit > 0.0 { unit } else { 0.0 };
    if floored < 1.0 { floored } else { 1.0 }
}

#[inline(always)]
fn weigh(terms: &mut [f32], units: &[f32], weights: &[f32]) {
    let (terms, weights) = (&mut terms[..units.len()], &weights[..units.len()]);
    for at in 0..units.len() {
        terms[at] = clip(units[at]) * clip(units[at]) * weights[at];
    }
}

#[inline(always)]
fn add_slopes(
    by_weight: &mut [f32],
    by_unit: &mut [f32],
    units: &[f32],
    weights: &[f32],
    slope: f32,
) {
    let width = units.len();
    let (by_weight, by_unit, weights) =
        (&mut by_weight[..width], &mut by_unit[..width], &weights[..width]);
    for at in 0..width {
        let clipped = clip(units[at]);
        by_weight[at] += clipped * clipped * slope;
        by_unit[at] += if clipped < 1.0 { clipped } else { 0.0 } * weights[at] * (2.0 * slope);
    }
}
