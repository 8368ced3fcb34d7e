//! The xiangqi and gomoku engines.

use qipan::gomoku::{self, Solution};
use qipan::xiangqi::{self, Evaluator, Mate};
use wasm_bindgen::prelude::*;

use crate::gomoku::Gomoku;
use crate::search::{self, new_engine};
use crate::values::{Result, error, object, texts, whole};
use crate::xiangqi::Xiangqi;

fn proof(verdict: &str, moves: Vec<String>) -> JsValue {
    object([("verdict", verdict.into()), ("moves", moves.into())])
}

/// The xiangqi engine. Its calls block, so a page runs it in a Web Worker.
#[wasm_bindgen]
pub struct XiangqiEngine(xiangqi::Engine);

#[wasm_bindgen]
impl XiangqiEngine {
    /// With a table of 16 MiB unless given. `free()` returns that at once.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(js_name = hashMib)] mib: Option<f64>) -> Result<XiangqiEngine> {
        new_engine(mib).map(XiangqiEngine)
    }

    /// Replaces the built-in network by that of a file.
    #[wasm_bindgen(js_name = setNetwork)]
    pub fn set_network(&mut self, file: &[u8]) -> Result<()> {
        Evaluator::from_bytes(file).map(|network| self.0.set_evaluator(network)).map_err(error)
    }

    /// Forgets what earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Looks for the best move.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn search(
        &mut self,
        game: &Xiangqi,
        #[wasm_bindgen(unchecked_param_type = "SearchOptions")] options: JsValue,
    ) -> Result<JsValue> {
        search::search(&mut self.0, &game.0, &options)
    }

    /// The quickest mate by continuous checks, or with `within` any mate in so many moves.
    #[wasm_bindgen(unchecked_return_type = r#"Proof<"found" | "none">"#)]
    pub fn mate(
        &mut self,
        game: &Xiangqi,
        #[wasm_bindgen(unchecked_param_type = "Limits")] limits: JsValue,
        within: Option<f64>,
    ) -> Result<JsValue> {
        let limits = search::limits(&limits)?;
        let mate = match within {
            Some(moves) => self.0.mate_within(&game.0, whole("within", moves)?, limits),
            None => self.0.shortest_mate_by_checks(&game.0, limits),
        };
        Ok(match mate {
            Mate::Found(line) => proof("found", texts(line.moves)),
            Mate::None => proof("none", Vec::new()),
            _ => proof("unknown", Vec::new()),
        })
    }
}

/// The gomoku engine, for every rule and size. Its calls block, so a page runs it in a Web Worker.
#[wasm_bindgen]
pub struct GomokuEngine(gomoku::Engine);

#[wasm_bindgen]
impl GomokuEngine {
    /// With a table of 16 MiB unless given. `free()` returns that at once.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(js_name = hashMib)] mib: Option<f64>) -> Result<GomokuEngine> {
        new_engine(mib).map(GomokuEngine)
    }

    /// Forgets what earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Looks for the best move.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn search(
        &mut self,
        game: &Gomoku,
        #[wasm_bindgen(unchecked_param_type = "SearchOptions")] options: JsValue,
    ) -> Result<JsValue> {
        search::search(&mut self.0, &game.0, &options)
    }

    /// Looks for a forced win or loss, or only for a win by `fours` (VCF) or `threes` (VCT).
    #[wasm_bindgen(unchecked_return_type = r#"Proof<"win" | "loss" | "no-win">"#)]
    pub fn solve(
        &mut self,
        game: &Gomoku,
        #[wasm_bindgen(unchecked_param_type = "Limits")] limits: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = r#""fours" | "threes""#)] by: Option<String>,
    ) -> Result<JsValue> {
        let solve = match by.as_deref() {
            Some("fours") => gomoku::Engine::solve_by_fours,
            Some("threes") => gomoku::Engine::solve_by_threes,
            Some(_) => return Err(error("a win is by fours or threes")),
            None => gomoku::Engine::solve,
        };
        Ok(match solve(&mut self.0, &game.0, search::limits(&limits)?) {
            Solution::Win(moves) => proof("win", texts(moves)),
            Solution::Loss => proof("loss", Vec::new()),
            Solution::NoWin => proof("no-win", Vec::new()),
            _ => proof("unknown", Vec::new()),
        })
    }
}
