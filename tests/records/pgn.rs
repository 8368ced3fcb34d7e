//! What PGN files and bare lists hold.

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Encoding, Format, Reader};

use crate::{fault, games, main_line, one, tree};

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
        "1. P2-5 M8.7 2. M2.3",
        "1.p2-5 m8.7 2.m2.3",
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
        ("h2e2 h9g7 1-0 c3c4 g6g5 0-1 g3g4", &["h2e2 h9g7", "c3c4 g6g5", "g3g4"]),
        ("炮二平五 红胜 第二局 兵七进一 卒７进１ 和棋", &["h2e2", "c3c4 g6g5"]),
        ("1-0 h2e2 h9g7 0-1 c3c4", &["h2e2 h9g7", "c3c4"]),
        ("h2e2 h9g7 1-0 3k5/9/9/9/9/9/9/9/9/R3K4 b d9d8", &["h2e2 h9g7", "d9d8"]),
        ("h2e2 h9g7 1-0 黑方应走 炮８平５ 马８进７", &["h2e2 h9g7"]),
        ("A - B\nCup 2001\nc3c4\n\nC - D\nCup 2002\nh2e2 h9g7", &["c3c4", "h2e2 h9g7"]),
        ("First\nc3c4 g6g5\nSecond\nh2e2 h9g7", &["c3c4 g6g5", "h2e2 h9g7"]),
        ("1. 炮二平五 马８进７\n第二局\n1. 兵七进一", &["h2e2 h9g7", "c3c4"]),
        ("1. 第一局\n1. h2e2 h9g7\n\n2. 第二局\n1. c3c4", &["h2e2 h9g7", "c3c4"]),
    ] {
        assert_eq!(games(text).iter().map(main_line).collect::<Vec<_>>(), lines, "{text}");
    }
}

#[test]
fn text_inside_a_list_is_no_title() {
    for text in [
        "h2e2 h9g7\na good reply\nh0g2",
        "Title\n1. h2e2 h9g7\n\na good reply\n2. h0g2",
        "Title\n1. h2e2\n\na good start\n1... h9g7",
        "Title\n1. h2e2\n\na good start\nh9g7",
    ] {
        assert!(fault(text).to_string().contains("text among the moves"), "{text}");
    }
}

#[test]
fn a_log_has_remarks_and_a_result_before_each_position() {
    let (start, ending) = (qipan::xiangqi::Position::new(), "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 9");
    let log = format!(
        "# qipan games 1\n# match 0a game 2: mate\n0-1\t{start}\th2e2 h9g7\n\
         # match 0a game 1: 1-0 on time\n1-0\t{ending}\t\n1/2-1/2\t{ending}\td9d8\n1-0\tc3c4\n"
    );
    let rows: Vec<_> =
        games(log).iter().map(|game| format!("{} {}", game.start_position(), tree(game))).collect();
    let expected = [
        format!("{start} 1. h2e2 h9g7 0-1"),
        format!("{ending} 1-0"),
        format!("{ending} 9... d9d8 1/2-1/2"),
        format!("{start} 1. c3c4 1-0"),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn iccs_is_written_as_xqwizard_reads_it() {
    let pgn = one("h2e2! h9g7").to_pgn(Notation::Iccs).data;
    assert!(pgn.ends_with("[Format \"ICCS\"]\n\n1. H2-E2! H9-G7\n*\n\n"), "{pgn}");
}

#[test]
fn gbk_may_hold_mostly_vietnamese() {
    let comment = "Xe vào là bí, và bên kia khó mà tránh. ".repeat(5);
    for moves in ["炮二平五", "P2-5"] {
        let text = format!("[Red \"Lê Hà\"]\n1. {moves} {{{comment}}}");
        assert_eq!(one(Encoding::Gbk.encode(&text).data), one(text));
    }
}

#[test]
fn encodings_are_told_apart_without_moves() {
    for (encoding, names) in [
        (Encoding::Gbk, &["许银川", "赵鑫鑫", "蒋川", "郑惟桐", "謝靖"][..]),
        (Encoding::Big5, &["許銀川", "成功", "吳貴臨", "趙奕帆", "馬仲威"]),
        (Encoding::Latin1, &["Müller", "José Peña", "Düsseldorf"]),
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
