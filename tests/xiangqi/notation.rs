//! Writing and reading moves.

use qipan::xiangqi::{
    Color, IllegalMove, Move, Notation, NotationError, Piece, Position, Role, Square,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::samples::{Random, moves, positions, setup};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
const REPLY: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b";
const CHARIOTS: &str = "3k5/9/9/9/1R7/9/9/1R7/9/4K4 w";
const CANNONS: &str = "3k5/9/9/9/9/9/7c1/9/7c1/4K4 b";
const GUARDS: &str = "3k5/9/9/9/9/2B6/9/3A5/9/2BAK4 w";
const THREE: &str = "3k5/9/2P6/2P6/2P3P2/9/9/9/9/4K4 w";
const FOUR: &str = "3k5/2P6/2P6/2P6/2P6/9/9/9/9/4K4 w";
const TWO_FILES: &str = "3k5/9/2P3P2/2P3P2/8P/9/9/9/9/4K4 w";
const BLACK_FILES: &str = "3k5/9/9/9/9/6p2/2p3p2/2p3p2/9/4K4 b";

/// A position, then a move as ICCS, WXF, simplified and traditional, then its other spellings.
const SPELLINGS: &[(&str, &str)] = &[
    (START, "h2e2 C2=5 炮二平五 炮二平五 H2-E2 H2e2 c2.5 Ｃ２＝５ 包2平5 Che2 che2 Ch2-e2 C2=5!?"),
    (START, "h0g2 H2+3 马二进三 馬二進三 N2+3 傌二上三 Hg2 HG2 hg2 Ng2+"),
    (START, "g0e2 E3+5 相三进五 相三進五 B3+5 象三进五 Ege2"),
    (START, "c3c4 P7+1 兵七进一 兵七進一 卒七进一 c4 Pc4"),
    (START, "h2h9 C2+7 炮二进七 炮二進七 Cxh9 h2xh9"),
    (START, "e0e1 K5+1 帅五进一 帥五進一 Ke1"),
    (REPLY, "h9g7 H8+7 马８进７ 馬８進７ h8+7 馬8进7 马八进七"),
    (REPLY, "i9i8 R9+1 车９进１ 車９進１ Ri8"),
    (REPLY, "h7h8 C8-1 炮８退１ 炮８退１ 炮８下１ C8–1"),
    (REPLY, "e9e8 K5+1 将５进１ 將５進１"),
    (CHARIOTS, "b5b7 R++2 前车进二 前車進二 +R+2 Rb7"),
    (CHARIOTS, "b2c2 R-=7 后车平七 後車平七 -R.7"),
    (CHARIOTS, "b5b9 R++4 前车进四 前車進四 车八进四"),
    (CHARIOTS, "b2b3 R-+1 后车进一 後車進一 R2b3"),
    (CANNONS, "h1g1 C+=7 前炮平７ 前炮平７"),
    (CANNONS, "h3h5 C--2 后炮退２ 後炮退２ c8-2"),
    (CANNONS, "h3h2 C-+1 后炮进１ 後炮進１ C3h2"),
    (GUARDS, "d0e1 A6+5 仕六进五 仕六進五 后仕进五 A0e1"),
    (GUARDS, "c4e2 E7-5 相七退五 相七退五 前相退五 E+-5 E4e2"),
    (THREE, "c7c8 17+1 前兵进一 前兵進一 P++1 一兵进一 c8"),
    (THREE, "c6b6 27=8 中兵平八 中兵平八 P.=8 P..8 中七平八 cb6"),
    (THREE, "c5d5 37=6 后兵平六 後兵平六 P-=6"),
    (THREE, "g5g6 P3+1 兵三进一 兵三進一"),
    (FOUR, "c7b7 27=8 二兵平八 二兵平八 Pb=8"),
    (FOUR, "c5b5 47=8 四兵平八 四兵平八 后兵平八"),
    (TWO_FILES, "g7g8 13+1 一兵进一 一兵進一 前三进一 前兵三进一 Pa+1"),
    (TWO_FILES, "g6f6 23=4 二兵平四 二兵平四 后三平四 后兵平四"),
    (TWO_FILES, "c7c8 17+1 三兵进一 三兵進一 前七进一 Pc+1"),
    (TWO_FILES, "i5i6 P1+1 兵一进一 兵一進一"),
    (BLACK_FILES, "c2d2 13=4 一卒平４ 一卒平４"),
    (BLACK_FILES, "g4h4 37=8 五卒平８ 五卒平８ 后７平８"),
];

#[test]
fn known_moves_have_their_known_spellings() {
    for (fen, spellings) in SPELLINGS {
        let position: Position = fen.parse().unwrap();
        let spellings: Vec<_> = spellings.split(' ').collect();
        let mv: Move = spellings[0].parse().unwrap();
        for (&notation, &text) in Notation::ALL[..4].iter().zip(&spellings) {
            assert_eq!(&*position.notate(mv, notation).unwrap(), text);
        }
        for text in spellings {
            assert_eq!(position.parse_move(text), Ok(mv), "{text} in {fen}");
        }
    }
    assert_eq!(Position::new().parse_move(" 炮 二\u{3000}平 五\r\n"), Ok(moves("h2e2")[0]));
}

#[test]
fn vietnamese_moves() {
    for (fen, spellings) in [
        (START, "h2e2 P2-5 p2-5 Ph2-5 Ｐ２－５"),
        (START, "h0g2 M2.3"),
        (START, "g0e2 T3.5 V3.5"),
        (START, "c3c4 B7.1"),
        (START, "h2h3 P2.1"),
        (START, "e0e1 Tg5.1 TG5.1"),
        (REPLY, "h7h8 P8/1"),
        (REPLY, "d9e8 S4.5"),
        (CHARIOTS, "b5b7 Xt.2 X8t.2 Xt8.2"),
        (CHARIOTS, "b2c2 Xs-7"),
        (CANNONS, "h3h5 Ps/2"),
        (GUARDS, "c4e2 T7/5 Tt/5"),
        (THREE, "c6b6 Bg-8 B27-8"),
        (FOUR, "c7b7 B27-8"),
        (TWO_FILES, "g6f6 Bs3-4"),
        (BLACK_FILES, "g3h3 Bg7-8"),
    ] {
        let position: Position = fen.parse().unwrap();
        let spellings: Vec<_> = spellings.split(' ').collect();
        let mv: Move = spellings[0].parse().unwrap();
        assert_eq!(&*position.notate(mv, Notation::Vietnamese).unwrap(), spellings[1]);
        for text in spellings {
            assert_eq!(position.parse_move(text), Ok(mv), "{text} in {fen}");
        }
    }
}

#[test]
fn a_vietnamese_cannon_is_told_from_a_wxf_pawn() {
    let position = setup("Ke0 Ce2 Pe7 kd9");
    let [pawn, cannon] = moves("e7f7 e2e6")[..] else { unreachable!() };
    assert_eq!(position.parse_move("P5.4"), Ok(pawn));
    assert_eq!(position.parse_move_preferring("P5.4", Notation::Vietnamese), Ok(cannon));
    assert_eq!(position.parse_move_preferring("P5=4", Notation::Vietnamese), Ok(pawn));
    assert_eq!(&*position.notate(cannon, Notation::Vietnamese).unwrap(), "Ph5.4");
}

/// Up to five pawns on two files beyond the river, for each colour.
fn pawn_columns(random: &mut Random) -> [Position; 2] {
    let files = [random.random_range(0..9), random.random_range(0..9)];
    let pawn = Piece::new(Color::Red, Role::Pawn);
    loop {
        let builder = (0..5).fold(Position::builder(), |builder, _| {
            let at = Square::new(*files.choose(random).unwrap(), random.random_range(5..10));
            builder.put(at.unwrap(), pawn)
        });
        let builder = builder.put(Square::E0, Piece::new(Color::Red, Role::King));
        if let Ok(position) = builder.put(Square::D9, Piece::new(Color::Black, Role::King)).build()
        {
            return [position, position.flipped()];
        }
    }
}

#[test]
fn every_legal_move_survives_every_notation() {
    let mut random = Random::seed_from_u64(5);
    let columns = (0..2_000).flat_map(|_| pawn_columns(&mut random));
    for position in positions(5).into_iter().chain(columns) {
        for mv in position.legal_moves() {
            for &notation in Notation::ALL {
                let text = position.notate(mv, notation).unwrap();
                assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position}");
            }
        }
    }
}

