//! A game clock with two faces.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::games::Side;
use crate::limits;
use crate::refusal::{Detail, Result, refuse};

/// Each side's time for the game, and what a move adds to it, in seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TimeControl {
    pub seconds: u32,
    #[serde(default)]
    pub increment: u32,
}

impl TimeControl {
    pub const USUAL: TimeControl = TimeControl { seconds: 300, increment: 0 };

    pub fn check(self) -> Result {
        let (seconds, increment) = (limits::CLOCK_SECONDS, limits::INCREMENT_SECONDS);
        if !(1..=seconds).contains(&self.seconds) || self.increment > increment {
            refuse!(BadSetup: Detail::ClockRange { seconds, increment },
                "a clock has 1 to {seconds} seconds, and adds at most {increment}");
        }
        Ok(())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment.into())
    }
}

/// The milliseconds left.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Clocks"))]
pub struct Reading {
    pub first: u32,
    pub second: u32,
    #[cfg_attr(test, ts(as = "Option<crate::typescript::Side>"))]
    pub running: Option<Side>,
}

pub struct Clock {
    /// As of the moment when the running face was started.
    left: [Duration; 2],
    running: Option<(Side, Instant)>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock::stopped_at([control.seconds * 1000; 2])
    }

    pub fn stopped_at(milliseconds: [u32; 2]) -> Clock {
        Clock { left: milliseconds.map(|left| Duration::from_millis(left.into())), running: None }
    }

    pub fn left(&self, side: Side, now: Instant) -> Duration {
        let running = self.running.filter(|&(running, _)| running == side);
        self.left[side].saturating_sub(running.map_or(Duration::ZERO, |(_, since)| now - since))
    }

    /// Runs this side's face, or neither.
    pub fn run(&mut self, side: Option<Side>, now: Instant) {
        self.left = Side::ALL.map(|side| self.left(side, now));
        self.running = side.map(|side| (side, now));
    }

    pub fn add(&mut self, side: Side, time: Duration) {
        self.left[side] += time;
    }

    pub fn out_of_time(&self, now: Instant) -> Option<Side> {
        self.running.map(|(side, _)| side).filter(|&side| self.left(side, now).is_zero())
    }

    pub fn reading(&self, now: Instant) -> Reading {
        let left = |side| self.left(side, now).as_millis().try_into().unwrap_or(u32::MAX);
        let running = self.running.map(|(side, _)| side);
        Reading { first: left(Side::First), second: left(Side::Second), running }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_running_face_loses_time() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut clock = Clock::new(TimeControl { seconds: 10, increment: 0 });
        clock.run(Some(Side::First), at(0));
        clock.run(Some(Side::Second), at(3));
        clock.run(None, at(4));
        let reading = clock.reading(at(100));
        assert_eq!((reading.first, reading.second), (7000, 9000));

        clock.run(Some(Side::First), at(100));
        assert_eq!(clock.out_of_time(at(106)), None);
        assert_eq!(clock.out_of_time(at(107)), Some(Side::First));
    }
}
