//! Any bytes are refused, or are a network that the engine can search with.
#![no_main]

use qipan::Limits;
use qipan::xiangqi::{Engine, Evaluator, Xiangqi};

const WIDTH: usize = 32;
const INPUTS: usize = 723;
const RELATIONS: usize = 2 * (1_800 + 864 + 528 + 225 + 288 + 243);
const LAYERS: usize = 16;
const SETS: u8 = 2;

/// A valid file with `bytes` for its values, since no fuzzer guesses a checksum.
fn valid_file(bytes: &[u8]) -> Vec<u8> {
    let mut values = bytes.iter().copied().cycle();
    let mut next = || values.next().unwrap_or(0);
    let mut file = b"qipan-nn\x02\x00".to_vec();
    file.extend((WIDTH as u16).to_le_bytes());
    file.extend([next(), next(), next(), next()]);
    // Every unit sees the relations and feeds a second layer, with or without mirroring.
    file.extend([WIDTH as u8, 0, 2 + next() % 2, 0, SETS - 1]);
    file.extend((1..9 * 4).map(|_| next() % SETS));
    for _ in 0..LAYERS {
        file.extend([next(), next()]);
        file.extend((u16::from_le_bytes([next(), next()]) % 1000).to_le_bytes());
    }
    file.extend((0..2 * usize::from(SETS) * INPUTS * WIDTH).map(|_| next()));
    for _ in 0..2 * LAYERS * WIDTH {
        file.extend(i16::from(next().cast_signed().max(-127)).to_le_bytes());
    }
    file.extend((0..2 * WIDTH * (RELATIONS + WIDTH + LAYERS)).map(|_| next()));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let evaluator = Evaluator::from_bytes(bytes)
        .or_else(|_| Evaluator::from_bytes(&valid_file(bytes)))
        .expect("the file is valid");
    let game = Xiangqi::new();
    let mut engine = Engine::builder().hash_mib(1).build().expect("the table is small");
    engine.set_evaluator(evaluator);
    let report = engine.search(&game, Limits::new().nodes(2_000));
    assert!(report.best_move().is_some_and(|best| game.position().is_legal(best)));
    let chances = engine.evaluator().chances(game.position(), report.score);
    assert!((chances.win + chances.draw + chances.loss - 1.0).abs() < 1e-9);
});
