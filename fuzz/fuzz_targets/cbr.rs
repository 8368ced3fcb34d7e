//! CBR files.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Cbr));
    // Random bytes are hardly ever a header, so they also follow a good one.
    qipan_fuzz::check_reader(&[&qipan_fuzz::cbr_header(), bytes].concat(), None);
});
