//! The lines that one side can still make.

use arrayvec::ArrayVec;

use crate::tictactoe::Rules;
use crate::tictactoe::bits::{cells, has_several, lowest};

/// Lines of 2 on an 8×8 board; no game has more.
const MAX_LINES: usize = 210;

/// A side's live lines, those with no enemy mark, each as the set of its empty cells.
pub(super) struct Lines(ArrayVec<u64, MAX_LINES>);

/// 2⁻ᵉ for a line with e empty cells, in units of 2⁻³² and rounded up.
#[inline(always)]
pub(super) fn weight(line: u64) -> u64 {
    1 << 32_u32.saturating_sub(line.count_ones())
}

impl Lines {
    pub(super) fn new(rules: Rules, own: u64, enemy: u64) -> Lines {
        Lines(rules.lines().filter(|line| line & enemy == 0).map(|line| line & !own).collect())
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.iter().copied()
    }

    #[inline(always)]
    pub(super) fn after_own_move(&self, cell: usize) -> Lines {
        Lines(self.iter().map(|line| line & !(1 << cell)).collect())
    }

    #[inline(always)]
    pub(super) fn after_enemy_move(&self, cell: usize) -> Lines {
        Lines(self.iter().filter(|line| line >> cell & 1 == 0).collect())
    }

    /// The empty cells on any line.
    #[inline(always)]
    pub(super) fn cells(&self) -> u64 {
        self.with_empty_cells(|_| true)
    }

    /// The cells that win at once.
    #[inline(always)]
    pub(super) fn threats(&self) -> u64 {
        self.with_empty_cells(|line| !has_several(line))
    }

    /// The cells that make a threat.
    #[inline(always)]
    pub(super) fn forcing_moves(&self) -> u64 {
        self.with_empty_cells(|line| line.count_ones() == 2)
    }

    #[inline(always)]
    fn with_empty_cells(&self, wanted: impl Fn(u64) -> bool) -> u64 {
        self.iter().fold(0, |set, line| set | if wanted(line) { line } else { 0 })
    }

    /// The cells that make two threats at once, and the cells that stop all of those moves.
    #[inline(always)]
    pub(super) fn forks(&self) -> (u64, u64) {
        let (mut forks, mut defences) = (0, u64::MAX);
        let mut involved = [0_u64; 64];
        for line in self.iter().filter(|line| line.count_ones() == 2) {
            for cell in cells(line) {
                involved[cell] |= line;
                forks |= u64::from(involved[cell].count_ones() > 2) << cell;
            }
        }
        for fork in cells(forks) {
            // Blocking one of three threats in advance still leaves two.
            defences &= if involved[fork].count_ones() == 3 { involved[fork] } else { 1 << fork };
        }
        (forks, defences)
    }

    /// The Erdős–Selfridge criterion: even with the move, this side can be kept from every line.
    #[inline(always)]
    pub(super) fn lack_potential(&self) -> bool {
        self.iter().map(weight).sum::<u64>() < 1 << 31
    }

    /// Extends `zone` to two cells of every line, so that no marks outside it make a threat.
    pub(super) fn without_threats_outside(&self, mut zone: u64) -> u64 {
        for line in self.iter() {
            for _ in (line & zone).count_ones()..2 {
                zone |= lowest(line & !zone);
            }
        }
        zone
    }
}
