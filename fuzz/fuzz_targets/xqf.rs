//! XQF files.
#![no_main]

use qipan::xiangqi::record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    qipan_fuzz::check_reader(bytes, Some(Format::Xqf));
    // Random bytes are hardly ever a header, so they also follow a good one.
    let empty = qipan::xiangqi::record::Record::default().to_xqf().data;
    qipan_fuzz::check_reader(&[&empty[..1024], bytes].concat(), None);
});
