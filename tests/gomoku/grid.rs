//! The rules as they are worded, on a plain array.

use qipan::gomoku::{Forbidden, Gomoku, Point, Rule, Size, Stone};

pub type Step = (i32, i32);
/// In the order of `Gomoku::shapes`.
pub const DIRECTIONS: [Step; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct Grid {
    pub size: Size,
    pub rule: Rule,
    cells: [[Option<Stone>; 22]; 22],
}

impl Grid {
    pub fn new(size: Size, rule: Rule) -> Grid {
        Grid { size, rule, cells: [[None; 22]; 22] }
    }

    pub fn of(game: &Gomoku) -> Grid {
        let mut grid = Grid::new(game.size(), game.rule());
        game.stones().for_each(|(point, stone)| grid.set(point, Some(stone)));
        grid
    }

    pub fn game(&self, to_move: Stone) -> Gomoku {
        let stones = self.size.points().filter_map(|point| Some((point, self.get(point)?)));
        Gomoku::from_stones(self.size, self.rule, stones, to_move).unwrap()
    }

    pub fn get(&self, point: Point) -> Option<Stone> {
        self.cells[usize::from(point.y())][usize::from(point.x())]
    }

    pub fn set(&mut self, point: Point, cell: Option<Stone>) {
        self.cells[usize::from(point.y())][usize::from(point.x())] = cell;
    }

    pub fn empty_points(&self) -> Vec<Point> {
        self.size.points().filter(|&point| self.get(point).is_none()).collect()
    }

    /// What `ask` says while `stone` stands on the empty `point`.
    pub fn with<T>(&mut self, point: Point, stone: Stone, ask: impl FnOnce(&mut Grid) -> T) -> T {
        self.set(point, Some(stone));
        let answer = ask(self);
        self.set(point, None);
        answer
    }

    pub fn step(&self, from: Point, (dx, dy): Step, steps: i32) -> Option<Point> {
        let (x, y) = (i32::from(from.x()) + dx * steps, i32::from(from.y()) + dy * steps);
        Point::new(x.try_into().ok()?, y.try_into().ok()?).filter(|&to| self.size.contains(to))
    }

    pub fn holds(&self, from: Point, direction: Step, steps: i32, stone: Stone) -> bool {
        self.step(from, direction, steps).is_some_and(|point| self.get(point) == Some(stone))
    }

    /// The empty points within `reach` of `from` on one line.
    pub fn gaps(&self, from: Point, direction: Step, reach: i32) -> Vec<Point> {
        let line = (-reach..=reach).filter_map(|steps| self.step(from, direction, steps));
        line.filter(|&point| self.get(point).is_none()).collect()
    }

    /// The steps to the two points just beyond the unbroken run through the stone on `point`.
    pub fn ends(&self, point: Point, direction: Step) -> [i32; 2] {
        let stone = self.get(point).unwrap();
        [-1, 1].map(|sign| {
            (1..).map(|n| sign * n).find(|&n| !self.holds(point, direction, n, stone)).unwrap()
        })
    }

    pub fn run(&self, point: Point, direction: Step) -> i32 {
        let [before, after] = self.ends(point, direction);
        after - before - 1
    }

    pub fn wins_along(&self, point: Point, direction: Step) -> bool {
        let (stone, run) = (self.get(point).unwrap(), self.run(point, direction));
        let is_closed =
            || self.ends(point, direction).iter().all(|&n| self.holds(point, direction, n, !stone));
        match self.rule {
            Rule::Freestyle => run >= 5,
            Rule::ExactFive => run == 5,
            Rule::Renju => run == 5 || (run > 5 && stone == Stone::White),
            Rule::Caro => run == 5 && !is_closed(),
            Rule::CaroLong => run > 5 || (run == 5 && !is_closed()),
            rule => panic!("{rule} has no reference"),
        }
    }

    pub fn wins(&self, point: Point) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.wins_along(point, direction))
    }

    pub fn would_win(&mut self, point: Point, stone: Stone) -> bool {
        self.with(point, stone, |grid| grid.wins(point))
    }

    /// The points that make a five which holds the stone on `point`.
    pub fn five_points(&mut self, point: Point, direction: Step) -> Vec<Point> {
        let (stone, mut gaps) = (self.get(point).unwrap(), self.gaps(point, direction, 4));
        gaps.retain(|&gap| self.with(gap, stone, |grid| grid.wins_along(point, direction)));
        gaps
    }

    pub fn is_straight_four(&mut self, point: Point, direction: Step) -> bool {
        self.run(point, direction) == 4 && self.five_points(point, direction).len() == 2
    }

    /// Why black may not play the empty `point`.
    pub fn forbidden(&mut self, point: Point) -> Option<Forbidden> {
        if self.rule != Rule::Renju || self.would_win(point, Stone::Black) {
            return None;
        }
        self.with(point, Stone::Black, |grid| {
            if DIRECTIONS.into_iter().any(|line| grid.run(point, line) > 5) {
                return Some(Forbidden::Overline);
            }
            let fours = DIRECTIONS.map(|line| match grid.is_straight_four(point, line) {
                true => 1,
                false => grid.five_points(point, line).len(),
            });
            if fours.iter().sum::<usize>() > 1 {
                return Some(Forbidden::DoubleFour);
            }
            let lines: Vec<(Step, Vec<Point>)> = (0..4)
                .filter(|&n| fours[n] == 0)
                .map(|n| (DIRECTIONS[n], grid.straight_four_points(point, DIRECTIONS[n])))
                .filter(|(_, points)| !points.is_empty())
                .collect();
            let mut is_playable = |&next: &Point| {
                !grid.would_win(next, Stone::Black) && grid.forbidden(next).is_none()
            };
            let is_double = lines.len() > 1
                && lines.iter().filter(|(_, points)| points.iter().any(&mut is_playable)).count()
                    > 1;
            is_double.then_some(Forbidden::DoubleThree)
        })
    }

    fn straight_four_points(&mut self, point: Point, line: Step) -> Vec<Point> {
        let mut gaps = self.gaps(point, line, 3);
        gaps.retain(|&gap| self.with(gap, Stone::Black, |grid| grid.is_straight_four(point, line)));
        gaps
    }
}
