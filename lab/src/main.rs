//! Matches, measurements and tuning for qipan. `docs/lab.md` is the manual.

mod gomoku;
mod learning;
mod levels;
mod matches;
mod process;
mod progress;
mod text;
mod xiangqi;

use std::process::ExitCode;

use clap::Parser;

use self::learning::{evolve, tune};
use self::xiangqi::{course, selfplay, train};

/// Matches, measurements and tuning for qipan.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays two engines against each other
    Match(Box<MatchArgs>),
    /// Plays the xiangqi engine against itself, for `tune` and `train`
    Datagen(selfplay::Settings),
    /// Fits the evaluation's weights to the results of games
    Tune(tune::Settings),
    /// Fits the xiangqi network to shards of self-play
    Train(train::Settings),
    /// Improves a network by itself: self-play, training, a match, and again
    Evolve(Box<EvolveArgs>),
    /// Teaches endgame tables to the small networks that stand in for them
    Endings(xiangqi::endings::Settings),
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

#[derive(clap::Args)]
struct EvolveArgs {
    /// The game to learn
    #[arg(long, value_enum, default_value = "xiangqi")]
    game: GameKind,
    #[command(flatten)]
    settings: evolve::Settings,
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
        Command::Evolve(args) => {
            anyhow::ensure!(args.game == GameKind::Xiangqi, "only xiangqi has a network to learn");
            evolve::run(&args.settings, &course::XiangqiCourse::new(&args.xiangqi)?)
        }
        Command::Endings(settings) => xiangqi::endings::run(&settings),
        Command::Tune(settings) => tune::run(&settings),
        Command::Match(args) if args.game == GameKind::Gomoku => {
            gomoku::referee::run(&args.settings, &args.gomoku)
        }
        Command::Match(args) => {
            anyhow::ensure!(!args.gomoku.is_given(), "--size and --rule need --game gomoku");
            let referee = xiangqi::referee::XiangqiReferee::new(&args.settings, &args.xiangqi)?;
            matches::run(&args.settings, &referee)
        }
        Command::Levels(settings) => levels::run(&settings),
        Command::Speed(settings) => xiangqi::speed::run(&settings),
        Command::Puzzles(settings) => gomoku::puzzles::run(&settings),
        Command::Mates(settings) => xiangqi::mates::run(&settings),
    }
}
