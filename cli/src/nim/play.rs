//! `qipan nim play`.

use std::io::Write;

use qipan::game::Side;
use qipan::nim::{Move, Nim, OPENING, Rule, Solver};

use crate::play::{self, Effort, Table};

const LARGEST_HEAP: u64 = 10_000;
/// Larger heaps are shown by their number alone.
const LARGEST_DRAWN: u64 = 36;
const NOTES: &str = "\
Examples:
  qipan nim play
  qipan nim play 1 3 5 7 --rule any --misere --level 8";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The size of each heap, up to 10000
    #[arg(value_name = "HEAP", default_values_t = OPENING, value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u64).range(..=LARGEST_HEAP))]
    heaps: Vec<u64>,
    /// any, prime (take 1 or a prime), take:1,3,4, octal:0.77 or grundy
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    play: play::Options,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = Nim::new(options.rule.clone(), options.heaps.clone()).misere(options.misere);
    let mut solver = game.solver();
    // A game beyond the solver is refused now, and not in the middle.
    solver.outcome(game.heaps())?;
    play::run(Heaps { game, solver }, &options.play, out)
}

struct Heaps {
    game: Nim,
    solver: Solver,
}

impl Table for Heaps {
    type Move = Move;
    const SIDES: [&str; 2] = ["first", "second"];
    const HELP: &str = "Type a heap and how many to take: 2 3. To split what is left, add the size \
        of one part: 2 3 1.";

    fn draw(&self, _: Side) -> String {
        let row = |(number, &heap): (usize, &u64)| {
            let tokens =
                if heap <= LARGEST_DRAWN { " o".repeat(heap as usize) } else { String::new() };
            format!("heap {number}: {heap:2}{tokens}\n")
        };
        let fate = if self.game.is_misere() { "wins" } else { "loses" };
        let rows: String = (1..).zip(self.game.heaps()).map(row).collect();
        format!("{rows}rule: {}; whoever cannot move {fate}", self.solver.rule())
    }

    fn side_to_move(&self) -> Side {
        self.game.side_to_move()
    }

    fn ending(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.to_string())
    }

    fn parse(&self, text: &str) -> anyhow::Result<Move> {
        Ok(self.game.parse_move(text)?)
    }

    fn choose(&mut self, effort: Effort) -> anyhow::Result<Option<Move>> {
        Ok(self.solver.choose_move_at(self.game.heaps(), effort.level, effort.seed)?)
    }

    fn describe(&self, mv: Move) -> String {
        format!("{}, {mv}", mv.short().replace(':', " "))
    }

    fn play(&mut self, mv: Move) -> anyhow::Result<()> {
        Ok(self.game.play(mv)?)
    }

    fn undo(&mut self) -> bool {
        self.game.undo().is_some()
    }
}
