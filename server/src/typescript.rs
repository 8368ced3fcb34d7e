//! Keeps `web/wire.d.ts` equal to the types that are sent and read.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::records::import::Opened;
use crate::wire::{Notice, Request};
use crate::{archive, games, http, reference, refusal, studies};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/wire.d.ts");
const HEAD: &str = "\
// The messages of the WebSocket and the answers of /api. docs/wire.md says what they mean.
// Generated from the server's types by `UPDATE_WIRE=1 cargo test -p qipan-server`.

export type Kind = Setup[\"game\"];
export type XiangqiBoard = Extract<Board, { game: \"xiangqi\" }>;
export type GomokuBoard = Extract<Board, { game: \"gomoku\" }>;
export type TictactoeBoard = Extract<Board, { game: \"tictactoe\" }>;
export type NimBoard = Extract<Board, { game: \"nim\" }>;
";

// The library's `Side`, for the fields that hold one.
#[derive(TS)]
#[ts(type = r#""first" | "second""#)]
pub struct Side;

/// Declares each type that it visits, and those that they name.
struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.seen.insert(TypeId::of::<T>()) {
            // A line for each variant keeps the file readable.
            let text = T::decl(&self.config).replace(" | { ", "\n  | { ").replace(" \n", "\n");
            let docs = T::docs().unwrap_or_default();
            self.by_name.insert(T::ident(&self.config), format!("\n{docs}export {text}\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_server() {
    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, seen: HashSet::new(), by_name: BTreeMap::new() };
    types.visit::<Request>();
    types.visit::<Notice>();
    types.visit::<refusal::Refusal>();
    types.visit::<archive::Page>();
    types.visit::<http::api::Line>();
    types.visit::<Opened>();
    types.visit::<games::Judged>();
    types.visit::<reference::Answer>();
    types.visit::<studies::Page>();
    types.visit::<studies::Study>();
    let generated = HEAD.to_owned() + &types.by_name.into_values().collect::<String>();
    if env::var_os("UPDATE_WIRE").is_some() {
        fs::write(PATH, &generated).unwrap();
    }
    let stored = fs::read_to_string(PATH).unwrap();
    assert!(stored.lines().eq(generated.lines()), "wire.d.ts is stale: run with UPDATE_WIRE=1");
}
