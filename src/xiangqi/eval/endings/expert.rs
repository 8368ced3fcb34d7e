//! A small network that has learned the tables of one set of attackers, with any guards.
#![allow(missing_docs, reason = "public only as internals")]

use arrayvec::ArrayVec;

use crate::hash::split_mix;
use crate::xiangqi::board::builder::can_reach;
use crate::xiangqi::tables::Material;
use crate::xiangqi::{Color, Piece, Role, Square};

pub const LANES: usize = 32;
/// The most blocks of first units.
pub const MAX_WIDTH: usize = 6;
pub const OUTPUTS: usize = 3;

pub type Block = [f32; LANES];
/// A piece and its place. Red is the side that a table names first.
pub type Man = (Piece, Square);
pub type Inputs = ArrayVec<u16, 14>;

/// The placings of both kings, with Black's on the left or in the centre.
const KING_INPUTS: u16 = 6 * 9;

/// Positive if `men` stand to the right, as the kings decide first. Only a symmetric placing gives
/// 0, so that mirror images come to be seen alike.
#[inline(always)]
pub(super) fn lean(men: &[Man]) -> i64 {
    let term = |&(piece, square): &Man| {
        let file = i64::from(square.file()) - 4;
        let place = u64::from(square.rank()) * 5 + file.unsigned_abs();
        let noise = (split_mix(64 * piece.index() as u64 + place) >> 40) as i64;
        let shift = match piece.role() {
            Role::King => 50 + 2 * piece.color() as u32,
            role => 30 + 2 * role as u32,
        };
        (file << shift) + file.signum() * noise
    };
    men.iter().map(term).sum()
}

/// Where the weights of one side to move start, in blocks.
#[derive(Clone, Copy)]
pub struct Head {
    /// A block for each unit of the layer before, and then the biases.
    pub layers: [usize; 2],
    /// A block for each output, and then one that starts with their biases.
    pub outputs: usize,
}

/// The units and the outputs for one position.
#[derive(Default)]
pub struct Trace {
    pub first: [Block; MAX_WIDTH],
    pub hidden: [Block; 2],
    /// The log-odds of Red's win and of Black's, and how near the mate is, from 0 to 1.
    pub outputs: [f32; OUTPUTS],
}

pub struct Expert {
    /// The blocks of first units.
    pub width: usize,
    /// `width` blocks for each input, and then the heads.
    pub weights: Vec<Block>,
    pub heads: [Head; 2],
    /// The input of each piece on each square.
    numbers: Box<[[u16; 90]; 16]>,
}

impl Expert {
    /// With weights of 0, for tables that have the same attackers.
    pub fn new(materials: &[Material], width: usize) -> Expert {
        // The first two inputs are the sides to move.
        let (mut numbers, mut next) = (Box::new([[0; 90]; 16]), 2 + KING_INPUTS);
        for (color, role) in
            Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)))
        {
            if role != Role::King && materials.iter().any(|it| it.count(color, role) > 0) {
                for square in Square::ALL.into_iter().filter(|&at| can_reach(color, role, at)) {
                    numbers[Piece::new(color, role).index()][square.index()] = next;
                    next += 1;
                }
            }
        }
        let mut end = usize::from(next) * width;
        let mut take = |blocks: usize| {
            end += blocks;
            end - blocks
        };
        let heads = [(); 2].map(|()| Head {
            layers: [take(width * LANES + 1), take(LANES + 1)],
            outputs: take(OUTPUTS + 1),
        });
        Expert { width, weights: vec![[0.0; LANES]; end], heads, numbers }
    }

    /// `men` are the pieces of one of its tables, with the kings.
    #[inline(always)]
    pub fn inputs(&self, men: &[Man], mover: Color) -> Inputs {
        let (is_mirrored, mut inputs, mut kings) = (lean(men) > 0, Inputs::new(), 2);
        for &(piece, square) in men {
            let square = if is_mirrored { square.mirrored() } else { square };
            if piece.role() == Role::King {
                let slot =
                    u16::from(3 * (square.file() - 3) + square.rank().min(9 - square.rank()));
                kings += if piece.color() == Color::Red { slot } else { 9 * slot };
            } else {
                inputs.push(self.numbers[piece.index()][square.index()]);
            }
        }
        inputs.extend([kings, mover as u16]);
        inputs
    }

    /// Only sums and products in a fixed order, so that every processor agrees.
    #[inline(always)]
    pub fn run(&self, inputs: &[u16], mover: Color, trace: &mut Trace) {
        for (at, units) in trace.first[..self.width].iter_mut().enumerate() {
            let mut sum = [0.0; LANES];
            for &input in inputs {
                add(&mut sum, &self.weights[usize::from(input) * self.width + at], 1.0);
            }
            *units = rectified(sum);
        }
        let Head { layers, outputs } = self.heads[mover as usize];
        trace.hidden[0] = layer(&trace.first[..self.width], &self.weights[layers[0]..]);
        trace.hidden[1] = layer(&trace.hidden[..1], &self.weights[layers[1]..]);
        for (at, output) in trace.outputs.iter_mut().enumerate() {
            *output = dot(&trace.hidden[1], &self.weights[outputs + at])
                + self.weights[outputs + OUTPUTS][at];
        }
    }
}

#[inline(always)]
fn layer(units: &[Block], weights: &[Block]) -> Block {
    let mut sum = weights[units.len() * LANES];
    for (units, weights) in units.iter().zip(weights.as_chunks::<LANES>().0) {
        for unit in active(units) {
            add(&mut sum, &weights[unit], units[unit]);
        }
    }
    rectified(sum)
}

#[inline(always)]
fn rectified(mut block: Block) -> Block {
    for value in &mut block {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    block
}

/// The places of the units above 0.
#[inline(always)]
pub fn active(units: &Block) -> impl Iterator<Item = usize> + use<> {
    let mut bits = 0u32;
    for (at, &unit) in units.iter().enumerate() {
        bits |= u32::from(unit > 0.0) << at;
    }
    std::iter::from_fn(move || {
        let at = (bits != 0).then_some(bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        at
    })
}

#[inline(always)]
pub fn add(to: &mut Block, from: &Block, factor: f32) {
    let mut sum = *to;
    for lane in 0..LANES {
        sum[lane] += from[lane] * factor;
    }
    *to = sum;
}

#[inline(always)]
pub fn dot(a: &Block, b: &Block) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    // Hidden from the optimiser, which would otherwise break the loop into narrow parts.
    let sums = std::hint::black_box(sums);
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
