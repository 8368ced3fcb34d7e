//! Writes a module's JavaScript and types: `qipan-bindgen MODULE NAME`.
//!
//! Unlike an installed `wasm-bindgen`, it always has the version in the lock file.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: qipan-bindgen MODULE NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(false);
    // `debug` makes an argument of the wrong type an error, instead of a bad pointer.
    Ok(bindgen.debug(true).typescript(true).remove_name_section(true).generate("dist")?)
}
