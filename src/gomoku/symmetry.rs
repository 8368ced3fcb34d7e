//! The turns and reflections of a board.

use super::{Gomoku, Move, Point, Size};

/// One of the eight turns and reflections. Four of them exchange a board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

const MIRRORS_COLUMNS: u8 = 1;
const MIRRORS_ROWS: u8 = 2;
/// After the mirroring.
const TRANSPOSES: u8 = 4;

impl Symmetry {
    /// The identity; the mirror images of the columns, the rows, and both; and then each of those
    /// followed by an exchange of rows and columns.
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// The image of a board of `size`.
    pub fn size(self, size: Size) -> Size {
        let turned = Size::new(size.height(), size.width()).unwrap_or(size);
        if self.0 & TRANSPOSES == 0 { size } else { turned }
    }

    /// The image of `point`, if it is on a board of `size`.
    pub fn point(self, size: Size, point: Point) -> Option<Point> {
        size.contains(point).then(|| self.image(size, point))
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        let is_quarter_turn = matches!(self.0, 5 | 6);
        Symmetry(if is_quarter_turn { self.0 ^ MIRRORS_COLUMNS ^ MIRRORS_ROWS } else { self.0 })
    }

    fn image(self, size: Size, point: Point) -> Point {
        let mirror = |bit: u8, side: u8, n: u8| if self.0 & bit == 0 { n } else { side - 1 - n };
        let x = mirror(MIRRORS_COLUMNS, size.width(), point.x());
        let y = mirror(MIRRORS_ROWS, size.height(), point.y());
        let image = if self.0 & TRANSPOSES == 0 { Point::new(x, y) } else { Point::new(y, x) };
        image.expect("a symmetry keeps a point on the board")
    }
}

impl Gomoku {
    /// The image of the whole game.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Gomoku {
        let (start, image) = (self.set_up(), |point| symmetry.image(self.size(), point));
        let stones = start.stones().map(|(point, stone)| (image(point), stone));
        let size = symmetry.size(self.size());
        let replayed = Gomoku::from_stones(size, self.rule(), stones, start.side_to_move())
            .and_then(|mut game| {
                for mv in self.history() {
                    game.play_move(mv.point().map(image).map_or(Move::Pass, Move::Place))?;
                }
                game.declared = self.declared;
                Ok(game)
            });
        replayed.expect("the rules are the same in every direction")
    }

    /// The legal moves, in groups that a symmetry of the position makes equal. Each group begins
    /// with its point nearest the top, and then the right.
    pub fn distinct_moves(&self) -> Vec<Vec<Point>> {
        let size = self.size();
        let content = |point| (self.stone_at(point), self.board.lines.is_empty(point));
        let symmetries: Vec<Symmetry> = Symmetry::ALL
            .into_iter()
            .filter(|turn| turn.size(size) == size)
            .filter(|&turn| size.points().all(|at| content(at) == content(turn.image(size, at))))
            .collect();
        let group = |point: Point| {
            let mut group: Vec<_> =
                symmetries.iter().map(|&turn| turn.image(size, point)).collect();
            group.sort_unstable_by(|a, b| b.cmp(a));
            group.dedup();
            (group[0] == point).then_some(group)
        };
        self.legal_points().filter_map(group).collect()
    }
}
