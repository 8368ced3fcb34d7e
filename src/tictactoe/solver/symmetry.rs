//! The reflections and rotations of a board.

use crate::tictactoe::Rules;
use crate::tictactoe::bits::cells;

/// Where each cell goes.
pub(super) struct Symmetry([u8; 64]);

impl Symmetry {
    /// All but the identity: seven for a square board and three for any other.
    pub(super) fn all(rules: Rules) -> Vec<Symmetry> {
        let (width, height) = (rules.width(), rules.height());
        let symmetry = |kind: u8| {
            let mut images = [0; 64];
            for (cell, image) in images.iter_mut().enumerate().take(rules.cells()) {
                let (x, y) = (cell % width, cell / width);
                let x = if kind & 1 == 0 { x } else { width - 1 - x };
                let y = if kind & 2 == 0 { y } else { height - 1 - y };
                *image = if kind & 4 == 0 { y * width + x } else { x * width + y } as u8;
            }
            Symmetry(images)
        };
        (1..if width == height { 8 } else { 4 }).map(symmetry).collect()
    }

    pub(super) fn image(&self, set: u64) -> u64 {
        cells(set).fold(0, |image, cell| image | 1 << self.0[cell])
    }

    #[inline(always)]
    pub(super) fn keeps(&self, set: u64) -> bool {
        cells(set).all(|cell| set >> self.0[cell] & 1 != 0)
    }
}
