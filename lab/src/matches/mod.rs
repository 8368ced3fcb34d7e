//! A match in any game: the schedule, the statistics and the file of games.
//!
//! Games `2n` and `2n + 1` are pair `n`. They share an opening, and the engines change sides.

mod arbiter;
mod book;
mod contest;
mod journal;
mod settings;
pub mod stats;
mod tally;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use qipan::game::{GameResult, Side};

pub use arbiter::{Adjudicator, Forfeit};
pub use book::Book;
pub use contest::Contest;
use journal::Journal;
pub use journal::check_version;
pub use settings::{EngineSpec, Limit, Settings};
use stats::Sprt;
pub use tally::{Tally, parse_result, result_text};

/// How often the standing is printed where no progress bar can be drawn.
const REPORT_INTERVAL: Duration = Duration::from_secs(20);

/// What a game must supply to be played in a match.
pub trait Referee: Sync {
    /// A running engine.
    type Player;

    /// The openings and rules, in any form. A match resumes only if this is unchanged.
    fn conditions(&self) -> String;

    /// Starts engine 0 or 1.
    fn start(&self, engine: usize) -> Result<Self::Player>;

    fn set_option(&self, player: &mut Self::Player, name: &str, value: &str) -> Result<()>;

    /// Plays the opening of `pair`. The players and their limits are in the order of [`Side`].
    fn play(
        &self,
        pair: usize,
        players: [&mut Self::Player; 2],
        limits: [Limit; 2],
    ) -> Result<Played>;
}

/// A finished game.
pub struct Played {
    pub result: GameResult,
    /// The rule that ended it, or the loser's fault with an explanation.
    pub ending: Result<String, (Forfeit, String)>,
    /// Its line in the file of games, which starts with the result.
    pub line: String,
}

/// Who forfeits, how, and the explanation.
pub type Fault = (Side, Forfeit, String);

impl Played {
    /// A game that ended by the named rule or by a fault. `line` writes it down.
    pub fn new(
        end: Result<(GameResult, String), Fault>,
        line: impl FnOnce(GameResult) -> String,
    ) -> Played {
        let (result, ending) = match end {
            Ok((result, rule)) => (result, Ok(rule)),
            Err((loser, forfeit, cause)) => (GameResult::Win(!loser), Err((forfeit, cause))),
        };
        Played { result, ending, line: line(result) }
    }

    pub fn ending_name(&self) -> &str {
        self.ending.as_deref().unwrap_or_else(|(forfeit, _)| forfeit.name())
    }
}

/// Which engine has `side` in `game`.
fn engine_playing(side: Side, game: usize) -> usize {
    (side as usize ^ game) & 1
}

/// Plays the match and prints its result.
pub fn run(contest: &Contest, settings: &Settings, referee: &impl Referee) -> Result<Tally> {
    let (limits, sprt) = (settings.limits()?, contest.sprt());
    let mut tally = Tally::default();
    let journal = contest.out.as_ref().map(|path| {
        Journal::open(path, match_id(settings, limits, referee), &mut tally)
            .with_context(|| format!("cannot use {} for the games", path.display()))
    });
    let journal = journal.transpose()?;
    if tally.games() > 0 {
        eprintln!("resuming after {}", tally.standing(sprt));
    }
    let bar = ProgressBar::new(settings.game_count() as u64)
        .with_style(ProgressStyle::with_template("{elapsed_precise} {bar:20} {msg}")?);
    let schedule = Mutex::new(Schedule {
        settings,
        sprt,
        verdict: sprt.and_then(|sprt| sprt.verdict(&tally.pairs)),
        tally,
        journal,
        bar,
        next_game: 0,
        last_report: Instant::now(),
        failure: None,
    });
    std::thread::scope(|scope| {
        for _ in 0..settings.concurrency.get().min(settings.game_count()) {
            scope.spawn(|| {
                if let Err(error) = play_games(&schedule, referee, limits) {
                    schedule.lock().expect("no game panics").failure.get_or_insert(error);
                }
            });
        }
    });
    schedule.into_inner().expect("no game panics").finish()
}

