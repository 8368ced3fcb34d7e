//! The working thread: the state of the brain, and what each command does to it.

use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::board::Board;
use super::command::{Command, Listed, Owner};
use super::grid::{Axes, Coordinates, Grid};
use super::settings::Settings;
use super::swap2::Swap2;
use super::think::{Search, show_balance};
use super::{Error, Job};
use crate::gomoku::{Balance, Engine, Gomoku, Point, Size, Stone};
use crate::protocol::output::Output;
use crate::search::{Limits, MAX_HASH_MIB, MAX_THREADS, StopHandle};

const ABOUT: &str = concat!(
    "name=\"Qipan\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\", author=\"the Qipan developers\""
);

pub(super) struct Session<'a> {
    output: &'a Output<'a>,
    engine: Engine,
    settings: Settings,
    /// The size last asked of the table, which the system may have refused.
    hash_mib: usize,
    /// The axes of a `START` that does not show them.
    axes: Axes,
    board: Option<Board>,
    blocked: Vec<Point>,
    /// When the clock of this command started. One that waited behind a search starts at its end.
    clock_start: Instant,
    stop: StopHandle,
    has_moved: bool,
}

impl<'a> Session<'a> {
    pub fn new(output: &'a Output<'a>, seed: u64) -> Session<'a> {
        let clock_start = Instant::now();
        let mut session = Session {
            output,
            engine: Engine::builder().hash_mib(1).build().expect("1 MiB can be had"),
            settings: Settings::default(),
            hash_mib: 1,
            axes: Axes::default(),
            board: None,
            blocked: Vec::new(),
            clock_start,
            stop: StopHandle::new(),
            has_moved: false,
        };
        session.settings.seed = seed;
        session.apply_settings();
        session
    }

    pub fn serve(mut self, jobs: Receiver<Job>) {
        while !self.output.has_failed()
            && let Ok(job) = jobs.recv()
        {
            self.clock_start = self.clock_start.max(job.read_at);
            self.stop = job.stop;
            if let Err(error) = job.command.and_then(|command| self.execute(command)) {
                self.output.line(error);
            }
            if std::mem::take(&mut self.has_moved) && self.settings.ponders {
                self.ponder(&job.superseded);
            }
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), Error> {
        if command.is_yixins() {
            self.settings.meet_yixin();
            self.apply_settings();
        }
        match command {
            Command::Start(size, axes) => {
                self.start(Grid { size, axes: axes.unwrap_or(self.axes) })
            }
            Command::Restart => self.start(self.grid()?),
            Command::Begin if self.board()?.is_empty() => {
                self.answer(Board::new(self.grid()?), None)?;
            }
            Command::Begin => return Err(Error::NotEmpty),
            Command::Turn(at) => {
                let mut board = self.board()?.clone();
                board.play(at, Owner::Opponent)?;
                self.answer(board, None)?;
            }
            Command::Board(list) => {
                self.answer(Board::from_list(self.grid()?, self.admit(&list)?)?, None)?;
            }
            Command::SetBoard(list) => {
                self.board = Some(Board::from_moves(self.grid()?, self.admit(&list)?)?);
            }
            Command::BestLines(count) => self.answer(self.board_to_analyse()?, Some(count))?,
            Command::Defences => self.answer(self.board_to_analyse()?, Some(usize::MAX))?,
            Command::Balance { moves, goal } => self.balance(Balance::new(moves).goal(goal))?,
            Command::Takeback(at) => {
                self.board()?.remove(at)?;
                self.output.line("OK");
            }
            Command::Play(at) => {
                self.board()?.play(at, Owner::Brain)?;
                self.output.line(at);
            }
            Command::Swap2(list) => self.swap2(&list)?,
            Command::Info { key, value } if key == "network" => {
                if let Some(evaluator) = self.settings.open_network(&value) {
                    self.engine.set_evaluator(evaluator);
                    self.apply_settings();
                }
            }
            Command::Info { key, value } => {
                self.settings.set(&key, &value);
                self.apply_settings();
            }
            Command::About => self.output.line(ABOUT),
            Command::ShowForbidden => {
                let (rule, grid) = (self.settings.rule(), self.grid()?);
                let game = self.board()?.game(rule, Stone::Black);
                let points = game.forbidden_points().map(|point| grid.coordinates(point));
                let points: String = points.map(|at| format!("{:02}{:02}", at.0, at.1)).collect();
                self.output.line(format_args!("FORBID {points}."));
            }
            Command::ClearHash => self.engine.clear(),
            Command::ShowInfo => {
                // Yixin-Board announces itself so, before its first START.
                self.axes = Axes::RowFirst;
                let hash_bits = MAX_HASH_MIB.ilog2() + 10;
                self.output.line(format_args!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"));
                self.output.line(format_args!("MESSAGE INFO MAX_HASH_SIZE {hash_bits}"));
            }
            Command::Block(list) => {
                let points = self.points(&list)?;
                self.blocked.extend(points);
                self.blocked.sort_unstable();
                self.blocked.dedup();
            }
            Command::Unblock(list) => {
                let points = self.points(&list)?;
                self.blocked.retain(|point| !points.contains(point));
            }
            Command::UnblockAll => self.blocked.clear(),
            // The reading thread acts on these.
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn board(&mut self) -> Result<&mut Board, Error> {
        self.board.as_mut().ok_or(Error::NotStarted)
    }

    /// The board, with the brain on the side that is to move.
    fn board_to_analyse(&self) -> Result<Board, Error> {
        let mut board = self.board.clone().ok_or(Error::NotStarted)?;
        board.own = board.turn().unwrap_or(board.own);
        Ok(board)
    }

    fn grid(&self) -> Result<Grid, Error> {
        self.board.as_ref().map(|board| board.grid).ok_or(Error::NotStarted)
    }

    fn admit<'l>(&self, list: &'l [Listed]) -> Result<&'l [Listed], Error> {
        let fits = self.settings.is_continuous() || list.iter().all(|(_, owner)| owner.is_some());
        if fits { Ok(list) } else { Err(Error::Continuous) }
    }

    fn points(&self, list: &[Coordinates]) -> Result<Vec<Point>, Error> {
        let grid = self.grid()?;
        list.iter().map(|&at| grid.point(at)).collect()
    }

    fn start(&mut self, grid: Grid) {
        // Yixin-Board sends START before each position, and expects its blocks to stay.
        if self.grid().ok() != Some(grid) {
            self.blocked.clear();
        }
        self.board = Some(Board::new(grid));
        self.engine.clear();
        self.settings.time.new_game();
        self.output.line("OK");
    }

    /// Does now what would otherwise take time from the next move.
    fn apply_settings(&mut self) {
        let (threads, hash_mib) = self.settings.resources();
        if let Err(error) = self.engine.set_threads(threads) {
            self.settings.refuse("thread_num", error.into());
        }
        if std::mem::replace(&mut self.hash_mib, hash_mib) != hash_mib {
            // By way of the smallest table, so that two large ones are never held at once.
            let old_mib = self.engine.hash_mib();
            let _ = self.engine.set_hash_mib(1);
            if let Err(error) = self.engine.set_hash_mib(hash_mib) {
                let _ = self.engine.set_hash_mib(old_mib.min(hash_mib));
                self.settings.refuse("hash_size", error.into());
            }
        }
        // The first score under a rule builds its pattern tables and unpacks its network.
        self.engine.evaluator().evaluate(&Gomoku::new(Size::default(), self.settings.rule()));
    }

    /// Moves on `board`, which becomes the brain's board unless there is an error.
    fn answer(&mut self, mut board: Board, lines: Option<usize>) -> Result<(), Error> {
        self.settings.check()?;
        let game = board.game(self.settings.rule(), board.own);
        let search = Search {
            limits: self.settings.limits(self.clock_start.elapsed()).stop_on(&self.stop),
            grid: board.grid,
            lines: lines.unwrap_or(1),
            blocked: &self.blocked,
            display: (self.settings.detail > 0 || lines.is_some()).then_some(self.output),
            shows_rates: self.settings.detail > 1,
        };
        let at = board.grid.coordinates(search.choose(&mut self.engine, &game).ok_or(Error::Full)?);
        board.play(at, Owner::Brain)?;
        self.finish_turn(board, &at.to_string());
        Ok(())
    }

    fn balance(&mut self, wanted: Balance) -> Result<(), Error> {
        let mut board = self.board_to_analyse()?;
        self.settings.check()?;
        let game = board.game(self.settings.rule(), board.own);
        let limits = self.settings.limits(self.clock_start.elapsed()).stop_on(&self.stop);
        let found = self.engine.balance(&game, wanted.seed(self.settings.seed), limits);
        let found = found.ok_or(Error::NoBalance)?;
        show_balance(self.output, &found);
        let mut words = Vec::new();
        for (&point, stone) in found.moves.iter().zip([board.own, !board.own]) {
            let at = board.grid.coordinates(point);
            board.place(at, stone)?;
            words.push(at.to_string());
        }
        self.finish_turn(board, &words.join(" "));
        Ok(())
    }

    fn swap2(&mut self, list: &[Coordinates]) -> Result<(), Error> {
        let mut board = Board::new(self.grid()?);
        if ![0, 3, 5].contains(&list.len()) {
            return Err(Error::Swap2Count(list.len()));
        }
        let mut colours = Stone::ALL.into_iter().cycle();
        list.iter().zip(&mut colours).try_for_each(|(&at, stone)| board.place(at, stone))?;
        self.settings.check()?;
        let game = board.game(self.settings.rule(), Stone::ALL[list.len() % 2]);
        let mut swap2 = Swap2 {
            engine: &mut self.engine,
            limits: self.settings.effort().stop_on(&self.stop),
            deadline: self.settings.allowance().map(|time| self.clock_start + time),
            seed: &mut self.settings.seed,
        };
        let added: Vec<_> =
            swap2.decide(&game).iter().map(|&at| board.grid.coordinates(at)).collect();
        added.iter().zip(colours).try_for_each(|(&at, stone)| board.place(at, stone))?;
        // In every other case white is to move, so a `TURN` would be white's.
        board.own = if added.len() == 1 { Stone::White } else { Stone::Black };
        let words: Vec<String> = added.iter().map(Coordinates::to_string).collect();
        self.finish_turn(board, &if added.is_empty() { "SWAP".into() } else { words.join(" ") });
        Ok(())
    }

    fn finish_turn(&mut self, board: Board, reply: &str) {
        let now = Instant::now();
        self.output.line(reply);
        self.settings.time.charge(now - self.clock_start);
        (self.board, self.clock_start, self.has_moved) = (Some(board), now, true);
    }

    /// Fills the table from the opponent's side of the board, until the next command.
    fn ponder(&mut self, superseded: &StopHandle) {
        if let Some(board) = self.board.as_ref().filter(|_| !superseded.is_stopped()) {
            let game = board.game(self.settings.rule(), !board.own);
            self.engine.search(&game, Limits::new().stop_on(superseded));
        }
    }
}
