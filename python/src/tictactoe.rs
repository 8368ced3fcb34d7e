//! `qipan.tictactoe`.

use std::time::Duration;

use pyo3::prelude::*;
use qipan::tictactoe::{self, Mark, Position, Rules};

use crate::errors::{IllegalMoveError, error, illegal, parse};
use crate::search::{self, duration};
use crate::values::{Object, outcome, value};
use crate::waiting::wait;

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let doc = "Tic-tac-toe and other m,n,k games. A move is a cell, counted row by row from 0.";
    module.setattr("__doc__", doc)?;
    module.add_class::<Game>()
}

/// An empty board of up to 64 cells, on which `line` marks in a row win.
#[pyclass(module = "qipan.tictactoe", eq)]
#[derive(PartialEq)]
struct Game(Position);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (width = 3, height = 3, line = 3))]
    fn new(width: usize, height: usize, line: usize) -> PyResult<Game> {
        Rules::new(width, height, line).map(Position::new).map(Game).map_err(error)
    }

    /// Reads `to_text`, such as `tictactoe 1; x 0 8; o 4`.
    #[staticmethod]
    fn from_text(text: &str) -> PyResult<Game> {
        parse(text).map(Game)
    }

    /// The side to move: `X` or `O`.
    #[getter]
    fn turn(&self) -> String {
        Mark::from(self.0.side_to_move()).to_string()
    }

    /// How the game has ended, or `None`.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        outcome(py, self.0.outcome())
    }

    /// `X`, `O` or `None` for each cell.
    fn cells(&self) -> Vec<Option<String>> {
        let mark = |cell| self.0.mark(cell).map(|side| Mark::from(side).to_string());
        (0..self.0.rules().cells()).map(mark).collect()
    }

    /// The empty cells. None once the game is over.
    fn legal_moves(&self) -> Vec<usize> {
        self.0.legal_moves().collect()
    }

    /// Marks a cell.
    fn play(&mut self, r#move: i64) -> PyResult<()> {
        let cell = r#move.try_into().map_err(|_| illegal(r#move, "cells are counted from 0"))?;
        self.0.play(cell).map_err(|cause| IllegalMoveError::new_err(cause.to_string()))
    }

    /// Proves the value of the position, or gives up after `time` seconds.
    #[pyo3(signature = (*, time = None))]
    fn solve<'py>(&self, py: Python<'py>, time: Option<f64>) -> PyResult<Object<'py>> {
        let time = time.map_or(Ok(Duration::MAX), duration)?;
        let found = wait(py, None, |handle| tictactoe::solve_until(&self.0, time, handle))?;
        let verdict = found.value().map(|value| value.to_string());
        value(py, "Solution", (verdict, found.best_move(), found.nodes()))
    }

    /// A move at `level`, from 1 to 8, or `None` once the game is over. `seed` varies the play.
    /// Level 8 is perfect wherever `solve` finishes in `time` seconds.
    #[pyo3(signature = (*, level = 8, seed = 0, time = 1.0))]
    fn choose_move(
        &self,
        py: Python<'_>,
        level: i64,
        seed: u64,
        time: f64,
    ) -> PyResult<Option<usize>> {
        let (level, time) = (search::level(level)?, duration(time)?);
        wait(py, None, |handle| tictactoe::choose_move_until(&self.0, level, seed, time, handle))
    }

    /// The rules and the marks as one line, which `from_text` reads.
    fn to_text(&self) -> String {
        self.0.to_text()
    }

    /// An independent copy.
    fn copy(&self) -> Game {
        Game(self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game.from_text('{}')", self.to_text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((py.get_type::<Game>().getattr("from_text")?, (self.to_text(),)))
    }
}