#[test]
fn a_spelling_with_several_meanings_names_them() {
    for (fen, text, fits) in [
        (CHARIOTS, "车八平七", "b2c2 b5c5"),
        (CHARIOTS, "Rb3", "b2b3 b5b3"),
        (TWO_FILES, "前兵进一", "c7c8 g7g8"),
        (THREE, "P7=8", "c5b5 c6b6 c7b7"),
    ] {
        let error = fen.parse::<Position>().unwrap().parse_move(text).unwrap_err();
        assert!(error.to_string().ends_with(&fits.replace(' ', " and ")), "{error}");
        assert!(
            matches!(error, NotationError::Ambiguous { candidates, .. } if candidates == moves(fits))
        );
    }
}

#[test]
fn a_wrong_move_says_why() {
    let start = Position::new();
    for text in
        ["", "+", "炮二平", "炮二炮五", "炮二平五五", "C2=0", "j2e2", "h2e10", "1-0", "hello"]
    {
        assert_eq!(start.parse_move(text), Err(NotationError::Unreadable), "{text}");
    }
    for text in ["炮三平五", "前炮平五", "马二平三", "车一退一", "炮二平二"] {
        assert_eq!(start.parse_move(text), Err(NotationError::NoPieceFits), "{text}");
    }
    let illegal = |cause| Err(NotationError::Illegal(cause));
    assert_eq!(
        start.parse_move("马二进四"),
        illegal(IllegalMove::OutOfReach(Role::Horse, Square::F1))
    );
    assert_eq!(setup("Ke0 kd9").parse_move("帅五平六"), illegal(IllegalMove::FacingKings));
    // Read as algebraic, it would be the horse on rank 0.
    assert_eq!(start.parse_move("h0c2"), illegal(IllegalMove::OutOfReach(Role::Horse, Square::C2)));
    assert_eq!(
        start.notate(moves("e4e5")[0], Notation::Wxf),
        Err(IllegalMove::NoPiece(Square::E4))
    );
}

#[test]
fn whatever_is_read_is_legal() {
    let symbols: Vec<char> =
        "前中后兵车马相进平退一五九０９+-=.xabchiCHEP01259 é".chars().collect();
    let mut random = Random::seed_from_u64(6);
    let mut read = 0;
    for position in positions(6) {
        for _ in 0..40 {
            let length = random.random_range(0..7);
            let text: String = (0..length).map(|_| symbols.choose(&mut random).unwrap()).collect();
            if let Ok(mv) = position.parse_move(&text) {
                assert!(position.is_legal(mv), "{text} in {position}");
                read += 1;
            }
        }
    }
    assert!(read > 50, "{read}");
}
