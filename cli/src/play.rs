//! A game against the engine: the dialogue that all four games share.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use qipan::game::Side;
use qipan::search::{Level, Limits, Request};

use crate::engine::seconds;
use crate::terminal::printable;

const LONGEST_LINE: u64 = 4096;
const COMMANDS: &str = "hint, undo, level N, new, board, resign, help, quit";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Your side: first, second, random, or its name in the game, such as red
    #[arg(long, default_value = "first")]
    side: String,
    /// From 1 (beginner) to 8 (full strength)
    #[arg(long, default_value = "4")]
    level: Level,
    /// The most that the engine thinks on a move or a hint
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time: Duration,
    /// Repeats the engine's random choices [default: new ones in each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// How the engine is to choose a move.
#[derive(Clone, Copy)]
pub struct Effort {
    pub level: Level,
    pub seed: u64,
    pub time: Duration,
}

impl Effort {
    pub fn request<M>(self) -> Request<M> {
        Request::new(Limits::new().time(self.time)).level(self.level, self.seed)
    }
}

/// One game's board, rules and engine.
pub trait Table {
    type Move: Copy;
    /// The first side's name, and the second's.
    const SIDES: [&str; 2];
    /// How to type a move.
    const HELP: &str;
    /// What `save` writes, if the game has a file format.
    const FILES: Option<&str> = None;

    fn draw(&self, viewer: Side) -> String;
    fn side_to_move(&self) -> Side;
    /// Who won and why, once the game is over.
    fn ending(&self) -> Option<String>;
    /// The legal move that `text` stands for.
    fn parse(&self, text: &str) -> anyhow::Result<Self::Move>;
    fn choose(&mut self, effort: Effort) -> anyhow::Result<Option<Self::Move>>;
    /// A legal move, as `parse` reads it.
    fn describe(&self, mv: Self::Move) -> String;
    fn play(&mut self, mv: Self::Move) -> anyhow::Result<()>;
    /// False at the start of the game.
    fn undo(&mut self) -> bool;

    /// `resigned` is the side that gave up, if one has.
    fn save(&self, _path: &Path, _resigned: Option<Side>) -> anyhow::Result<()> {
        bail!("this game has no file format")
    }

    fn load(&mut self, _path: &Path) -> anyhow::Result<()> {
        bail!("this game has no file format")
    }
}

struct Session<'a, T, W> {
    table: T,
    out: &'a mut W,
    human: Side,
    effort: Effort,
    has_resigned: bool,
}

pub fn run<T: Table>(table: T, options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let [first, second] = T::SIDES;
    let human = match options.side.to_lowercase().as_str() {
        "random" => [Side::First, Side::Second][(seed % 2) as usize],
        name if name == "first" || name.eq_ignore_ascii_case(first) => Side::First,
        name if name == "second" || name.eq_ignore_ascii_case(second) => Side::Second,
        name => bail!("--side {name}: the sides are {first}, {second} and random"),
    };
    let effort = Effort { level: options.level, seed, time: options.time };
    let mut session = Session { table, out, human, effort, has_resigned: false };
    writeln!(session.out, "You are {}, against level {}.", T::SIDES[human as usize], effort.level)?;
    session.help()?;
    session.go_on()?;
    let input = &mut io::stdin().lock();
    loop {
        write!(session.out, "> ")?;
        session.out.flush()?;
        let Some(line) = read_line(input)? else { return Ok(writeln!(session.out)?) };
        match session.obey(line.trim_start_matches('\u{feff}').trim()) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(error) => writeln!(session.out, "{}", printable(format_args!("{error:#}")))?,
        }
    }
}

/// The start of the next line, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

impl<T: Table, W: Write> Session<'_, T, W> {
    /// False to quit.
    fn obey(&mut self, line: &str) -> anyhow::Result<bool> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = argument.trim().trim_matches(['"', '\'']);
        match word.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(false),
            "help" | "?" => self.help()?,
            "board" => self.go_on()?,
            "level" => {
                self.effort.level = argument.parse()?;
                writeln!(self.out, "level {}", self.effort.level)?;
            }
            "hint" => {
                self.ensure_playing()?;
                let best = self.table.choose(Effort { level: Level::FULL, ..self.effort })?;
                writeln!(self.out, "hint: {}", self.table.describe(best.context("no move")?))?;
            }
            "undo" => self.undo()?,
            "resign" => {
                self.ensure_playing()?;
                self.has_resigned = true;
                self.announce_ending()?;
            }
            "new" => {
                while self.table.undo() {}
                self.effort.seed = self.effort.seed.wrapping_add(1);
                self.restart()?;
            }
            "save" | "load" if argument.is_empty() => bail!("{word} needs the name of a file"),
            "save" => {
                self.table.save(Path::new(argument), self.has_resigned.then_some(self.human))?;
                writeln!(self.out, "saved {}", printable(argument))?;
            }
            "load" => {
                self.table.load(Path::new(argument))?;
                self.restart()?;
            }
            _ => {
                self.ensure_playing()?;
                let shown: String = line.chars().take(40).collect();
                let mv = self.table.parse(line).with_context(|| format!("cannot play {shown}"))?;
                self.table.play(mv)?;
                self.go_on()?;
            }
        }
        Ok(true)
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}\nCommands: {COMMANDS}.", T::HELP)?;
        T::FILES
            .map_or(Ok(()), |files| writeln!(self.out, "Files ({files}): save FILE, load FILE."))
    }

    fn ending(&self) -> Option<String> {
        let resignation = format!("{}-wins (resignation)", T::SIDES[!self.human as usize]);
        self.table.ending().or(self.has_resigned.then_some(resignation))
    }

    fn ensure_playing(&self) -> anyhow::Result<()> {
        ensure!(self.ending().is_none(), "the game is over: type new, undo or quit");
        Ok(())
    }

    fn announce_ending(&mut self) -> io::Result<()> {
        self.ending().map_or(Ok(()), |ending| writeln!(self.out, "game over: {ending}"))
    }

    /// Takes back the player's last move, and the answer to it.
    fn undo(&mut self) -> anyhow::Result<()> {
        if !self.has_resigned {
            ensure!(self.table.undo(), "there is no move to take back");
            if self.table.side_to_move() != self.human {
                self.table.undo();
            }
        }
        self.restart()
    }

    fn restart(&mut self) -> anyhow::Result<()> {
        self.has_resigned = false;
        self.go_on()
    }

    /// Lets the engine move if it is its turn, and shows the board.
    fn go_on(&mut self) -> anyhow::Result<()> {
        let mut answer = None;
        if self.ending().is_none()
            && self.table.side_to_move() != self.human
            && let Some(mv) = self.table.choose(self.effort)?
        {
            answer = Some(self.table.describe(mv));
            self.table.play(mv)?;
        }
        writeln!(self.out, "\n{}", self.table.draw(self.human).trim_end())?;
        if let Some(answer) = answer {
            writeln!(self.out, "qipan plays {answer}")?;
        }
        Ok(self.announce_ending()?)
    }
}
