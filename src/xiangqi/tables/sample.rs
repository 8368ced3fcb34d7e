//! Positions drawn from a table, for `lab endings` to teach the experts.

use super::file::TableFile;
use super::lanes::{each, king_in, matching};
use super::value::{self, ILLEGAL};
use super::{Generator, Material, TableError, Value};
use crate::hash::Dice;
use crate::xiangqi::{Color, Piece, Role, Square};

/// About how many quiet positions a block has, and how many of them are worth taking, given that
/// neighbours are alike and that reading a block takes long.
const IN_A_BLOCK: u64 = 2_500;
const FROM_A_BLOCK: u64 = 250;

impl Material {
    /// The rows of its table.
    #[doc(hidden)]
    pub fn rows(self) -> u128 {
        super::layout::row_count(self)
    }
}

impl Generator {
    /// Visits the pieces, the mover and the value of about `count` random positions, or of all if
    /// there are fewer. Left out are those that a search never rests on: checks, and those in which
    /// a chariot, cannon or horse can take an attacker.
    #[doc(hidden)]
    pub fn sample(
        &self,
        material: Material,
        count: u64,
        seed: u64,
        mut visit: impl FnMut(&[(Piece, Square)], Color, Value),
    ) -> Result<(), TableError> {
        let (file, mut dice) = (TableFile::open(&self.path(material), material)?, Dice::new(seed));
        let mut blocks: Vec<usize> = (0..2 * file.blocks()).collect();
        dice.shuffle(&mut blocks);
        blocks.truncate(count.div_ceil(FROM_A_BLOCK) as usize);
        let (offered, mut rows) = (IN_A_BLOCK * blocks.len() as u64, Vec::new());
        for (mover, block) in blocks.into_iter().map(|at| (Color::ALL[at % 2], at / 2)) {
            file.read_block(mover as usize, block, &mut rows)?;
            for (row, values) in (block * file.block_rows..).zip(&rows) {
                let mut army = file.layout.army(row);
                let mut quiet =
                    matching(values, |code| code != ILLEGAL) & army.legal()[!mover as usize];
                army.for_each_attack(|attacker, target, lanes| {
                    let is_officer =
                        |role| matches!(role, Role::Chariot | Role::Cannon | Role::Horse);
                    let is_prize = |&(it, at): &(Piece, Square)| {
                        at == target && (is_officer(it.role()) || it.role() == Role::Pawn)
                    };
                    let piece = army.0[attacker].0;
                    if piece.color() == mover
                        && is_officer(piece.role())
                        && army.0.iter().any(is_prize)
                    {
                        quiet &= !lanes;
                    }
                });
                let others = army.0.len();
                for lane in each(quiet).filter(|_| dice.below(offered) < count) {
                    army.0.truncate(others);
                    army.0.extend(
                        Color::ALL
                            .map(|color| (Piece::new(color, Role::King), king_in(lane, color))),
                    );
                    visit(&army.0, mover, value::unpack(values[lane]));
                }
            }
        }
        Ok(())
    }
}
