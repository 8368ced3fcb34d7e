//! What the record targets share.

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
