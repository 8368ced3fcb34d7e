//! CBF files.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Cbf));
    let start = b"<ChineseChessRecord><MoveList><Move value=\"77-47\"";
    qipan_fuzz::check_reader(&[start, bytes].concat(), None);
});
