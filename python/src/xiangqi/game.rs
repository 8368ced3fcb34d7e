//! A game with its history.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyType};
use qipan::game::Decision;
use qipan::search::StopHandle;
use qipan::xiangqi::{ArrowColor, Color, Diagram, Move, Offence, Position, Xiangqi};

use super::moves;
use crate::errors::{error, illegal, parse};
use crate::values::{Object, array, outcome, texts, value};
use crate::waiting::wait;

/// A game of xiangqi, from the start position or `fen`.
///
/// `fen` may go on with `moves h2e2 ...`, or be the text of a whole game from `to_text`.
#[pyclass(module = "qipan.xiangqi", eq)]
#[derive(PartialEq)]
pub struct Game(pub Box<Xiangqi>);

impl From<Xiangqi> for Game {
    fn from(game: Xiangqi) -> Game {
        // Python's allocator does not align objects as a position needs.
        Game(Box::new(game))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (fen = None))]
    fn new(fen: Option<&str>) -> PyResult<Game> {
        Ok(fen.map_or_else(|| Ok(Xiangqi::new()), parse)?.into())
    }

    /// The current position.
    #[getter]
    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The side to move: `red` or `black`.
    #[getter]
    fn turn(&self) -> String {
        self.0.position().side_to_move().to_string()
    }

    /// The moves played, oldest first.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyString>> {
        self.0.moves().map(|mv| moves::text(py, mv)).collect()
    }

    /// The Zobrist key of the position, which is the same in every run.
    #[getter]
    fn key(&self) -> u64 {
        self.0.position().key()
    }

    /// How the game has ended, or `None`.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        outcome(py, self.0.outcome())
    }

    /// What decides a repetition: `asian`, `mainland` (approximated), `check-only` or `none`.
    #[getter]
    fn repetition_rule(&self) -> String {
        self.0.repetition_rule().to_string()
    }

    #[setter]
    fn set_repetition_rule(&mut self, rule: &str) -> PyResult<()> {
        parse(rule).map(|rule| self.0.set_repetition_rule(rule))
    }

    /// The occurrence of a position that ends the game: the third, unless set otherwise.
    #[getter]
    fn deciding_occurrence(&self) -> u8 {
        self.0.deciding_occurrence()
    }

    #[setter]
    fn set_deciding_occurrence(&mut self, occurrence: u8) {
        self.0.set_deciding_occurrence(occurrence);
    }

    /// The plies without a capture that draw: 120 unless set otherwise, or `None` for no limit.
    #[getter]
    fn move_limit(&self) -> Option<u16> {
        self.0.move_limit()
    }

    #[setter]
    fn set_move_limit(&mut self, plies: Option<u16>) {
        self.0.set_move_limit(plies);
    }

    /// How often the position has occurred, this time included.
    #[getter]
    fn repetition_count(&self) -> usize {
        self.0.repetition_count()
    }

    /// The plies that have counted towards the move limit.
    #[getter]
    fn counted_plies(&self) -> u16 {
        self.0.counted_plies()
    }

    /// Who has checked or chased since the position last occurred, or `None` if it is new.
    fn cycle<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(cycle) = self.0.cycle() else { return Ok(None) };
        let offences = Color::ALL.map(|color| cycle.offence(color));
        let [red, black] = offences.map(|offence| offence.map(|offence| offence.to_string()));
        let chased = texts(offences.into_iter().flatten().flat_map(Offence::chased));
        let verdict = outcome(py, Some(cycle.verdict()))?;
        value(py, "Cycle", (cycle.plies(), verdict, red, black, chased)).map(Some)
    }

    /// The FEN letter on each occupied square.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let position = self.0.position();
        let squares = position.occupied().into_iter();
        let pieces = squares.filter_map(|at| Some((at, position.piece_at(at)?)));
        pieces.map(|(at, piece)| (at.to_string(), piece.to_char())).into_py_dict(py)
    }

    /// The legal moves of the position, in ICCS or another `notation`.
    #[pyo3(signature = (notation = None))]
    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        notation: Option<&str>,
    ) -> PyResult<Bound<'py, PyList>> {
        let legal = self.0.position().legal_moves();
        let Some(notation) = notation.map(parse).transpose()? else {
            return PyList::new(py, legal.iter().map(|&mv| moves::text(py, mv)));
        };
        let notated = legal.iter().flat_map(|&mv| self.0.position().notate(mv, notation));
        PyList::new(py, texts(notated))
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    /// Whether a legal move captures.
    fn is_capture(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.0.position().is_capture(self.legal(r#move)?))
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.0.position().gives_check(self.legal(r#move)?))
    }

    /// A legal move in `iccs`, `wxf`, `chinese`, `traditional` or `vietnamese`.
    #[pyo3(signature = (r#move, notation = "iccs"))]
    fn notate(&self, r#move: &str, notation: &str) -> PyResult<String> {
        let text = self.0.position().notate(self.legal(r#move)?, parse(notation)?);
        Ok(text.map_err(|cause| illegal(r#move, cause))?.to_string())
    }

    /// Plays a move. Once the game has an outcome that needs `after_end`, as when a record goes
    /// on past a repetition.
    #[pyo3(signature = (r#move, *, after_end = false))]
    fn play(&mut self, r#move: &str, after_end: bool) -> PyResult<()> {
        let mv = self.legal(r#move)?;
        let played = if after_end { self.0.play(mv) } else { self.0.play_if_ongoing(mv) };
        played.map_err(|cause| illegal(r#move, cause))
    }

    /// Takes back the last move and returns it, or `None` at the start.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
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

    /// The number of legal move sequences of `depth` plies.
    fn perft(&self, py: Python<'_>, depth: u8) -> PyResult<u64> {
        fn count(position: &Position, depth: u8, handle: &StopHandle) -> u64 {
            if depth <= 4 {
                return position.perft(depth);
            }
            let moves = position.playable_moves();
            let moves = moves.iter().take_while(|_| !handle.is_stopped());
            moves.map(|mv| count(&mv.after(), depth - 1, handle)).sum()
        }
        wait(py, None, |handle| count(self.0.position(), depth, handle))
    }

    /// The network's score for the side to move, without a search.
    fn evaluate(&self) -> i32 {
        self.0.position().evaluate()
    }

    /// A float32 array of shape (14, 10, 9): Red's `PABNCRK` and then Black's, by rank and file.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array(py, self.0.position().planes().as_flattened(), &[14, 10, 9], "float32")
    }

    /// A boolean array that is true at the `move_index` of each legal move.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mut mask = [0; Move::INDICES];
        let legal = self.0.position().legal_moves();
        legal.iter().filter_map(|mv| mv.index()).for_each(|index| mask[index] = 1);
        array(py, &mask, &[Move::INDICES], "bool")
    }

    /// A new game from the position reflected in the centre file.
    fn mirrored(&self) -> Game {
        Xiangqi::from(self.0.position().mirrored()).into()
    }

    /// A new game from the position reflected in the river, with the colours swapped.
    fn flipped(&self) -> Game {
        Xiangqi::from(self.0.position().flipped()).into()
    }

    /// The board as SVG, with an arrow for each ICCS move in `arrows`.
    #[pyo3(signature = (*, flip = false, arrows = Vec::new()))]
    fn svg(&self, flip: bool, arrows: Vec<String>) -> PyResult<String> {
        let mut diagram = Diagram::new(self.0.position()).last_move(self.0.moves().next_back());
        for arrow in arrows {
            diagram = diagram.arrow(parse(&arrow)?, ArrowColor::Green);
        }
        Ok(diagram.flip(flip).to_string())
    }

    /// The whole game with its settings as one line, which `Game` reads.
    fn to_text(&self) -> String {
        self.0.to_text()
    }

    /// An independent copy.
    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(false, Vec::new())
    }

    fn __repr__(&self) -> String {
        format!("Game('{}')", self.to_text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Game>(), (self.to_text(),))
    }
}

impl Game {
    fn legal(&self, text: &str) -> PyResult<Move> {
        moves::legal(self.0.position(), text)
    }

    fn declare(&mut self, decision: Decision<Color>) -> PyResult<()> {
        self.0.declare(decision).map(drop).map_err(error)
    }
}
