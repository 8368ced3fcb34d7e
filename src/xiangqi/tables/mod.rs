//! Endgame tables: the exact value of every position of some material.
//!
//! A [`Generator`] writes them to a folder, and [`Tables`] reads them. The values follow the rule
//! against perpetual check and ignore the move limit. A draw that the rule against perpetual chase
//! might overturn is [`Value::Doubtful`].
//!
//! ```
//! use qipan::xiangqi::tables::{Generator, Tables, Value};
//!
//! let folder = std::env::temp_dir().join("qipan-tables-example");
//! Generator::new(&folder).generate(&["KNvKA".parse()?], |_| {})?;
//!
//! let tables = Tables::open([&folder])?;
//! let position = "3k5/9/9/9/9/9/9/9/4N4/4K4 w".parse()?;
//! assert_eq!(tables.probe(&position)?, Some(Value::Win(5)));
//! # std::fs::remove_dir_all(folder)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod generate;
mod lanes;
mod layout;
mod material;
mod parallel;
mod probe;
#[cfg(test)]
mod reference;
#[cfg(feature = "internals")]
mod sample;
mod solved;
mod starter;
mod value;
mod verify;
mod ways;

pub use error::TableError;
pub use generate::{Generator, Progress, Stage};
pub use material::{Material, ParseMaterialError};
pub use probe::Tables;
pub use value::Value;
pub use verify::Census;
