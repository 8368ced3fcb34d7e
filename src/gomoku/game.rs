//! A game: the checked, public face of the board.

use std::fmt;

use super::board::Board;
use super::lines::{CENTRE, Lines, point_at};
use super::patterns::{Class, Threat};
use super::{Forbidden, Move, Outcome, Point, Reason, Rule, Shape, Size, Stone, eval};
use crate::game::{Decision, Game, GameResult, Side};

/// Why a stone cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point is not on a board of this size.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// The point has a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// The game has ended so.
    #[error("the game is over: {0}")]
    GameOver(Outcome),
}

/// A game of gomoku, renju or caro.
///
/// `Display` draws the board, with `X` for black and `O` for white.
#[derive(Clone)]
pub struct Gomoku {
    pub(super) board: Board,
    /// A win, with the stone that decided it.
    win: Option<(Outcome, Point)>,
    /// For each pass, the number of stones played before it.
    passes: Vec<usize>,
    pub(super) declared: Option<Decision<Stone>>,
}

impl Gomoku {
    /// An empty board with black to move.
    pub fn new(size: Size, rule: Rule) -> Gomoku {
        let board = Board::new(size, rule, eval::tables(rule), Lines::new(size), Stone::Black);
        Gomoku { board, win: None, passes: Vec::new(), declared: None }
    }

    /// A board with these stones, in any order and any numbers. How they got there is not judged,
    /// but a winning line among them has ended the game.
    pub fn from_stones(
        size: Size,
        rule: Rule,
        stones: impl IntoIterator<Item = (Point, Stone)>,
        to_move: Stone,
    ) -> Result<Gomoku, IllegalMove> {
        Gomoku::with_dead_points(size, rule, stones, &[], to_move)
    }

    /// The same, with points that are neither free nor of use to anybody, as in a continuous game.
    pub(crate) fn with_dead_points(
        size: Size,
        rule: Rule,
        stones: impl IntoIterator<Item = (Point, Stone)>,
        dead: &[Point],
        to_move: Stone,
    ) -> Result<Gomoku, IllegalMove> {
        let mut lines = Lines::new(size);
        for &point in dead {
            check_free(size, &lines, point)?;
            lines.wall_off(point);
        }
        for (point, stone) in stones {
            check_free(size, &lines, point)?;
            lines.toggle(point, stone);
        }
        let board = Board::new(size, rule, eval::tables(rule), lines, to_move);
        let five_of = |stone: Stone| {
            let mut stones = size.points().filter(|&at| board.lines.stone_at(at) == Some(stone));
            let is_five =
                |at| board.code_on(&board.lines, at, stone).sorted_classes()[0] == Class::Five;
            let point = stones.find(|&at| is_five(at))?;
            Some((Outcome::win(stone, Reason::Five), point))
        };
        let win = five_of(!to_move).or_else(|| five_of(to_move));
        Ok(Gomoku { board, win, passes: Vec::new(), declared: None })
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.board.rule
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Stone {
        self.board.to_move
    }

    /// The stone on `point`. `None` off the board too.
    pub fn stone_at(&self, point: Point) -> Option<Stone> {
        self.board.lines.stone_at(point)
    }

    /// Every stone, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size().points().filter_map(|point| Some((point, self.stone_at(point)?)))
    }

