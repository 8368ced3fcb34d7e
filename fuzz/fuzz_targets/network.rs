//! Any bytes are refused, or are a network that scores a position.
#![no_main]

use qipan::xiangqi::{Evaluator, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(evaluator) = Evaluator::from_bytes(bytes) {
        evaluator.evaluate(&Position::new());
    }
});
