//! The search and the solvers.

use std::sync::Mutex;

use pyo3::prelude::*;
use qipan::gomoku::{self, Solution};

use super::game::Game;
use crate::errors::error;
use crate::search::{Search, limits};
use crate::values::{Object, texts, value};
use crate::waiting::{claim, wait};

/// The gomoku engine, for every rule and size.
///
/// It does one thing at a time. Meanwhile other Python threads run, and Ctrl-C stops it.
#[pyclass(module = "qipan.gomoku", frozen)]
pub struct Engine(Box<Mutex<gomoku::Engine>>);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, hash_mib = 16, threads = 1))]
    fn new(hash_mib: usize, threads: usize) -> PyResult<Engine> {
        let engine = gomoku::Engine::builder().hash_mib(hash_mib).threads(threads).build();
        Ok(Engine(Box::new(Mutex::new(engine.map_err(error)?))))
    }

    /// Forgets what earlier searches found, as for a new game.
    fn clear(&self) -> PyResult<()> {
        claim(&self.0).map(|mut engine| engine.clear())
    }

    #[doc = include_str!("../search.txt")]
    #[pyo3(signature = (
        game, *, depth = None, nodes = None, time = None, lines = 1, level = None, seed = 0,
        progress = None, stop = None
    ))]
    #[allow(clippy::too_many_arguments)]
    fn search<'py>(
        &self,
        game: &Bound<'py, Game>,
        depth: Option<u32>,
        nodes: Option<u64>,
        time: Option<f64>,
        lines: usize,
        level: Option<i64>,
        seed: u64,
        progress: Option<Object<'py>>,
        stop: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let (limits, copy) = (limits(depth, nodes, time)?, game.try_borrow()?.0.clone());
        Search { limits, lines, level, seed, progress, stop }.run(game.py(), &self.0, &copy)
    }

    /// Looks for a forced win by `fours` (VCF) or by `threes` (VCT), or for `any` win or loss.
    /// The limits are as in `search`.
    #[pyo3(signature = (game, by = "any", *, nodes = None, time = None, stop = None))]
    fn solve<'py>(
        &self,
        game: &Bound<'py, Game>,
        by: &str,
        nodes: Option<u64>,
        time: Option<f64>,
        stop: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let solve = match by {
            "fours" => gomoku::Engine::solve_by_fours,
            "threes" => gomoku::Engine::solve_by_threes,
            "any" => gomoku::Engine::solve,
            _ => return Err(error("`by` is fours, threes or any")),
        };
        let (limits, copy) = (limits(None, nodes, time)?, game.try_borrow()?.0.clone());
        let engine = &mut *claim(&self.0)?;
        let solution =
            wait(game.py(), stop.as_ref(), |handle| solve(engine, &copy, limits.stop_on(handle)))?;
        let fields = match solution {
            Solution::Win(moves) => ("win", texts(moves)),
            Solution::Loss => ("loss", Vec::new()),
            Solution::NoWin => ("no-win", Vec::new()),
            _ => ("unknown", Vec::new()),
        };
        value(game.py(), "Proof", fields)
    }
}
