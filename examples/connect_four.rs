//! A game of your own on the `Game` trait: the generic engine plays Connect Four against itself.
//!
//! `cargo run --release --example connect_four`

use qipan::game::{GameResult, Side};
use qipan::search::{EngineError, GenericEngine};
use qipan::{Game, Limits};

const COLUMNS: usize = 7;
const ROWS: usize = 6;
/// A spare bit above each column keeps lines from wrapping into the next.
const STRIDE: usize = ROWS + 1;

#[derive(Clone, Default)]
struct ConnectFour {
    /// A bit for each disc of each side.
    discs: [u64; 2],
    heights: [usize; COLUMNS],
}

fn cell(column: usize, row: usize) -> u64 {
    1 << (column * STRIDE + row)
}

/// The number of runs of `length` discs in any direction.
fn runs(discs: u64, length: usize) -> i32 {
    let starts = |step| (1..length).fold(discs, |starts, n| starts & (discs >> (n * step)));
    [1, STRIDE - 1, STRIDE, STRIDE + 1].map(|step| starts(step).count_ones() as i32).iter().sum()
}

impl Game for ConnectFour {
    /// A column.
    type Move = usize;

    fn side_to_move(&self) -> Side {
        let [first, second] = self.discs.map(u64::count_ones);
        if first == second { Side::First } else { Side::Second }
    }

    fn append_moves(&self, moves: &mut Vec<usize>) {
        if self.result().is_none() {
            // Central columns are usually best, and the search is faster if they come first.
            moves.extend(
                [3, 2, 4, 1, 5, 0, 6].iter().filter(|&&column| self.heights[column] < ROWS),
            );
        }
    }

    fn make(&mut self, column: usize) {
        self.discs[self.side_to_move() as usize] ^= cell(column, self.heights[column]);
        self.heights[column] += 1;
    }

    fn unmake(&mut self, column: usize) {
        self.heights[column] -= 1;
        self.discs[!self.side_to_move() as usize] ^= cell(column, self.heights[column]);
    }

    fn result(&self) -> Option<GameResult> {
        let last_mover = !self.side_to_move();
        if runs(self.discs[last_mover as usize], 4) > 0 {
            Some(GameResult::Win(last_mover))
        } else {
            (self.heights == [ROWS; COLUMNS]).then_some(GameResult::Draw)
        }
    }

    /// One side's discs and a mark on top of each column tell all positions apart.
    fn key(&self) -> u64 {
        (0..COLUMNS).fold(self.discs[0], |key, column| key | cell(column, self.heights[column]))
    }

    fn evaluate(&self) -> i32 {
        let strength = |side: Side| {
            let discs = self.discs[side as usize];
            runs(discs, 2) + 4 * runs(discs, 3)
        };
        strength(self.side_to_move()) - strength(!self.side_to_move())
    }
}

fn main() -> Result<(), EngineError> {
    let mut engine = GenericEngine::builder().build()?;
    let mut game = ConnectFour::default();
    loop {
        let report = engine.search(&game, Limits::new().nodes(200_000));
        let Some(column) = report.best_move() else { break };
        println!("{:?} plays column {} ({})", game.side_to_move(), column + 1, report.score);
        game.make(column);
    }
    for row in (0..ROWS).rev() {
        let symbol = |column| match game.discs.map(|discs| discs & cell(column, row) != 0) {
            [true, _] => " X",
            [_, true] => " O",
            _ => " .",
        };
        println!("{}", (0..COLUMNS).map(symbol).collect::<String>());
    }
    match game.result() {
        Some(GameResult::Win(side)) => println!("{side:?} wins"),
        _ => println!("a draw"),
    }
    Ok(())
}
