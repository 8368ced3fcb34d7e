//! Why a request was not carried out.

use std::fmt::Display;

use serde::Serialize;

/// A code for programs and a sentence for people. `docs/wire.md` lists the codes.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
}

pub type Result<T = ()> = std::result::Result<T, Refusal>;

const STORAGE: &str = "storage";

impl Refusal {
    pub fn new(code: &'static str, message: impl Display) -> Refusal {
        Refusal { code, message: message.to_string() }
    }

    pub fn storage(cause: impl Display) -> Refusal {
        Refusal::new(STORAGE, format!("the database failed: {cause}"))
    }

    pub fn is_storage(&self) -> bool {
        self.code == STORAGE
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Refusal {
        Refusal::storage(error)
    }
}

/// Returns a refusal with a code and a formatted message.
macro_rules! refuse {
    ($code:literal, $($message:tt)+) => {
        return Err($crate::refusal::Refusal::new($code, format_args!($($message)+)))
    };
}
pub(crate) use refuse;
