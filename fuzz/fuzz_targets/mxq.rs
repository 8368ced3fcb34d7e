//! MXQ files.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Mxq));
    qipan_fuzz::check_reader(&[b"\x05Moves\x057C-4C", bytes].concat(), None);
});
