//! Matches, measurements and tuning for qipan. `docs/lab.md` is the manual.

#[macro_use]
mod output;

mod gomoku;
mod learning;
mod levels;
mod matches;
mod process;
mod progress;
mod spsa;
mod text;
mod xiangqi;

use std::io::{stdin, stdout};
use std::process::ExitCode;

use clap::Parser;
use qipan::protocol::{gomocup, ucci};

use self::gomoku::referee::GomokuReferee;
use self::learning::{evolve, tune};
use self::xiangqi::referee::XiangqiReferee;
use self::xiangqi::{course, selfplay, train};

/// Matches, measurements and tuning for qipan.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays two engines against each other
    Match {
        #[command(flatten)]
        contest: Box<matches::Contest>,
        #[command(flatten)]
        args: Box<MatchArgs>,
    },
    /// Tunes the margins of a search by self-play
    Spsa {
        #[command(flatten)]
        tuner: spsa::Settings,
        #[command(flatten)]
        args: Box<MatchArgs>,
    },
    /// Runs an engine that takes its margins as options
    Engine {
        /// The game that it plays
        #[arg(long, value_enum, default_value = "xiangqi")]
        game: GameKind,
    },
    /// Plays the xiangqi engine against itself, for `tune` and `train`
    Datagen(selfplay::Settings),
    /// Tells what each factor of `datagen --vary` was worth
    Effects(xiangqi::survey::effects::Settings),
    /// Fits the evaluation's weights to the results of games
    Tune(tune::Settings),
    /// Fits the xiangqi network to shards of self-play
    Train(train::Settings),
    /// Teaches the xiangqi network what shows only late in a game
    Refine(train::refine::Settings),
    /// Writes the mean of xiangqi networks that were fitted from one
    Average(train::average::Settings),
    /// Scales a xiangqi network's scores to the results of its games
    Calibrate(train::calibrate::Settings),
    /// Fits the xiangqi policy to shards of self-play
    TrainPolicy(xiangqi::policy::Settings),
    /// Fits the gomoku network to shards of self-play
    TrainGomoku(gomoku::train::Settings),
    /// Improves a network by itself: self-play, training, a match, and again
    Evolve(Box<EvolveArgs>),
    /// Teaches endgame tables to the small networks that stand in for them
    Endings(xiangqi::endings::Settings),
    /// Makes the built-in opening book from master games
    Book(xiangqi::book::Settings),
    /// Compares the speed of perft and search with a UCI engine's
    Speed(xiangqi::speed::Settings),
    /// Plays each level against the one below it
    Levels(levels::Settings),
    /// Counts the mates that the engine finds in time
    Mates(xiangqi::mates::Settings),
    /// Counts the wins that the gomoku solvers prove in time
    Puzzles(gomoku::puzzles::Settings),
}

#[derive(clap::Args)]
struct MatchArgs {
    /// The game that the engines play
    #[arg(long, value_enum, default_value = "xiangqi")]
    game: GameKind,
    #[command(flatten)]
    settings: matches::Settings,
    #[command(flatten)]
    xiangqi: xiangqi::referee::Settings,
    #[command(flatten)]
    gomoku: gomoku::referee::Settings,
}

impl MatchArgs {
    /// Refuses the other game's options, and opens the log.
    fn prepare(&self) -> anyhow::Result<()> {
        let is_gomoku = self.game == GameKind::Gomoku;
        anyhow::ensure!(
            is_gomoku || !self.gomoku.is_given(),
            "--size and --rule need --game gomoku"
        );
        anyhow::ensure!(!is_gomoku || self.xiangqi.pgn.is_none(), "--pgn is only for xiangqi");
        self.settings.log.as_deref().map_or(Ok(()), process::log_to)
    }
}

#[derive(clap::Args)]
struct EvolveArgs {
    /// The game to learn
    #[arg(long, value_enum, default_value = "xiangqi")]
    game: GameKind,
    #[command(flatten)]
    settings: evolve::Settings,
    #[command(flatten)]
    effort: evolve::Effort,
    #[command(flatten)]
    xiangqi: course::Settings,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum GameKind {
    Xiangqi,
    Gomoku,
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Datagen(settings) => selfplay::run(&settings),
        Command::Train(settings) => train::run(&settings),
        Command::Refine(settings) => train::refine::run(&settings),
        Command::Average(settings) => train::average::run(&settings),
        Command::Calibrate(settings) => train::calibrate::run(&settings),
        Command::Effects(settings) => xiangqi::survey::effects::run(&settings),
        Command::TrainPolicy(settings) => xiangqi::policy::run(&settings),
        Command::TrainGomoku(settings) => gomoku::train::run(&settings),
        Command::Evolve(args) if args.game == GameKind::Gomoku => {
            anyhow::ensure!(
                !args.xiangqi.is_given(),
                "--match-nodes, --starts and --tables need --game xiangqi"
            );
            evolve::run(&args.settings, &gomoku::course::GomokuCourse::new(&args.effort)?)
        }
        Command::Evolve(args) => {
            evolve::run(&args.settings, &course::XiangqiCourse::new(&args.xiangqi, &args.effort)?)
        }
        Command::Endings(settings) => xiangqi::endings::run(&settings),
        Command::Book(settings) => xiangqi::book::run(&settings),
        Command::Tune(settings) => tune::run(&settings),
        Command::Match { contest, args } => {
            args.prepare()?;
            contest.run(&args.settings, |pairing| match args.game {
                GameKind::Xiangqi => {
                    matches::run(&contest, pairing, &XiangqiReferee::new(pairing, &args.xiangqi)?)
                }
                GameKind::Gomoku => gomoku::referee::run(&contest, pairing, &args.gomoku),
            })
        }
        Command::Spsa { tuner, args } => {
            args.prepare()?;
            if args.game == GameKind::Gomoku {
                let pairing =
                    args.settings.between([tuner.engine("gomoku")?, tuner.engine("gomoku")?])?;
                let referee = GomokuReferee::new(&pairing, &args.gomoku)?;
                return spsa::run(&tuner, &pairing, &referee, qipan::gomoku::MARGINS);
            }
            let pairing =
                args.settings.between([tuner.engine("xiangqi")?, tuner.engine("xiangqi")?])?;
            let referee = XiangqiReferee::new(&pairing, &args.xiangqi)?;
            spsa::run(&tuner, &pairing, &referee, qipan::xiangqi::MARGINS)
        }
        Command::Engine { game: GameKind::Xiangqi } => Ok(ucci::run(stdin().lock(), stdout())?),
        Command::Engine { game: GameKind::Gomoku } => {
            Ok(gomocup::run(stdin().lock(), stdout(), 0)?)
        }
        Command::Levels(settings) => levels::run(&settings),
        Command::Speed(settings) => xiangqi::speed::run(&settings),
        Command::Puzzles(settings) => gomoku::puzzles::run(&settings),
        Command::Mates(settings) => xiangqi::mates::run(&settings),
    }
}
