//! DhtmlXQ: `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields between `[DhtmlXQ]` and `[/DhtmlXQ]`.

mod read;
mod scan;
mod write;

pub(super) use scan::{Games, has_markup, is_page};

/// Each field of text, and its tag.
const TEXT_FIELDS: [(&str, &str); 19] = [
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("table", "Table"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("open", "Opening"),
    ("timerule", "TimeControl"),
    ("endtype", "Termination"),
    ("remark", "Annotator"),
    ("author", "Author"),
];
const LINE_BREAK: &str = "||";
/// How every closing tag begins. Files get the rest of it wrong.
const CLOSING: &str = "[/DhtmlXQ";

/// Where `markup`, which starts with a bracket, first occurs in any letter case.
fn find(text: &str, markup: &str) -> Option<usize> {
    text.match_indices('[').map(|(at, _)| at).find(|&at| starts_with(&text[at..], markup))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
}
