//! The network in floats, forwards and backwards through a whole game.
//!
//! A move switches two to four inputs, so the units are updated as the engine does it. The same
//! goes for the gradient: an input's is the sum of the units' slopes while it was on, which is a
//! running total when it goes off less that total when it came on.

use qipan::xiangqi::training::{BUCKETS, INPUTS, OPPOSITE, placing_input};
use qipan::xiangqi::{Color, Piece, Role, Square};

use super::data::{Game, Step};
use crate::learning::vectors::{Matrix, add, sum, vectorised};

/// Where the rows of each layer start. A bucket has a row for the mover's units, one for the
/// opponent's, and one whose first number is the bias.
pub const OUTPUT_ROWS: usize = INPUTS;
pub const ROWS_PER_BUCKET: usize = 3;
pub const ROWS: usize = OUTPUT_ROWS + ROWS_PER_BUCKET * BUCKETS;

pub fn pieces_on_squares() -> impl Iterator<Item = (Piece, Square)> {
    let pieces =
        Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
    pieces
        .flat_map(|piece| Square::ALL.map(|square| (piece, square)))
        .filter(|&(piece, at)| placing_input(piece, at) != 0)
}

/// The row of each input, for Red's units and for Black's.
pub struct Views([[u16; INPUTS]; 2]);

impl Views {
    pub fn new(is_mirrored: bool) -> Views {
        let mut red: [u16; INPUTS] = std::array::from_fn(|input| input as u16);
        for (piece, square) in pieces_on_squares().filter(|_| is_mirrored) {
            red[usize::from(placing_input(piece, square))] =
                placing_input(piece, square.mirrored());
        }
        Views([red, red.map(|input| OPPOSITE[usize::from(input)])])
    }

    #[inline(always)]
    fn row(&self, view: usize, input: u16) -> usize {
        self.0[view][usize::from(input)].into()
    }
}

/// Shows `judge` the output, a logit, at each sample. With a `gradient`, the judge returns the
/// slope of its loss there, and the slopes by weight are added to it.
pub fn walk(
    weights: &Matrix,
    game: &Game,
    views: &Views,
    mut gradient: Option<&mut Matrix>,
    mut judge: impl FnMut(&Step, f32) -> f32,
) {
    let (mut units, mut totals) =
        (Matrix::zeros(2, weights.width), Matrix::zeros(2, weights.width));
    let mut terms = Matrix::zeros(2, weights.width);
    vectorised(
        #[inline(always)]
        || {
            for view in 0..2 {
                for &input in &game.first_inputs {
                    add(units.row_mut(view), weights.row(views.row(view, input)), 1.0);
                }
            }
            for step in &game.steps {
                if step.is_sample {
                    let slope = judge(step, output(weights, &units, step, &mut terms));
                    if let Some(gradient) = &mut gradient {
                        pass_back(weights, &units, step, slope, gradient, &mut totals);
                    }
                }
                let [placing, count] = step.change.captured;
                let switched = [
                    (step.change.on, 1.0),
                    (step.change.off, -1.0),
                    (placing, -1.0),
                    (count, -1.0),
                ];
                for &(input, sign) in &switched[..if placing == 0 { 2 } else { 4 }] {
                    for view in 0..2 {
                        let row = views.row(view, input);
                        add(units.row_mut(view), weights.row(row), sign);
                        if let Some(gradient) = &mut gradient {
                            add(gradient.row_mut(row), totals.row(view), -sign);
                        }
                    }
                }
            }
            let Some(gradient) = gradient else { return };
            for view in 0..2 {
                for &input in &game.last_inputs {
                    add(gradient.row_mut(views.row(view, input)), totals.row(view), 1.0);
                }
            }
        },
    );
}

#[inline(always)]
fn first_row(step: &Step) -> usize {
    OUTPUT_ROWS + ROWS_PER_BUCKET * usize::from(step.bucket)
}

#[inline(always)]
fn clip(unit: f32) -> f32 {
    let floored = if unit > 0.0 { unit } else { 0.0 };
    if floored < 1.0 { floored } else { 1.0 }
}

#[inline(always)]
fn output(weights: &Matrix, units: &Matrix, step: &Step, terms: &mut Matrix) -> f32 {
    for half in 0..2 {
        weigh(
            terms.row_mut(half),
            units.row(half ^ step.mover as usize),
            weights.row(first_row(step) + half),
        );
    }
    sum(terms.cells()) + weights.row(first_row(step) + 2)[0]
}

#[inline(always)]
fn weigh(terms: &mut [f32], units: &[f32], weights: &[f32]) {
    let (terms, weights) = (&mut terms[..units.len()], &weights[..units.len()]);
    for at in 0..units.len() {
        terms[at] = clip(units[at]) * clip(units[at]) * weights[at];
    }
}

#[inline(always)]
fn pass_back(
    weights: &Matrix,
    units: &Matrix,
    step: &Step,
    slope: f32,
    gradient: &mut Matrix,
    totals: &mut Matrix,
) {
    for half in 0..2 {
        let (view, row) = (half ^ step.mover as usize, first_row(step) + half);
        add_slopes(
            gradient.row_mut(row),
            totals.row_mut(view),
            units.row(view),
            weights.row(row),
            slope,
        );
    }
    gradient.row_mut(first_row(step) + 2)[0] += slope;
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
