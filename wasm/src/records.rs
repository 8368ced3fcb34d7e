//! Game files.

use std::error::Error;
use std::fmt::Display;

use qipan::{gomoku, xiangqi};
use wasm_bindgen::prelude::*;

use crate::gomoku::Gomoku;
use crate::values::{Result, object, parse, text_or_null};
use crate::xiangqi::Xiangqi;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("records.d.ts");

type Read = std::result::Result<JsValue, Box<dyn Error>>;

fn node(mv: Option<impl Display>, ply: usize, comment: &str) -> JsValue {
    object([("move", text_or_null(mv)), ("ply", ply.into()), ("comment", comment.into())])
}

fn record<'a>(
    tags: impl Iterator<Item = (&'a str, &'a str)>,
    result: &str,
    game: String,
    nodes: impl Iterator<Item = JsValue>,
) -> JsValue {
    object([
        ("tags", object(tags.map(|(name, value)| (name, value.into())))),
        ("result", result.into()),
        ("game", game.into()),
        ("nodes", Vec::from_iter(nodes).into()),
    ])
}

fn file(games: impl Iterator<Item = Read>) -> JsValue {
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    for game in games {
        match game {
            Ok(record) => records.push(record),
            Err(cause) => errors.push(cause.to_string()),
        }
    }
    object([("records", records.into()), ("errors", errors.into())])
}

fn bytes(contents: JsValue) -> Result<Vec<u8>> {
    let text = contents.as_string().map(String::into_bytes);
    let bytes = text.or_else(|| contents.dyn_ref().map(js_sys::Uint8Array::to_vec));
    bytes.ok_or_else(|| crate::values::error("a file's contents are a string or a Uint8Array"))
}

/// Reads PGN, XQF, DhtmlXQ, WXF, CBR, CBL, CBF, CHE or MXQ, detecting the format and the encoding.
#[wasm_bindgen(js_name = readXiangqi, unchecked_return_type = "GameFile")]
pub fn read_xiangqi(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string")] contents: JsValue,
) -> Result<JsValue> {
    Ok(file(xiangqi::record::Reader::new(&bytes(contents)?[..]).map(|read| {
        let read = read?;
        let nodes = read.nodes().map(|at| node(at.mv(), at.ply(), at.comment()));
        Ok(record(read.tags(), read.result_text(), read.game().to_text(), nodes))
    })))
}

/// Reads SGF, RenLib, Piskvork, RIF or lists of moves. The file's `name` helps to tell which.
/// A record that states no rule is taken as freestyle.
#[wasm_bindgen(js_name = readGomoku, unchecked_return_type = "GameFile")]
pub fn read_gomoku(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string")] contents: JsValue,
    name: Option<String>,
) -> Result<JsValue> {
    use gomoku::record::Reader;
    let bytes = bytes(contents)?;
    Ok(file(name.into_iter().fold(Reader::new(&bytes[..]), Reader::name).map(|read| {
        let read = read?;
        let game = read.game(read.rule().unwrap_or_default())?;
        let nodes = read.nodes().map(|at| node(at.mv(), at.ply(), at.comment()));
        Ok(record(read.tags(), read.result_text(), game.to_text(), nodes))
    })))
}

#[wasm_bindgen]
impl Xiangqi {
    /// The game as PGN, with its settings and result.
    #[wasm_bindgen(js_name = toPgn)]
    pub fn to_pgn(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Notation")] notation: &str,
    ) -> Result<String> {
        Ok(xiangqi::record::Record::from(&self.0).to_pgn(parse(notation)?).data)
    }
}

#[wasm_bindgen]
impl Gomoku {
    /// The game as SGF.
    #[wasm_bindgen(js_name = toSgf)]
    pub fn to_sgf(&self) -> String {
        gomoku::record::Record::from(&self.0).to_sgf().data
    }
}
