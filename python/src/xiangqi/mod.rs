//! `qipan.xiangqi`.

mod engine;
mod game;
mod moves;
mod record;

use pyo3::prelude::*;

pub fn fill(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let doc = "Xiangqi. Moves are returned in ICCS, such as `h2e2`, and read in any notation.";
    module.setattr("__doc__", doc)?;
    module.add_class::<game::Game>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<record::Record>()?;
    module.add_class::<record::Reader>()?;
    module.add("MOVE_INDICES", qipan::xiangqi::Move::INDICES)?;
    module.add_function(wrap_pyfunction!(moves::move_index, module)?)?;
    module.add_function(wrap_pyfunction!(moves::move_at, module)?)?;
    module.add_function(wrap_pyfunction!(moves::mirror_move, module)?)?;
    module.add_function(wrap_pyfunction!(moves::flip_move, module)?)
}
