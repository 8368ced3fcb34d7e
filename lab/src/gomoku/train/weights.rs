//! The weights as floats: the first ones, the families that learn together, and the file's numbers.

use std::collections::HashMap;

use qipan::gomoku::training::{
    Block, CLASS_PAIRS, FIRST, HEAD_ROWS, LANES, LAYER_ROWS, Network, PATTERNS, ROLE_COUNT, ROLES,
    ROWS, SCALARS, SECOND, STRAIGHT_PATTERNS, Side, UNIT_BITS, UNITS, WEIGHT_BITS, all_patterns,
    pair, rows_by_pattern, side_number,
};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::learning::optimiser::{Pace, Table};
use crate::learning::vectors::{Matrix, add};

const HEADS: usize = 2 * ROLE_COUNT;
const BITS: [u32; 2] = [UNIT_BITS, WEIGHT_BITS];
/// The size of the first weights of each class of line. Lone stones are many, and mean little.
const SPREADS: [f32; 16] =
    [0.02, 0.1, 0.02, 0.02, 0.1, 0.2, 0.2, 0.2, 0.3, 0.4, 0.4, 0.4, 0.4, 0.5, 0.5, 0.0];

/// The rows of the first layer, and those of the heads.
pub type Weights = [Matrix; 2];

pub fn zeros() -> Weights {
    [Matrix::zeros(ROWS, UNITS), Matrix::zeros(HEADS * HEAD_ROWS, LANES)]
}

/// The class of each pattern for the viewer and for its opponent, in freestyle.
fn classes() -> impl Iterator<Item = [usize; 2]> {
    let pair = |[[_, own], _]: [[u16; 2]; 2]| usize::from(own) - PATTERNS;
    rows_by_pattern(ROLES[0]).into_iter().map(pair).map(|pair| [pair / 16, pair % 16])
}

/// Random but for the last layers, which leave the hand evaluation as it is.
pub fn untrained(rng: &mut Xoshiro256PlusPlus) -> Weights {
    let [mut rows, mut heads] = zeros();
    let mut noise = |spread: f32| [(); LANES].map(|()| spread * rng.random_range(-1.0..1.0));
    let by_class = SPREADS.map(|spread| noise(2.0 * spread));
    for (pattern, [own, other]) in classes().enumerate() {
        rows.row_mut(pattern).fill(-0.1);
        add(rows.row_mut(pattern), &by_class[own][..UNITS], 1.0);
        add(rows.row_mut(pattern), &by_class[other][UNITS..], 0.5);
    }
    for row in 0..HEAD_ROWS {
        let mut weights = [0.0; LANES];
        match (row / LAYER_ROWS * LAYER_ROWS, row % LAYER_ROWS) {
            (FIRST | SECOND, LANES) => weights.fill(0.1),
            (FIRST, _) => weights = noise(0.08),
            (SECOND, _) => weights = noise(0.3),
            _ if row == SCALARS => weights[1..3].fill(1.0),
            _ => {}
        }
        (0..HEADS).for_each(|head| add(heads.row_mut(head * HEAD_ROWS + row), &weights, 1.0));
    }
    [rows, heads]
}

pub fn to_floats(network: &Network) -> Weights {
    let mut weights = zeros();
    for (part, blocks) in [&network.rows, &network.heads].into_iter().enumerate() {
        let numbers = blocks.iter().flat_map(|block| block.0);
        for (cell, number) in weights[part].cells_mut().iter_mut().zip(numbers) {
            *cell = f32::from(number) / (1 << BITS[part]) as f32;
        }
    }
    weights
}

pub fn quantise(weights: [&Matrix; 2]) -> Network {
    let [rows, heads] = [0, 1].map(|part| {
        let number = |cell: f32| (cell * (1 << BITS[part]) as f32).round() as i16;
        weights[part].cells().as_chunks().0.iter().map(|cells| Block(cells.map(number))).collect()
    });
    Network { rows, heads }
}

/// Rows of parameters, as a [`Table`] takes them.
struct Kin {
    paces: Vec<Pace>,
    shares: Vec<(usize, usize)>,
}

impl Kin {
    /// Gives a shared row to the `rows` of each name.
    fn relate(&mut self, pace: Pace, rows: impl Iterator<Item = (usize, usize)>) {
        let mut families = HashMap::new();
        for (row, name) in rows {
            let shared = *families.entry(name).or_insert_with(|| {
                self.paces.push(pace);
                self.paces.len() - 1
            });
            self.shares.push((row, shared));
        }
    }
}

/// Broad families come first, so that they take what their members have in common.
pub fn tables([rows, heads]: Weights) -> [Table; 2] {
    let broad = Pace { rate: 1.0, decays: false };
    let narrow = Pace { rate: 1.0, decays: true };
    let own = Pace { rate: 0.2, decays: true };
    let mut kin = Kin { paces: vec![own; ROWS], shares: Vec::new() };
    let patterns: Vec<_> = all_patterns().zip(classes()).collect();
    let mut relate = |pace, name: &dyn Fn([Side; 2], [usize; 2], usize) -> usize| {
        let names = patterns.iter().enumerate();
        let diagonal = |row| row / STRAIGHT_PATTERNS;
        kin.relate(
            pace,
            names.map(|(row, &(sides, classes))| (row, name(sides, classes, diagonal(row)))),
        );
    };
    // A player can use a side only as far as the first stone of its opponent.
    let arms = |sides: [Side; 2], opponent: u8| {
        let cut =
            |side: Side| side_number(side.map(|cell| if cell == opponent { 3 } else { cell }));
        pair(cut(sides[0]), cut(sides[1]))
    };
    relate(broad, &|_, [own, _], _| own);
    relate(broad, &|_, [_, other], _| other);
    relate(narrow, &|_, [own, other], diagonal| 2 * (16 * own + other) + diagonal);
    relate(narrow, &|sides, _, _| arms(sides, 2));
    relate(narrow, &|sides, _, _| arms(sides, 1));
    relate(own, &|sides, _, _| pair(side_number(sides[0]), side_number(sides[1])));
    let by_role = || (PATTERNS..ROWS).zip(0..);
    kin.relate(own, by_role().map(|(row, at)| (row, at / 16)));
    kin.relate(own, by_role().map(|(row, at)| (row, at / CLASS_PAIRS * 16 + at % 16)));
    let first_layer = Table::new(rows, kin.paces, &kin.shares);

    // The sums are large, and need short steps.
    let pace = |row: usize, decays| {
        let rate = if row % HEAD_ROWS < LANES { 0.3 } else { 1.0 };
        Pace { rate: rate * if decays { 0.3 } else { 1.0 }, decays }
    };
    let own = (0..heads.rows).map(|row| pace(row, true));
    let paces = own.chain((0..HEAD_ROWS).map(|row| pace(row, false))).collect();
    let shares: Vec<_> = (0..heads.rows).map(|row| (row, heads.rows + row % HEAD_ROWS)).collect();
    [first_layer, Table::new(heads, paces, &shares)]
}
