//! The text that dpxq.com gives to be pasted: `红方: name` lines, perhaps a diagram, then moves with
//! comments on lines of their own.

use super::header::is_tag_line;
use super::prose::{self, Census, LONGEST_HEADING};
use super::tokens::{self, Token};
use crate::xiangqi::record::tags::fold;

/// Each label in both scripts, and its tag. Those without one are the site's bookkeeping.
#[rustfmt::skip]
const LABELS: [(&str, &str); 35] = [
    ("标题 標題", "Title"), ("分类 分類", "Category"), ("赛事 賽事", "Event"), ("轮次 輪次", "Round"),
    ("布局 佈局", "Opening"), ("结果 結果", "Result"), ("日期", "Date"), ("地点 地點", "Site"),
    ("组别 組別", "Section"), ("台次 臺次", "Table"), ("裁判", "Referee"), ("记录 記錄", "Recorder"),
    ("评论 評論", "Annotator"), ("作者", "Author"), ("备注 備註", "Remark"),
    ("结束方式 結束方式", "Termination"), ("记时规则 記時規則", "TimeControl"), ("初始局面", "FEN"),
    // The first is the team and the name, and gives way to the second.
    ("红方 紅方 红方姓名 紅方姓名", "Red"), ("红方团体 紅方團體", "RedTeam"),
    ("红方用时 紅方用時", "RedTime"), ("红等级分 紅等級分", "RedElo"), ("红方等级 紅方等級", "RedRank"),
    ("黑方 黑方姓名", "Black"), ("黑方团体 黑方團體", "BlackTeam"),
    ("黑方用时 黑方用時", "BlackTime"), ("黑等级分 黑等級分", "BlackElo"), ("黑方等级 黑方等級", "BlackRank"),
    ("棋局类型 棋局類型", ""), ("棋局性质 棋局性質", ""), ("棋谱主人 棋譜主人", ""),
    ("棋谱价值 棋譜價值", ""), ("浏览次数 瀏覽次數", ""), ("来源网站 來源網站", ""), ("棋谱编号 棋譜編號", ""),
];
const EMPTY_POINTS: &str = "┌┬┐├┼┤└┴┘※";
/// A shorter line with a move on it is a mistyped turn, not a comment.
const SHORTEST_COMMENT_WITH_MOVES: usize = 13;

/// The tag's name and value, if the line has a label.
pub(super) fn label(line: &str) -> Option<(&'static str, &str)> {
    let (end, colon) = line.char_indices().take(7).find(|&(_, c)| fold(c) == ':')?;
    let (own, value) = (line[..end].trim(), line[end + colon.len_utf8()..].trim());
    let (_, tag) = LABELS.iter().find(|(labels, _)| labels.split(' ').any(|label| label == own))?;
    Some((tag, value))
}

/// Whether a label is part of a game's heading, to judge by the text `ahead`.
pub(super) fn heads_game(ahead: &str) -> bool {
    let is_first_turn = |line: &str| match tokens::all(line).next() {
        Some(Token::Number(number, _)) => number.chars().map(fold).eq(['1']),
        _ => !is_tag_line(line),
    };
    match prose::next_telling_line(ahead, LONGEST_HEADING) {
        Some(line) => is_first_turn(line),
        None => prose::lines(ahead).take(LONGEST_HEADING).any(|line| rank(line).is_some()),
    }
}

/// The FEN of the diagram in the text `ahead`. The numerals of the first move tell whose it is.
pub(super) fn diagram(ahead: &str) -> String {
    let ranks: Vec<_> =
        prose::lines(ahead).take(LONGEST_HEADING).filter_map(rank).take(10).collect();
    let moves = prose::next_telling_line(ahead, LONGEST_HEADING).unwrap_or_default();
    let is_blacks = tokens::all(moves).find_map(|token| match token {
        Token::Word(word) => Some(!word.is_ascii() && word.ends_with(|c| fold(c).is_ascii_digit())),
        _ => None,
    });
    format!("{} {}", ranks.join("/"), if is_blacks == Some(true) { 'b' } else { 'w' })
}

/// A row of the diagram as in a FEN. Red's pieces are in round brackets and Black's in square ones.
fn rank(line: &str) -> Option<String> {
    let (mut points, mut previous) = (String::new(), ' ');
    for symbol in line.chars().map(fold) {
        match (previous, piece_letter(symbol)) {
            ('(', Some(letter)) => points.push(letter.to_ascii_uppercase()),
            ('[', Some(letter)) => points.push(letter),
            _ if EMPTY_POINTS.contains(symbol) => points.push('1'),
            _ => {}
        }
        previous = symbol;
    }
    (points.len() == 9).then_some(points)
}

fn piece_letter(name: char) -> Option<char> {
    let names = ["车車俥", "马馬傌", "相象", "士仕", "帅帥将將", "炮砲包", "兵卒"];
    names
        .iter()
        .zip("rnbakcp".chars())
        .find_map(|(names, letter)| names.contains(name).then_some(letter))
}

/// What a line without a label is, in a game that began with labels.
#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Moves,
    Comment,
    /// The heading of a variation, which is told in words and so kept as a comment.
    Variation,
    /// A line of the diagram, or the heading of the main line.
    Decoration,
    Footer,
}

/// `is_numbered` says whether the game's turns have had numbers.
pub(super) fn kind(line: &str, is_numbered: bool) -> Kind {
    let (line, census) = (line.trim_end(), Census::of(line));
    let starts = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    let is_drawing = rank(line).is_some() || line.contains('│');
    let is_long = line.chars().count() >= SHORTEST_COMMENT_WITH_MOVES;
    if starts(&["棋谱由", "棋譜由"]) {
        Kind::Footer
    } else if is_drawing
        || starts(&["【主变", "【主變"])
        || ["红方", "紅方", "黑方"].contains(&line)
    {
        Kind::Decoration
    } else if starts(&["【变", "【變"])
        || starts(&["变", "變"]) && line.contains('接') && line.contains('第')
    {
        Kind::Variation
    } else if census.is_numbered || census.others == 0 {
        Kind::Moves
    } else if census.moves == 0 || is_long && (is_numbered || !census.is_mostly_moves()) {
        Kind::Comment
    } else {
        Kind::Moves
    }
}
