//! PGN and bare lists, and the detection of formats.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Pgn));
    qipan_fuzz::check_reader(bytes, None);
});