    /// The stones played since the set-up, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
        self.board.moves()
    }

    /// The stones played and the passes since the set-up, oldest first.
    pub fn history(&self) -> Vec<Move> {
        let (mut history, mut stones) = (Vec::new(), self.moves().map(Move::Place));
        for (earlier_passes, &before) in self.passes.iter().enumerate() {
            history.extend(stones.by_ref().take(before + earlier_passes - history.len()));
            history.push(Move::Pass);
        }
        history.extend(stones);
        history
    }

    /// The Zobrist key of the size, rule, stones and turn: the same on every platform, in every run.
    pub fn key(&self) -> u64 {
        self.board.key
    }

    /// Plays `point`. An illegal move leaves the game as it was.
    ///
    /// A forbidden point is played and loses, as in a real game. To refuse it instead, ask
    /// [`forbidden`](Gomoku::forbidden) first.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        check_free(self.size(), &self.board.lines, point)?;
        if let Some(outcome) = self.outcome() {
            return Err(IllegalMove::GameOver(outcome));
        }
        let mover = self.side_to_move();
        if self.board.makes(point, mover, Threat::Five) {
            self.win = Some((Outcome::win(mover, Reason::Five), point));
        } else if let Some(kind) = self.forbidden(point).filter(|_| mover == Stone::Black) {
            self.win = Some((Outcome::win(!mover, Reason::Forbidden(kind)), point));
        }
        self.board.make(point);
        Ok(())
    }

    /// Plays a stone as [`play`](Gomoku::play) does, or passes. No number of passes ends the game.
    pub fn play_move(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match (mv, self.outcome()) {
            (Move::Place(point), _) => return self.play(point),
            (Move::Pass, Some(outcome)) => return Err(IllegalMove::GameOver(outcome)),
            (Move::Pass, None) => self.passes.push(self.board.moves().len()),
        }
        self.board.pass();
        Ok(())
    }

    /// Ends the game by resignation, on time or by agreement, unless it is over already. Taking back
    /// a move withdraws that.
    pub fn declare(&mut self, decision: Decision<Stone>) -> Result<Outcome, IllegalMove> {
        self.outcome().map(IllegalMove::GameOver).map_or(Ok(()), Err)?;
        self.declared = Some(decision);
        Ok(decision.into())
    }

    /// The end that was [declared](Gomoku::declare).
    pub fn declared(&self) -> Option<Decision<Stone>> {
        self.declared
    }

    /// Takes back the last stone, with any passes after it, and returns it. `None` if there is none.
    pub fn undo(&mut self) -> Option<Point> {
        self.moves().next_back()?;
        std::iter::from_fn(|| self.undo_move()).find_map(Move::point)
    }

    /// Takes back the last stone or pass and returns it, or `None` at the set-up.
    pub fn undo_move(&mut self) -> Option<Move> {
        self.declared = None;
        if self.passes.pop_if(|before| *before == self.board.moves().len()).is_some() {
            self.board.pass();
            return Some(Move::Pass);
        }
        let point = self.board.unmake()?;
        self.win = None;
        Some(Move::Place(point))
    }

    /// How the game has ended, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let draw = Outcome::draw(Reason::FullBoard);
        let win = self.win.map(|(outcome, _)| outcome);
        win.or((self.board.empty_points == 0).then_some(draw)).or(self.declared.map(Outcome::from))
    }

    /// The stones of the line that won, from end to end.
    pub fn winning_line(&self) -> Option<Vec<Point>> {
        let (outcome, point) = self.win.filter(|(outcome, _)| outcome.reason() == Reason::Five)?;
        let code = self.board.code_on(&self.board.lines, point, outcome.winner()?);
        let direction = (0..4).find(|&direction| code.class(direction) == Class::Five)?;
        let run = |from: Point, place: u32| {
            std::iter::successors(Some(from), move |&at| {
                let is_own = |next: &Point| {
                    self.size().contains(*next) && self.stone_at(*next) == outcome.winner()
                };
                Some(point_at(at, direction, place)).filter(is_own)
            })
        };
        Some(run(run(point, CENTRE - 1).last()?, CENTRE + 1).collect())
    }

    /// Why black may not play the empty `point` in renju, whoever's turn it is.
    pub fn forbidden(&self, point: Point) -> Option<Forbidden> {
        self.board.forbidden(point)
    }

    /// Every point that is forbidden to black, row by row. There are none outside renju.
    pub fn forbidden_points(&self) -> impl Iterator<Item = Point> {
        self.size().points().filter(|&point| self.forbidden(point).is_some())
    }

    /// The empty points less those forbidden to the mover, unless only forbidden ones are left.
    /// There are none once the game is over.
    pub fn legal_moves(&self) -> Vec<Point> {
        self.legal_points().collect()
    }

    /// The [`legal_moves`](Gomoku::legal_moves), row by row and without allocation.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.outcome().is_none().then(|| self.open_points()).into_iter().flatten()
    }

    /// The legal moves if the game were not over.
    pub(super) fn playable_points(&self) -> Vec<Point> {
        self.open_points().collect()
    }

    fn open_points(&self) -> impl Iterator<Item = Point> {
        let empty = || self.size().points().filter(|&point| self.board.lines.is_empty(point));
        let is_permitted = |point| self.board.permits(point, self.side_to_move());
        let has_choice = empty().any(is_permitted);
        empty().filter(move |&point| !has_choice || is_permitted(point))
    }

    /// For black and then white, a one at the [index](Size::index_of) of each stone.
    pub fn planes<T: From<bool>>(&self) -> impl Iterator<Item = T> {
        Stone::ALL.into_iter().flat_map(move |stone| {
            self.size().points().map(move |point| T::from(self.stone_at(point) == Some(stone)))
        })
    }

    /// What `stone` would make on `point`: along its row, its column, the diagonal on which `x` and
    /// `y` rise together, and the other diagonal. `None` if the point is occupied or off the board.
    pub fn shapes(&self, point: Point, stone: Stone) -> Option<[Shape; 4]> {
        let (code, lines) = (self.board.code(point, stone), &self.board.lines);
        let shape = |line: usize| Shape::of(code.class(line), lines.ray(point, line), stone);
        lines.is_empty(point).then(|| std::array::from_fn(shape))
    }
}

fn check_free(size: Size, lines: &Lines, point: Point) -> Result<(), IllegalMove> {
    if !size.contains(point) {
        return Err(IllegalMove::OffBoard(point, size));
    }
    if lines.is_empty(point) { Ok(()) } else { Err(IllegalMove::Occupied(point)) }
}

/// Freestyle on 15 by 15.
impl Default for Gomoku {
    fn default() -> Gomoku {
        Gomoku::new(Size::default(), Rule::default())
    }
}

impl fmt::Display for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = 0..self.size().width();
        for y in (0..self.size().height()).rev() {
            write!(f, "{:2}", y + 1)?;
            for point in columns.clone().filter_map(|x| Point::new(x, y)) {
                f.write_str(
                    self.stone_at(point).map_or(" .", |stone| [" X", " O"][stone as usize]),
                )?;
            }
            writeln!(f)?;
        }
        f.write_str("  ")?;
        columns.into_iter().try_for_each(|x| write!(f, " {}", char::from(b'a' + x)))
    }
}

impl fmt::Debug for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gomoku({}, {} to move)\n{self}", self.rule(), self.side_to_move())
    }
}

impl Game for Gomoku {
    type Move = Point;

    fn side_to_move(&self) -> Side {
        self.board.to_move.into()
    }

    fn append_moves(&self, moves: &mut Vec<Point>) {
        moves.extend(self.legal_points());
    }

    /// An illegal move is ignored; [`play`](Gomoku::play) says what is wrong with it.
    fn make(&mut self, point: Point) {
        let _ = self.play(point);
    }

    fn unmake(&mut self, point: Point) {
        if self.moves().next_back() == Some(point) {
            self.undo();
        }
    }

    fn result(&self) -> Option<GameResult> {
        self.outcome().map(GameResult::from)
    }

    fn key(&self) -> u64 {
        self.board.key
    }

    fn evaluate(&self) -> i32 {
        eval::hand::evaluate(&self.board)
    }
}
