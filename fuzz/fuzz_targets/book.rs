//! Any bytes are refused as a book, or give legal moves.
#![no_main]

use qipan::xiangqi::Xiangqi;
use qipan::xiangqi::book::Book;

/// `body` as a book of ours with the right length and checksum, since no fuzzer guesses them.
fn framed(body: &[u8]) -> Vec<u8> {
    let length = body.len() as u32 + 18;
    let mut file = [b"QIPANBOK\x01\0", &length.to_le_bytes()[..], body].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for book in [bytes.to_vec(), framed(bytes)].into_iter().flat_map(Book::from_bytes) {
        let mut game = Xiangqi::new();
        if let Some(mv) = book.choose(&game, 0).expect("a book in memory never fails") {
            game.play(mv).expect("a book's moves are legal");
        }
    }
});