/// Plays one game after another, keeping the engines running unless they forfeit.
fn play_games<R: Referee>(
    schedule: &Mutex<Schedule>,
    referee: &R,
    limits: [Limit; 2],
) -> Result<()> {
    let lock = || schedule.lock().expect("no game panics");
    let mut running: [Option<R::Player>; 2] = [None, None];
    loop {
        let Some(game) = lock().take_game() else { return Ok(()) };
        let engines = [Side::First, Side::Second].map(|side| engine_playing(side, game));
        let mut seat =
            |engine: usize| running[engine].take().map_or_else(|| referee.start(engine), Ok);
        let mut players = [seat(engines[0])?, seat(engines[1])?];
        let played = referee.play(game / 2, players.each_mut(), engines.map(|at| limits[at]))?;
        lock().record(game, &played)?;
        for (engine, player) in engines.into_iter().zip(players) {
            running[engine] = Some(player);
        }
        if let (Err(_), GameResult::Win(winner)) = (&played.ending, played.result) {
            running[engine_playing(!winner, game)] = None;
        }
    }
}

/// An FNV-1a hash of all that decides the games, the engines' executables included.
fn match_id(settings: &Settings, limits: [Limit; 2], referee: &impl Referee) -> u64 {
    let rules = (limits, settings.margin, settings.adjudicate_win, settings.adjudicate_draw);
    let mut bytes =
        format!("{:?} {rules:?} {}", settings.engines(), referee.conditions()).into_bytes();
    for engine in settings.engines() {
        bytes.extend(std::fs::read(&engine.program).unwrap_or_default());
    }
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

struct Schedule<'a> {
    settings: &'a Settings,
    sprt: Option<Sprt>,
    tally: Tally,
    journal: Option<Journal>,
    bar: ProgressBar,
    next_game: usize,
    last_report: Instant,
    /// The first verdict stands, whatever the games still under way bring.
    verdict: Option<bool>,
    failure: Option<anyhow::Error>,
}

impl Schedule<'_> {
    fn take_game(&mut self) -> Option<usize> {
        if self.verdict.is_some() || self.failure.is_some() {
            return None;
        }
        let game = (self.next_game..self.settings.game_count()).find(|&n| !self.tally.has(n))?;
        self.next_game = game + 1;
        Some(game)
    }

    fn record(&mut self, game: usize, played: &Played) -> Result<()> {
        let ending = played.ending_name();
        if let (Err((_, cause)), GameResult::Win(winner)) = (&played.ending, played.result) {
            let name = &self.settings.engines()[engine_playing(!winner, game)].name;
            self.bar.suspend(|| eprintln!("game {game}: {name} forfeits ({ending}): {cause}"));
        }
        if let Some(journal) = &mut self.journal {
            journal.append(game, ending, &played.line)?;
        }
        self.tally.add(game, played.result, ending);
        let sprt = self.sprt;
        self.verdict = self.verdict.or_else(|| sprt?.verdict(&self.tally.pairs));
        self.bar.set_position(self.tally.games() as u64);
        self.bar.set_message(self.tally.standing(sprt));
        if self.bar.is_hidden() && self.last_report.elapsed() >= REPORT_INTERVAL {
            self.last_report = Instant::now();
            eprintln!("{}", self.tally.standing(sprt));
        }
        Ok(())
    }

    fn finish(self) -> Result<Tally> {
        self.bar.finish_and_clear();
        if self.tally.games() > 0 {
            let names = self.settings.engines().map(|engine| engine.name.as_str());
            say!("{} against {}", names[0], names[1]);
            say!("{}\n{}", self.tally.standing(self.sprt), self.tally.details(names));
            if let Some(sprt) = self.sprt {
                let verdict = match self.verdict {
                    Some(true) => "H1 accepted",
                    Some(false) => "H0 accepted",
                    None => "undecided",
                };
                say!("{sprt}: {verdict}");
            }
        }
        self.failure.map_or(Ok(self.tally), Err)
    }
}
