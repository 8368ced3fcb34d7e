//! EPD files of known counts: `FEN ;D1 44 ;D2 1920`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use qipan::xiangqi::Position;

use super::MAX_DEPTH;

const MAX_MIB: u64 = 64;

pub struct Case {
    pub line: usize,
    pub position: Position,
    pub depth: u8,
    pub nodes: u64,
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Case>> {
    let input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_MIB << 20, "a suite has at most {MAX_MIB} MiB");
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let mut cases = Vec::new();
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let text = text.split('#').next().unwrap_or_default().trim();
        if !text.is_empty() {
            cases.extend(read_line(line, text).with_context(|| format!("line {line}"))?);
        }
    }
    Ok(cases)
}

fn read_line(line: usize, text: &str) -> anyhow::Result<Vec<Case>> {
    let is_depth = |word: &str| {
        word.strip_prefix(['D', 'd']).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    // EPD puts no semicolon before the first operation, though most perft files do.
    let mut operations = text.split(';').map(|part| part.split_whitespace().collect::<Vec<_>>());
    let mut fen = operations.next().unwrap_or_default();
    let first = fen.split_off(fen.iter().position(|word| is_depth(word)).unwrap_or(fen.len()));
    let position = fen.join(" ").parse().context("bad FEN")?;
    let mut cases = Vec::new();
    for operation in [first].into_iter().chain(operations) {
        match operation[..] {
            [depth, nodes] if is_depth(depth) => {
                let parsed = depth[1..].parse().ok().filter(|&depth| depth <= MAX_DEPTH);
                let depth = parsed.with_context(|| format!("a depth is at most {MAX_DEPTH}"))?;
                let nodes = nodes.parse().with_context(|| format!("{nodes:.24} is not a count"))?;
                cases.push(Case { line, position, depth, nodes });
            }
            [depth, ..] if is_depth(depth) => bail!("expected one count after {depth:.24}"),
            _ => {}
        }
    }
    ensure!(!cases.is_empty(), "expected counts after the FEN, such as ;D1 44 ;D2 1920");
    Ok(cases)
}
