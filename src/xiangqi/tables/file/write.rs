//! Writing a table file.

use super::bytes::{Cursor, put_number};
use super::model::{CONTEXTS, Model};
use super::rans::{Event, Shares, TOKENS};
use super::{BLOCK_ROWS, MAGIC, VERSION, block_checksum, stored_lanes};
use crate::cpu;
use crate::xiangqi::tables::lanes::{LANES, Lanes, matching};
use crate::xiangqi::tables::parallel;
use crate::xiangqi::tables::solved::{Row, Solved};
use crate::xiangqi::tables::value::{Code, DRAW, MATE};

/// The bytes of the file for `table`.
pub(in crate::xiangqi::tables) fn write(table: &Solved, threads: usize) -> Vec<u8> {
    let (layout, name) = (&table.layout, table.layout.material.to_string());
    let mut header = Vec::new();
    put_number(&mut header, name.len());
    header.extend(name.bytes());
    put_number(&mut header, BLOCK_ROWS);
    let stored = parallel::map(threads, (0..layout.rows).step_by(BLOCK_ROWS), |first| {
        let rows = first..layout.rows.min(first + BLOCK_ROWS);
        rows.map(|row| stored_lanes(layout, row)).collect::<Vec<_>>()
    });
    let mut blocks = Vec::new();
    for (mover, rows) in table.rows.iter().enumerate() {
        let jobs: Vec<_> = rows.chunks(BLOCK_ROWS).zip(&stored).collect();
        let codes = codes_in(rows);
        put_number(&mut header, codes.len());
        for (code, previous) in codes.iter().zip([-MATE].iter().chain(&codes)) {
            put_number(&mut header, code.abs_diff(*previous).into());
        }
        let mut symbols = Box::new([0; 1 << 16]);
        (0..).zip(&codes).for_each(|(symbol, &code)| symbols[usize::from(code as u16)] = symbol);
        let events = parallel::map(threads, jobs.into_iter(), |(rows, stored)| {
            events_of(rows, stored.iter().map(|lanes| lanes[mover]), &symbols, codes.len())
        });
        let shares = put_shares(&mut header, &events);
        for block in parallel::map(threads, events.into_iter(), |events| {
            if events.is_empty() { Vec::new() } else { shares.encode(&events) }
        }) {
            put_number(&mut header, if block.is_empty() { 0 } else { block.len() + 4 });
            blocks.push(block);
        }
    }
    let checksum = crc32fast::hash(&header);
    let mut file = MAGIC.to_vec();
    file.extend([VERSION, header.len() as u32, checksum].map(u32::to_le_bytes).as_flattened());
    file.extend(header);
    let body = file.len();
    for block in blocks.iter().filter(|block| !block.is_empty()) {
        let start = (file.len() - body) as u64;
        file.extend(block.iter().chain(&block_checksum(checksum, start, block)));
    }
    file
}

/// The values in `rows`, and the draw, in ascending order.
fn codes_in(rows: &[Row]) -> Vec<Code> {
    let mut occurs = Box::new([false; 1 << 16]);
    for &code in rows.as_flattened().iter().chain(&[DRAW]) {
        occurs[usize::from(code as u16)] = true;
    }
    (-MATE..MATE).filter(|&code| occurs[usize::from(code as u16)]).collect()
}

/// None for a block of draws.
fn events_of(
    rows: &[Row],
    stored: impl Iterator<Item = Lanes> + Clone,
    symbols: &[i16; 1 << 16],
    count: usize,
) -> Vec<Event> {
    cpu::tuned(
        #[inline(always)]
        || {
            let rows = rows.iter().zip(stored).filter(|&(_, legal)| legal != 0);
            let mut events = Vec::new();
            if rows.clone().any(|(row, legal)| legal & matching(row, |code| code != DRAW) != 0) {
                let mut model = Model::new(count, symbols[DRAW as usize]);
                let mut actual = [0; LANES];
                for (row, legal) in rows {
                    for (symbol, &code) in actual.iter_mut().zip(row) {
                        *symbol = symbols[usize::from(code as u16)];
                    }
                    model.code(&mut events, legal, &actual);
                }
                events.shrink_to_fit();
            }
            events
        },
    )
}

/// Adds the distributions of `events` to the header, and returns them as a reader will have them.
fn put_shares(header: &mut Vec<u8>, events: &[Vec<Event>]) -> Shares {
    let mut counts = vec![0; CONTEXTS * TOKENS];
    events.iter().flatten().for_each(|&event| counts[usize::from(event)] += 1);
    let start = header.len();
    Shares::write(&counts, header);
    Shares::read(&mut Cursor(&header[start..]), CONTEXTS).expect("they were just written")
}
