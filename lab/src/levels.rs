//! `lab levels`: each level against the one below it, from the usual start.

use std::time::Duration;

use qipan::game::{Game, GameResult, Side};
use qipan::gomoku::{Gomoku, Rule, Size};
use qipan::search::{Engine, Request, Strategy};
use qipan::xiangqi::Xiangqi;
use qipan::{Level, Limits, gomoku, nim, tictactoe, xiangqi};

use crate::matches::stats::Pentanomial;

#[derive(clap::Args)]
pub struct Settings {
    /// The game to play
    #[arg(value_enum)]
    game: Kind,
    /// Pairs of games for each step, with the sides swapped within a pair
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// The lower level of the first step
    #[arg(long, default_value_t = Level::BEGINNER)]
    from: Level,
    /// Nodes a move for the top level, which has no limit of its own
    #[arg(long, default_value_t = 300_000)]
    nodes: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Xiangqi,
    /// Under the renju rule, which offsets the first player's advantage
    Gomoku,
    Tictactoe,
    Nim,
}

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    let steps = Level::all().zip(Level::all().skip(1));
    for (lower, higher) in steps.filter(|&(lower, _)| lower >= settings.from) {
        let (mut pairs, mut counts) = (Pentanomial([0; 5]), [0; 3]);
        for pair in 0..u64::from(settings.pairs) {
            let mut halves_of_pair = 0;
            for (levels, side) in [([higher, lower], Side::First), ([lower, higher], Side::Second)]
            {
                let halves = match settings.play(levels, 2 * pair + side as u64)? {
                    GameResult::Win(winner) => 2 * usize::from(winner == side),
                    GameResult::Draw => 1,
                };
                counts[halves] += 1;
                halves_of_pair += halves;
            }
            pairs.0[halves_of_pair] += 1;
        }
        let elo = pairs.elo().filter(|(_, bar)| bar.is_finite());
        let elo = elo.map_or(String::new(), |(elo, bar)| format!(", {elo:+.0} ± {bar:.0} Elo"));
        say!("level {higher} against {lower}: +{} ={} -{}{elo}", counts[2], counts[1], counts[0]);
    }
    Ok(())
}

impl Settings {
    fn play(&self, levels: [Level; 2], seed: u64) -> anyhow::Result<GameResult> {
        match self.game {
            Kind::Xiangqi => self.by_search::<xiangqi::Searcher>(Xiangqi::new(), levels, seed),
            Kind::Gomoku => {
                let game = Gomoku::new(Size::default(), Rule::Renju);
                self.by_search::<gomoku::Searcher>(game, levels, seed)
            }
            Kind::Tictactoe => Ok(play_out(tictactoe::Position::default(), |position, side| {
                tictactoe::choose_move(position, levels[side], seed, Duration::MAX)
            })),
            Kind::Nim => {
                let mut solver = nim::Solver::default();
                Ok(play_out(nim::Nim::default(), |game, side| {
                    let chosen = solver.choose_move_at(game.heaps(), levels[side], seed);
                    chosen.expect("the default rule has a closed form")
                }))
            }
        }
    }

    fn by_search<S: Strategy>(
        &self,
        game: S::Game,
        levels: [Level; 2],
        seed: u64,
    ) -> anyhow::Result<GameResult> {
        let mut engines = [Engine::<S>::builder().build()?, Engine::builder().build()?];
        Ok(play_out(game, |game, side| {
            let request = Request::new(Limits::new().nodes(self.nodes)).level(levels[side], seed);
            engines[side].search(game, request).best_move()
        }))
    }
}

fn play_out<G: Game>(
    mut game: G,
    mut choose: impl FnMut(&G, usize) -> Option<G::Move>,
) -> GameResult {
    while game.result().is_none()
        && let Some(mv) = choose(&game, game.side_to_move() as usize)
    {
        game.make(mv);
    }
    game.result().unwrap_or(GameResult::Draw)
}
