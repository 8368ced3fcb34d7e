//! Driving a Gomocup brain.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use qipan::gomoku::{Gomoku, Point, Rule, Size};

use crate::matches::{EngineSpec, Limit};
use crate::process::{Process, Silence};

/// The `time_left` of a game without a clock.
const UNLIMITED_MS: u128 = i32::MAX as u128;
/// The turn limit that goes with nodes or depth, because brains have short ones by default.
const AMPLE_TURN_MS: u128 = 3_600_000;
/// A pause on nobody's clock. Some brains drop a command that follows their own move at once.
const BREATHER: Duration = Duration::from_millis(4);

pub struct Client {
    /// Engine 0 or 1 of the match.
    pub engine: usize,
    process: Process,
    patience: Duration,
    start_command: String,
    /// The `INFO` lines that are the same in every game.
    options: String,
    /// Whether the brain has the game up to the opponent's last move.
    knows_game: bool,
    /// Ours needs no [`BREATHER`], which would double the time of a tuning game.
    is_ours: bool,
}

impl Client {
    pub fn start(
        engine: usize,
        spec: &EngineSpec,
        size: Size,
        rule: Rule,
        patience: Duration,
    ) -> Result<Client> {
        let dialect = spec.dialect.as_deref().unwrap_or("gomocup");
        ensure!(dialect == "gomocup", "the only dialect for gomoku is gomocup, not {dialect:?}");
        let start_command = match (size.width(), size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        let mut options = format!("INFO rule {}\nINFO game_type 1", rule_code(rule)?);
        for (key, value) in &spec.options {
            write!(options, "\nINFO {key} {value}")?;
        }
        let process = Process::start(&spec.name, &spec.program, &spec.args)?;
        let mut client = Client {
            engine,
            process,
            patience,
            start_command,
            options,
            knows_game: false,
            is_ours: false,
        };
        let answer = client.clear_board().with_context(|| format!("{} gave no OK", spec.name))?;
        ensure!(answer == "OK", "{} refuses a {size} board: {answer:.200}", spec.name);
        Ok(client)
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Silence> {
        self.process.send(&format!("INFO {name} {value}"))
    }

    fn clear_board(&mut self) -> Result<String, Silence> {
        self.knows_game = false;
        self.process.send(&self.start_command)?;
        let is_answer = |line: &str| line == "OK" || is_refusal(line);
        self.process.read_until(self.patience, |line| is_answer(line).then(|| line.to_owned()))
    }

    pub fn new_game(&mut self, limit: Limit) -> Result<(), Silence> {
        self.clear_board()?;
        let (turn, game, extra) = match limit {
            Limit::MoveTime(time) => (time.as_millis(), 0, String::new()),
            Limit::Clock { base, increment } | Limit::Control { base, increment, .. } => {
                let extra = format!("INFO time_increment {}\n", increment.as_millis());
                (base.as_millis(), base.as_millis(), extra)
            }
            Limit::Nodes(nodes) => (AMPLE_TURN_MS, 0, format!("INFO max_node {nodes}\n")),
            Limit::Depth(depth) => (AMPLE_TURN_MS, 0, format!("INFO max_depth {depth}\n")),
        };
        let limits = format!("INFO timeout_turn {turn}\nINFO timeout_match {game}\n{extra}");
        // The answer to ABOUT shows that the settings are digested before any clock starts.
        self.process.send(&format!("{limits}{}\nABOUT", self.options))?;
        let is_answer = |line: &str| !is_chatter(line) && line.contains('=') || is_refusal(line);
        let is_ours = |line: &str| is_answer(line).then(|| line.starts_with("name=\"Qipan\""));
        self.is_ours = self.process.read_until(self.patience, is_ours)?;
        Ok(())
    }

    /// The brain's answer, a move or a refusal, and the time that it took.
    pub fn think(&mut self, game: &Gomoku, limit: Limit) -> Result<(String, Duration), Silence> {
        let left = limit.clock().map_or(UNLIMITED_MS, |(left, _)| left.as_millis());
        let request = match game.moves().next_back() {
            None => "BEGIN".into(),
            Some(last) if self.knows_game => format!("TURN {}", wire(last)),
            Some(_) => board_command(game),
        };
        self.knows_game = true;
        if !self.is_ours {
            std::thread::sleep(BREATHER);
        }
        let started = Instant::now();
        self.process.send(&format!("INFO time_left {left}\n{request}"))?;
        let timeout = limit.time_left().unwrap_or_default() + self.patience;
        let answer = self.process.read_until(timeout, |line| {
            let is_answer = is_move(line) || is_refusal(line) || line.starts_with("SUGGEST");
            is_answer.then(|| line.to_owned())
        })?;
        let elapsed = started.elapsed();
        let Some(suggestion) = answer.strip_prefix("SUGGEST") else { return Ok((answer, elapsed)) };
        self.process.send(&format!("PLAY {}", suggestion.trim()))?;
        let echo = |line: &str| (is_move(line) || is_refusal(line)).then(|| line.to_owned());
        Ok((self.process.read_until(self.patience, echo)?, elapsed))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.quit("END");
    }
}

fn rule_code(rule: Rule) -> Result<u8> {
    Ok(match rule {
        Rule::Freestyle => 0,
        Rule::ExactFive => 1,
        Rule::Renju => 4,
        Rule::CaroLong => 8,
        Rule::Caro => 9,
        _ => anyhow::bail!("the Gomocup protocol has no number for {rule}"),
    })
}

/// Two numbers, on the board or off it. Some brains print their analysis without `MESSAGE`.
fn is_move(line: &str) -> bool {
    let is_number = |text: &str| text.trim().parse::<i64>().is_ok();
    line.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))
}

fn is_refusal(line: &str) -> bool {
    line.starts_with("ERROR") || line.starts_with("UNKNOWN")
}

fn is_chatter(line: &str) -> bool {
    line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG")
}

fn wire(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

fn board_command(game: &Gomoku) -> String {
    let line = |point| {
        let field = if game.stone_at(point) == Some(game.side_to_move()) { 1 } else { 2 };
        format!("{},{field}\n", wire(point))
    };
    format!("BOARD\n{}DONE", game.moves().map(line).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_analysis_is_not_a_move() {
        assert!(["7,7", "7, 12", "-1,99"].into_iter().all(is_move));
        assert!(!["- ev -41", "12 nodes, 3 ms", "7,7,1", ""].into_iter().any(is_move));
    }
}
