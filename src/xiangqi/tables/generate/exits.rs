//! The first look at each row: which lanes are legal, and what its captures are worth.

use super::CHUNK;
use crate::cpu;
use crate::xiangqi::tables::lanes::{self, LANES, Lanes, each};
use crate::xiangqi::tables::layout::Layout;
use crate::xiangqi::tables::parallel;
use crate::xiangqi::tables::solved::{Row, Successors, by_row, fill};
use crate::xiangqi::tables::value::{ILLEGAL, MATE, before};
use crate::xiangqi::tables::ways::GEOMETRY;
use crate::xiangqi::{Bitboard, Role};

/// What stays true of a row throughout.
pub(super) struct Facts {
    /// By the side to move. A mover is in check where the lane is illegal for the other side.
    pub legal: Vec<[Lanes; 2]>,
    /// By colour: whether a piece that could chase attacks anything, in any lane.
    pub attacks: Vec<[bool; 2]>,
}

/// Also returns the value of each position's best capture. Having none counts as being mated.
pub(super) fn survey(
    layout: &Layout,
    successors: &Successors<'_>,
    threads: usize,
) -> (Facts, [Vec<Row>; 2]) {
    let mut facts =
        Facts { legal: by_row(layout.rows, || [0; 2]), attacks: vec![[false; 2]; layout.rows] };
    let [mut red, mut black] = [(); 2].map(|()| by_row(layout.rows, || [0; LANES]));
    let chunks = (red.chunks_mut(CHUNK).zip(black.chunks_mut(CHUNK)))
        .zip(facts.legal.chunks_mut(CHUNK).zip(facts.attacks.chunks_mut(CHUNK)));
    parallel::map(threads, chunks.enumerate(), |(chunk, ((red, black), (legal, attacks)))| {
        cpu::tuned(
            #[inline(always)]
            || {
                for at in 0..red.len() {
                    let rows = [&mut red[at], &mut black[at]];
                    (legal[at], attacks[at]) =
                        survey_row(layout, successors, chunk * CHUNK + at, rows);
                }
            },
        );
    });
    (facts, [red, black])
}

#[inline(always)]
fn survey_row(
    layout: &Layout,
    successors: &Successors<'_>,
    row: usize,
    mut rows: [&mut Row; 2],
) -> ([Lanes; 2], [bool; 2]) {
    let army = layout.army(row);
    let (legal, mut attacks) = (army.legal(), [false; 2]);
    for (row, legal) in rows.iter_mut().zip(legal) {
        row.fill(if legal == 0 { ILLEGAL } else { -MATE });
        fill(row, if legal == 0 { 0 } else { lanes::ALL & !legal }, ILLEGAL);
    }
    if legal == [0; 2] {
        return (legal, attacks);
    }
    army.for_each_attack(
        #[inline(always)]
        |attacker, target, lanes| {
            let piece = army.0[attacker].0;
            let mover = piece.color() as usize;
            attacks[mover] |= piece.role() != Role::Pawn;
            let Some(&(victim, _)) = army.0.iter().find(|man| man.1 == target) else { return };
            let after = successors.after(&army, Some(attacker), victim, target);
            for lane in each(lanes & legal[mover]) {
                rows[mover][lane] = rows[mover][lane].max(before(after.get(lane), true));
            }
        },
    );
    for &(victim, target) in &army.0 {
        let mover = !victim.color();
        if Bitboard::palace(mover).contains(target) {
            let after = successors.after(&army, None, victim, target);
            for landing in each(GEOMETRY.king_on[target.index()]) {
                let code = before(after.get(landing), true);
                for lane in each(lanes::king_steps(1 << landing, mover) & legal[mover as usize]) {
                    rows[mover as usize][lane] = rows[mover as usize][lane].max(code);
                }
            }
        }
    }
    (legal, attacks)
}
