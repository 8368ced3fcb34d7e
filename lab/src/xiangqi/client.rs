//! A conversation with a running xiangqi engine.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use super::dialect::Dialect;
use crate::matches::EngineSpec;
use crate::process::{Process, Silence};

const MATE_SCORE: i32 = 30_000;

pub struct Client {
    pub name: String,
    process: Process,
    pub dialect: Dialect,
    patience: Duration,
}

/// The answer to a `go`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// `None` if the engine says that it has no move.
    pub best_move: Option<String>,
    pub score: Option<i32>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// The time that the engine gave with `nodes`, unless it was 0.
    pub reported_time: Option<Duration>,
    pub elapsed: Duration,
}

impl Client {
    /// Starts the engine and sets its options. `patience` is the wait for any untimed answer.
    pub fn start(spec: &EngineSpec, patience: Duration) -> Result<Client> {
        let name = spec.dialect.as_deref().unwrap_or("uci");
        let dialect = Dialect::from_str(name, true).map_err(|_| {
            anyhow!("{name:?} is not uci, ucci, ucci-seconds, ucci-ms, fairy or cyclone")
        })?;
        let process = Process::start(&spec.name, &spec.program, &spec.args)?;
        let mut client = Client { name: spec.name.clone(), process, dialect, patience };
        client
            .shake_hands(spec)
            .with_context(|| format!("{} did not start with dialect={name}", spec.name))?;
        Ok(client)
    }

    fn shake_hands(&mut self, spec: &EngineSpec) -> Result<(), Silence> {
        let (hello, done) =
            if self.dialect.is_ucci() { ("ucci", "ucciok") } else { ("uci", "uciok") };
        let mut listed = Vec::new();
        self.process.send(hello)?;
        self.process.read_until(self.patience, |line| {
            if let Some((name, _)) =
                line.strip_prefix("option ").and_then(|l| l.split_once(" type "))
            {
                listed.push(name.trim_start_matches("name ").to_lowercase());
            }
            (line == done).then_some(())
        })?;
        let is_listed = |name: &str| listed.contains(&name.to_lowercase());
        let has_units = is_listed("usemillisec");
        if self.dialect == Dialect::Ucci {
            self.dialect = if has_units { Dialect::UcciMs } else { Dialect::UcciSeconds };
        }
        match self.dialect {
            Dialect::UcciMs if has_units => self.set_option("usemillisec", "true")?,
            Dialect::UcciSeconds if has_units => self.set_option("usemillisec", "false")?,
            Dialect::Fairy => self.set_option("UCI_Variant", "xiangqi")?,
            _ => {}
        }
        for (name, value) in &spec.options {
            if !is_listed(name) {
                eprintln!("{} lists no option {name:?}; it is sent all the same", spec.name);
            }
            self.set_option(name, value)?;
        }
        self.synchronize()
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Silence> {
        self.process.send(&self.dialect.set_option(name, value))
    }

    fn synchronize(&mut self) -> Result<(), Silence> {
        self.process.send("isready")?;
        self.process.read_until(self.patience, |line| (line == "readyok").then_some(()))
    }

    pub fn new_game(&mut self) -> Result<(), Silence> {
        self.process.send(if self.dialect.is_ucci() {
            "setoption newgame"
        } else {
            "ucinewgame"
        })?;
        self.synchronize()
    }

    /// Sends `commands`, which end with a `go` that should take at most `time`.
    pub fn search(&mut self, commands: &str, time: Option<Duration>) -> Result<Reply, Silence> {
        let mut reply = Reply::default();
        let start = Instant::now();
        self.process.send(commands)?;
        self.process
            .read_until(time.unwrap_or_default() + self.patience, |line| reply.read(line))?;
        Ok(Reply { elapsed: start.elapsed(), ..reply })
    }

    /// The count of `go perft` and the time that it took.
    pub fn perft(&mut self, fen: &str, depth: u8) -> Result<(u64, Duration), Silence> {
        self.process.send(&format!("position fen {fen}"))?;
        self.synchronize()?;
        let start = Instant::now();
        self.process.send(&format!("go perft {depth}"))?;
        let total = |line: &str| line.strip_prefix("Nodes searched:")?.trim().parse().ok();
        Ok((self.process.read_until(self.patience, total)?, start.elapsed()))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.quit("quit");
    }
}

impl Reply {
    /// Takes in one line, and returns `Some` if it is the last.
    fn read(&mut self, line: &str) -> Option<()> {
        let mut words = line.split_whitespace();
        match words.next()? {
            "nobestmove" => return Some(()),
            "bestmove" => {
                let word = words.next().filter(|word| !matches!(*word, "(none)" | "0000" | "null"));
                self.best_move = word.map(str::to_owned);
                return Some(());
            }
            "info" => {}
            _ => return None,
        }
        loop {
            match words.next()? {
                "string" | "message" | "pv" => return None,
                "multipv" if words.next() != Some("1") => return None,
                "depth" => self.depth = words.next()?.parse().ok(),
                "nodes" => self.nodes = words.next()?.parse().ok(),
                "time" => {
                    let millis = words.next()?.parse().ok().filter(|&millis| millis > 0);
                    self.reported_time = millis.map(Duration::from_millis);
                }
                "score" => {
                    self.score = match words.next()? {
                        "cp" => words.next()?.parse().ok(),
                        "mate" if words.next()?.parse::<i32>().ok()? > 0 => Some(MATE_SCORE),
                        "mate" => Some(-MATE_SCORE),
                        bare => bare.parse().ok(),
                    }
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_in_every_dialect() {
        let cases = [
            ("info depth 6 score -4 pv h9g7", Some(-4)),
            ("info depth 3 multipv 1 score cp 31 lowerbound nodes 9 pv a0a1", Some(31)),
            ("info score mate 2", Some(MATE_SCORE)),
            ("info score mate -2", Some(-MATE_SCORE)),
            ("info multipv 2 score cp 5", None),
            ("info string score 7 bestmove a0a1", None),
        ];
        for (line, score) in cases {
            let mut reply = Reply::default();
            assert_eq!((reply.read(line), reply.score), (None, score), "{line}");
        }
    }
}
