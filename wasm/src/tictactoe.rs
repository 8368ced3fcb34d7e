//! Tic-tac-toe and other m,n,k games.

use qipan::tictactoe::{Mark, Position, Rules};
use wasm_bindgen::prelude::*;

use crate::values::{Result, error, outcome, parse, text_or_null, whole};

/// Tic-tac-toe or another m,n,k game. A move is a cell, counted row by row from 0.
#[wasm_bindgen]
pub struct TicTacToe(pub(crate) Position);

#[wasm_bindgen]
impl TicTacToe {
    /// An empty board of up to 64 cells, on which `line` marks in a row win. Each is 3 unless given.
    #[wasm_bindgen(constructor)]
    pub fn new(width: Option<f64>, height: Option<f64>, line: Option<f64>) -> Result<TicTacToe> {
        let read = |name, number: Option<f64>| whole(name, number.unwrap_or(3.0));
        let rules = Rules::new(read("width", width)?, read("height", height)?, read("line", line)?);
        rules.map(Position::new).map(TicTacToe).map_err(error)
    }

    /// Reads `toText()`.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str) -> Result<TicTacToe> {
        parse(text).map(TicTacToe)
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Mark")]
    pub fn turn(&self) -> String {
        Mark::from(self.0.side_to_move()).to_string()
    }

    /// How the game has ended.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome<Mark> | null")]
    pub fn outcome(&self) -> JsValue {
        outcome(self.0.outcome())
    }

    /// What is on each cell.
    #[wasm_bindgen(unchecked_return_type = "(Mark | null)[]")]
    pub fn cells(&self) -> Vec<JsValue> {
        let mark = |cell| text_or_null(self.0.mark(cell).map(Mark::from));
        (0..self.0.rules().cells()).map(mark).collect()
    }

    /// The empty cells. None once the game is over.
    #[wasm_bindgen(js_name = legalMoves, unchecked_return_type = "number[]")]
    pub fn legal_moves(&self) -> Vec<JsValue> {
        self.0.legal_moves().map(JsValue::from).collect()
    }

    /// Marks a cell, or throws.
    pub fn play(&mut self, cell: f64) -> Result<()> {
        self.0.play(whole("a cell", cell)?).map_err(error)
    }

    /// The rules and the marks as one line, to store or to send to a worker.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }
}
