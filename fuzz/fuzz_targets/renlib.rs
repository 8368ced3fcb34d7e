//! RenLib libraries.
#![no_main]

use qipan::gomoku::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::gomoku::check_reader(
        bytes,
        Format::Lib,
        b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff",
    );
});
