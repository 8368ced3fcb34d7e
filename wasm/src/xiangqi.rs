//! A game of xiangqi.

use qipan::game::Decision;
use qipan::xiangqi::{self, Color, Diagram, Move, Notation, Offence};
use wasm_bindgen::prelude::*;

use crate::values::{
    Result, error, illegal, object, outcome, parse, text, text_or_null, texts, whole,
};

/// A game of xiangqi. Moves are returned in ICCS, such as `h2e2`, and read in any notation.
#[wasm_bindgen]
pub struct Xiangqi(pub(crate) xiangqi::Xiangqi);

#[wasm_bindgen]
impl Xiangqi {
    /// From the start position, a FEN with any `moves h2e2 ...` after it, or `toText()`.
    #[wasm_bindgen(constructor)]
    pub fn new(fen: Option<String>) -> Result<Xiangqi> {
        fen.as_deref().map_or_else(|| Ok(xiangqi::Xiangqi::new()), parse).map(Xiangqi)
    }

    /// The current position.
    #[wasm_bindgen(getter)]
    pub fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Color")]
    pub fn turn(&self) -> String {
        self.0.position().side_to_move().to_string()
    }

    /// The moves played, oldest first.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    /// How the game has ended.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome<Color> | null")]
    pub fn outcome(&self) -> JsValue {
        outcome(self.0.outcome())
    }

    /// What decides a repetition.
    #[wasm_bindgen(getter = repetitionRule, unchecked_return_type = "RepetitionRule")]
    pub fn repetition_rule(&self) -> String {
        self.0.repetition_rule().to_string()
    }

    #[wasm_bindgen(setter = repetitionRule)]
    pub fn set_repetition_rule(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "RepetitionRule")] rule: &str,
    ) -> Result<()> {
        parse(rule).map(|rule| self.0.set_repetition_rule(rule))
    }

    /// The occurrence of a position that ends the game: the third, unless set otherwise.
    #[wasm_bindgen(getter = decidingOccurrence)]
    pub fn deciding_occurrence(&self) -> f64 {
        self.0.deciding_occurrence().into()
    }

    #[wasm_bindgen(setter = decidingOccurrence)]
    pub fn set_deciding_occurrence(&mut self, occurrence: f64) -> Result<()> {
        whole("the occurrence", occurrence).map(|nth| self.0.set_deciding_occurrence(nth))
    }

    /// The plies without a capture that draw: 120 unless set otherwise, or no limit.
    #[wasm_bindgen(getter = moveLimit)]
    pub fn move_limit(&self) -> Option<f64> {
        self.0.move_limit().map(f64::from)
    }

    #[wasm_bindgen(setter = moveLimit)]
    pub fn set_move_limit(&mut self, plies: Option<f64>) -> Result<()> {
        let plies = plies.map(|plies| whole("the limit", plies)).transpose();
        plies.map(|plies| self.0.set_move_limit(plies))
    }

    /// How often the position has occurred, this time included.
    #[wasm_bindgen(getter = repetitionCount)]
    pub fn repetition_count(&self) -> usize {
        self.0.repetition_count()
    }

    /// The plies that have counted towards the move limit.
    #[wasm_bindgen(getter = countedPlies)]
    pub fn counted_plies(&self) -> u16 {
        self.0.counted_plies()
    }

    /// Who has checked or chased since the position last occurred, unless it is new.
    #[wasm_bindgen(unchecked_return_type = "Cycle | null")]
    pub fn cycle(&self) -> JsValue {
        self.0.cycle().map_or(JsValue::NULL, |cycle| {
            let [red, black] = Color::ALL.map(|color| cycle.offence(color));
            object([
                ("plies", cycle.plies().into()),
                ("verdict", outcome(Some(cycle.verdict()))),
                ("red", text_or_null(red)),
                ("black", text_or_null(black)),
                ("chased", texts(red.into_iter().chain(black).flat_map(Offence::chased)).into()),
            ])
        })
    }

    /// The FEN letter on each occupied square.
    #[wasm_bindgen(unchecked_return_type = "Record<string, string>")]
    pub fn pieces(&self) -> JsValue {
        let position = self.0.position();
        let squares = position.occupied().into_iter();
        object(
            squares.flat_map(|at| Some((at.to_string(), text(position.piece_at(at)?.to_char())))),
        )
    }

    /// The legal moves of the position.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        texts(self.0.position().legal_moves())
    }

    /// Whether the side to move is in check.
    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    /// A legal move in `notation`.
    pub fn notate(
        &self,
        #[wasm_bindgen(js_name = "move")] mv: &str,
        #[wasm_bindgen(unchecked_param_type = "Notation")] notation: &str,
    ) -> Result<String> {
        let written = self.0.position().notate(self.legal(mv)?, parse::<Notation>(notation)?);
        Ok(written.map_err(|cause| illegal(mv, cause))?.to_string())
    }

    /// Plays a move. An illegal one throws, and so does any after the end of the game.
    pub fn play(&mut self, #[wasm_bindgen(js_name = "move")] mv: &str) -> Result<()> {
        self.0.play_if_ongoing(self.legal(mv)?).map_err(|cause| illegal(mv, cause))
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
    }

    /// Ends the game by resignation, on time or by agreement. The colour is the loser's.
    pub fn declare(
        &mut self,
        #[wasm_bindgen(
            unchecked_param_type = r#"`${"resignation" | "time"} ${Color}` | "agreement""#
        )]
        end: &str,
    ) -> Result<()> {
        self.0.declare(parse::<Decision<_>>(end)?).map(drop).map_err(error)
    }

    /// The number of legal move sequences of `depth` plies.
    pub fn perft(&self, depth: f64) -> Result<f64> {
        Ok(self.0.position().perft(whole("the depth", depth)?) as f64)
    }

    /// The board as SVG, 600 by 660 with the lines 60 apart. `flip` puts Black at the bottom.
    pub fn svg(&self, flip: Option<bool>) -> String {
        let diagram = Diagram::new(self.0.position()).last_move(self.0.moves().next_back());
        diagram.flip(flip.unwrap_or(false)).to_string()
    }

    /// The whole game with its settings as one line, to store or to send to a worker.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }
}

impl Xiangqi {
    fn legal(&self, text: &str) -> Result<Move> {
        self.0.position().parse_move(text).map_err(|cause| illegal(text, cause))
    }
}
