//! Matches, measurements and tuning for qipan. `docs/lab.md` is the manual.

mod matches;
mod process;
mod text;
mod xiangqi;

use clap::Parser;

/// Matches, measurements and tuning for qipan.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays two engines against each other
    Match(Box<MatchArgs>),
}

#[derive(clap::Args)]
struct MatchArgs {
    #[command(flatten)]
    settings: matches::Settings,
    #[command(flatten)]
    xiangqi: xiangqi::referee::Settings,
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Match(args) => {
            let referee = xiangqi::referee::XiangqiReferee::new(&args.settings, &args.xiangqi)?;
            matches::run(&args.settings, &referee)
        }
    }
}
