//! Static evaluation.

use super::{Position, Role};

impl Position {
    /// The static score for the side to move, in points.
    pub fn evaluate(&self) -> i32 {
        let us = self.side_to_move();
        let values = [100, 150, 150, 400, 420, 900, 0];
        let lead = |role| self.pieces(us, role).len() as i32 - self.pieces(!us, role).len() as i32;
        Role::ALL.into_iter().zip(values).map(|(role, value)| value * lead(role)).sum()
    }
}
