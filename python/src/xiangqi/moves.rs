//! Moves as strings.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;
use qipan::xiangqi::{Move, Position};

use crate::errors::{error, illegal, parse};

/// Each string is made once, which would otherwise be most of the cost of listing moves.
pub fn text(py: Python<'_>, mv: Move) -> Bound<'_, PyString> {
    static TEXTS: [PyOnceLock<Py<PyString>>; 90 * 90] = [const { PyOnceLock::new() }; 90 * 90];
    let slot = &TEXTS[90 * mv.from().index() + mv.to().index()];
    slot.get_or_init(py, || PyString::new(py, &mv.to_string()).unbind()).bind(py).clone()
}

pub fn legal(position: &Position, text: &str) -> PyResult<Move> {
    position.parse_move(text).map_err(|cause| illegal(text, cause))
}

/// The place of an ICCS move in a policy of `MOVE_INDICES` entries. It never changes.
#[pyfunction]
pub fn move_index(r#move: &str) -> PyResult<usize> {
    parse::<Move>(r#move)?.index().ok_or_else(|| illegal(r#move, "no piece moves so"))
}

/// The reverse of `move_index`.
#[pyfunction]
pub fn move_at(py: Python<'_>, index: i64) -> PyResult<Bound<'_, PyString>> {
    let mv = usize::try_from(index).ok().and_then(Move::from_index);
    let outside = || error(format!("a move's index is 0 to {}, not {index}", Move::INDICES - 1));
    Ok(text(py, mv.ok_or_else(outside)?))
}

/// The same ICCS move in `Game.mirrored()`.
#[pyfunction]
pub fn mirror_move(r#move: &str) -> PyResult<String> {
    Ok(parse::<Move>(r#move)?.mirrored().to_string())
}

/// The same ICCS move in `Game.flipped()`.
#[pyfunction]
pub fn flip_move(r#move: &str) -> PyResult<String> {
    Ok(parse::<Move>(r#move)?.flipped().to_string())
}
