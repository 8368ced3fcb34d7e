//! Nim and octal games.

use qipan::nim::{self, Move};
use wasm_bindgen::prelude::*;

use crate::values::{Result, error, illegal, outcome, parse, whole};

/// A huge heap has billions of moves.
const MAX_LISTED: usize = 1 << 20;

pub fn listed(moves: impl Iterator<Item = Move>, limit: Option<f64>) -> Result<Vec<String>> {
    let limit = limit.map_or(Ok(usize::MAX), |limit| whole("the limit", limit))?;
    let moves = Vec::from_iter(moves.take(limit.min(MAX_LISTED + 1)));
    if moves.len() > MAX_LISTED {
        return Err(error(format!("there are over {MAX_LISTED} moves: give a smaller limit")));
    }
    Ok(moves.iter().map(Move::short).collect())
}

pub fn sizes(heaps: &[f64]) -> Result<Vec<u64>> {
    heaps.iter().map(|&heap| whole("a heap", heap)).collect()
}

/// A heap game. The move `2:3` takes 3 from heap 2, and `2:3:1` also splits 1 off.
#[wasm_bindgen]
pub struct Nim(nim::Nim);

#[wasm_bindgen]
impl Nim {
    /// `rule` is `any`, `prime` (the default), `take:1,3,4`, `octal:0.77` or `grundy`. Whoever
    /// cannot move loses, or with `misere` wins.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "number[]")] heaps: &[f64],
        rule: Option<String>,
        misere: Option<bool>,
    ) -> Result<Nim> {
        let rule = rule.as_deref().map(parse).transpose()?.unwrap_or_default();
        Ok(Nim(nim::Nim::new(rule, sizes(heaps)?).misere(misere.unwrap_or(false))))
    }

    /// Reads `toText()`.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str) -> Result<Nim> {
        let game = Nim(parse(text)?);
        sizes(&Vec::from_iter(game.0.heaps().iter().map(|&heap| heap as f64))).map(|_| game)
    }

    /// The sizes of the heaps. An emptied one stays as 0.
    #[wasm_bindgen(getter, unchecked_return_type = "number[]")]
    pub fn heaps(&self) -> Vec<JsValue> {
        self.0.heaps().iter().map(|&heap| (heap as f64).into()).collect()
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Side")]
    pub fn turn(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// The moves played, oldest first.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        self.0.moves().map(|mv| mv.short()).collect()
    }

    /// How the game has ended.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome<Side> | null")]
    pub fn outcome(&self) -> JsValue {
        outcome(self.0.outcome())
    }

    /// The legal moves, or the first `limit` of them.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self, limit: Option<f64>) -> Result<Vec<String>> {
        listed(self.0.legal_moves(), limit)
    }

    /// Plays a move, or throws.
    pub fn play(&mut self, #[wasm_bindgen(js_name = "move")] mv: &str) -> Result<()> {
        let played = self.0.parse_move(mv).and_then(|mv| self.0.play(mv));
        played.map_err(|cause| illegal(mv, cause))
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.short())
    }

    /// The whole game as one line, to store or to send to a worker.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }
}
