//! `qipan nim play`.

use std::io::Write;

use anyhow::{Context, bail};
use qipan::game::Side;
use qipan::nim::{Move, OPENING, Rule, Solver};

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
    let mut solver = Solver::new(options.rule.clone()).misere(options.misere);
    // A game beyond the solver is refused now, and not in the middle.
    solver.outcome(&options.heaps)?;
    let heaps = options.heaps.clone();
    play::run(
        Heaps { solver, misere: options.misere, heaps, earlier: Vec::new() },
        &options.play,
        out,
    )
}

struct Heaps {
    solver: Solver,
    misere: bool,
    heaps: Vec<u64>,
    earlier: Vec<Vec<u64>>,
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
        let fate = if self.misere { "wins" } else { "loses" };
        let rows: String = (1..).zip(&self.heaps).map(row).collect();
        format!("{rows}rule: {}; whoever cannot move {fate}", self.solver.rule())
    }

    fn side_to_move(&self) -> Side {
        [Side::First, Side::Second][self.earlier.len() % 2]
    }

    fn ending(&self) -> Option<String> {
        let can_move =
            self.heaps.iter().any(|&heap| self.solver.rule().options(heap).next().is_some());
        let winner = if self.misere { self.side_to_move() } else { !self.side_to_move() };
        (!can_move).then(|| format!("{}-wins (no move is left)", Self::SIDES[winner as usize]))
    }

    fn parse(&self, text: &str) -> anyhow::Result<Move> {
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let (number, taken, part) =
            match words.map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
                Ok(&[number, taken]) => (number, taken, 0),
                Ok(&[number, taken, part]) => (number, taken, part),
                _ => bail!("expected a heap and how many to take, such as 1 2"),
            };
        let index = number.checked_sub(1).and_then(|index| usize::try_from(index).ok());
        let index =
            index.filter(|&index| index < self.heaps.len()).context("there is no such heap")?;
        let (heap, rule) = (self.heaps[index], self.solver.rule());
        let rest = heap.checked_sub(taken.saturating_add(part));
        let rest = rest.with_context(|| format!("that heap has only {heap}"))?;
        let mv = rule.move_in(&self.heaps, index, [rest, part]);
        mv.with_context(|| format!("the rule {rule} does not allow it"))
    }

    fn choose(&mut self, effort: Effort) -> anyhow::Result<Option<Move>> {
        Ok(self.solver.choose_move_at(&self.heaps, effort.level, effort.seed)?)
    }

    fn describe(&self, mv: Move) -> String {
        let part = if mv.leaves[1] > 0 { format!(" {}", mv.leaves[1]) } else { String::new() };
        format!("{} {}{part}, {mv}", mv.index + 1, mv.taken())
    }

    fn play(&mut self, mv: Move) -> anyhow::Result<()> {
        let after = mv.applied_to(&self.heaps).context("there is no such heap")?;
        self.earlier.push(std::mem::replace(&mut self.heaps, after));
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.earlier.pop().map(|heaps| self.heaps = heaps).is_some()
    }
}
