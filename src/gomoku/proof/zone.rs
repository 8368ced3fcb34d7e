//! The moves that may stop a run of fours. Every other move certainly loses to it.

use super::ending::Run;
use crate::gomoku::board::Board;
use crate::gomoku::patterns::Threat;
use crate::gomoku::point_set::PointSet;
use crate::gomoku::{Point, Stone};

/// The points on which a stone of the waiting side might spoil the mover's `run`: the run's own,
/// those that give the defender a four at some stage of it, and those that change a ruling on a
/// forbidden point.
pub(super) fn zone(board: &mut Board, run: &Run) -> PointSet {
    let (defender, mut zone) = (!board.to_move, PointSet::default());
    // A caro run has branches, and its fives can be closed from outside.
    if board.rule.is_caro() {
        board.size.points().filter(|&at| board.lines.is_empty(at)).for_each(|at| zone.insert(at));
        return zone;
    }
    for &point in &run.moves {
        zone.insert(point);
        if board.to_move != defender {
            for threat in [Threat::Five, Threat::Four, Threat::Suspect] {
                board.collect(defender, threat, &mut zone);
            }
            if board.makes(point, !defender, Threat::Suspect) {
                add_overrulings(board, point, defender, &mut zone);
            }
        }
        board.make(point);
    }
    let fives = board.points(!defender, Threat::Five);
    fives.for_each(|point| zone.insert(point));
    if let [block] = fives.collect::<Vec<_>>()[..] {
        add_overrulings(board, block, defender, &mut zone);
    }
    for _ in &run.moves {
        board.unmake();
    }
    zone
}

/// Adds the points on which `stone` would change whether black may play `point`.
fn add_overrulings(board: &Board, point: Point, stone: Stone, zone: &mut PointSet) {
    let (is_forbidden, mut lines) = (board.forbidden(point).is_some(), board.lines.clone());
    for other in board.size.points().filter(|&at| at != point && board.lines.is_empty(at)) {
        lines.toggle(other, stone);
        if board.is_forbidden_on(&mut lines, point) != is_forbidden {
            zone.insert(other);
        }
        lines.toggle(other, stone);
    }
}
