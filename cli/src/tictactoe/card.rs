//! `qipan tictactoe card`.

use std::io::{self, BufRead, Write};

use anyhow::ensure;
use qipan::tictactoe::Card;

pub const NOTES: &str = "\
Commands:
  00 A4 04 00 0B 627570742e67616d652e31   select, and reset the game
  00 A0 00 00                             identity
  00 A1 03 00                             new game, human first
  00 A1 03 01                             new game, card first
  00 A2 <cell> 00                         play a cell, 00 to 08
  00 A3 00 00                             board";

const QUOTED_CHARACTERS: usize = 80;

pub fn run(input: impl BufRead, out: &mut impl Write) -> anyhow::Result<()> {
    let mut card = Card::new();
    let mut bad_lines = 0_u64;
    for (number, bytes) in (1_u64..).zip(input.split(b'\n')) {
        let bytes = bytes?;
        let is_utf16 = matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        ensure!(number > 1 || !is_utf16, "the input is UTF-16: save it as UTF-8");
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.trim_start_matches('\u{feff}').split('\r').map(str::trim);
        for line in lines.filter(|line| !line.is_empty()) {
            match parse_hex(line) {
                Ok(command) => answer(&mut card, &command, out)?,
                Err(cause) => {
                    bad_lines += 1;
                    let quoted: String = line.chars().take(QUOTED_CHARACTERS).collect();
                    let _ = writeln!(io::stderr(), "error: line {number}, {quoted:?}: {cause}");
                }
            }
        }
    }
    ensure!(bad_lines == 0, "lines skipped as bad hex: {bad_lines}");
    Ok(())
}

fn answer(card: &mut Card, command: &[u8], out: &mut impl Write) -> io::Result<()> {
    let reply = card.process(command);
    reply.data().iter().try_for_each(|byte| write!(out, "{byte:02X}"))?;
    let gap = if reply.data().is_empty() { "" } else { " " };
    writeln!(out, "{gap}{:04X}", reply.status())?;
    // The other end may wait for this reply before it sends more.
    out.flush()
}

/// Spaces may stand between bytes but not inside one, where they would hide a missing digit.
fn parse_hex(line: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for word in line.split_whitespace() {
        let digit = |c: char| c.to_digit(16).ok_or_else(|| format!("{c:?} is not a hex digit"));
        let digits = word.chars().map(digit).collect::<Result<Vec<_>, _>>()?;
        let (pairs, []) = digits.as_chunks() else {
            return Err("an odd number of hex digits: a byte takes two".to_owned());
        };
        bytes.extend(pairs.iter().map(|[high, low]| (high << 4 | low) as u8));
    }
    Ok(bytes)
}
