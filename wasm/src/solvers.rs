//! The exact solvers of m,n,k games and heap games.

use qipan::{nim, tictactoe};
use wasm_bindgen::prelude::*;

use crate::nim::{listed, sizes};
use crate::search::{self, duration};
use crate::tictactoe::TicTacToe;
use crate::values::{Result, error, object, parse, text_or_null, whole};

#[wasm_bindgen]
impl TicTacToe {
    /// Proves the value of the position, or gives up after `timeMs`.
    #[wasm_bindgen(unchecked_return_type = "Solution")]
    pub fn solve(&self, #[wasm_bindgen(js_name = timeMs)] time: f64) -> Result<JsValue> {
        let found = tictactoe::solve(&self.0, duration(time)?);
        let best = found.best_move().map_or(JsValue::NULL, JsValue::from);
        Ok(object([("value", text_or_null(found.value())), ("bestMove", best)]))
    }

    /// A move at `level`, from 1 to 8, unless the game is over. `seed` varies the play.
    #[wasm_bindgen(js_name = chooseMove)]
    pub fn choose_move(
        &self,
        level: f64,
        seed: f64,
        #[wasm_bindgen(js_name = timeMs)] time: f64,
    ) -> Result<Option<usize>> {
        let (level, seed) = (search::level(level)?, whole("the seed", seed)?);
        Ok(tictactoe::choose_move(&self.0, level, seed, duration(time)?))
    }
}

/// Solves lists of heaps under one rule, and keeps what it has computed for later questions.
#[wasm_bindgen]
pub struct NimSolver(nim::Solver);

#[wasm_bindgen]
impl NimSolver {
    /// The arguments are those of `Nim`.
    #[wasm_bindgen(constructor)]
    pub fn new(rule: Option<String>, misere: Option<bool>) -> Result<NimSolver> {
        let rule = rule.as_deref().map(parse).transpose()?.unwrap_or_default();
        Ok(NimSolver(nim::Solver::new(rule).misere(misere.unwrap_or(false))))
    }

    /// The Grundy value of a sum of heaps, in normal play.
    pub fn value(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number[]")] heaps: &[f64],
    ) -> Result<f64> {
        Ok(self.0.value(&sizes(heaps)?).map_err(error)? as f64)
    }

    /// Whether the side to move wins with perfect play.
    #[wasm_bindgen(js_name = isWon)]
    pub fn is_won(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number[]")] heaps: &[f64],
    ) -> Result<bool> {
        Ok(self.0.outcome(&sizes(heaps)?).map_err(error)? == nim::Outcome::Win)
    }

    /// The moves that leave the opponent lost, or the first `limit` of them.
    #[wasm_bindgen(js_name = winningMoves)]
    pub fn winning_moves(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number[]")] heaps: &[f64],
        limit: Option<f64>,
    ) -> Result<Vec<String>> {
        listed(self.0.winning_moves(&sizes(heaps)?).map_err(error)?, limit)
    }

    /// A move at `level`, from 1 to 8 for perfect, if there is one. `seed` varies the play.
    #[wasm_bindgen(js_name = chooseMove)]
    pub fn choose_move(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number[]")] heaps: &[f64],
        level: f64,
        seed: f64,
    ) -> Result<Option<String>> {
        let (level, seed) = (search::level(level)?, whole("the seed", seed)?);
        let mv = self.0.choose_move_at(&sizes(heaps)?, level, seed).map_err(error)?;
        Ok(mv.map(|mv| mv.short()))
    }
}
