//! Writing PGN: a turn on each line, with its variations and comments.

use std::fmt::Write;

use super::header::{is_tag_line, is_tag_name};
use super::{GAME, MARKS};
use crate::xiangqi::record::loss::Losses;
use crate::xiangqi::record::tags::folded;
use crate::xiangqi::record::{Loss, Node, Record, Written};
use crate::xiangqi::{Color, Notation, Position};

/// Tags that a reader takes for something else.
const RESERVED: [&str; 5] = ["FEN", "Result", "Format", "SetUp", "White"];

impl Record {
    /// The record as PGN with moves in `notation`. Games can follow each other in one file.
    pub fn to_pgn(&self, notation: Notation) -> Written<String> {
        let mut pgn = Pgn { text: String::new(), losses: Losses::default(), notation };
        pgn.header(self);
        pgn.text.push('\n');
        pgn.notes(self.root());
        pgn.moves(self);
        pgn.begin_line();
        pgn.text.extend([self.result_text(), "\n\n"]);
        pgn.losses.of(pgn.text)
    }
}

struct Pgn {
    text: String,
    losses: Losses,
    notation: Notation,
}

/// A line that waits while the alternatives to its latest move are written.
struct Fork<'a> {
    written: Node<'a>,
    before: Position,
    alternative: Option<Node<'a>>,
}

impl Pgn {
    fn header(&mut self, record: &Record) {
        self.tag("Game", record.tag("Game").unwrap_or(GAME));
        for (name, value) in record.tags() {
            let is_implied = [("Game", GAME), ("Variant", "xiangqi")]
                .iter()
                .any(|&(tag, usual)| tag == name && usual.eq_ignore_ascii_case(&folded(value)));
            if RESERVED.contains(&name) || is_implied || !is_tag_name(name) {
                self.losses.add(Loss::Tag(name.to_owned()));
            } else if name != "Game" {
                self.tag(name, value);
            }
        }
        self.tag("Result", record.result_text());
        if *record.start_position() != Position::new() || record.counters() != (0, 1) {
            self.tag("FEN", &record.start_position().to_string());
        }
        match self.notation {
            Notation::Iccs => self.tag("Format", "ICCS"),
            Notation::Wxf => self.tag("Format", "WXF"),
            Notation::Vietnamese => self.tag("Format", "Vietnamese"),
            Notation::Chinese | Notation::Traditional => self.tag("Format", "Chinese"),
        }
    }

    fn tag(&mut self, name: &str, value: &str) {
        let line = |value: &str| {
            format!("[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
        };
        let mut safe = value.replace(['\n', '\r'], " ");
        // Only the ASCII quote has an escape, and a curly one before a bracket ends a value too.
        if super::header::tag(&line(&safe)).is_none_or(|(tag, _)| tag.value != safe) {
            safe = safe.replace([']', '］', '】'], ")");
        }
        if safe != value {
            self.losses.add(Loss::TagValue(name.to_owned()));
        }
        self.text.extend([&line(&safe), "\n"]);
    }

    fn moves(&mut self, record: &Record) {
        let mut forks: Vec<Fork<'_>> = Vec::new();
        let (mut next, mut position) = (record.root().next(), *record.start_position());
        let (mut needs_number, mut begins_variation) = (true, false);
        loop {
            if let Some(node) = next {
                if forks.is_empty() && (needs_number || position.side_to_move() == Color::Red) {
                    self.begin_line();
                }
                self.one_move(node, &position, needs_number);
                needs_number = !node.comment().is_empty();
                // The alternatives to a variation's first move are listed by the line above it.
                match node.alternative().filter(|_| !std::mem::take(&mut begins_variation)) {
                    None => {
                        (next, begins_variation) = (advance(node, &mut position), false);
                        continue;
                    }
                    alternative => {
                        forks.push(Fork { written: node, before: position, alternative })
                    }
                }
            } else if forks.is_empty() {
                return;
            } else {
                self.text.push(')');
            }
            let Some(fork) = forks.last_mut() else { return };
            (position, needs_number) = (fork.before, true);
            if let Some(alternative) = fork.alternative {
                self.text += " (";
                fork.alternative = alternative.alternative();
                (next, begins_variation) = (Some(alternative), true);
            } else {
                next = advance(fork.written, &mut position);
                forks.pop();
            }
        }
    }

    fn one_move(&mut self, node: Node<'_>, before: &Position, needs_number: bool) {
        self.space();
        let _ = match before.side_to_move() {
            Color::Red => write!(self.text, "{}. ", before.fullmove_number()),
            Color::Black if needs_number => write!(self.text, "{}... ", before.fullmove_number()),
            Color::Black => Ok(()),
        };
        let text = node.mv().and_then(|mv| before.notate(mv, self.notation).ok());
        let text = text.expect("a record's moves are legal");
        if self.notation == Notation::Iccs {
            // XQWizard and ElephantEye read only `H2-E2`.
            let (from, to) = text.split_at(2);
            self.text.extend(
                from.chars().chain(['-']).chain(to.chars()).map(|c| c.to_ascii_uppercase()),
            );
        } else {
            self.text += &text;
        }
        self.notes(node);
    }

    fn notes(&mut self, node: Node<'_>) {
        for (place, &glyph) in node.glyphs().iter().enumerate() {
            match MARKS.get(usize::from(glyph).wrapping_sub(1)) {
                Some(mark) if place == 0 && node.mv().is_some() => self.text += mark,
                _ => {
                    self.space();
                    let _ = write!(self.text, "${glyph}");
                }
            }
        }
        let comment = node.comment();
        if comment.is_empty() {
            return;
        }
        let mut safe = comment.replace('}', "｝");
        // A tag line and then an opening brace would read as a comment that was never closed.
        if comment.lines().any(is_tag_line) {
            safe = safe.replace('{', "｛");
        }
        if safe != comment {
            self.losses.add(Loss::CommentText);
        }
        self.space();
        self.text.extend(["{", &safe, "}"]);
    }

    fn space(&mut self) {
        if !self.text.ends_with(['\n', '(']) {
            self.text.push(' ');
        }
    }

    fn begin_line(&mut self) {
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}

/// Plays the node's move, and returns the reply.
fn advance<'a>(node: Node<'a>, position: &mut Position) -> Option<Node<'a>> {
    position.play_legal(node.mv()?);
    node.next()
}
