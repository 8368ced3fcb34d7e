//! `lab train-policy`: fits the xiangqi policy to the quiet moves that self-play chose.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::coaching::{
    BOARD_ROWS, CLASSES, END_ROWS, MOVE_ROWS, NAT, Outlook, PLACINGS, Policy,
};
use qipan::xiangqi::training::{Block, LANES, ONE};
use qipan::xiangqi::{Move, Position};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::shard::ScoredGame;
use super::train::{open_games, share_out};
use crate::learning::optimiser::{Pace, Table};
use crate::learning::vectors::{Matrix, add, sum, vectorised};
use crate::learning::{checkpoint, rng_for, with_jobs};
use crate::progress;

const GAMES_PER_STEP: usize = 96;
const DECAY: f32 = 0.03;
const WARM_UP: f32 = 20.0;
/// The rows for the board come first, and then those for moves.
const ROWS: usize = BOARD_ROWS + MOVE_ROWS;

type Row = [f32; LANES];

#[derive(clap::Args)]
pub struct Settings {
    /// Files of `lab datagen`
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The policy to write
    #[arg(long, short)]
    output: PathBuf,
    /// Start from this policy, and not from random weights
    #[arg(long, value_name = "POLICY")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, which falls evenly to 0
    #[arg(long, default_value_t = 0.015)]
    rate: f32,
    /// Threads [default: one for each core]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    choices: f64,
    loss: f64,
    /// The choices that the policy put first.
    foreseen: f64,
}

impl std::ops::Add for Marks {
    type Output = Marks;

    fn add(self, more: Marks) -> Marks {
        let (loss, foreseen) = (self.loss + more.loss, self.foreseen + more.foreseen);
        Marks { choices: self.choices + more.choices, loss, foreseen }
    }
}

/// The cross-entropy of a quiet `choice`. Its slopes are added to `gradient`.
#[inline(always)]
fn mark(
    weights: &Matrix,
    position: &Position,
    choice: Move,
    gradient: Option<&mut Matrix>,
) -> Marks {
    let (outlook, mut board_rows) = (Outlook::of(position), Vec::with_capacity(48));
    outlook.board_rows(position, |row| board_rows.push(row));
    let sum_of = |rows: &[usize]| {
        let mut total: Row = [0.0; LANES];
        rows.iter().for_each(|&row| add(&mut total, &weights.row(row)[..LANES], 1.0));
        total
    };
    let mut summary = sum_of(&board_rows).map(|unit| unit.clamp(0.0, 1.0));
    summary[0] = 1.0;

    let moves = position.legal_quiets();
    let mut candidates = Vec::with_capacity(moves.len());
    for mv in &moves {
        let role = position.piece_at(mv.from()).expect("a legal move has a piece").role();
        let ([a, b, c], [d, e, f]) =
            (outlook.departure(role, mv.from()), outlook.arrival(role, mv.to()));
        let rows = [a, b, c, d, e, f].map(|row| BOARD_ROWS + row);
        let row = sum_of(&rows);
        let terms: Row = std::array::from_fn(|lane| row[lane] * summary[lane]);
        candidates.push((rows, row, sum(&terms).clamp(-40.0, 40.0).exp()));
    }
    let all: f32 = candidates.iter().map(|candidate| candidate.2).sum();
    let chosen = moves.iter().position(|&mv| mv == choice).expect("the reader checked every move");
    if let Some(gradient) = gradient {
        let mut by_unit: Row = [0.0; LANES];
        for (place, (rows, row, odds)) in candidates.iter().enumerate() {
            let slope = odds / all - f32::from(place == chosen);
            add(&mut by_unit, row, slope);
            rows.iter().for_each(|&row| add(gradient.row_mut(row), &summary, slope));
        }
        for (slope, unit) in by_unit.iter_mut().zip(summary) {
            *slope = if unit > 0.0 && unit < 1.0 { *slope } else { 0.0 };
        }
        board_rows.iter().for_each(|&row| add(gradient.row_mut(row), &by_unit, 1.0));
    }
    let odds = candidates[chosen].2;
    let foreseen = candidates.iter().all(|candidate| candidate.2 <= odds).into();
    Marks { choices: 1.0, loss: (all / odds).ln().into(), foreseen }
}

fn mark_game(weights: &Matrix, game: &ScoredGame, mut gradient: Option<&mut Matrix>) -> Marks {
    let mut marks = Marks::default();
    vectorised(
        #[inline(always)]
        || {
            for (position, (mv, _)) in game.positions_and_plies() {
                if position.piece_at(mv.to()).is_none() && !position.is_check() {
                    marks = marks + mark(weights, &position, mv, gradient.as_deref_mut());
                }
            }
        },
    );
    marks
}

/// A class shares with those of its role that have any one of its bits, so a rare one is no blank.
fn table(weights: Matrix) -> Table {
    let mut paces = vec![Pace { rate: 1.0, decays: true }; ROWS];
    paces[..BOARD_ROWS].fill(Pace { rate: 0.4, decays: true });
    let mut shares = Vec::new();
    for end in [BOARD_ROWS, BOARD_ROWS + END_ROWS] {
        for first in (end + PLACINGS..end + END_ROWS).step_by(CLASSES) {
            for bit in 0..CLASSES.ilog2() {
                let members = (0..CLASSES).filter(|class| class >> bit & 1 == 1);
                shares.extend(members.map(|class| (first + class, paces.len())));
                paces.push(Pace { rate: 1.0, decays: true });
            }
        }
    }
    Table::new(weights, paces, &shares)
}

