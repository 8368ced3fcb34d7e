//! The library's errors as exceptions.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::prelude::*;

pyo3::import_exception!(qipan._values, Error);
pyo3::import_exception!(qipan._values, IllegalMoveError);
pyo3::import_exception!(qipan._values, RecordError);

pub fn error(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

pub fn illegal(mv: impl Display, cause: impl Display) -> PyErr {
    IllegalMoveError::new_err(format!("{mv:.40}: {cause}"))
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(error)
}
