//! Colour, progress bars, and text that is safe to show.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

/// Whether standard output takes colour: it is a terminal and `NO_COLOR` is unset, or
/// `CLICOLOR_FORCE` is set.
pub fn has_colour() -> bool {
    // `auto` also switches a Windows console to escape sequences.
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

/// Whether a terminal would take `letter` as a command, or reorder the text around it.
pub fn is_command(letter: char) -> bool {
    let is_bidi = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_bidi || letter.is_control() && !matches!(letter, '\n' | '\t')
}

/// `text` with anything that would command a terminal spelt out, as in `\u{1b}`.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for letter in text.to_string().chars() {
        if is_command(letter) { safe.extend(letter.escape_unicode()) } else { safe.push(letter) }
    }
    safe
}

/// Writes `label: message` to standard error.
pub fn report(label: &str, message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = io::stderr().write_all(format!("{label}: {}\n", printable(message)).as_bytes());
}
