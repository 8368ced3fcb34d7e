//! The search and the mate solvers.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use qipan::xiangqi::tables::Tables;
use qipan::xiangqi::{self, Evaluator, Mate};

use super::game::Game;
use crate::errors::error;
use crate::search::{Search, limits};
use crate::values::{Object, texts, value};
use crate::waiting::{claim, wait};

/// The xiangqi engine, with the built-in network or the file `network`, and the endgame tables in
/// the folders `tables`.
///
/// It does one thing at a time. Meanwhile other Python threads run, and Ctrl-C stops it.
#[pyclass(module = "qipan.xiangqi", frozen)]
pub struct Engine(Box<Mutex<xiangqi::Engine>>);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, hash_mib = 16, threads = 1, network = None, tables = Vec::new()))]
    fn new(
        hash_mib: usize,
        threads: usize,
        network: Option<PathBuf>,
        tables: Vec<PathBuf>,
    ) -> PyResult<Engine> {
        let builder = xiangqi::Engine::builder().hash_mib(hash_mib).threads(threads);
        let mut engine = builder.build().map_err(error)?;
        if let Some(path) = network {
            let named = |cause| error(format!("{}: {cause}", path.display()));
            engine.set_evaluator(Evaluator::open(&path).map_err(named)?);
        }
        if !tables.is_empty() {
            engine.set_tables(Tables::open(tables).map_err(error)?);
        }
        Ok(Engine(Box::new(Mutex::new(engine))))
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

    /// The quickest mate by continuous checks, or with `within` any mate in so many moves.
    /// The limits are as in `search`.
    #[pyo3(signature = (game, within = None, *, nodes = None, time = None, stop = None))]
    fn mate<'py>(
        &self,
        game: &Bound<'py, Game>,
        within: Option<u32>,
        nodes: Option<u64>,
        time: Option<f64>,
        stop: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let (limits, copy) = (limits(None, nodes, time)?, game.try_borrow()?.0.clone());
        let engine = &mut *claim(&self.0)?;
        let mate = wait(game.py(), stop.as_ref(), |handle| match within {
            Some(moves) => engine.mate_within(&copy, moves, limits.stop_on(handle)),
            None => engine.shortest_mate_by_checks(&copy, limits.stop_on(handle)),
        })?;
        let fields = match mate {
            Mate::Found(line) => ("found", texts(line.moves), line.is_shortest),
            Mate::None => ("none", Vec::new(), false),
            _ => ("unknown", Vec::new(), false),
        };
        value(game.py(), "Mate", fields)
    }
}
