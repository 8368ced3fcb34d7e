//! What the record targets share.

pub mod gomoku;

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Format, Reader, Record};

/// Any bytes give errors, or records that survive every format unless a loss is reported.
pub fn check_reader(bytes: &[u8], format: Option<Format>) {
    for game in Reader::new(bytes).format(format) {
        match &game {
            Ok(record) => check_writers(record),
            Err(error) => error.partial().into_iter().for_each(check_writers),
        }
    }
}

/// A CBR file up to its steps, with a king and a chariot for each side.
pub fn cbr_header() -> Vec<u8> {
    let mut header = b"CCBridge Record\0\0\0\0\x02".to_vec();
    header.resize(2214, 0);
    for (point, piece) in [(0, 0x21), (3, 0x25), (85, 0x15), (89, 0x11)] {
        header[2120 + point] = piece;
    }
    header
}

fn check_writers(record: &Record) {
    let (pgn, xqf, ubb) = (record.to_pgn(Notation::Chinese), record.to_xqf(), record.to_dhtmlxq());
    for (bytes, losses, format) in [
        (pgn.data.as_bytes(), pgn.losses, Format::Pgn),
        (&xqf.data, xqf.losses, Format::Xqf),
        (ubb.data.as_bytes(), ubb.losses, Format::DhtmlXq),
    ] {
        if losses.is_empty() {
            assert_eq!(&Reader::new(bytes).format(format).next().unwrap().unwrap(), record);
        }
    }
}
