//! Positions in which the loser can hold out only by checking, or by chasing, for ever.
//!
//! A *trap* is a set of positions in which each of the loser's moves either loses or is an offence
//! that stays in the set, and in which the winner can stay without checking for ever himself.

use super::CHUNK;
use super::retrograde::{Board, LOSER, Retrograde, WINNER};
use crate::cpu;
use crate::xiangqi::rules::asian;
use crate::xiangqi::tables::lanes::{Lanes, each, lane_of};
use crate::xiangqi::tables::parallel;
use crate::xiangqi::tables::solved::by_row;
use crate::xiangqi::tables::ways::Army;
use crate::xiangqi::{Color, Move, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offence {
    Check,
    /// Of any piece. The rules ask for the same one throughout, and excuse a mutual chase.
    Chase,
}

type Set = Vec<(usize, Lanes)>;

pub(super) struct Trapper {
    offence: Offence,
    /// The loser's open lanes in which every move that does not lose looks like an offence.
    cornered: Vec<Lanes>,
    /// The winner's lanes in the trap being tried. Empty between tries.
    held: Vec<Lanes>,
}

impl Trapper {
    pub fn new(offence: Offence, rows: usize) -> Trapper {
        Trapper { offence, cornered: by_row(rows, || 0), held: by_row(rows, || 0) }
    }

    /// Decides the positions of the largest trap, and says whether there is one.
    pub fn spring(&mut self, retrograde: &mut Retrograde<'_>) -> bool {
        let board = &retrograde.board;
        if self.offence == Offence::Check
            && board.graph.layout.material.attackers(board.colors[LOSER]) == 0
        {
            return false;
        }
        let suspects = self.suspects(board);
        let (mut trap, mut layers) = self.largest_trap(board, suspects);
        if self.offence == Offence::Chase {
            // The referee's test is slow, so it is kept for what the quick one lets through.
            for (row, lanes) in &mut trap {
                let innocent = each(*lanes).filter(|&lane| !only_chases(board, *row, lane));
                let innocent: Lanes = innocent.map(|lane| 1 << lane).sum();
                self.cornered[*row] &= !innocent;
                *lanes &= !innocent;
            }
            (trap, layers) = self.largest_trap(board, trap);
        }
        if trap.is_empty() {
            return false;
        }
        if retrograde.time as usize % 2 != LOSER {
            retrograde.tick();
        }
        for layer in layers {
            layer.into_iter().for_each(|(row, lanes)| retrograde.declare(row, lanes));
            retrograde.tick();
        }
        true
    }

    /// Brings `cornered` up to date, and lists it.
    fn suspects(&mut self, board: &Board<'_>) -> Set {
        let offence = self.offence;
        let update = |(chunk, cornered): (usize, &mut [Lanes])| {
            let mut suspects = Set::new();
            for (word, cornered) in (chunk * CHUNK / 64..).zip(cornered.chunks_mut(64)) {
                let stale = board.stale[offence as usize].take(word);
                for (bit, lanes) in cornered.iter_mut().enumerate() {
                    let (row, is_stale) = (64 * word + bit, stale >> bit & 1 != 0);
                    if is_stale || *lanes != 0 {
                        *lanes =
                            board.cells[LOSER][row].open.get() & if is_stale { !0 } else { *lanes };
                    }
                    if is_stale && *lanes != 0 {
                        *lanes =
                            without_escape(board, row, *lanes, |row| offences(board, offence, row));
                    }
                    if *lanes != 0 {
                        suspects.push((row, *lanes));
                    }
                }
            }
            suspects
        };
        parallel::map(board.threads, self.cornered.chunks_mut(CHUNK).enumerate(), update).concat()
    }

    /// The loser's part of the largest trap within `suspects`, and the whole of it in layers,
    /// the loser's and the winner's by turns.
    fn largest_trap(&mut self, board: &Board<'_>, mut suspects: Set) -> (Set, Vec<Set>) {
        loop {
            let layers = self.layers(board, &suspects);
            let mut has_shrunk = false;
            suspects.retain_mut(|(row, lanes)| {
                let kept = without_escape(board, *row, *lanes, |row| self.held[row]);
                has_shrunk |= std::mem::replace(lanes, kept) != kept;
                kept != 0
            });
            layers.iter().skip(1).step_by(2).flatten().for_each(|&(row, _)| self.held[row] = 0);
            if !has_shrunk {
                return (suspects, layers);
            }
        }
    }

    /// Sets `held` to the lanes from which the winner forces his way to a suspect that is not in
    /// check. Those suspects are the first layer, and each later one leads to the earlier ones.
    fn layers(&mut self, board: &Board<'_>, suspects: &Set) -> Vec<Set> {
        let part = |is_check: bool| -> Set {
            let unchecked = |row: usize| board.facts.legal[row][board.colors[WINNER] as usize];
            let part = |&(row, lanes): &(usize, Lanes)| {
                (row, lanes & if is_check { !unchecked(row) } else { unchecked(row) })
            };
            suspects.iter().map(part).filter(|it| it.1 != 0).collect()
        };
        let (mut layer, mut in_check, mut layers) = (part(false), part(true), Vec::new());
        while !layer.is_empty() {
            let replies = cpu::tuned(
                #[inline(always)]
                || self.hold_origins(board, &layer),
            );
            layers.extend([std::mem::take(&mut layer), replies]);
            in_check.retain_mut(|(row, lanes)| {
                let caught = without_escape(board, *row, *lanes, |row| self.held[row]);
                layer.extend((caught != 0).then_some((*row, caught)));
                *lanes &= !caught;
                *lanes != 0
            });
        }
        layers
    }

    /// Adds to `held` the winner's lanes with a move into `layer`, and lists the new ones.
    #[inline(always)]
    fn hold_origins(&mut self, board: &Board<'_>, layer: &Set) -> Set {
        let mut origins = Set::new();
        for &(row, lanes) in layer {
            board.graph.for_each_origin(
                &board.graph.spot(row),
                board.colors[WINNER],
                lanes,
                #[inline(always)]
                |row, lanes| {
                    let lanes = lanes & offences(board, self.offence, row);
                    if lanes != 0 {
                        let lanes = lanes & board.cells[WINNER][row].open.get() & !self.held[row];
                        if lanes != 0 {
                            self.held[row] |= lanes;
                            origins.push((row, lanes));
                        }
                    }
                },
            );
        }
        origins
    }
}

/// The winner's lanes of a row that the loser's last move may have reached by an offence.
#[inline(always)]
fn offences(board: &Board<'_>, offence: Offence, row: usize) -> Lanes {
    let loser = board.colors[LOSER] as usize;
    match offence {
        Offence::Check => !board.facts.legal[row][loser],
        Offence::Chase if board.facts.attacks[row][loser] => board.facts.legal[row][loser],
        Offence::Chase => 0,
    }
}

/// Those of `lanes` in which each of the loser's moves leads to a lost position or into `net`.
fn without_escape(
    board: &Board<'_>,
    row: usize,
    lanes: Lanes,
    net: impl Fn(usize) -> Lanes,
) -> Lanes {
    cpu::tuned(
        #[inline(always)]
        || {
            board.graph.without_refuge(
                &board.graph.spot(row),
                board.colors[LOSER],
                lanes,
                #[inline(always)]
                |row| board.cells[WINNER][row].open.get() & !net(row),
            )
        },
    )
}

/// Whether the referee takes each of the loser's quiet moves that does not lose for a chase.
fn only_chases(board: &Board<'_>, row: usize, lane: usize) -> bool {
    let layout = board.graph.layout;
    let holds = |position: &Position, mv: Move| {
        let child = position.child(mv);
        let (row, order) = layout.locate(&Army::of(&child), false);
        let lane = order[lane_of(child.king(Color::Red), child.king(Color::Black))];
        board.cells[WINNER][row].open.get() >> lane & 1 != 0
    };
    layout.army(row).position(lane, board.colors[LOSER]).is_some_and(|position| {
        let mut moves = position.legal_quiets().into_iter();
        moves.all(|mv| !holds(&position, mv) || asian::is_chase(&position, mv))
    })
}
