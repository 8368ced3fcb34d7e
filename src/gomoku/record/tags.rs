//! Results, rules and text as files spell them.

use super::Record;
use crate::game::{GameResult, Side};
use crate::gomoku::Rule;

pub(super) const RESULTS: [(Option<GameResult>, &str); 4] = [
    (None, "*"),
    (Some(GameResult::Win(Side::First)), "1-0"),
    (Some(GameResult::Win(Side::Second)), "0-1"),
    (Some(GameResult::Draw), "1/2-1/2"),
];

/// Parts of the names of rules and opening rules. The first that fits decides.
const RULE_WORDS: [(&[&str], Rule); 3] = [
    (&["freestyle", "free style", "free-style", "无禁", "無禁"], Rule::Freestyle),
    (
        &[
            "renju",
            "soosyrv",
            "soosõrv",
            "yamaguchi",
            "taraguchi",
            "tarannikov",
            "sakata",
            "连珠",
            "連珠",
            "有禁",
        ],
        Rule::Renju,
    ),
    (&["swap2", "swap 2"], Rule::ExactFive),
];

/// The rule that `text` stands for: our name, Gomocup's number, or the name of an opening rule.
pub(super) fn rule(text: &str) -> Option<Rule> {
    let text = text.trim().to_lowercase();
    match text.as_str() {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::ExactFive),
        "4" | "rif" => Some(Rule::Renju),
        "8" => Some(Rule::CaroLong),
        "9" => Some(Rule::Caro),
        _ => text.parse().ok().or_else(|| {
            let fits = |words: &[&str]| words.iter().any(|word| text.contains(word));
            RULE_WORDS.iter().find(|(words, _)| fits(words)).map(|&(_, rule)| rule)
        }),
    }
}

/// Sets the rule. Words that say more than our name for it are kept in a tag.
pub(super) fn state_rule(record: &mut Record, text: &str) {
    let rule = rule(text);
    record.set_rule(rule);
    let is_plain = rule.is_some_and(|rule| rule.to_string() == text.trim());
    record.set_tag("Rules", if is_plain { "" } else { text });
}

/// `text` with `\n` for every line end, and no spaces around it or at the ends of its lines.
pub(super) fn plain_lines(text: &str) -> String {
    let lines = text.trim().lines().flat_map(|line| line.trim_end().split('\r'));
    lines.map(str::trim_end).collect::<Vec<_>>().join("\n")
}
