//! `.pos` files.
#![no_main]

use qipan::gomoku::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::gomoku::check_reader(bytes, Format::Pos, &[bytes.len() as u8]);
});
