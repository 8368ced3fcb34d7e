//! The rules of a match that are not rules of the game: clocks, forfeits and adjudication.

use std::time::Duration;

use qipan::game::{GameResult, Side};

use super::{Limit, Settings};
use crate::process::Silence;

const PLIES_TO_WIN: usize = 8;
const PLIES_TO_DRAW: usize = 16;
const EARLIEST_DRAW: usize = 80;

/// A way to lose that is a fault of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Time,
    IllegalMove,
    Crash,
    Hang,
    /// In renju, and only while another move would have kept the game going.
    ForbiddenPoint,
}

impl Forfeit {
    pub const ALL: [Forfeit; 5] = [
        Forfeit::Time,
        Forfeit::IllegalMove,
        Forfeit::Crash,
        Forfeit::Hang,
        Forfeit::ForbiddenPoint,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Forfeit::Time => "time",
            Forfeit::IllegalMove => "illegal move",
            Forfeit::Crash => "crash",
            Forfeit::Hang => "hang",
            Forfeit::ForbiddenPoint => "forbidden point",
        }
    }
}

impl From<Silence> for Forfeit {
    fn from(silence: Silence) -> Forfeit {
        match silence {
            Silence::Exited => Forfeit::Crash,
            Silence::TimedOut => Forfeit::Hang,
        }
    }
}

impl Limit {
    /// The most that the next move may take, if the limit is one of time.
    pub fn time_left(self) -> Option<Duration> {
        match self {
            Limit::MoveTime(time) => Some(time),
            _ => self.clock().map(|(left, _)| left),
        }
    }

    /// The time left on the clock, and the increment.
    pub fn clock(self) -> Option<(Duration, Duration)> {
        match self {
            Limit::Clock { base, increment } | Limit::Control { base, increment, .. } => {
                Some((base, increment))
            }
            Limit::Nodes(_) | Limit::Depth(_) | Limit::MoveTime(_) => None,
        }
    }

    /// The moves until the clock is refilled.
    pub fn moves_to_go(self) -> Option<u32> {
        let Limit::Control { moves, made, .. } = self else { return None };
        Some(moves.get() - made)
    }

    /// Charges a move to the clock, if there is one.
    pub fn spend(&mut self, elapsed: Duration, margin: Duration) -> Result<(), Forfeit> {
        if let Limit::Clock { base, increment } | Limit::Control { base, increment, .. } = self {
            if elapsed > *base + margin {
                return Err(Forfeit::Time);
            }
            *base = base.saturating_sub(elapsed) + *increment;
        }
        if let Limit::Control { base, refill, moves, made, .. } = self {
            *made = (*made + 1) % *moves;
            *base += *refill * u32::from(*made == 0);
        }
        Ok(())
    }
}

/// Ends games on which the engines agree.
pub struct Adjudicator {
    win: Option<i32>,
    draw: Option<i32>,
    /// One for each ply, for the side that opens the game.
    scores: Vec<Option<i32>>,
}

impl Adjudicator {
    pub fn new(settings: &Settings) -> Adjudicator {
        let (win, draw) = (settings.adjudicate_win, settings.adjudicate_draw);
        Adjudicator { win, draw, scores: Vec::new() }
    }

    /// Takes the score that `mover` gave with its move.
    pub fn judge(&mut self, mover: Side, score: Option<i32>) -> Option<GameResult> {
        let sign = if mover == Side::First { 1 } else { -1 };
        self.scores.push(score.map(|score| score.saturating_mul(sign)));
        let held = |plies: usize, test: &dyn Fn(i32) -> bool| {
            self.scores
                .iter()
                .rev()
                .take_while(|score| score.is_some_and(test))
                .nth(plies - 1)
                .is_some()
        };
        let is_level = |limit: i32| held(PLIES_TO_DRAW, &|score| (-limit..=limit).contains(&score));
        if self.win.is_some_and(|limit| held(PLIES_TO_WIN, &|score| score >= limit)) {
            Some(GameResult::Win(Side::First))
        } else if self.win.is_some_and(|limit| held(PLIES_TO_WIN, &|score| score <= -limit)) {
            Some(GameResult::Win(Side::Second))
        } else {
            (self.scores.len() >= EARLIEST_DRAW && self.draw.is_some_and(is_level))
                .then_some(GameResult::Draw)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply and the result, if each side always gives the same score.
    fn adjudicate(scores: [Option<i32>; 2]) -> Option<(usize, GameResult)> {
        let mut adjudicator = Adjudicator { win: Some(500), draw: Some(10), scores: Vec::new() };
        let sides = [Side::First, Side::Second].into_iter().cycle();
        (1..200)
            .zip(sides)
            .find_map(|(ply, side)| Some((ply, adjudicator.judge(side, scores[side as usize])?)))
    }

    #[test]
    fn a_control_refills_the_clock() {
        let seconds = Duration::from_secs;
        let mut limit = Limit::parse("tc", "2/1:05+1").unwrap();
        let states = [(); 3].map(|()| {
            limit.spend(seconds(30), Duration::ZERO).unwrap();
            (limit.time_left().unwrap().as_secs(), limit.moves_to_go().unwrap())
        });
        assert_eq!(states, [(36, 1), (72, 2), (43, 1)]);
        assert_eq!(limit.spend(seconds(44), Duration::ZERO), Err(Forfeit::Time));
        assert_eq!(Limit::parse("tc", "1:00+0.6").ok(), Limit::parse("tc", "60+0.6").ok());
        for bad in ["0/60", "/60", "40/", "1:", "0:0", "1:2:3"] {
            assert!(Limit::parse("tc", bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn adjudication_needs_both_engines_to_agree() {
        assert_eq!(adjudicate([Some(500), Some(-600)]), Some((8, GameResult::Win(Side::First))));
        assert_eq!(adjudicate([Some(-500), Some(600)]), Some((8, GameResult::Win(Side::Second))));
        assert_eq!(adjudicate([Some(10), Some(0)]), Some((80, GameResult::Draw)));
        assert_eq!(adjudicate([Some(500), Some(500)]), None);
        assert_eq!(adjudicate([Some(500), None]), None);
    }
}
