//! Driving an engine. The timeouts only guard against a hang.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const HANG: Duration = Duration::from_secs(60);

pub struct Client {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Client {
    pub fn spawn(command: &mut Command) -> Client {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Client { input: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, commands: impl AsRef<[u8]>) {
        self.input.as_ref().unwrap().write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.lines.recv_timeout(HANG);
            lines.push(line.unwrap_or_else(|_| panic!("no {prefix:?} after {lines:#?}")));
        }
        lines
    }

    /// The remaining lines, once the engine has exited cleanly with its input still open.
    pub fn until_exit(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(HANG) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit after {lines:#?}"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        lines
    }

    /// Ends the input, and gives the remaining lines.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.until_exit()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
