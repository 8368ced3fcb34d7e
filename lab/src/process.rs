//! A child process that is spoken to in lines, with a deadline on every answer.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Longer lines arrive in pieces.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_UNREAD_LINES: usize = 4096;

/// The file that gets every line, and when it was opened.
static LOG: OnceLock<(File, Instant)> = OnceLock::new();

/// Appends the lines of all processes to `path` from now on.
pub fn log_to(path: &Path) -> Result<()> {
    let file = File::options().append(true).create(true).open(path);
    let file = file.with_context(|| format!("cannot write to {}", path.display()))?;
    LOG.get_or_init(|| (file, Instant::now()));
    Ok(())
}

fn log(label: &str, arrow: &str, lines: &str) {
    if let Some((file, opened)) = LOG.get() {
        let time = opened.elapsed().as_secs_f64();
        let entries = lines.lines().map(|line| format!("{time:.4} {label} {arrow} {line}\n"));
        // A full disk must not forfeit a game.
        let _ = (&*file).write_all(String::from_iter(entries).as_bytes());
    }
}

/// Why a process gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    Exited,
    TimedOut,
}

impl std::fmt::Display for Silence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Silence::Exited => "the engine exited",
            Silence::TimedOut => "the engine did not answer in time",
        })
    }
}

impl std::error::Error for Silence {}

/// A running program, which is killed when dropped.
pub struct Process {
    child: Child,
    /// Its name and number, for the log.
    label: String,
    input: ChildStdin,
    output: Receiver<String>,
}

impl Process {
    pub fn start(name: &str, program: &Path, args: &[String]) -> Result<Process> {
        let mut child = Command::new(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let input = child.stdin.take().expect("stdin is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let (sender, output) = sync_channel(MAX_UNREAD_LINES);
        let label = format!("{name}[{}]", child.id());
        let speaker = label.clone();
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while let Ok(1..) = stdout.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
                let text = String::from_utf8_lossy(&line).trim().to_owned();
                log(&speaker, ">", &text);
                if sender.send(text).is_err() {
                    break;
                }
                line.clear();
            }
        });
        Ok(Process { child, label, input, output })
    }

    /// Sends one or more lines.
    pub fn send(&mut self, lines: &str) -> Result<(), Silence> {
        log(&self.label, "<", lines);
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| Silence::Exited)
    }

    /// Reads lines until `answer` makes something of one.
    pub fn read_until<T>(
        &mut self,
        timeout: Duration,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Silence> {
        let deadline = Instant::now() + timeout;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::TimedOut)?;
            let line = self.output.recv_timeout(left).map_err(|error| match error {
                RecvTimeoutError::Timeout => Silence::TimedOut,
                RecvTimeoutError::Disconnected => Silence::Exited,
            })?;
            if let Some(answer) = answer(&line) {
                return Ok(answer);
            }
        }
    }

    /// Sends `command` and gives the program a moment to exit by itself.
    pub fn quit(&mut self, command: &str) {
        if self.send(command).is_ok() {
            let _ = self.read_until(Duration::from_millis(500), |_| None::<()>);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
