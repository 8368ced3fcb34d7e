//! Text pasted from dpxq.com.

use qipan::xiangqi::record::{Cause, Encoding};

use crate::{fault, games, main_line, one, tree};

const FOOTER: &str = " \n棋谱由 http://www.dpxq.com/ 生成\n";
const GAME: &str = "标题: 北队 丙 负 南队 丁\n赛事: 春季赛\n红方: 北队 丙\n黑方：丁\n结果: 黑方胜\n\
    日期: 2020.01.02\n红方团体: 北队\n红方姓名: 丙\n浏览次数: 30\n \n【主变: 黑胜】\n\
    \u{3000}　1.　炮二平五　　马８进７　\n　　2.　马二进三\n";

#[test]
fn labels_are_tags() {
    let expected = [
        ("Title", "北队 丙 负 南队 丁"),
        ("Event", "春季赛"),
        ("Red", "丙"),
        ("Black", "丁"),
        ("Date", "2020.01.02"),
        ("RedTeam", "北队"),
    ];
    for text in [format!("{GAME}{FOOTER}"), GAME.to_owned(), GAME.replace('\n', "\r\n\r\n")] {
        let records = games(Encoding::Gbk.encode(&text.repeat(2)).data);
        assert_eq!(records.len(), 2);
        for record in records {
            assert_eq!(record.tags().collect::<Vec<_>>(), expected);
            assert_eq!(tree(&record), "1. h2e2 h9g7 2. h0g2 0-1");
        }
    }
}

#[test]
fn lines_between_the_moves_are_comments() {
    let record = one(format!(
        "红方: 丙\n开局要点\n1.炮二平五\n如改走兵七进一，卒7进1，马八进七，马8进7\n1. …………　马８进７ ①\n\
         2.马二进三\n \n变①接主变第1回合\n1. …………　炮８平５\n{FOOTER}"
    ));
    assert_eq!(
        tree(&record),
        "{开局要点} 1. h2e2 {如改走兵七进一，卒7进1，马八进七，马8进7} 1... h9g7 \
         2. h0g2 {变①接主变第1回合 1. …………　炮８平５} *"
    );
}

#[test]
fn a_diagram_is_the_start_position() {
    let middle = "│　│　│　│　│\n　├─┼─┼─┼─┼─┼─┼─┼─┤\n".repeat(8);
    let heading = format!(
        "标题: 残局\n初始局面:\n　黑方\n　┌─┬─┬-[将]-┬─┬─┬─┬─┐\n{middle}(车)-┴─┴─┴-(帅)-┴─┴─┴─┘\n　红方\n"
    );
    for (moves, side, line) in
        [("1.车九进一", 'w', "a0a1"), ("1.将４进１", 'b', "d9d8"), ("", 'w', "")]
    {
        let record = one(format!("{heading}{moves}\n{FOOTER}"));
        let fen = format!("3k5/9/9/9/9/9/9/9/9/R3K4 {side} - - 0 1");
        assert_eq!((record.start_position().to_string(), main_line(&record)), (fen, line.into()));
        assert_eq!(record.root().comment(), "");
    }
    let error = fault("标题: 残局\n初始局面:\n1.车九进一");
    assert!(matches!(error.cause(), Cause::Start(_)), "{error}");
}

#[test]
fn a_label_alone_makes_no_game() {
    assert!(matches!(fault("作者: 丙\n日期: 2020\n今天下雨。").cause(), Cause::NoGame));
    assert_eq!(one("赛事: 甲\n[Event \"乙\"]\n1. h2e2").tag("Event"), Some("乙"));
    assert_eq!(tree(&one("1. h2e2 h9g7\n结果: 和棋\n评论: 好")), "1. h2e2 h9g7 1/2-1/2");
}
