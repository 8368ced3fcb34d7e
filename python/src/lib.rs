//! The extension module of the Python package. Doc comments become its docstrings.

mod errors;
mod gomoku;
mod nim;
mod records;
mod search;
mod tictactoe;
mod values;
mod waiting;
mod xiangqi;

use pyo3::prelude::*;

type Fill = fn(&Bound<'_, PyModule>) -> PyResult<()>;

#[pymodule]
fn _native(native: &Bound<'_, PyModule>) -> PyResult<()> {
    let games: [(&str, Fill); 4] = [
        ("qipan.xiangqi", xiangqi::fill),
        ("qipan.gomoku", gomoku::fill),
        ("qipan.tictactoe", tictactoe::fill),
        ("qipan.nim", nim::fill),
    ];
    let modules = native.py().import("sys")?.getattr("modules")?;
    let package = modules.get_item("qipan")?;
    for (name, fill) in games {
        let module = PyModule::new(native.py(), name)?;
        fill(&module)?;
        package.setattr(name.trim_start_matches("qipan."), &module)?;
        modules.set_item(name, module)?;
    }
    native.add("__version__", env!("CARGO_PKG_VERSION"))
}
