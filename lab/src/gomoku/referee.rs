//! One game between two Gomocup brains, judged by the library.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
use qipan::game::{GameResult, Side};
use qipan::gomoku::{Gomoku, Point, Rule, Shape, Size, Stone};

use super::client::Client;
use super::games::GameRecord;
use super::openings::Openings;
use crate::matches::{self, Contest, Fault, Forfeit, Limit, Played, Referee, Tally};
use crate::process::Silence;

#[derive(clap::Args)]
#[group(id = "gomoku")]
pub struct Settings {
    /// The gomoku board, as in 20 or 15x10 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// The gomoku rule: freestyle, exact, renju, caro or caro-long [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
}

impl Settings {
    pub fn is_given(&self) -> bool {
        self.size.is_some() || self.rule.is_some()
    }
}

/// Plays the match, and prints its result and the engines' move times.
pub fn run(contest: &Contest, settings: &matches::Settings, own: &Settings) -> Result<Tally> {
    let referee = GomokuReferee::new(settings, own)?;
    let tally = matches::run(contest, settings, &referee)?;
    let times = referee.times.into_inner().expect("no game panics");
    for (engine, MoveTimes { count, total, longest }) in settings.engines().into_iter().zip(times) {
        if let Some(mean) = total.checked_div(count) {
            let [longest, mean] = [longest, mean].map(|time| time.as_secs_f64() * 1e3);
            let name = &engine.name;
            say!("{count} moves by {name}: longest {longest:.1} ms, mean {mean:.1} ms");
        }
    }
    Ok(tally)
}

#[derive(Default)]
struct MoveTimes {
    count: u32,
    total: Duration,
    longest: Duration,
}

impl MoveTimes {
    fn add(&mut self, elapsed: Duration) {
        self.count += 1;
        self.total += elapsed;
        self.longest = self.longest.max(elapsed);
    }
}

pub struct GomokuReferee<'a> {
    settings: &'a matches::Settings,
    openings: Openings,
    /// By engine.
    times: Mutex<[MoveTimes; 2]>,
}

impl<'a> GomokuReferee<'a> {
    pub fn new(settings: &'a matches::Settings, own: &Settings) -> Result<Self> {
        ensure!(
            settings.adjudicate_win.or(settings.adjudicate_draw).is_none(),
            "gomoku games cannot be adjudicated, because the Gomocup protocol has no scores"
        );
        let (size, rule) = (own.size.unwrap_or_default(), own.rule.unwrap_or_default());
        let openings = Openings::new(settings, size, rule)?;
        Ok(GomokuReferee { settings, openings, times: Mutex::default() })
    }

    fn play_out(
        &self,
        game: &mut Gomoku,
        players: [&mut Client; 2],
        mut limits: [Limit; 2],
    ) -> Result<(GameResult, String), Fault> {
        let silent = |side| move |silence: Silence| (side, silence.into(), silence.to_string());
        for side in [Side::First, Side::Second] {
            players[side as usize].new_game(limits[side as usize]).map_err(silent(side))?;
        }
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok((outcome.into(), outcome.reason().to_string()));
            }
            let side = Side::from(game.side_to_move());
            let (player, limit) = (&mut *players[side as usize], &mut limits[side as usize]);
            let (answer, elapsed) = player.think(game, *limit).map_err(silent(side))?;
            self.times.lock().expect("no game panics")[player.engine].add(elapsed);
            let (left, margin) = (limit.time_left(), self.settings.margin);
            if let Some(left) = left
                && (elapsed > left + margin || limit.spend(elapsed, margin).is_err())
            {
                return Err((side, Forfeit::Time, format!("took {elapsed:.1?} of {left:.1?}")));
            }
            play(game, &answer).map_err(|(forfeit, cause)| (side, forfeit, cause))?;
        }
    }
}

/// Plays a brain's answer. A forbidden point is a forfeit, unless black had lost anyway.
fn play(game: &mut Gomoku, answer: &str) -> Result<(), (Forfeit, String)> {
    let illegal = |cause| (Forfeit::IllegalMove, cause);
    let point: Point = answer.parse().map_err(|_| illegal(format!("answered {answer:.200}")))?;
    let forbidden = game.forbidden(point).filter(|_| game.side_to_move() == Stone::Black);
    let blunder = forbidden.filter(|_| has_safe_move(game));
    game.play(point).map_err(|error| illegal(error.to_string()))?;
    blunder.map_or(Ok(()), |kind| Err((Forfeit::ForbiddenPoint, format!("{point}: {kind}"))))
}

/// Whether black has a permitted move that wins or leaves white no five.
fn has_safe_move(game: &Gomoku) -> bool {
    let makes_five =
        |point, stone| game.shapes(point, stone).is_some_and(|made| made.contains(&Shape::Five));
    let threats: Vec<_> = game.size().points().filter(|&at| makes_five(at, Stone::White)).collect();
    let mut permitted = game.legal_moves().into_iter().filter(|&at| game.forbidden(at).is_none());
    permitted.any(|at| makes_five(at, Stone::Black) || threats.iter().all(|&five| five == at))
}

impl Referee for GomokuReferee<'_> {
    type Player = Client;

    fn conditions(&self) -> String {
        format!("gomoku {:?}", self.openings)
    }

    fn start(&self, engine: usize) -> Result<Client> {
        let (spec, Openings { size, rule, .. }) = (self.settings.engines()[engine], &self.openings);
        Client::start(engine, spec, *size, *rule, self.settings.patience)
    }

    fn set_option(&self, player: &mut Client, name: &str, value: &str) -> Result<()> {
        Ok(player.set_option(name, value)?)
    }

    fn play(&self, pair: usize, players: [&mut Client; 2], limits: [Limit; 2]) -> Result<Played> {
        let mut game = self.openings.for_pair(pair);
        let end = self.play_out(&mut game, players, limits);
        let (size, rule, moves) = (game.size(), game.rule(), game.moves().collect());
        Ok(Played::new(end, |result| GameRecord { result, size, rule, moves }.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use qipan::gomoku::parse_moves;

    use super::super::games::replay;
    use super::*;

    fn forfeit(moves: &str, answer: &str) -> Option<Forfeit> {
        let mut game = replay(Size::default(), Rule::Renju, &parse_moves(moves).unwrap()).unwrap();
        play(&mut game, answer).err().map(|(forfeit, _)| forfeit)
    }

    #[test]
    fn a_forbidden_point_is_a_forfeit_only_if_black_had_a_way_on() {
        assert_eq!(forfeit("g8a1i8a3h7a5h9a7", "7,7"), Some(Forfeit::ForbiddenPoint));
        assert_eq!(forfeit("g8d4i8e5h7f6h9g7c3a1", "7,7"), None);
    }

    #[test]
    fn anything_but_an_empty_point_is_illegal() {
        for answer in ["7,7", "15,0", "-1,0", "ERROR no"] {
            assert_eq!(forfeit("h8", answer), Some(Forfeit::IllegalMove));
        }
    }
}
