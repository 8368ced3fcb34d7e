//! The class of every line, for both colours in one look-up.

use std::sync::OnceLock;

use super::line::{Arm, Class, Classifier};
use crate::gomoku::lines::{REACH, Ray};
use crate::gomoku::{Rule, Stone};

pub(in crate::gomoku) struct LineTable {
    /// How far a stone can change a pattern: further where overlines or closed ends matter.
    pub radius: u32,
    /// By the cells on both sides: black's class in the low four bits, white's in the high.
    classes: Box<[u8]>,
}

impl LineTable {
    /// Built on first use.
    pub fn of(rule: Rule) -> &'static LineTable {
        static TABLES: [OnceLock<LineTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| LineTable::new(rule))
    }

    fn new(rule: Rule) -> LineTable {
        let radius = if rule == Rule::Freestyle { 4 } else { REACH };
        let sides = 1usize << (2 * radius);
        let mut classes = vec![0; sides * sides].into_boxed_slice();
        for stone in Stone::ALL {
            let cells = |bits: usize| (0..radius).map(move |cell| (bits as u64 >> (2 * cell)) & 3);
            let lefts: Vec<Arm> =
                (0..sides).map(|bits| Arm::read(stone, cells(bits).rev())).collect();
            let mut classifier = Classifier::new(rule, stone);
            for (bits, row) in classes.chunks_mut(sides).enumerate() {
                let right = Arm::read(stone, cells(bits));
                for (entry, &left) in row.iter_mut().zip(&lefts) {
                    *entry |= (classifier.classify([left, right]) as u8) << (4 * stone as u8);
                }
            }
        }
        LineTable { radius, classes }
    }

    /// What each colour would make at `place`, packed as in the table.
    #[inline(always)]
    pub fn classes(&self, ray: Ray, place: u32) -> u8 {
        let window = ray.0 >> (2 * (place - self.radius));
        let side = (1 << (2 * self.radius)) - 1;
        self.classes[((window & side) | ((window >> 2) & (side << (2 * self.radius)))) as usize]
    }

    #[inline(always)]
    pub fn class(&self, ray: Ray, place: u32, stone: Stone) -> Class {
        Class::from_bits(self.classes(ray, place) >> (4 * stone as u8))
    }
}
