//! The smart card.

use qipan::tictactoe::Card;

const SELECT: &[u8] = b"\x00\xA4\x04\x00\x0Bbupt.game.1";
const BOARD: [u8; 4] = [0, 0xA3, 0, 0];

/// Tries every human move from here on, and counts the games by result code.
fn play_out(card: &Card, results: &mut [u32; 4]) {
    let before = card.clone().process(&BOARD);
    for cell in 0..9 {
        let mut next = card.clone();
        let reply = next.process(&[0, 0xA2, cell, 0]);
        let mut board = before.data().to_vec();
        if std::mem::replace(&mut board[usize::from(cell)], 1) != 0 {
            assert_eq!((reply.as_bytes(), &next), (&[0x63, 0x01][..], card));
            continue;
        }
        let &[result, answer, 0x90, 0x00] = reply.as_bytes() else { panic!("{reply:?}") };
        if answer != 9 {
            assert_eq!(std::mem::replace(&mut board[usize::from(answer)], 2), 0);
        }
        assert_eq!(next.process(&BOARD).data(), board);
        if result == 0 {
            play_out(&next, results);
        } else {
            results[usize::from(result)] += 1;
            assert!((0..9).all(|cell| next.process(&[0, 0xA2, cell, 0]).status() == 0x6301));
        }
    }
}

#[test]
fn the_card_never_loses_from_either_side() {
    for (order, first_move) in [(0, 9), (1, 0)] {
        let (mut card, mut results) = (Card::new(), [0; 4]);
        assert_eq!(card.process(&[0, 0xA1, 3, order]).as_bytes(), [first_move, 0x90, 0]);
        play_out(&card, &mut results);
        assert_eq!(results.map(|games| games > 0), [false, true, false, true]);
    }
}

#[test]
fn errors_change_nothing() {
    let mut card = Card::new();
    card.process(&[0, 0xA1, 3, 1]);
    let before = card.clone();
    for (command, status) in [
        (&[][..], 0x6700),
        (&[0, 0xA1, 3], 0x6700),
        (&[0, 0xA1, 3, 0, 1, 0], 0x6700),
        (&SELECT[..15], 0x6700),
        (&[SELECT, &[0, 0]].concat(), 0x6700),
        (&[0, 0xA4, 4, 0, 1, 0x62], 0x6A82),
        (&[0, 0xA4, 0, 0, 1, 0x62], 0x6A86),
        (&[0, 0xA0, 1, 0], 0x6A86),
        (&[0, 0xA1, 4, 0], 0x6A86),
        (&[0, 0xA1, 3, 2], 0x6A86),
        (&[0, 0xA2, 9, 0], 0x6A86),
        (&[0, 0xA2, 4, 1], 0x6A86),
        (&[0, 0xA3, 0, 1], 0x6A86),
        (&[0, 0xA5, 0, 0], 0x6D00),
        (&[0x80, 0xA1, 3, 0], 0x6E00),
    ] {
        assert_eq!(card.process(command).as_bytes(), u16::to_be_bytes(status), "{command:02X?}");
        assert_eq!(card, before);
    }
}

#[test]
fn any_le_byte_is_accepted_and_select_resets() {
    for le in 0..=255 {
        let mut card = Card::new();
        let mut send = |command: &[u8]| card.process(&[command, &[le]].concat());
        assert_eq!(send(&[0, 0xA0, 0, 0]).as_bytes(), b"qipan tictactoe1\x90\x00");
        assert_eq!(send(&[0, 0xA1, 3, 0]).data(), [9]);
        assert_eq!(send(&[0, 0xA2, 0, 0]).data(), [0, 4]);
        assert_eq!(send(SELECT).as_bytes(), [0x90, 0]);
        assert_eq!(send(&BOARD).data(), [0; 9]);
        assert_eq!(send(&[0, 0xA2, 1, 0]).status(), 0x6301);
    }
}
