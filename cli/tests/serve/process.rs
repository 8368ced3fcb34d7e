//! A `qipan serve` process, which is killed when it is dropped.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Server {
    pub process: Child,
    /// `127.0.0.1:PORT`.
    pub address: String,
}

pub fn command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.args(["serve", "--port", "0", "--data"]).arg(data);
    command
}

impl Server {
    pub fn start(mut command: Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/\n"));
        Server { process, address: address.expect("a URL on the first line").to_owned() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
