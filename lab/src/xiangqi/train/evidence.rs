//! The positions on which a network's inputs and units are measured.

use anyhow::Result;
use qipan::xiangqi::Position;

use super::targets::is_sample;
use crate::learning::rng_for;
use crate::learning::stream::{Lesson, Stream};
use crate::xiangqi::shard::ScoredGame;

const EVIDENCE: usize = 50_000;

/// Quiet positions from all over the games, half of them mirrored.
pub fn evidence(stream: &Stream<'_, ScoredGame>) -> Result<Vec<Position>> {
    let mut games = stream.held_out.clone();
    // Too few would miss directions of high curvature, along which the steps would overshoot.
    if games.iter().map(Lesson::samples).sum::<usize>() < EVIDENCE / 2 {
        stream.epoch(1_024, &mut rng_for(0, 0), |batch, _| games.extend_from_slice(batch))?;
    }
    let plies: usize = games.iter().map(|game| game.plies.len()).sum();
    let all = games.iter().flat_map(ScoredGame::positions_and_plies);
    let quiet = all.filter(|(at, ply)| is_sample(at, *ply)).map(|(at, _)| at);
    // An odd stride takes both movers.
    let taken = quiet.step_by((plies / EVIDENCE) | 1).zip(0..);
    Ok(taken.map(|(at, number)| if number / 2 % 2 == 0 { at } else { at.mirrored() }).collect())
}
