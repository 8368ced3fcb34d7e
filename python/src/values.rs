//! Results as the dataclasses of `qipan._values`, and as arrays.

use std::fmt::Display;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyByteArray;
use qipan::game::Outcome;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    static VALUES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let values = VALUES.get_or_try_init(py, || py.import("qipan._values").map(Bound::unbind))?;
    values.bind(py).getattr(name)
}

pub fn value<'py>(
    py: Python<'py>,
    name: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    class(py, name)?.call1(fields)
}

pub fn outcome<P: Copy + Display, R: Copy + Display>(
    py: Python<'_>,
    outcome: Option<Outcome<P, R>>,
) -> PyResult<Option<Object<'_>>> {
    let fields = |outcome: Outcome<P, R>| {
        (outcome.winner().map(|winner| winner.to_string()), outcome.reason().to_string())
    };
    outcome.map(|outcome| value(py, "Outcome", fields(outcome))).transpose()
}

pub fn texts(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// A writable NumPy array of zeros and ones.
pub fn array<'py>(
    py: Python<'py>,
    flags: &[u8],
    shape: &[usize],
    dtype: &str,
) -> PyResult<Object<'py>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let ndarray = NDARRAY.import(py, "numpy", "ndarray")?;
    let shape = pyo3::types::PyTuple::new(py, shape)?;
    ndarray.call1((shape, "uint8", PyByteArray::new(py, flags)))?.call_method1("astype", (dtype,))
}
