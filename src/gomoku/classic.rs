//! The classic one-ply player.

use std::cmp::Reverse;

use super::{Gomoku, Point, Shape, Stone};

impl Gomoku {
    /// The sum of the [`Shape::score`]s of what `stone` would make on `point`.
    /// `None` if the point is occupied or off the board.
    pub fn point_score(&self, point: Point, stone: Stone) -> Option<u32> {
        Some(self.shapes(point, stone)?.into_iter().map(Shape::score).sum())
    }

    /// The move of the classic player, who looks one ply ahead: a five if there is one, and
    /// otherwise the point with the best score for either side, its own on a tie.
    ///
    /// Among equal points it takes the one that is best for the other side too, then the most
    /// central. It avoids forbidden points, and answers on any board that is not full.
    pub fn classic_move(&self) -> Option<Point> {
        let (us, centre) = (self.side_to_move(), self.size().centre());
        self.playable_points().into_iter().max_by_key(|&point| {
            let [own, theirs] = [us, !us].map(|stone| self.point_score(point, stone));
            let makes_five =
                self.shapes(point, us).is_some_and(|shapes| shapes.contains(&Shape::Five));
            let off_centre = point.x().abs_diff(centre.x()) + point.y().abs_diff(centre.y());
            (makes_five, own.max(theirs), own >= theirs, own.min(theirs), Reverse(off_centre))
        })
    }
}
