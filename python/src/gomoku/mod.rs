//! `qipan.gomoku`.

mod engine;
mod game;
mod record;

use pyo3::prelude::*;

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let doc = "Gomoku, renju and caro. A move is a point such as `h8`, or `pass`.";
    module.setattr("__doc__", doc)?;
    module.add_class::<game::Game>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<record::Record>()?;
    module.add_class::<record::Reader>()
}
