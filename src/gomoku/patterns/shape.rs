//! The line patterns under their usual names.

use std::fmt;

use super::Class;
use super::line::Arm;
use crate::gomoku::Stone;
use crate::gomoku::lines::{CENTRE, Ray};

/// What a stone makes on one line. Split shapes count, and the edge blocks like an enemy stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A winning line.
    Five,
    /// Two points make five. In caro, only if no single stone stops both.
    OpenFour,
    /// One point makes five.
    ClosedFour,
    /// Four stones with no room to become five.
    DeadFour,
    /// One more stone makes an open four.
    OpenThree,
    /// One more stone makes a closed four.
    SleepingThree,
    /// Three stones with no room to become five.
    DeadThree,
    /// One more stone makes an open three.
    OpenTwo,
    /// One more stone makes a sleeping three.
    SleepingTwo,
    /// Two stones with no room to become five.
    DeadTwo,
    /// Six or more in a row, under a rule by which that does not win.
    Overline,
    /// A stone by itself.
    Single,
}

impl Shape {
    /// The classic score of the shape, from 100,000 for a five to 3 for a dead two.
    pub const fn score(self) -> u32 {
        match self {
            Shape::Five => 100_000,
            Shape::OpenFour => 10_000,
            Shape::ClosedFour => 5_000,
            Shape::DeadFour => 500,
            Shape::OpenThree => 200,
            Shape::SleepingThree => 100,
            Shape::DeadThree => 50,
            Shape::OpenTwo => 5,
            Shape::SleepingTwo => 4,
            Shape::DeadTwo => 3,
            Shape::Overline | Shape::Single => 0,
        }
    }

    /// The shape of `stone` at the centre of `ray`, where it has `class`.
    pub(in crate::gomoku) fn of(class: Class, ray: Ray, stone: Stone) -> Shape {
        match class {
            Class::Five => Shape::Five,
            Class::OpenFour | Class::TwoFours => Shape::OpenFour,
            Class::ClosedFour => Shape::ClosedFour,
            Class::OpenThree | Class::WideThree => Shape::OpenThree,
            Class::ClosedThree => Shape::SleepingThree,
            Class::OpenTwo | Class::WideTwo | Class::WidestTwo => Shape::OpenTwo,
            Class::ClosedTwo => Shape::SleepingTwo,
            Class::OpenOne | Class::ClosedOne => Shape::Single,
            Class::Overline => Shape::Overline,
            // The search treats all dead lines alike, so their stones are counted only here.
            Class::Dead => {
                let [left, right] = Arm::pair(stone, ray, CENTRE);
                let others = (0..=4).map(|n| left.stones_within(n) + right.stones_within(4 - n));
                match others.max() {
                    None | Some(0) => Shape::Single,
                    Some(1) => Shape::DeadTwo,
                    Some(2) => Shape::DeadThree,
                    Some(_) => Shape::DeadFour,
                }
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Shape::Five => "five",
            Shape::OpenFour => "open four",
            Shape::ClosedFour => "closed four",
            Shape::DeadFour => "dead four",
            Shape::OpenThree => "open three",
            Shape::SleepingThree => "sleeping three",
            Shape::DeadThree => "dead three",
            Shape::OpenTwo => "open two",
            Shape::SleepingTwo => "sleeping two",
            Shape::DeadTwo => "dead two",
            Shape::Overline => "overline",
            Shape::Single => "single",
        })
    }
}
