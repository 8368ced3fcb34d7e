//! Any bytes are refused, or are a gomoku network that the engine can search with.
#![no_main]

use qipan::Limits;
use qipan::gomoku::{Engine, Evaluator, Gomoku, Rule, Size, parse_moves};

const WEIGHT_BYTES: usize = 556_864;

/// A valid file with `bytes` for its weights, since no fuzzer guesses a checksum.
fn valid_file(bytes: &[u8]) -> Vec<u8> {
    let mut file = b"qipan-gn\x01\x00".to_vec();
    file.extend(bytes.iter().chain(&[0]).cycle().take(WEIGHT_BYTES));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let evaluator = Evaluator::from_bytes(bytes)
        .or_else(|_| Evaluator::from_bytes(&valid_file(bytes)))
        .expect("the file is valid");
    let rule = [Rule::Freestyle, Rule::ExactFive, Rule::Renju][bytes.len() % 3];
    let mut game = Gomoku::new(Size::default(), rule);
    for point in parse_moves("h8i9j8i8i7").expect("they are points") {
        game.play(point).expect("the move is legal");
    }
    let mut engine = Engine::builder().hash_mib(1).build().expect("the table is small");
    engine.set_evaluator(evaluator);
    let report = engine.search(&game, Limits::new().nodes(2_000));
    assert!(report.best_move().is_some_and(|best| game.play(best).is_ok()));
});
