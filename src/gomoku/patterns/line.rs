//! The definition of the line patterns.

use crate::gomoku::lines::{REACH, Ray, WALL, cell_of};
use crate::gomoku::{Rule, Stone};

/// What a stone makes on one line, from the weakest to the strongest.
///
/// One more stone turns an open pattern into the next open one, and a closed into the next closed.
/// A wide pattern has more points that do so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::gomoku) enum Class {
    /// No room for five.
    Dead,
    /// Six or more, where that does not win.
    Overline,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    ClosedThree,
    OpenThree,
    WideThree,
    /// A four that one stone can stop.
    ClosedFour,
    /// Two fours in one line, for black in renju, who may not make them.
    TwoFours,
    /// A four that no stone can stop.
    OpenFour,
    Five,
}

impl Class {
    pub const COUNT: usize = 15;

    #[inline(always)]
    pub fn from_bits(bits: u8) -> Class {
        use Class::*;
        const BY_BITS: [Class; 16] = [
            Dead,
            Overline,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            WidestTwo,
            ClosedThree,
            OpenThree,
            WideThree,
            ClosedFour,
            TwoFours,
            OpenFour,
            Five,
            Dead,
        ];
        BY_BITS[usize::from(bits & 15)]
    }

    pub fn is_open_two(self) -> bool {
        matches!(self, Class::OpenTwo | Class::WideTwo | Class::WidestTwo)
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Class::OpenThree | Class::WideThree)
    }

    /// How many fours it is in renju, where an open four is one.
    pub fn fours(self) -> usize {
        match self {
            Class::ClosedFour | Class::OpenFour => 1,
            Class::TwoFours => 2,
            _ => 0,
        }
    }
}

/// One side of a stone, as far as the first enemy stone or wall. Nothing beyond that matters.
#[derive(Clone, Copy)]
pub(super) struct Arm {
    /// A bit for each own stone, nearest first.
    own: u8,
    length: u32,
    ends_in_enemy: bool,
}

impl Arm {
    /// The arm of `stone` made of `cells`, nearest first.
    pub fn read(stone: Stone, cells: impl Iterator<Item = u64>) -> Arm {
        let mut arm = Arm { own: 0, length: 0, ends_in_enemy: false };
        for cell in cells {
            if cell == WALL || cell == cell_of(!stone) {
                return Arm { ends_in_enemy: cell != WALL, ..arm };
            }
            arm.own |= u8::from(cell != 0) << arm.length;
            arm.length += 1;
        }
        arm
    }

    /// Both arms of `stone` at `place`.
    pub fn pair(stone: Stone, ray: Ray, place: u32) -> [Arm; 2] {
        [
            Arm::read(stone, (1..=REACH).map(|distance| ray.cell(place - distance))),
            Arm::read(stone, (1..=REACH).map(|distance| ray.cell(place + distance))),
        ]
    }

    /// The own stones that touch the centre.
    pub fn run(self) -> u32 {
        self.own.trailing_ones()
    }

    /// The own stones among the nearest `cells`.
    pub fn stones_within(self, cells: u32) -> u32 {
        (self.own & ((1 << cells) - 1)).count_ones()
    }

    fn is_closed(self) -> bool {
        self.ends_in_enemy && self.run() == self.length
    }

    fn id(self) -> usize {
        2 * ((1 << self.length) | usize::from(self.own)) + usize::from(self.ends_in_enemy)
    }

    /// Each empty cell, by its distance less one.
    fn gaps(self) -> impl Iterator<Item = u32> {
        (0..self.length).filter(move |cell| self.own >> cell & 1 == 0)
    }

    fn filled(self, cell: u32) -> Arm {
        Arm { own: self.own | (1 << cell), ..self }
    }

    fn blocked(self, cell: u32) -> Arm {
        Arm { own: self.own & ((1 << cell) - 1), length: cell, ends_in_enemy: true }
    }
}

/// The lines that follow when `change` is made to one empty cell no further than `reach`.
fn changes(
    [left, right]: [Arm; 2],
    reach: u32,
    change: fn(Arm, u32) -> Arm,
) -> impl Iterator<Item = [Arm; 2]> {
    let gaps = move |arm: Arm| arm.gaps().filter(move |&cell| cell < reach);
    let on_left = gaps(left).map(move |cell| [change(left, cell), right]);
    on_left.chain(gaps(right).map(move |cell| [left, change(right, cell)]))
}

/// Works out the classes of one colour's lines under one rule, and remembers them.
pub(super) struct Classifier {
    rule: Rule,
    stone: Stone,
    known: Vec<Option<Class>>,
}

const ARM_IDS: usize = 4 << REACH;

impl Classifier {
    pub fn new(rule: Rule, stone: Stone) -> Classifier {
        Classifier { rule, stone, known: vec![None; ARM_IDS * ARM_IDS] }
    }

    #[inline]
    pub fn classify(&mut self, arms: [Arm; 2]) -> Class {
        let id = arms[0].id() * ARM_IDS + arms[1].id();
        self.known[id].unwrap_or_else(|| {
            let class = self.define(arms);
            self.known[id] = Some(class);
            class
        })
    }

    fn wins(&self, [left, right]: [Arm; 2]) -> bool {
        let is_closed = left.is_closed() && right.is_closed();
        self.rule.wins(self.stone, left.run() + 1 + right.run(), is_closed)
    }

    fn five_points(&self, arms: [Arm; 2]) -> usize {
        changes(arms, 4, Arm::filled).filter(|&next| self.wins(next)).count()
    }

    fn define(&mut self, arms: [Arm; 2]) -> Class {
        let run = arms[0].run() + 1 + arms[1].run();
        if self.wins(arms) {
            return Class::Five;
        } else if run > 5 {
            return Class::Overline;
        } else if self.five_points(arms) > 0 {
            let can_be_stopped =
                changes(arms, REACH, Arm::blocked).any(|next| self.five_points(next) == 0);
            return match can_be_stopped {
                true => Class::ClosedFour,
                false if run < 4 && self.rule.restricts(self.stone) => Class::TwoFours,
                false => Class::OpenFour,
            };
        }
        let next: Vec<Class> =
            changes(arms, 4, Arm::filled).map(|next| self.classify(next)).collect();
        let count = |is_wanted: fn(Class) -> bool| next.iter().filter(|&&c| is_wanted(c)).count();
        match (count(|class| class == Class::OpenFour), count(Class::is_open_three)) {
            (2.., _) => Class::WideThree,
            (1, _) => Class::OpenThree,
            _ if count(|class| class.fours() > 0) > 0 => Class::ClosedThree,
            (_, 4..) => Class::WidestTwo,
            (_, 3) => Class::WideTwo,
            (_, 1..) => Class::OpenTwo,
            _ if next.contains(&Class::ClosedThree) => Class::ClosedTwo,
            _ if count(Class::is_open_two) > 0 => Class::OpenOne,
            _ if next.contains(&Class::ClosedTwo) => Class::ClosedOne,
            _ => Class::Dead,
        }
    }
}
