//! The turns and reflections that leave a position as it is.

use super::{Gomoku, Point, Size};

/// Bit 0 of `symmetry` mirrors the columns, bit 1 the rows, and bit 2 exchanges the two.
fn image(size: Size, symmetry: u8, point: Point) -> Point {
    let mirror = |bit: u8, side: u8, n: u8| if symmetry & bit == 0 { n } else { side - 1 - n };
    let (x, y) = (mirror(1, size.width(), point.x()), mirror(2, size.height(), point.y()));
    let image = if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) };
    image.expect("a symmetry keeps a point on the board")
}

impl Gomoku {
    /// The legal moves, in groups that a symmetry of the position makes equal. Each group begins
    /// with its point nearest the top, and then the right.
    pub fn distinct_moves(&self) -> Vec<Vec<Point>> {
        let size = self.size();
        let content = |point| (self.stone_at(point), self.board.lines.is_empty(point));
        let symmetries: Vec<u8> = (0..if size.width() == size.height() { 8 } else { 4 })
            .filter(|&turn| size.points().all(|at| content(at) == content(image(size, turn, at))))
            .collect();
        let group = |point: Point| {
            let mut group: Vec<_> =
                symmetries.iter().map(|&turn| image(size, turn, point)).collect();
            group.sort_unstable_by(|a, b| b.cmp(a));
            group.dedup();
            (group[0] == point).then_some(group)
        };
        self.legal_moves().into_iter().filter_map(group).collect()
    }
}
