//! Why a request was not carried out.

mod code;
mod detail;

use std::fmt::Display;

use serde::Serialize;

pub use self::code::Code;
pub use self::detail::{Detail, Explained};

/// A code and details for programs, and an English sentence for people.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    /// Where the fault is, and then what it is.
    pub details: Vec<Detail>,
}

pub type Result<T = ()> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn new(code: Code, message: impl Display) -> Refusal {
        Refusal { code, message: message.to_string(), details: Vec::new() }
    }

    pub fn caused(code: Code, cause: impl Explained) -> Refusal {
        Refusal { code, message: cause.to_string(), details: cause.details() }
    }

    pub fn with(mut self, detail: Detail) -> Refusal {
        self.details.push(detail);
        self
    }

    /// The refusal of a move, as that of the line in which it has this number.
    pub fn at_move(mut self, ply: usize, text: &str) -> Refusal {
        self.message = format!("move {ply}: {}", self.message);
        self.details.insert(0, Detail::AtMove { ply, text: text.chars().take(24).collect() });
        self
    }

    pub fn storage(cause: impl Display) -> Refusal {
        Refusal::new(Code::Storage, format!("the database failed: {cause}"))
    }

    pub fn is_storage(&self) -> bool {
        self.code == Code::Storage
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Refusal {
        Refusal::storage(error)
    }
}

/// Returns a refusal with a [`Code`], perhaps a [`Detail`] after a colon, and a formatted message.
macro_rules! refuse {
    ($code:ident $(: $detail:expr)?, $($message:tt)+) => {
        return Err(
            $crate::refusal::Refusal::new($crate::refusal::Code::$code, format_args!($($message)+))
                $(.with($detail))?
        )
    };
}
pub(crate) use refuse;
