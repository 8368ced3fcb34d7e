//! Games of self-play, from level random openings.

use qipan::game::{GameResult, Side};
use qipan::gomoku::training::ranked_moves;
use qipan::gomoku::{Balance, Balanced, Engine, Gomoku, Point, Rule, Size};
use qipan::search::Request;
use qipan::{Limits, Score};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::shard::{DECISIVE, Ply, ScoredGame};

/// An opening that scores more than this for either side is drawn again.
const LEVEL: i32 = 200;
/// The share of moves that are not the best, so that the network sees what searches see.
const STRAYS: f64 = 0.1;
/// Such a move is one of this many likeliest.
const STRAY_CHOICES: usize = 8;
/// Only this many of the likeliest moves are searched. The others would take most of so few nodes.
const ROOT_MOVES: usize = 32;
/// A game ends once a win is this near.
const FINAL_PLIES: u32 = 7;
/// A game that lasts this long is drawn.
const MOST_PLIES: usize = 160;

pub struct Coach {
    pub nodes: u64,
}

impl Coach {
    pub fn practise(&self, engine: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> ScoredGame {
        let start = self.start(engine, rng);
        engine.clear();
        play(start, |game| {
            let (best, score) = self.search(engine, game)?;
            let strays = matches!(score, Score::Points(_)) && rng.random_bool(STRAYS);
            let stray = strays.then(|| {
                let moves = ranked_moves(engine.evaluator(), game);
                moves[..moves.len().min(STRAY_CHOICES)].choose(rng).copied()
            });
            Some((stray.flatten().unwrap_or(best), best, score))
        })
    }

    /// The first engine has black in the first game.
    pub fn play_pair(
        &self,
        engines: &mut [Engine; 2],
        rng: &mut Xoshiro256PlusPlus,
    ) -> [ScoredGame; 2] {
        let start = self.start(&mut engines[rng.random_range(0..2)], rng);
        [0, 1].map(|black| {
            engines.iter_mut().for_each(Engine::clear);
            play(start.clone(), |game| {
                let engine = &mut engines[black ^ game.side_to_move() as usize];
                self.search(engine, game).map(|(best, score)| (best, best, score))
            })
        })
    }

    fn search(&self, engine: &mut Engine, game: &Gomoku) -> Option<(Point, Score)> {
        let limits = Limits::new().soft_nodes(self.nodes).nodes(16 * self.nodes).win_in(u32::MAX);
        let mut moves = ranked_moves(engine.evaluator(), game);
        moves.truncate(ROOT_MOVES);
        let request =
            Request::new(if moves.len() == 1 { limits.soft_nodes(self.nodes / 4) } else { limits });
        let report =
            engine.search(game, if moves.is_empty() { request } else { request.only(moves) });
        Some((report.best_move()?, report.score))
    }

    /// Random stones, and the two more that level them best.
    fn start(&self, engine: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> Gomoku {
        let (size, rule) = random_variant(rng);
        let mut level = LEVEL;
        loop {
            let mut game = random_opening(size, rule, rng);
            let (wanted, limits) =
                (Balance::new(2).seed(rng.random()), Limits::new().nodes(2 * self.nodes));
            if engine.evaluator().evaluate(&game).abs() <= 2 * level
                && let Some(Balanced { moves, score: Score::Points(points), .. }) =
                    engine.balance(&game, wanted, limits)
                && points.abs() <= level
            {
                moves.into_iter().for_each(|point| game.play(point).expect("the moves are legal"));
                return game;
            }
            // So that the search ends even with a network that finds nothing level.
            level += LEVEL / 20;
        }
    }
}

/// `choose` gives the move to play, the best move and its score.
fn play(
    mut game: Gomoku,
    mut choose: impl FnMut(&Gomoku) -> Option<(Point, Point, Score)>,
) -> ScoredGame {
    let (opening, mut plies) = (game.moves().collect(), Vec::new());
    let result = loop {
        let Some((played, best, score)) = choose(&game).filter(|_| plies.len() < MOST_PLIES) else {
            break game.outcome().map_or(GameResult::Draw, GameResult::from);
        };
        let mover = Side::from(game.side_to_move());
        let points = match score {
            Score::Points(points) => points as i16,
            Score::WinIn(_) => DECISIVE,
            Score::LossIn(_) => -DECISIVE,
        };
        plies.push(Ply { played, best, score: points });
        game.play(played).expect("the engine's moves are legal");
        if matches!(score, Score::WinIn(..=FINAL_PLIES)) {
            break GameResult::Win(mover);
        }
    };
    ScoredGame { size: game.size(), rule: game.rule(), result, opening, plies }
}

/// Mostly the boards that tournaments use.
fn random_variant(rng: &mut Xoshiro256PlusPlus) -> (Size, Rule) {
    let (side, rule) = match rng.random_range(0..20) {
        0..5 => (15, Rule::Freestyle),
        5..8 => (20, Rule::Freestyle),
        8..12 => (15, Rule::ExactFive),
        _ => (15, Rule::Renju),
    };
    let side = if rng.random_bool(0.1) { rng.random_range(11..=Size::MAX_SIDE) } else { side };
    (Size::square(side).expect("the side is in range"), rule)
}

/// A few stones around any point but the outermost. Too few to end the game.
fn random_opening(size: Size, rule: Rule, rng: &mut Xoshiro256PlusPlus) -> Gomoku {
    let mut game = Gomoku::new(size, rule);
    let centre = [size.width(), size.height()].map(|side| rng.random_range(2..side - 2));
    let (stones, reach) = (rng.random_range(1..=6), rng.random_range(2..=4));
    while game.moves().len() < stones {
        let [x, y] = centre.map(|at| at.wrapping_add_signed(rng.random_range(-reach..=reach)));
        if let Some(point) = Point::new(x, y) {
            // A point that is taken or off the board is refused.
            let _ = game.play(point);
        }
    }
    game
}
