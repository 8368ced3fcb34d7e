//! A game of gomoku, renju or caro.

use qipan::game::Decision;
use qipan::gomoku::{self, Diagram};
use wasm_bindgen::prelude::*;

use crate::values::{Result, error, illegal, object, outcome, parse, text, texts};

/// A game of gomoku, renju or caro. A move is a point such as `h8`, or `pass`.
#[wasm_bindgen]
pub struct Gomoku(pub(crate) gomoku::Gomoku);

#[wasm_bindgen]
impl Gomoku {
    /// An empty board: freestyle on 15 by 15 unless given, and square without a height.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "GomokuRule")] rule: Option<String>,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] width: Option<f64>,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] height: Option<f64>,
    ) -> Result<Gomoku> {
        let width = width.unwrap_or(15.0);
        let size = parse(&format!("{width}x{}", height.unwrap_or(width)))?;
        let rule = rule.as_deref().map(parse).transpose()?;
        Ok(Gomoku(gomoku::Gomoku::new(size, rule.unwrap_or_default())))
    }

    /// Reads `toText()`.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str) -> Result<Gomoku> {
        parse(text).map(Gomoku)
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u8 {
        self.0.size().width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u8 {
        self.0.size().height()
    }

    /// What wins.
    #[wasm_bindgen(getter, unchecked_return_type = "GomokuRule")]
    pub fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Stone")]
    pub fn turn(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// The moves played, oldest first.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        texts(self.0.history())
    }

    /// How the game has ended.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome<Stone> | null")]
    pub fn outcome(&self) -> JsValue {
        outcome(self.0.outcome())
    }

    /// The colour on each occupied point.
    #[wasm_bindgen(unchecked_return_type = "Record<string, Stone>")]
    pub fn stones(&self) -> JsValue {
        object(self.0.stones().map(|(at, stone)| (at.to_string(), text(stone))))
    }

    /// The empty points that are not forbidden to the mover. None once the game is over.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        texts(self.0.legal_points())
    }

    /// The points that are forbidden to black in renju, each with the reason.
    #[wasm_bindgen(js_name = forbiddenPoints, unchecked_return_type = "Record<string, string>")]
    pub fn forbidden_points(&self) -> JsValue {
        let points = self.0.forbidden_points();
        object(points.flat_map(|at| Some((at.to_string(), text(self.0.forbidden(at)?)))))
    }

    /// The stones of the line that won.
    #[wasm_bindgen(js_name = winningLine)]
    pub fn winning_line(&self) -> Option<Vec<String>> {
        self.0.winning_line().map(texts)
    }

    /// Plays a move, or throws. A forbidden point is played and loses, as in a real game.
    pub fn play(&mut self, #[wasm_bindgen(js_name = "move")] mv: &str) -> Result<()> {
        let read = mv.parse().map_err(|cause| illegal(mv, cause))?;
        self.0.play_move(read).map_err(|cause| illegal(mv, cause))
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<String> {
        self.0.undo_move().map(|mv| mv.to_string())
    }

    /// Ends the game by resignation, on time or by agreement. The colour is the loser's.
    pub fn declare(
        &mut self,
        #[wasm_bindgen(
            unchecked_param_type = r#"`${"resignation" | "time"} ${Stone}` | "agreement""#
        )]
        end: &str,
    ) -> Result<()> {
        self.0.declare(parse::<Decision<_>>(end)?).map(drop).map_err(error)
    }

    /// The board as SVG.
    pub fn svg(&self) -> String {
        Diagram::new(&self.0).to_string()
    }

    /// The whole game as one line, to store or to send to a worker.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }
}
