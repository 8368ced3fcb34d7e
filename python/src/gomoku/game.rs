//! A game with its history.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use qipan::game::Decision;
use qipan::gomoku::{Diagram, Gomoku, IllegalMove, Move, Stone, Symmetry};

use crate::errors::{error, illegal, parse};
use crate::values::{Object, array, outcome, texts};

#[derive(FromPyObject)]
enum Sides {
    #[pyo3(annotation = "int")]
    Square(i64),
    #[pyo3(annotation = "tuple[int, int]")]
    Oblong(i64, i64),
}

/// A game on an empty board. `size` is a side or (width, height), 15 unless given, and `rule` is
/// `freestyle`, `exact`, `renju`, `caro` or `caro-long`.
#[pyclass(module = "qipan.gomoku", eq)]
#[derive(PartialEq)]
pub struct Game(pub Box<Gomoku>);

pub fn read_move(text: &str) -> PyResult<Move> {
    text.parse().map_err(|cause| illegal(text, cause))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (size = Sides::Square(15), rule = "freestyle"))]
    fn new(size: Sides, rule: &str) -> PyResult<Game> {
        let size = match size {
            Sides::Square(side) => side.to_string(),
            Sides::Oblong(width, height) => format!("{width}x{height}"),
        };
        Ok(Game(Box::new(Gomoku::new(parse(&size)?, parse(rule)?))))
    }

    /// Reads `to_text`. `gomoku 1; rule renju; black h8; white i9; turn black` is a set-up.
    #[staticmethod]
    fn from_text(text: &str) -> PyResult<Game> {
        parse(text).map(Box::new).map(Game)
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (u8, u8) {
        (self.0.size().width(), self.0.size().height())
    }

    /// What wins.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The side to move: `black` or `white`.
    #[getter]
    fn turn(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// The moves played, oldest first.
    #[getter]
    fn moves(&self) -> Vec<String> {
        texts(self.0.history())
    }

    /// The Zobrist key of the position, which is the same in every run.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// How the game has ended, or `None`.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        outcome(py, self.0.outcome())
    }

    /// The colour on each occupied point.
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.stones().map(|(at, stone)| (at.to_string(), stone.to_string())).into_py_dict(py)
    }

    /// The empty points that are not forbidden to the mover. None once the game is over.
    fn legal_moves(&self) -> Vec<String> {
        texts(self.0.legal_points())
    }

    /// The points that are forbidden to black in renju, each with the reason.
    fn forbidden_points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let points = self.0.forbidden_points().filter_map(|at| Some((at, self.0.forbidden(at)?)));
        points.map(|(at, reason)| (at.to_string(), reason.to_string())).into_py_dict(py)
    }

    /// The stones of the line that won.
    fn winning_line(&self) -> Option<Vec<String>> {
        self.0.winning_line().map(texts)
    }

    /// Plays a point or `pass`. A forbidden point is played and loses, as in a real game.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play_move(read_move(r#move)?).map_err(|cause| illegal(r#move, cause))
    }

    /// Takes back the last move and returns it, or `None` at the start.
    fn undo(&mut self) -> Option<String> {
        self.0.undo_move().map(|mv| mv.to_string())
    }

    /// Ends the game with the resignation of `color`.
    fn resign(&mut self, color: &str) -> PyResult<()> {
        self.declare(Decision::Resignation(parse(color)?))
    }

    /// Ends the game because `color` has run out of time.
    fn lose_on_time(&mut self, color: &str) -> PyResult<()> {
        self.declare(Decision::Time(parse(color)?))
    }

    /// Ends the game in a draw.
    fn agree_draw(&mut self) -> PyResult<()> {
        self.declare(Decision::Agreement)
    }

    /// A float32 array of shape (2, height, width): black's stones, then white's.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (planes, (width, height)) = (Vec::from_iter(self.0.planes()), self.size());
        array(py, &planes, &[2, height.into(), width.into()], "float32")
    }

    /// A boolean array that is true at the `move_index` of each legal move.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let size = self.0.size();
        let mut mask = vec![0; size.area()];
        self.0.legal_points().filter_map(|at| size.index_of(at)).for_each(|index| mask[index] = 1);
        array(py, &mask, &[size.area()], "bool")
    }

    /// The place of a point on this board, row by row from `a1`.
    fn move_index(&self, r#move: &str) -> PyResult<usize> {
        let (size, point) = (self.0.size(), parse(r#move)?);
        size.index_of(point).ok_or_else(|| error(IllegalMove::OffBoard(point, size)))
    }

    /// The reverse of `move_index`.
    fn move_at(&self, index: i64) -> PyResult<String> {
        let size = self.0.size();
        let point = usize::try_from(index).ok().and_then(|index| size.point_at(index));
        let outside = || error(format!("a point's index is 0 to {}, not {index}", size.area() - 1));
        Ok(point.ok_or_else(outside)?.to_string())
    }

    /// The game under each of the eight turns and reflections, beginning with itself.
    fn symmetries(&self) -> [Game; 8] {
        Symmetry::ALL.map(|symmetry| Game(Box::new(self.0.transformed(symmetry))))
    }

    /// The board as SVG.
    fn svg(&self) -> String {
        Diagram::new(&self.0).to_string()
    }

    /// The whole game as one line, which `from_text` reads.
    fn to_text(&self) -> String {
        self.0.to_text()
    }

    /// An independent copy.
    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game.from_text('{}')", self.to_text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((py.get_type::<Game>().getattr("from_text")?, (self.to_text(),)))
    }
}

impl Game {
    fn declare(&mut self, decision: Decision<Stone>) -> PyResult<()> {
        self.0.declare(decision).map(drop).map_err(error)
    }
}
