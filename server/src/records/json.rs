//! A tree as a file of our own, which holds a game of any kind with nothing lost.

use serde::{Deserialize, Serialize};

use super::tree::Tree;
use crate::refusal::{Code, Detail, Refusal, Result, refuse};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct File {
    qipan: u32,
    #[serde(flatten)]
    tree: Tree,
}

#[derive(Deserialize)]
struct Header {
    qipan: u32,
}

pub fn write(tree: Tree) -> Vec<u8> {
    let file = File { qipan: VERSION, tree: tree.bare() };
    serde_json::to_vec(&file).expect("a tree has only string keys")
}

/// `None` if it is some other kind of file. A PGN too may begin with a brace.
pub fn read(bytes: &[u8]) -> Option<Result<Tree>> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
    let is_ours = text.trim_start().starts_with('{') && text.contains("\"qipan\":");
    let malformed = |cause: serde_json::Error| {
        let place = Detail::AtLine { line: cause.line() as u64 };
        let fault = if cause.is_eof() { Detail::Truncated } else { Detail::Malformed };
        Refusal::new(Code::BadRecord, cause).with(place).with(fault)
    };
    is_ours.then(|| {
        let Header { qipan: version } = serde_json::from_str(text).map_err(malformed)?;
        if version != VERSION {
            refuse!(BadRecord: Detail::UnknownVersion { version },
                "the file has version {version}, which needs a later qipan");
        }
        serde_json::from_str::<Tree>(text).map_err(malformed)?.checked()
    })
}
