//! The search for level positions, which opening rules and matches start from.
//!
//! Each candidate's score is uncertain by an amount that shrinks with the nodes spent on it. The
//! one that may be nearest the goal is searched again with twice as many, and the one that is
//! surely nearest is the answer. So there is an answer whenever the search is stopped.

use std::collections::HashSet;

use super::{Engine, Gomoku, Point};
use crate::hash::Dice;
use crate::search::{Budget, Limits, Score};

const FIRST_NODES: u64 = 128;
/// A score is taken to be off by this many points, over the root of its nodes.
const NOISE: f64 = 2_500.0;
/// One node in this many goes to new candidates, while there are any.
const NEWCOMERS_SHARE: u64 = 3;
/// The answer is searched again while it has had less than one node in this many.
const ANSWER_SHARE: u64 = 16;
const RANDOM_CANDIDATES: usize = 1_000;
/// A random move is at most this many rows and columns from a stone.
const REACH: u8 = 3;

/// What [`Engine::balance`] is to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Balance {
    moves: usize,
    goal: i32,
    seed: u64,
}

impl Balance {
    /// This many moves, at least one, after which the position is level.
    pub fn new(moves: usize) -> Balance {
        Balance { moves: moves.max(1), goal: 0, seed: 0 }
    }

    /// Aims at this score in place of 0, for the side that makes the first of the moves.
    pub fn goal(self, points: i32) -> Balance {
        Balance { goal: points, ..self }
    }

    /// Varies the lines that are tried. A single move is chosen among all, and needs none.
    pub fn seed(self, seed: u64) -> Balance {
        Balance { seed, ..self }
    }
}

/// Moves that [`Engine::balance`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balanced {
    /// The moves of both sides in turn.
    pub moves: Vec<Point>,
    /// The score after them, for the side that makes the first.
    pub score: Score,
}

struct Candidate {
    line: Balanced,
    /// Those allowed to its last search.
    nodes: u64,
    /// Whether more nodes would not change its score.
    is_final: bool,
}

impl Candidate {
    /// How far from `goal` it is, give (`sign` 1) or take (-1) its uncertainty.
    fn distance(&self, goal: i32, sign: f64) -> f64 {
        let Score::Points(points) = self.line.score else { return f64::MAX };
        f64::from(points.abs_diff(goal)) + sign * NOISE / (self.nodes as f64).sqrt()
    }
}

fn nearest(candidates: &[Candidate], goal: i32, sign: f64) -> Option<usize> {
    let distance = |index: &usize| candidates[*index].distance(goal, sign);
    (0..candidates.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl Engine {
    /// Looks for moves after which the game goes on with a score near the `wanted` one. `None` if
    /// the game ends too soon.
    ///
    /// A limit on depth is for each position that is judged, and the others are for the whole.
    pub fn balance(&mut self, game: &Gomoku, wanted: Balance, limits: Limits) -> Option<Balanced> {
        let (mut budget, mut newcomers) = (Budget::new(limits), lines(game, wanted));
        let (mut candidates, mut spent) = (Vec::<Candidate>::new(), 0);
        while candidates.is_empty() || !budget.is_spent() {
            let unsettled = |sign| {
                nearest(&candidates, wanted.goal, sign).filter(|&at| !candidates[at].is_final)
            };
            // Among many candidates one looks right by chance, so the answer is put to the test.
            let answer = unsettled(1.0).filter(|&at| ANSWER_SHARE * candidates[at].nodes <= spent);
            let open = answer.or_else(|| unsettled(-1.0));
            let is_due = NEWCOMERS_SHARE * FIRST_NODES * candidates.len() as u64 <= spent;
            let newcomer = if is_due || open.is_none() { newcomers.next() } else { None };
            let (moves, nodes) = match (newcomer, open) {
                (Some(moves), _) => (moves, FIRST_NODES),
                (None, Some(at)) => (candidates[at].line.moves.clone(), 2 * candidates[at].nodes),
                (None, None) => break,
            };
            let Some(after) = played(game, &moves) else { continue };
            let report = self.search(&after, budget.share(nodes));
            budget.charge(&report);
            spent += report.nodes;
            let score = if moves.len() % 2 == 0 { report.score } else { -report.score };
            let is_final = report.nodes < nodes || !matches!(score, Score::Points(_));
            let judged = Candidate { line: Balanced { moves, score }, nodes, is_final };
            match open.filter(|_| nodes > FIRST_NODES) {
                // A search that was cut short knows less than its nodes would say.
                Some(_) if report.nodes < nodes && budget.is_spent() => {}
                Some(at) => candidates[at] = judged,
                None => candidates.push(judged),
            }
        }
        Some(candidates.swap_remove(nearest(&candidates, wanted.goal, 1.0)?).line)
    }
}

/// The game after `moves`, if it goes on.
fn played(game: &Gomoku, moves: &[Point]) -> Option<Gomoku> {
    let mut game = game.clone();
    moves.iter().try_for_each(|&point| game.play(point)).ok()?;
    game.outcome().is_none().then_some(game)
}

/// The lines to try: every single move, the nearest to the stones first, or random ones.
fn lines(game: &Gomoku, wanted: Balance) -> Box<dyn Iterator<Item = Vec<Point>> + '_> {
    if wanted.moves == 1 {
        let mut points: Vec<Point> = game.distinct_moves().iter().map(|group| group[0]).collect();
        let stones: Vec<Point> = game.stones().map(|(point, _)| point).collect();
        points.sort_by_cached_key(|&point| distance(point, &stones));
        return Box::new(points.into_iter().map(|point| vec![point]));
    }
    let (mut dice, mut seen) = (Dice::new(wanted.seed), HashSet::new());
    let random =
        (0..RANDOM_CANDIDATES).filter_map(move |_| random_line(game, wanted.moves, &mut dice));
    Box::new(random.filter(move |line| seen.insert(line.clone())))
}

/// 0 on an empty board.
fn distance(point: Point, stones: &[Point]) -> u8 {
    let to = |at: &Point| at.x().abs_diff(point.x()).max(at.y().abs_diff(point.y()));
    stones.iter().map(to).min().unwrap_or(0)
}

fn random_line(game: &Gomoku, length: usize, dice: &mut Dice) -> Option<Vec<Point>> {
    let mut stones: Vec<Point> = game.stones().map(|(point, _)| point).collect();
    let (mut game, first) = (game.clone(), stones.len());
    for _ in 0..length {
        let mut points = game.legal_moves();
        points.retain(|&point| distance(point, &stones) <= REACH);
        let point = dice.pick(&points)?;
        game.play(point).ok()?;
        stones.push(point);
    }
    Some(stones.split_off(first))
}
