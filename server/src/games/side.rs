//! The two sides, as the wire names them.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// From any of the library's names for a side.
    pub fn of(side: impl Into<qipan::game::Side>) -> Side {
        Side::BOTH[side.into() as usize]
    }
}

impl From<Side> for qipan::game::Side {
    fn from(side: Side) -> Self {
        [Self::First, Self::Second][side]
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        [Side::Second, Side::First][self]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
