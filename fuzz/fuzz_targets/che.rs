//! CHE files.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Che));
    // Each byte as a number, since random text is hardly ever one.
    let numbers: String = bytes.iter().map(|byte| format!(" {}", byte % 11)).collect();
    qipan_fuzz::check_reader(format!("1{numbers}").as_bytes(), Some(Format::Che));
});
