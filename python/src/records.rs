//! What the records of both games share.

use std::ffi::CString;
use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use qipan::game::{GameResult, Side};

use crate::errors::{RecordError, error};
use crate::values::{Object, class, value};

pub type Input = Box<dyn Read + Send>;

/// The contents of a file or its path, as an input with any name.
pub fn open(source: &Object<'_>) -> PyResult<(Input, Option<String>)> {
    if let Ok(bytes) = source.cast::<PyBytes>() {
        return Ok((Box::new(Cursor::new(bytes.as_bytes().to_vec())), None));
    }
    let path: PathBuf = source.extract()?;
    let name = path.display().to_string();
    let file = File::open(&path)
        .map_err(|cause| std::io::Error::new(cause.kind(), format!("{name:.200}: {cause}")))?;
    Ok((Box::new(file), Some(name)))
}

/// The next game that reads. A broken one raises, or goes to `on_error`.
pub fn next<R: Send, E: Display + Send>(
    py: Python<'_>,
    games: &mut (impl Iterator<Item = Result<R, E>> + Send),
    on_error: Option<&Py<PyAny>>,
) -> PyResult<Option<R>> {
    loop {
        let fault = match py.detach(|| games.next()).transpose() {
            Ok(record) => return Ok(record),
            Err(cause) => RecordError::new_err(cause.to_string()),
        };
        let Some(on_error) = on_error else { return Err(fault) };
        on_error.call1(py, (fault,))?;
        py.check_signals()?;
    }
}

pub fn warn_of(py: Python<'_>, losses: &[impl Display]) -> PyResult<()> {
    for loss in losses {
        let message = CString::new(loss.to_string().replace('\0', ""))?;
        PyErr::warn(py, &class(py, "LossWarning")?, &message, 1)?;
    }
    Ok(())
}

pub fn result(text: &str) -> PyResult<Option<GameResult>> {
    Ok(match text {
        "1-0" => Some(GameResult::Win(Side::First)),
        "0-1" => Some(GameResult::Win(Side::Second)),
        "1/2-1/2" => Some(GameResult::Draw),
        "*" => None,
        _ => return Err(error("a result is 1-0, 0-1, 1/2-1/2 or *")),
    })
}

pub fn tags<'py, 'a>(
    py: Python<'py>,
    tags: impl Iterator<Item = (&'a str, &'a str)>,
) -> PyResult<Bound<'py, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict(tags, py)
}

/// `nodes` has the move, ply and comment of each, parents first.
pub fn nodes<'py, 'a>(
    py: Python<'py>,
    nodes: impl Iterator<Item = (Option<impl Display>, usize, &'a str)>,
) -> PyResult<Vec<Object<'py>>> {
    let mut ancestors = Vec::new();
    let node = |(index, (mv, ply, comment)): (usize, (Option<_>, usize, &str))| {
        ancestors.truncate(ply);
        let parent = ancestors.last().copied();
        ancestors.push(index);
        value(py, "Node", (mv.as_ref().map(ToString::to_string), ply, comment, parent))
    };
    nodes.enumerate().map(node).collect()
}

pub fn not_in_tree(mv: &str) -> PyErr {
    error(format!("the record has no move {mv:.40} there"))
}
