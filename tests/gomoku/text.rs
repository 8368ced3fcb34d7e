//! The text of points, move lists, sizes, rules and boards.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qipan::gomoku::{Gomoku, Point, Psq, Rule, Size, parse_moves};

use crate::samples::{point, variants};

#[test]
fn everything_reads_back() {
    let all: Vec<Point> = Size::square(22).unwrap().points().collect();
    for separator in ["", " ", ", ", ",", ";", "\r\n", "\t"] {
        let text: String = all.iter().map(|point| format!("{point}{separator}")).collect();
        assert_eq!(parse_moves(&text).unwrap(), all);
        assert_eq!(parse_moves(&format!("\u{feff} {}", text.to_uppercase())).unwrap(), all);
    }
    let wire: String = all.iter().map(|point| format!("{},{} ", point.x(), point.y())).collect();
    assert_eq!(parse_moves(&wire).unwrap(), all);
    assert_eq!(point("c10"), point("2,9"));
    assert_eq!(point("i1"), Point::new(8, 0).unwrap());
    assert_eq!(parse_moves(" ").unwrap(), []);
    for (size, rule) in variants() {
        assert_eq!(size.to_string().parse(), Ok(size));
        assert_eq!(rule.to_string().to_uppercase().parse(), Ok(rule));
    }
    assert_eq!("19".parse(), Size::square(19));
    assert_eq!("standard".parse(), Ok(Rule::ExactFive));
}

#[test]
fn errors_quote_the_text() {
    for bad in ["h0", "h23", "w1", "h", "8", "22,0", "0,22", "7,", "é8", "h264"] {
        let message = parse_moves(&format!("a1 {bad}")).unwrap_err().to_string();
        assert!(message.contains(&format!("{bad:?}")), "{message}");
    }
    for bad in ["4", "23", "15x4", "271", "x", "", "-15", "15x15x15"] {
        assert!(bad.parse::<Size>().unwrap_err().to_string().contains(&format!("{bad:?}")));
    }
    assert!("pente".parse::<Rule>().unwrap_err().to_string().contains("\"pente\""));
}

#[test]
fn a_board_is_drawn_with_row_one_at_the_bottom() {
    let mut game = Gomoku::new(Size::new(6, 5).unwrap(), Rule::Freestyle);
    ["a1", "f4"].into_iter().for_each(|text| game.play(point(text)).unwrap());
    let rows = " 5 . . . . . .\n 4 . . . . . O\n 3 . . . . . .\n 2 . . . . . .\n 1 X . . . . .\n";
    assert_eq!(game.to_string(), format!("{rows}   a b c d e f"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5_000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_refused_or_reads_back(text in "[a-cxZé×0-9,,,;\\- \n\r\u{feff}]{0,14}") {
        if let Ok(moves) = parse_moves(&text) {
            let written: String = moves.iter().map(Point::to_string).collect();
            prop_assert_eq!(parse_moves(&written), Ok(moves));
        }
        if let Ok(size) = text.parse::<Size>() {
            prop_assert_eq!(size.to_string().parse(), Ok(size));
        }
        if let Ok(record) = format!("Piskvorky 9x9, 0:0, 0\n{text}").parse::<Psq>() {
            prop_assert_eq!(record.to_string().parse(), Ok(record));
        }
    }
}
