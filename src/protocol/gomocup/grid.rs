//! How a client writes the points of its board.

use std::fmt;

use super::Error;
use crate::gomoku::{Point, Size};

/// A point as it is on the wire, which need not lie on any board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coordinates(pub i64, pub i64);

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Axes {
    /// Gomocup's `x,y`.
    #[default]
    ColumnFirst,
    /// Yixin-Board's `row,column`. It counts rows from the top, but labels them from the bottom,
    /// so they are turned over for our names of points to be its own.
    RowFirst,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Grid {
    pub size: Size,
    pub axes: Axes,
}

impl Grid {
    pub fn point(self, at: Coordinates) -> Result<Point, Error> {
        let point = || {
            let (first, second) = (u8::try_from(at.0).ok()?, u8::try_from(at.1).ok()?);
            match self.axes {
                Axes::ColumnFirst => Point::new(first, second),
                Axes::RowFirst => Point::new(second, (self.size.height() - 1).checked_sub(first)?),
            }
        };
        point().filter(|&point| self.size.contains(point)).ok_or(Error::OffBoard(at, self.size))
    }

    pub fn coordinates(self, point: Point) -> Coordinates {
        let (x, y) = (point.x().into(), point.y().into());
        match self.axes {
            Axes::ColumnFirst => Coordinates(x, y),
            Axes::RowFirst => Coordinates(i64::from(self.size.height()) - 1 - y, x),
        }
    }
}
