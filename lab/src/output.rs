//! The lab's standard output.

use std::fmt;
use std::io::{ErrorKind, Write, stdout};
use std::process::exit;

/// Prints a line. Where `println!` would panic, as after `| head`, it ends the program.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::output::line(format_args!($($text)*))
    };
}

pub fn line(text: fmt::Arguments<'_>) {
    if let Err(error) = writeln!(stdout(), "{text}") {
        if error.kind() != ErrorKind::BrokenPipe {
            eprintln!("error: cannot write the output: {error}");
        }
        exit(1);
    }
}
