//! The steps that solve one table.

use std::collections::BTreeMap;

use super::exits::{self, Facts};
use super::graph::Graph;
use super::retrograde::{Cell, Doubts, LOSER, Retrograde, WINNER};
use super::traps::{Offence, Trapper};
use crate::xiangqi::Color;
use crate::xiangqi::tables::lanes::{Lanes, each};
use crate::xiangqi::tables::layout::{Layout, placing_count, row_count};
use crate::xiangqi::tables::solved::{Row, Solved, Successors, by_row};
use crate::xiangqi::tables::value::{
    Code, DOUBT_TIME, MAY_LOSE, MAY_WIN, MAY_WIN_OR_LOSE, RULE_TIME,
};
use crate::xiangqi::tables::{Material, TableError};

/// The bytes that solving takes beside the tables themselves.
pub(super) fn working_memory(material: Material) -> u128 {
    // Cells, legal lanes, two trappers and their lists. Writing the file takes less.
    let row = 2 * size_of::<Cell>() + size_of::<[Lanes; 8]>();
    row_count(material).saturating_mul(row as u128).saturating_add(200 * placing_count(material))
}

/// `tables` holds those that the captures lead to.
pub(super) fn solve(
    material: Material,
    tables: &BTreeMap<Material, Solved>,
    threads: usize,
) -> Result<Solved, TableError> {
    let layout = Layout::new(material);
    let (facts, mut rows) = exits::survey(&layout, &Successors::new(material, tables), threads);
    let graph = Graph::new(&layout);
    let cells = [(); 2].map(|()| by_row(layout.rows, Cell::default));
    let mut doubts = Vec::new();
    for winner in Color::ALL {
        let found = find_wins(&graph, &facts, &cells, &mut rows, winner, threads);
        doubts.push(found.ok_or(TableError::TooDeep(material))?);
    }
    for side in [WINNER, LOSER] {
        for (winner, doubts) in doubts.iter().enumerate() {
            let mover = if side == WINNER { winner } else { 1 - winner };
            for &(row, lanes) in &doubts[side] {
                for lane in each(lanes) {
                    let code = &mut rows[mover][row][lane];
                    *code = match (side, *code) {
                        (WINNER, _) => MAY_WIN,
                        (_, MAY_WIN) => MAY_WIN_OR_LOSE,
                        _ => MAY_LOSE,
                    };
                }
            }
        }
    }
    Ok(Solved { layout, rows })
}

/// Enters the mates of `winner`, then its wins by the rule against perpetual check. Returns what
/// more it would win if the other side could not chase for ever, or `None` if the times run out.
fn find_wins(
    graph: &Graph<'_>,
    facts: &Facts,
    cells: &[Vec<Cell>; 2],
    rows: &mut [Vec<Row>; 2],
    winner: Color,
    threads: usize,
) -> Option<[Doubts; 2]> {
    /// Room for the layers of one trap.
    const LAST_STAGE: Code = DOUBT_TIME - 1_000;

    let mut retrograde = Retrograde::new(graph, facts, cells, rows, winner, threads);
    let [mut checks, mut chases] =
        [Offence::Check, Offence::Chase].map(|offence| Trapper::new(offence, graph.layout.rows));
    retrograde.spread(RULE_TIME).then_some(())?;

    retrograde.time = RULE_TIME;
    retrograde.spread(LAST_STAGE).then_some(())?;
    while checks.spring(&mut retrograde) {
        retrograde.spread(LAST_STAGE).then_some(())?;
    }

    retrograde.time = DOUBT_TIME;
    retrograde.spread(Code::MAX);
    while chases.spring(&mut retrograde) || checks.spring(&mut retrograde) {
        retrograde.spread(Code::MAX);
    }
    Some(retrograde.finish())
}
