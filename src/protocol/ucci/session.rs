//! The state that commands act on, one at a time and in the order they came.

use std::path::PathBuf;
use std::time::Instant;

use super::ambition::Ambition;
use super::command::{Command, Setup};
use super::dialect::{Dialect, Protocol};
use super::error::Error;
use super::options::{self, Options, Setting};
use super::ranks::RankClues;
use super::{bench, inspect};
use crate::protocol::output::Output;
use crate::search::Score;
use crate::xiangqi::book::Book;
use crate::xiangqi::tables::Tables;
use crate::xiangqi::{Engine, Evaluator, Move, Position, Xiangqi};

pub(super) struct Session<'a> {
    pub output: &'a Output<'a>,
    pub dialect: Dialect,
    pub options: Options,
    /// `None` after a refused `position`.
    pub game: Option<Xiangqi>,
    pub banned: Vec<Move>,
    /// By the side that the engine plays.
    pub ambitions: [Ambition; 2],
    /// When the last search, perft or bench ended.
    pub free_since: Instant,
    /// Built on first use, so that the handshake waits for nothing.
    engine: Option<Engine>,
    rank_clues: RankClues,
}

impl<'a> Session<'a> {
    pub fn new(output: &'a Output<'a>) -> Session<'a> {
        Session {
            output,
            dialect: Dialect::default(),
            options: Options::default(),
            game: Some(Xiangqi::new()),
            banned: Vec::new(),
            ambitions: Default::default(),
            free_since: Instant::now(),
            engine: None,
            rank_clues: RankClues::default(),
        }
    }

    pub fn execute(&mut self, command: Command) {
        self.dialect = self.rank_clues.observe(&command, self.dialect);
        let is_task = command.is_task();
        if let Err(error) = self.try_execute(command) {
            error.report(self.output);
        }
        if is_task {
            self.free_since = Instant::now();
        }
    }

    fn try_execute(&mut self, command: Command) -> Result<(), Error> {
        let (output, dialect) = (self.output, self.dialect);
        match command {
            Command::Handshake(protocol) => self.greet(protocol),
            Command::Cyclone => self.dialect = Dialect::Uci,
            Command::IsReady => {
                // Off the clock, unlike the first `go`, which reports a failure.
                let _ = self.engine();
                output.line("readyok");
            }
            Command::NewGame => self.apply(Setting::Clear)?,
            Command::Set(setting) => self.apply(setting)?,
            Command::Position(setup) => {
                self.game = None;
                self.banned.clear();
                self.game = Some(self.replay(&setup?)?);
            }
            Command::BanMoves(moves) => {
                let (moves, error) = self.read_moves(moves.split_whitespace(), self.position()?);
                self.banned.extend(moves);
                self.banned.sort_unstable();
                self.banned.dedup();
                error.map_or(Ok(()), Err)?;
            }
            Command::Go(go, task) => self.think(*go, &task),
            Command::Perft(depth, task) => {
                inspect::perft(self.position()?, depth, &task.handle, dialect, output);
            }
            Command::Bench(depth, task) => {
                bench::run(depth, self.options.evaluator(), &task.handle, dialect, output)?;
            }
            Command::Probe(setup) => {
                let game = self.replay(&setup)?;
                let entry = self.engine()?.probe(&game);
                output.line(inspect::hash_entry(entry, self.dialect));
            }
            Command::Display => {
                output
                    .line(inspect::diagram(self.game.as_ref().ok_or(Error::NoPosition)?, dialect));
            }
            Command::Evaluate => {
                let points = self.options.evaluator().evaluate(self.position()?);
                let score = dialect.score_text(Score::Points(points));
                output.line(format_args!("Evaluation: {score} (for the side to move)"));
            }
            Command::Quit if dialect == Dialect::Ucci => output.line("bye"),
            Command::Quit | Command::Stop | Command::PonderHit { .. } => {}
            Command::Invalid(error) => return Err(error),
        }
        Ok(())
    }

    fn greet(&mut self, protocol: Protocol) {
        let (dialect, done) = match (protocol, self.dialect) {
            (Protocol::Ucci, _) => (Dialect::Ucci, "ucciok"),
            (Protocol::Uci, Dialect::Fairy) => (Dialect::Fairy, "uciok"),
            (Protocol::Uci, _) => (Dialect::Uci, "uciok"),
        };
        self.dialect = dialect;
        self.output.line(format_args!(
            "id name Qipan {}\nid author the Qipan developers\n{}\n{done}",
            env!("CARGO_PKG_VERSION"),
            options::listing(protocol).join("\n"),
        ));
    }

    fn apply(&mut self, setting: Setting) -> Result<(), Error> {
        match setting {
            Setting::HashMib(mib) => self.engine()?.set_hash_mib(mib)?,
            Setting::Threads(threads) => self.engine()?.set_threads(threads)?,
            Setting::Clear => {
                self.engine.iter_mut().for_each(Engine::clear);
                self.ambitions = Default::default();
            }
            Setting::Lines(lines) => self.options.lines = lines,
            Setting::Level(level) => self.options.level = level,
            Setting::NetworkFile(path) => {
                let open =
                    |path| Evaluator::open(&path).map_err(|cause| Error::Network { path, cause });
                self.options.network = path.map(open).transpose()?.unwrap_or_default();
                self.apply(Setting::UsesNetwork(self.options.uses_network))?;
            }
            Setting::UsesNetwork(on) => {
                self.options.uses_network = on;
                let evaluator = self.options.evaluator();
                self.engine()?.set_evaluator(evaluator);
            }
            Setting::TableFolders(folders) => {
                self.options.tables = Tables::open(folders).map_err(Error::TableFolder)?;
                self.apply(Setting::UsesTables(self.options.uses_tables))?;
            }
            Setting::UsesTables(on) => {
                self.options.uses_tables = on;
                let tables = if on { self.options.tables.clone() } else { Tables::default() };
                self.engine()?.set_tables(tables);
            }
            Setting::BookFiles(paths) => {
                let open = |path: &PathBuf| {
                    let path_text = path.display().to_string();
                    Book::open(path).map_err(|cause| Error::BookFile { path: path_text, cause })
                };
                self.options.books = paths.iter().map(open).collect::<Result<_, _>>()?;
            }
            Setting::UsesBook(on) => self.options.uses_book = on,
            Setting::IsAnalysing(on) => self.options.is_analysing = on,
            Setting::ShowsChances(on) => self.options.shows_chances = on,
            Setting::Randomness(points) => self.options.randomness = points,
            Setting::Contempt(points) => self.options.contempt = points,
            Setting::Seed(seed) => self.options.seed = seed,
            Setting::Overhead(overhead) => self.options.overhead = overhead,
            Setting::InMilliseconds(on) => self.options.in_milliseconds = on,
            Setting::MoveLimit(plies) => self.options.move_limit = plies,
            Setting::RepetitionRule(rule) => {
                if std::mem::replace(&mut self.options.repetition_rule, rule) != rule {
                    self.engine.iter_mut().for_each(Engine::clear);
                }
            }
            Setting::DecidingOccurrence(count) => self.options.deciding_occurrence = count,
            #[cfg(feature = "internals")]
            Setting::Margin(margin, value) => margin.set(value),
            Setting::Variant | Setting::Batch(_) => {}
        }
        self.game.iter_mut().for_each(|game| self.options.set_rules_of(game));
        Ok(())
    }

    pub fn engine(&mut self) -> Result<&mut Engine, Error> {
        Ok(match &mut self.engine {
            Some(engine) => engine,
            unbuilt => unbuilt.insert(Engine::builder().build()?),
        })
    }

    fn position(&self) -> Result<&Position, Error> {
        self.game.as_ref().map(Xiangqi::position).ok_or(Error::NoPosition)
    }

    fn replay(&mut self, setup: &Setup) -> Result<Xiangqi, Error> {
        let replay_in = |dialect: Dialect| {
            let mut game = Xiangqi::from(setup.start);
            self.options.set_rules_of(&mut game);
            for text in setup.moves.split_whitespace() {
                let mv = dialect.read_move(text, game.position())?;
                game.play(mv).expect("only legal moves are read");
            }
            Ok(game)
        };
        self.dialect = self.rank_clues.settle(self.dialect, |dialect| replay_in(dialect).is_ok());
        replay_in(self.dialect)
    }

    /// The legal moves among `texts`, and what is wrong with the first other one.
    pub fn read_moves<'t>(
        &self,
        texts: impl Iterator<Item = &'t str>,
        position: &Position,
    ) -> (Vec<Move>, Option<Error>) {
        let (mut moves, mut first_error) = (Vec::new(), None);
        for text in texts {
            match self.dialect.read_move(text, position) {
                Ok(mv) => moves.push(mv),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        (moves, first_error)
    }
}
