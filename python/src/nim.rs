//! `qipan.nim`.

use std::sync::Mutex;

use pyo3::prelude::*;
use qipan::nim::{self, Move, Nim};
use qipan::search::StopHandle;

use crate::errors::{error, illegal, parse};
use crate::search;
use crate::values::{Object, outcome};
use crate::waiting::{claim, wait};

/// A huge heap has billions of moves.
const MAX_LISTED: usize = 1 << 20;

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let doc =
        "Nim and octal games. The move `2:3` takes 3 from heap 2, and `2:3:1` also splits 1 off.";
    module.setattr("__doc__", doc)?;
    module.add_class::<Game>()?;
    module.add_class::<Solver>()
}

fn listed(
    moves: impl Iterator<Item = Move>,
    limit: Option<usize>,
    handle: &StopHandle,
) -> PyResult<Vec<String>> {
    let moves = moves.take(limit.unwrap_or(usize::MAX).min(MAX_LISTED + 1));
    let moves = Vec::from_iter(moves.take_while(|_| !handle.is_stopped()));
    if moves.len() > MAX_LISTED {
        return Err(error(format!("there are over {MAX_LISTED} moves: give a smaller `limit`")));
    }
    Ok(moves.iter().map(Move::short).collect())
}

/// A heap game, by default on 7, 7 and 7. `rule` is `any`, `prime`, `take:1,3,4`, `octal:0.77` or
/// `grundy`. Whoever cannot move loses, or with `misere` wins.
#[pyclass(module = "qipan.nim", eq)]
#[derive(PartialEq)]
struct Game(Nim);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (heaps = nim::OPENING.to_vec(), rule = "prime", *, misere = false))]
    fn new(heaps: Vec<u64>, rule: &str, misere: bool) -> PyResult<Game> {
        Ok(Game(Nim::new(parse(rule)?, heaps).misere(misere)))
    }

    /// Reads `to_text`.
    #[staticmethod]
    fn from_text(text: &str) -> PyResult<Game> {
        parse(text).map(Game)
    }

    /// The sizes of the heaps. An emptied one stays as 0.
    #[getter]
    fn heaps(&self) -> Vec<u64> {
        self.0.heaps().to_vec()
    }

    /// What a move may do to a heap.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// Whether the player who cannot move wins.
    #[getter]
    fn misere(&self) -> bool {
        self.0.is_misere()
    }

    /// The side to move: `first` or `second`.
    #[getter]
    fn turn(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// The moves played, oldest first.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|mv| mv.short()).collect()
    }

    /// How the game has ended, or `None`.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        outcome(py, self.0.outcome())
    }

    /// The legal moves, or the first `limit` of them.
    #[pyo3(signature = (limit = None))]
    fn legal_moves(&self, py: Python<'_>, limit: Option<usize>) -> PyResult<Vec<String>> {
        py.detach(|| listed(self.0.legal_moves(), limit, &StopHandle::new()))
    }

    /// Plays a move.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        let played = self.0.parse_move(r#move).and_then(|mv| self.0.play(mv));
        played.map_err(|cause| illegal(r#move, cause))
    }

    /// Takes back the last move and returns it, or `None` at the start.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.short())
    }

    /// A new solver for this game's rule and kind of play.
    fn solver(&self) -> Solver {
        Solver(Box::new(Mutex::new(self.0.solver())))
    }

    /// The whole game as one line, which `from_text` reads.
    fn to_text(&self) -> String {
        self.0.to_text()
    }

    /// An independent copy.
    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn __repr__(&self) -> String {
        format!("Game.from_text('{}')", self.to_text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((py.get_type::<Game>().getattr("from_text")?, (self.to_text(),)))
    }
}

/// Solves lists of heaps under one rule, and keeps what it has computed for later questions.
#[pyclass(module = "qipan.nim", frozen)]
struct Solver(Box<Mutex<nim::Solver>>);

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (rule = "prime", *, misere = false))]
    fn new(rule: &str, misere: bool) -> PyResult<Solver> {
        Ok(Game::new(Vec::new(), rule, misere)?.solver())
    }

    /// The Grundy value of a sum of heaps, in normal play.
    fn value(&self, py: Python<'_>, heaps: Vec<u64>) -> PyResult<u64> {
        self.ask(py, |solver, _| solver.value(&heaps))
    }

    /// The Grundy values of the single heaps below `count`.
    fn values(&self, py: Python<'_>, count: u64) -> PyResult<Vec<u64>> {
        if count > nim::Solver::DEFAULT_LIMIT {
            return Err(error(format!("at most {} values are listed", nim::Solver::DEFAULT_LIMIT)));
        }
        self.ask(py, |solver, _| solver.values(0..count).map(Vec::from_iter))
    }

    /// The proved period of the values, and the first heap from which it holds.
    fn period(&self, py: Python<'_>) -> PyResult<(u64, u64)> {
        self.ask(py, |solver, _| solver.period().map(|period| (period.length, period.preperiod)))
    }

    /// Whether the side to move wins with perfect play.
    fn is_won(&self, py: Python<'_>, heaps: Vec<u64>) -> PyResult<bool> {
        Ok(self.ask(py, |solver, _| solver.outcome(&heaps))? == nim::Outcome::Win)
    }

    /// The moves that leave the opponent lost, or the first `limit` of them.
    #[pyo3(signature = (heaps, limit = None))]
    fn winning_moves(
        &self,
        py: Python<'_>,
        heaps: Vec<u64>,
        limit: Option<usize>,
    ) -> PyResult<Vec<String>> {
        self.ask(py, |solver, handle| Ok(listed(solver.winning_moves(&heaps)?, limit, handle)))?
    }

    /// A move at `level`, from 1 to 8 for perfect, or `None` if there is none. `seed` varies it.
    #[pyo3(signature = (heaps, *, level = 8, seed = 0))]
    fn choose_move(
        &self,
        py: Python<'_>,
        heaps: Vec<u64>,
        level: i64,
        seed: u64,
    ) -> PyResult<Option<String>> {
        let level = search::level(level)?;
        let mv = self.ask(py, |solver, _| solver.choose_move_at(&heaps, level, seed))?;
        Ok(mv.map(|mv| mv.short()))
    }
}

impl Solver {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&mut nim::Solver, &StopHandle) -> Result<T, nim::Error> + Send,
    ) -> PyResult<T> {
        let solver = &mut *claim(&self.0)?;
        let answer = wait(py, None, |handle| {
            solver.stop_on(handle);
            question(solver, handle)
        });
        answer?.map_err(error)
    }
}
