//! Game records and their files.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use qipan::gomoku::record::{self, Editor, Encoding, Written};
use qipan::gomoku::{Move, Size};

use super::game::{Game, read_move};
use crate::errors::{error, illegal, parse};
use crate::records::{self, Input};
use crate::values::{Object, texts};
use crate::waiting::claim;

/// Tags, a tree of moves with comments, and a result: empty on 15 by 15, or those of `game`.
///
/// A place in the tree is named by the moves that lead to it. Writing warns with `LossWarning` of
/// what a format cannot hold.
#[pyclass(module = "qipan.gomoku", eq)]
#[derive(PartialEq)]
pub struct Record(Box<record::Record>);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game = None))]
    fn new(game: Option<&Game>) -> Record {
        Record(Box::new(game.map_or_else(empty, |game| (&*game.0).into())))
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (u8, u8) {
        (self.0.size().width(), self.0.size().height())
    }

    /// The rule, if the record states one.
    #[getter]
    fn rule(&self) -> Option<String> {
        self.0.rule().map(|rule| rule.to_string())
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[getter]
    fn result(&self) -> &'static str {
        self.0.result_text()
    }

    #[setter]
    fn set_result(&mut self, result: &str) -> PyResult<()> {
        records::result(result).map(|result| self.0.set_result(result))
    }

    /// A copy of the tags.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        records::tags(py, self.0.tags())
    }

    /// Sets a tag. An empty value removes it.
    fn set_tag(&mut self, name: &str, value: &str) {
        self.0.set_tag(name, value);
    }

    /// The moves of the game as it was played.
    fn main_line(&self) -> Vec<String> {
        texts(self.0.main_line())
    }

    /// The whole tree: the root, the main line, and then the variations.
    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records::nodes(py, self.0.nodes().map(|node| (node.mv(), node.ply(), node.comment())))
    }

    /// The game at the end of the main line, under `rule`, the record's own, or else freestyle.
    #[pyo3(signature = (rule = None))]
    fn game(&self, rule: Option<&str>) -> PyResult<Game> {
        let rule = rule.map(parse).transpose()?.or(self.0.rule()).unwrap_or_default();
        self.0.game(rule).map(Box::new).map(Game).map_err(error)
    }

    /// Adds `moves` from the start. Where they leave the tree, a variation begins.
    fn add_line(&mut self, moves: Vec<String>) -> PyResult<()> {
        let line = moves.iter().map(|text| read_move(text)).collect::<PyResult<Vec<_>>>()?;
        self.edit(&line, |_| {})
    }

    /// Replaces the comment after `moves`. With no moves it is about the whole game.
    fn set_comment(&mut self, moves: Vec<String>, text: &str) -> PyResult<()> {
        let line = self.known_line(&moves)?;
        self.edit(&line, |editor| editor.set_comment(text))
    }

    /// Makes the line through `moves` the main line.
    fn promote(&mut self, moves: Vec<String>) -> PyResult<()> {
        let line = self.known_line(&moves)?;
        self.edit(&line, |editor| while editor.promote() {})
    }

    /// Deletes the last of `moves`, with all that follows it.
    fn delete(&mut self, moves: Vec<String>) -> PyResult<()> {
        let line = self.known_line(&moves)?;
        self.edit(&line, |editor| _ = editor.delete())
    }

    /// The record as SGF, to be saved in UTF-8.
    fn to_sgf(&self, py: Python<'_>) -> PyResult<String> {
        data(py, self.0.to_sgf())
    }

    /// The main line as a Piskvork file.
    fn to_psq(&self, py: Python<'_>) -> PyResult<String> {
        data(py, self.0.to_psq().map_err(error)?)
    }

    /// The tree as a RenLib library.
    #[pyo3(signature = (encoding = "gb18030"))]
    fn to_lib(&self, py: Python<'_>, encoding: &str) -> PyResult<Vec<u8>> {
        data(py, self.0.to_lib(parse(encoding)?).map_err(error)?)
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} plies, {}>", self.0.end().ply(), self.result())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<Game>,), State) {
        let tags = self.0.tags().map(|(name, value)| (name.into(), value.into()));
        (py.get_type::<Record>(), (None,), (self.0.to_sgf().data, tags.collect()))
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let (sgf, tags) = state;
        for record in record::Reader::new(sgf.as_bytes()).encoding(Encoding::UTF_8) {
            *self.0 = record.map_err(error)?;
        }
        tags.iter().for_each(|(name, value)| self.set_tag(name, value));
        Ok(())
    }
}

/// The SGF, and the tags, of which it has no place for some.
type State = (String, Vec<(String, String)>);

fn empty() -> record::Record {
    record::Record::new(Size::default())
}

impl Record {
    fn known_line(&self, texts: &[String]) -> PyResult<Vec<Move>> {
        let (mut line, mut node) = (Vec::new(), self.0.root());
        for text in texts {
            line.push(read_move(text)?);
            let child = node.children().find(|child| child.mv().as_ref() == line.last());
            node = child.ok_or_else(|| records::not_in_tree(text))?;
        }
        Ok(line)
    }

    /// A line that cannot be played adds nothing.
    fn edit(&mut self, line: &[Move], change: impl FnOnce(&mut Editor)) -> PyResult<()> {
        let (mut editor, mut added) = (std::mem::replace(&mut *self.0, empty()).edit(), 0);
        let reached = line.iter().try_for_each(|&mv| {
            let is_new = editor.node().children().all(|child| child.mv() != Some(mv));
            editor.play(mv).map(|()| added += usize::from(is_new)).map_err(|why| illegal(mv, why))
        });
        match reached {
            Ok(()) => change(&mut editor),
            Err(_) => (0..added).for_each(|_| _ = editor.delete()),
        }
        *self.0 = editor.finish();
        reached
    }
}

fn data<T>(py: Python<'_>, written: Written<T>) -> PyResult<T> {
    records::warn_of(py, &written.losses).map(|()| written.data)
}

/// An iterator over the records of a file, given by its path or as bytes.
///
/// The format (`sgf`, `lib`, `pos`, `psq`, `rif` or `moves`) and the encoding are detected unless
/// given. A broken game raises `RecordError`, or goes to `on_error`, and the games after it can
/// still be read.
#[pyclass(module = "qipan.gomoku", frozen)]
pub struct Reader {
    games: Box<Mutex<record::Reader<Input>>>,
    on_error: Option<Py<PyAny>>,
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (source, *, format = None, encoding = None, on_error = None))]
    fn new(
        source: &Object<'_>,
        format: Option<&str>,
        encoding: Option<&str>,
        on_error: Option<Py<PyAny>>,
    ) -> PyResult<Reader> {
        let (input, name) = records::open(source)?;
        let games = name.into_iter().fold(record::Reader::new(input), record::Reader::name);
        let games = games.format(format.map(parse).transpose()?);
        let games = games.encoding(encoding.map(parse).transpose()?);
        Ok(Reader { games: Box::new(Mutex::new(games)), on_error })
    }

    fn __iter__(this: Py<Reader>) -> Py<Reader> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let record = records::next(py, &mut *claim(&self.games)?, self.on_error.as_ref())?;
        Ok(record.map(Box::new).map(Record))
    }
}
