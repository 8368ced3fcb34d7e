//! Game records and their files.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use qipan::xiangqi::record::{self, Editor, Written};
use qipan::xiangqi::{Move, Position};

use super::game::Game;
use super::moves;
use crate::errors::{error, parse};
use crate::records::{self, Input};
use crate::values::{Object, texts};
use crate::waiting::claim;

/// The start, the result, the tags, and the move, ply, comment and glyphs of each node.
type State = (String, String, Vec<(String, String)>, Vec<(Option<String>, usize, String, Vec<u8>)>);

/// Tags, a tree of moves with comments, and a result: empty, or those of `game`.
///
/// A place in the tree is named by the moves that lead to it. Writing warns with `LossWarning` of
/// what a format cannot hold.
#[pyclass(module = "qipan.xiangqi", eq)]
#[derive(PartialEq)]
pub struct Record(Box<record::Record>);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game = None))]
    fn new(game: Option<&Game>) -> Record {
        Record(Box::new(game.map_or_else(record::Record::default, |game| (&*game.0).into())))
    }

    /// The position before the first move.
    #[getter]
    fn start_fen(&self) -> String {
        self.0.start_position().to_string()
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

    /// The game at the end of the main line.
    fn game(&self) -> Game {
        self.0.game().into()
    }

    /// Adds `moves` from the start. Where they leave the tree, a variation begins.
    fn add_line(&mut self, moves: Vec<String>) -> PyResult<()> {
        let line = self.line(&moves)?;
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

    /// The record as PGN.
    #[pyo3(signature = (notation = "chinese"))]
    fn to_pgn(&self, py: Python<'_>, notation: &str) -> PyResult<String> {
        data(py, self.0.to_pgn(parse(notation)?))
    }

    /// The record in the forum format of dpxq.com.
    fn to_dhtmlxq(&self, py: Python<'_>) -> PyResult<String> {
        data(py, self.0.to_dhtmlxq())
    }

    /// The record as an XQF file.
    fn to_xqf(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        data(py, self.0.to_xqf())
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} plies, {}>", self.0.end().ply(), self.result())
    }

    // No file format holds every comment and tag unchanged.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<Game>,), State) {
        let tags = self.0.tags().map(|(name, value)| (name.into(), value.into())).collect();
        let nodes = self.0.nodes().map(|node| {
            let mv = node.mv().map(|mv| mv.to_string());
            (mv, node.ply(), node.comment().into(), node.glyphs().into())
        });
        let state = (self.start_fen(), self.result().into(), tags, nodes.collect());
        (py.get_type::<Record>(), (None,), state)
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let (fen, result, tags, nodes) = state;
        let mut editor = record::Record::new(parse(&fen)?).edit();
        for (mv, ply, comment, glyphs) in nodes {
            while editor.ply() >= ply && editor.back().is_some() {}
            if let Some(mv) = mv {
                editor.play(parse(&mv)?).map_err(error)?;
            }
            editor.set_comment(&comment);
            glyphs.into_iter().for_each(|glyph| editor.add_glyph(glyph));
        }
        *self.0 = editor.finish();
        tags.iter().for_each(|(name, value)| self.set_tag(name, value));
        self.set_result(&result)
    }
}

impl Record {
    fn line(&self, texts: &[String]) -> PyResult<Vec<Move>> {
        let play = |position: &mut Position, text: &str| {
            let mv = moves::legal(position, text)?;
            position.play(mv).map(|_| mv).map_err(error)
        };
        let mut position = *self.0.start_position();
        texts.iter().map(|text| play(&mut position, text)).collect()
    }

    fn known_line(&self, texts: &[String]) -> PyResult<Vec<Move>> {
        let (line, mut node) = (self.line(texts)?, self.0.root());
        for (&mv, text) in line.iter().zip(texts) {
            let child = node.children().find(|child| child.mv() == Some(mv));
            node = child.ok_or_else(|| records::not_in_tree(text))?;
        }
        Ok(line)
    }

    fn edit(&mut self, line: &[Move], change: impl FnOnce(&mut Editor)) -> PyResult<()> {
        let mut editor = std::mem::take(&mut *self.0).edit();
        let reached = line.iter().try_for_each(|&mv| editor.play(mv));
        let changed = reached.map(|()| change(&mut editor));
        *self.0 = editor.finish();
        changed.map_err(error)
    }
}

fn data<T>(py: Python<'_>, written: Written<T>) -> PyResult<T> {
    records::warn_of(py, &written.losses).map(|()| written.data)
}

/// An iterator over the records of a file, given by its path or as bytes.
///
/// The format (`pgn`, `xqf`, `dhtmlxq`, `wxf`, `cbr`, `cbl`, `cbf`, `che` or `mxq`) and the
/// encoding are detected unless given. A broken game raises `RecordError`, or goes to `on_error`,
/// and the games after it can still be read.
#[pyclass(module = "qipan.xiangqi", frozen)]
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
