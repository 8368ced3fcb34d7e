//! From a program's arguments to lines of commands.

use std::ffi::OsString;

use super::command::Command;

/// A script in which each command is finished before the next is read, so that `quit` cuts
/// nothing short.
pub(super) fn script(arguments: impl IntoIterator<Item = OsString>) -> Vec<u8> {
    let mut script = b"setoption batch true\n".to_vec();
    let mut last_word = String::new();
    for argument in arguments {
        let text = argument.to_string_lossy().to_ascii_lowercase();
        let mut words = text.split_whitespace();
        let Some(first) = words.next() else { continue };
        script.push(if starts_command(&last_word, first) { b'\n' } else { b' ' });
        script.extend(argument.as_encoded_bytes());
        last_word = words.next_back().unwrap_or(first).to_owned();
    }
    script
}

fn starts_command(previous: &str, word: &str) -> bool {
    match (previous, word) {
        ("go", "perft") | ("position" | "probe", "fen" | "startpos") => false,
        ("setoption" | "name" | "value" | "evalfile", _) => false,
        _ => Command::is_name(word),
    }
}
