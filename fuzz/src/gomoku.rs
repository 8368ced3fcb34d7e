//! What the targets for gomoku records share.

use qipan::gomoku::record::{Encoding, Format, ReadError, Reader, Record};

/// Any bytes give errors, or records that survive every format unless a loss is reported. Random
/// bytes are hardly ever a header, so they also follow the good `start` of a file.
pub fn check_reader(bytes: &[u8], format: Format, start: &[u8]) {
    let headed = [start, bytes].concat();
    for game in Reader::new(bytes).format(format).chain(Reader::new(&headed[..])) {
        game.as_ref().map_or_else(ReadError::partial, Some).into_iter().for_each(check_writers);
    }
}

fn check_writers(record: &Record) {
    let (sgf, psq) = (Some(record.to_sgf()), record.to_psq().ok());
    let texts = [sgf, psq].into_iter().flatten().map(|text| (text.data.into_bytes(), text.losses));
    let lib = record.to_lib(Encoding::UTF_8).ok().map(|lib| (lib.data, lib.losses));
    for (bytes, losses) in texts.chain(lib) {
        let read = Reader::new(&bytes[..]).encoding(Encoding::UTF_8).next().unwrap();
        if losses.is_empty() {
            assert_eq!(&read.unwrap(), record);
        }
    }
}
