//! CBL libraries of both versions.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Cbl));
    // Random bytes are hardly ever a header, so they also follow a good one of each version.
    qipan_fuzz::check_reader(&[b"CCBridge\x15\0\0\0\0\0\0\0\0\0\0\0", bytes].concat(), None);
    let mut indexed = b"CCBridgeLibrary\0".to_vec();
    indexed.resize(66_624 + 276, 0);
    indexed[60] = 1;
    let (slot, steps) = bytes.split_at(bytes.len().min(16));
    indexed[66_624..][..slot.len()].copy_from_slice(slot);
    qipan_fuzz::check_reader(&[&indexed, &qipan_fuzz::cbr_header(), steps].concat(), None);
});