fn random_weights(rng: &mut Xoshiro256PlusPlus) -> Matrix {
    let mut weights = Matrix::zeros(ROWS, LANES);
    weights.cells_mut()[..BOARD_ROWS * LANES].fill_with(|| rng.random_range(-0.08..0.08));
    weights.row_mut(0).fill(0.4);
    weights
}

/// What a weight of 1 is in the file.
fn unit(row: usize) -> f32 {
    if row < BOARD_ROWS { ONE.into() } else { NAT as f32 }
}

fn to_floats(policy: &Policy) -> Matrix {
    let mut weights = Matrix::zeros(ROWS, LANES);
    for (row, block) in policy.board.iter().chain(&policy.moves).enumerate() {
        weights.row_mut(row).copy_from_slice(&block.0.map(|weight| f32::from(weight) / unit(row)));
    }
    weights
}

fn quantise(weights: &Matrix) -> Policy {
    let block = |row| {
        Block(std::array::from_fn(|lane| (weights.row(row)[lane] * unit(row)).round() as i16))
    };
    let mut board: Vec<_> = (0..BOARD_ROWS).map(block).collect();
    // The first unit is always 1, so that a move has a worth of its own.
    board.iter_mut().for_each(|row| row.0[0] = 0);
    board[0].0[0] = ONE;
    Policy { board, moves: (BOARD_ROWS..ROWS).map(block).collect() }
}

pub fn run(settings: &Settings) -> Result<()> {
    with_jobs(settings.jobs, || fit(settings))
}

fn fit(settings: &Settings) -> Result<()> {
    ensure!((0.0..=1.0).contains(&settings.rate), "--rate must be from 0 to 1");
    let mut table = table(match &settings.from {
        Some(path) => {
            let read = || anyhow::Ok(Policy::from_bytes(&std::fs::read(path)?)?);
            to_floats(&read().with_context(|| format!("cannot use {}", path.display()))?)
        }
        None => random_weights(&mut rng_for(0, 0)),
    });
    let stream = open_games(&settings.shards, &|line| say!("{line}"))?;
    let all_steps = stream.games.div_ceil(GAMES_PER_STEP) as u64 * u64::from(settings.epochs);
    let (bar, mut step) = (progress::bar(all_steps, "steps"), 0);
    let mut gradients: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Matrix::zeros(ROWS, LANES)).collect();
    for epoch in 1..=settings.epochs {
        stream.epoch(GAMES_PER_STEP, &mut rng_for(0, epoch), |games, rng| {
            let games: Vec<_> = games.iter().map(|game| (game, rng.random())).collect();
            share_out(&games, &mut gradients, |game, gradient| {
                mark_game(&table.weights, game, Some(gradient))
            });
            step += 1;
            let pace = (1.0 - step as f32 / all_steps as f32) * (step as f32 / WARM_UP).min(1.0);
            table.step(gradients.iter_mut().collect(), step, settings.rate * pace, DECAY);
            bar.inc(1);
        })?;
        let marks = stream.held_out.par_iter().map(|game| mark_game(&table.weights, game, None));
        let Marks { choices, loss, foreseen } = marks.reduce(Marks::default, std::ops::Add::add);
        let (loss, share) = (loss / choices, 100.0 * foreseen / choices);
        bar.suspend(|| {
            say!("epoch {epoch}: held out {loss:.4}, {share:.1}% of the moves foreseen")
        });
    }
    bar.finish_and_clear();
    checkpoint::write_whole(&settings.output, &quantise(&table.weights).to_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lesson() -> (Matrix, Position, Move) {
        let (mut weights, mut rng) = (random_weights(&mut rng_for(1, 0)), rng_for(2, 0));
        weights.cells_mut()[BOARD_ROWS * LANES..].fill_with(|| rng.random_range(-0.2..0.2));
        let fen = "1rbakab1r/9/1c4nc1/p1p1p1p1p/3n5/1R7/P1P1P1P1P/1C2C1N2/9/1NBAKAB1R w";
        (weights, fen.parse().unwrap(), "b4d4".parse().unwrap())
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let ((mut weights, position, mv), mut gradient) = (lesson(), Matrix::zeros(ROWS, LANES));
        mark(&weights, &position, mv, Some(&mut gradient));
        let steep = gradient.cells().iter().enumerate().filter(|(_, slope)| slope.abs() > 0.1);
        let steep: Vec<_> = steep.step_by(7).collect();
        assert!(steep[0].0 < BOARD_ROWS * LANES && steep[steep.len() - 1].0 > BOARD_ROWS * LANES);
        for (cell, &slope) in steep {
            let [above, below] = [1e-3, -2e-3].map(|nudge| {
                weights.cells_mut()[cell] += nudge;
                mark(&weights, &position, mv, None).loss
            });
            weights.cells_mut()[cell] += 1e-3;
            assert!(((above - below) / 2e-3 - f64::from(slope)).abs() < 0.01, "{cell}");
        }
    }

    #[test]
    fn the_engine_rates_moves_as_the_trainer_does() {
        let (weights, position, _) = lesson();
        let (policy, moves) = (quantise(&weights), position.legal_quiets());
        assert_eq!(quantise(&to_floats(&policy)), policy);
        let mut ratings = vec![0; moves.len()];
        policy.rate(&position, moves.iter().copied(), &mut ratings);
        for (&mv, rating) in moves.iter().zip(ratings) {
            let loss = mark(&weights, &position, mv, None).loss.min(8.0);
            assert!((loss + f64::from(rating) / f64::from(NAT)).abs() < 0.2, "{mv}");
        }
    }
}
