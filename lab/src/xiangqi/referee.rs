//! One game between two engines, judged by the library.

use std::path::PathBuf;

use anyhow::Result;
use qipan::game::{GameResult, Side};
use qipan::xiangqi::{Move, Xiangqi};

use super::client::{Client, Reply};
use super::games::GameRecord;
use super::openings::Openings;
use super::pgn::PgnFile;
use crate::matches::{self, Adjudicator, Fault, Forfeit, Limit, Played, Referee};
use crate::process::Silence;

/// Some engines play by a 50-move rule, and give no move once it applies.
const PLIES_TO_CLAIM_DRAW: u16 = 100;

#[derive(clap::Args)]
#[group(id = "xiangqi")]
pub struct Settings {
    /// Plies without a capture that draw
    #[arg(long, default_value_t = Xiangqi::DEFAULT_MOVE_LIMIT)]
    move_limit: u16,
    /// Append each xiangqi game to this file as PGN, with scores and times
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
}

pub struct XiangqiReferee<'a> {
    settings: &'a matches::Settings,
    openings: Openings,
    move_limit: u16,
    pgn: Option<PgnFile>,
}

impl<'a> XiangqiReferee<'a> {
    pub fn new(settings: &'a matches::Settings, own: &Settings) -> Result<Self> {
        let (openings, pgn) = (Openings::new(settings)?, own.pgn.as_deref().map(PgnFile::open));
        Ok(Self { settings, openings, move_limit: own.move_limit, pgn: pgn.transpose()? })
    }

    fn play_out(
        &self,
        game: &mut Xiangqi,
        replies: &mut Vec<Reply>,
        players: [&mut Client; 2],
        mut limits: [Limit; 2],
    ) -> Result<(GameResult, String), Fault> {
        let silent = |side| move |silence: Silence| (side, silence.into(), silence.to_string());
        for side in [Side::First, Side::Second] {
            players[side as usize].new_game().map_err(silent(side))?;
        }
        let mut adjudicator = Adjudicator::new(self.settings);
        let mut adjudicated = None;
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok((outcome.into(), outcome.reason().to_string()));
            } else if let Some(result) = adjudicated {
                return Ok((result, "adjudication".into()));
            }
            let position = *game.position();
            let side = Side::from(position.side_to_move());
            let (player, limit) = (&mut *players[side as usize], limits[side as usize]);
            let dialect = player.dialect;
            let mut commands = dialect.position(game);
            if dialect.is_ucci() {
                for (index, mv) in moves_to_ban(game).into_iter().enumerate() {
                    commands += &format!("{} {mv}", if index == 0 { "\nbanmoves" } else { "" });
                }
            }
            commands += "\n";
            commands += &dialect.go(position.side_to_move(), limit, limits[!side as usize]);
            let reply = player.search(&commands, limit.time_left()).map_err(silent(side))?;
            limits[side as usize].spend(reply.elapsed, self.settings.margin).map_err(
                |forfeit| {
                    let left = limit.time_left().unwrap_or_default();
                    (side, forfeit, format!("took {:.1?} with {left:.1?} left", reply.elapsed))
                },
            )?;
            let illegal = |cause| (side, Forfeit::IllegalMove, format!("{cause}, in {position}"));
            let word = match &reply.best_move {
                Some(word) => word,
                None if position.halfmove_clock() >= PLIES_TO_CLAIM_DRAW => {
                    return Ok((GameResult::Draw, "claimed move limit".into()));
                }
                None => return Err(illegal("no move".into())),
            };
            let mv = dialect.parse_move(word);
            let mv = mv.ok_or_else(|| illegal(format!("{word:.20} is not a move")))?;
            game.play(mv).map_err(|error| illegal(format!("{word}: {error}")))?;
            adjudicated = adjudicator.judge(side, reply.score);
            replies.push(reply);
        }
    }
}

/// The moves that lose at once, which only a repetition can do. None if all of them lose.
fn moves_to_ban(game: &mut Xiangqi) -> Vec<Move> {
    let (mover, legal) = (game.position().side_to_move(), game.position().legal_moves());
    let mut losing = legal.to_vec();
    losing.retain(|&mv| {
        game.play(mv).expect("the move is legal");
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        game.undo();
        winner == Some(!mover)
    });
    if losing.len() < legal.len() { losing } else { Vec::new() }
}

impl Referee for XiangqiReferee<'_> {
    type Player = Client;

    fn conditions(&self) -> String {
        format!("xiangqi {} {:?}", self.move_limit, self.openings)
    }

    fn start(&self, engine: usize) -> Result<Client> {
        Client::start(self.settings.engines()[engine], self.settings.patience)
    }

    fn set_option(&self, player: &mut Client, name: &str, value: &str) -> Result<()> {
        Ok(player.set_option(name, value)?)
    }

    fn play(&self, pair: usize, players: [&mut Client; 2], limits: [Limit; 2]) -> Result<Played> {
        let start = self.openings.for_pair(pair);
        let mut game = Xiangqi::from(start);
        game.set_move_limit(Some(self.move_limit));
        let [red, black] = players.each_ref().map(|player| player.name.clone());
        let mut replies = Vec::new();
        let end = self.play_out(&mut game, &mut replies, players, limits);
        let moves = game.moves().collect();
        let played = Played::new(end, |result| GameRecord { result, start, moves }.to_string());
        if let Some(pgn) = &self.pgn {
            let tags = [("Round", &*(pair + 1).to_string()), ("Red", &red), ("Black", &black)];
            pgn.append(&game, &replies, &played, &tags)?;
        }
        Ok(played)
    }
}

#[cfg(test)]
mod tests {
    use qipan::xiangqi::Position;

    use super::*;

    #[test]
    fn only_the_check_that_completes_a_perpetual_is_banned() {
        let mut game = Xiangqi::from("R2k5/9/9/9/9/9/9/9/9/5K3 b".parse::<Position>().unwrap());
        for mv in ["d9d8", "a9a8", "d8d9", "a8a9", "d9d8", "a9a8", "d8d9"] {
            assert_eq!(moves_to_ban(&mut game), []);
            game.play(mv.parse().unwrap()).unwrap();
        }
        assert_eq!(moves_to_ban(&mut game), ["a8a9".parse().unwrap()]);
    }
}
