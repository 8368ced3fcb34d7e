//! What PGN files and bare lists hold.

use qipan::xiangqi::record::{Encoding, Format, Reader};

use crate::{games, main_line, one, tree};

#[test]
fn movetext_of_every_style() {
    for text in [
        "1. 炮二平五 马８进７ 2. 马二进三",
        "1.炮二平五马8进72.馬二進三",
        "炮二平五，马８进７；马二进三。",
        "1、炮 二 平 五\n   马 8 进 7\n2、马二进三",
        "1.C2.5 h8+7 2.H2+3",
        "１． Ｃ２＝５ Ｈ８＋７ ２． Ｈ２＋３",
        "1. H2-E2 H9-G7\n7. H0-G2",
        "1. Che2 Hg7 2. Hg2",
        "1 h2e2 1... h9g7 2 h0g2",
        "h3e3 h10g8 h1g3",
        "position startpos moves h2e2 h9g7 h0g2",
        "My game\n\n1. h2e2 h9g7 2. h0g2 *\n=====\nhttp://example.org/ (c) 2020",
    ] {
        assert_eq!(main_line(&one(text)), "h2e2 h9g7 h0g2", "{text}");
    }
}

#[test]
fn wxf_pawn_moves_are_not_move_numbers() {
    let fen = "[FEN \"3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 w\"]\n";
    for (text, moves) in [("1. 27.8", "c6b6"), ("1.17+1", "c7c8"), ("12.27.8 K4+1", "c6b6 d9d8")] {
        assert_eq!(main_line(&one(format!("{fen}{text}"))), moves, "{text}");
    }
}

#[test]
fn variations_comments_and_marks() {
    let record =
        one("{start} 1. h2e2! {a (b) [c]} h9g7 $14 (1... h7e7?! ({why} 1... b7e7) 2. h0g2) \
        {later} ; rest\n2. h0g2 1-0 {end}");
    assert_eq!(
        tree(&record),
        "{start} 1. h2e2! {a (b) [c]} 1... h9g7 $14 {later rest} (1... h7e7?! 2. h0g2) \
         (1... b7e7 {why}) 2. h0g2 {end} 1-0"
    );
}

#[test]
fn tags() {
    let record = one(r#"[event "首屆"味極王杯"賽"] [White "a \"b\" \\ c"][Site "C:\dir\"]
        [Round ""]
        [Custom_1 "x"]
        [Result "红胜"]
        [fen "3k5/9/9/9/9/9/9/9/9/R3K4 b 0 7"]"#);
    let tags: Vec<_> = record.tags().collect();
    let expected = [
        ("Event", "首屆\"味極王杯\"賽"),
        ("Red", r#"a "b" \ c"#),
        ("Site", r"C:\dir\"),
        ("Custom_1", "x"),
    ];
    assert_eq!(tags, expected);
    assert_eq!((record.result_text(), record.start_position().fullmove_number()), ("1-0", 7));
}

#[test]
fn where_games_begin() {
    for (text, lines) in [
        ("[Event \"a\"]\nh2e2\n[Event \"b\"]\nc3c4", &["h2e2", "c3c4"][..]),
        ("[Event \"a\"]\n\n[Event \"b\"]\nc3c4", &["", "c3c4"]),
        ("[Red \"a\"] 1. h2e2 1-0 [Red \"b\"] 1. c3c4 0-1", &["h2e2", "c3c4"]),
        ("1. 第一局\n[Red \"a\"]\n1. h2e2\n\n2. 第二局\n[Red \"b\"]\n1. c3c4", &["h2e2", "c3c4"]),
        ("[Red \"a\"]\nh2e2 {see\n[Event \"b\"]\n} h9g7", &["h2e2 h9g7"]),
        ("1. h2e2 1-0\n1. c3c4 0-1 1. g3g4", &["h2e2", "c3c4", "g3g4"]),
        ("1. h2e2 h9g7\n2. h0g2\n\n1. c3c4", &["h2e2 h9g7 h0g2", "c3c4"]),
        ("1-0\th2e2 h9g7\n1/2-1/2\tc3c4\n0-1\tg3g4", &["h2e2 h9g7", "c3c4", "g3g4"]),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1\t\n3k5/9/9/9/9/9/9/9/9/R3K4 b\td9d8", &["", "d9d8"]),
    ] {
        assert_eq!(games(text).iter().map(main_line).collect::<Vec<_>>(), lines, "{text}");
    }
}

#[test]
fn encodings_are_told_apart_without_moves() {
    for (encoding, names) in [
        (Encoding::Gbk, &["许银川", "赵鑫鑫", "蒋川", "郑惟桐", "謝靖"][..]),
        (Encoding::Big5, &["許銀川", "成功", "吳貴臨", "趙奕帆", "馬仲威"]),
        (Encoding::Latin1, &["Müller", "José Peña"]),
        (Encoding::Utf8, &["Nguyễn Thành Bảo", "许银川", "Иван", "Müller"]),
    ] {
        for name in names {
            let file = encoding.encode(&format!("[Red \"{name}\"]\n")).data;
            assert_eq!(one(file).tag("Red"), Some(*name), "{encoding}");
        }
    }
}

#[test]
fn joined_files_change_encoding_and_it_may_show_late() {
    let game = "[Red \"許銀川\"]\n1. 炮二平五 馬８進７\n\n";
    let mut file = "[Red \"x\"]\n1. h2e2\n\n".repeat(10_000).into_bytes();
    for encoding in [Encoding::Gbk, Encoding::Big5, Encoding::Utf8, Encoding::Gbk] {
        file.extend(encoding.encode(game).data);
    }
    assert_eq!(games(file)[10_000..], vec![one(game); 4]);
}

#[test]
fn overrides() {
    let file = Encoding::Big5.encode("[Red \"王\"]\nh2e2").data;
    let misread = Reader::new(&file[..]).encoding(Encoding::Latin1).next().unwrap().unwrap();
    assert_eq!(misread.tag("Red"), Some("¤ý"));
    let error = Reader::new(&file[..]).format(Format::Xqf).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("begins with XQ"), "{error}");
    assert_eq!("GB2312".parse(), Ok(Encoding::Gbk));
    assert!(Encoding::ALL.iter().all(|encoding| encoding.to_string().parse() == Ok(*encoding)));
}
