//! Any text is refused, or is a position that survives its own FEN and each of its moves.
#![no_main]

use qipan::xiangqi::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Random text is hardly ever a board, so it also fills the middle of one.
    for fen in [text, &format!("3k5/9/9/{text}/9/9/9/9/9/4K4"), &format!("3k5/{text}/4K4")] {
        let Ok(mut position) = fen.parse::<Position>() else { continue };
        let original = position;
        assert_eq!(position.to_string().parse(), Ok(position));
        for mv in position.legal_moves() {
            let undo = position.play(mv).unwrap();
            let reread: Position = position.to_string().parse().unwrap();
            assert_eq!((reread, reread.key()), (position, position.key()));
            position.undo(undo).unwrap();
            assert_eq!(position, original);
        }
    }
});
