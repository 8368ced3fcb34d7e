//! What the four lines of a point add up to: its threats, its value and its urgency.

use std::ops::{AddAssign, SubAssign};

use super::Class;

/// The classes of a point's four lines for one colour, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::gomoku) struct Code(u16);

impl Code {
    #[inline(always)]
    pub fn class(self, direction: usize) -> Class {
        Class::from_bits((self.0 >> (4 * direction)) as u8)
    }

    /// The code with the low four `bits` as the class of one line.
    #[inline(always)]
    pub fn with(self, direction: usize, bits: u8) -> Code {
        Code((self.0 & !(15 << (4 * direction))) | (u16::from(bits & 15) << (4 * direction)))
    }

    /// The strongest first.
    #[inline(always)]
    pub fn sorted_classes(self) -> [Class; 4] {
        let order = |a: Class, b: Class| (a.max(b), a.min(b));
        let ((a, b), (c, d)) =
            (order(self.class(0), self.class(1)), order(self.class(2), self.class(3)));
        let ((first, c), (b, last)) = (order(a, c), order(b, d));
        let (second, third) = order(b, c);
        [first, second, third, last]
    }
}

/// What a stone on a point would do. Each is a bit in the point's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gomoku) enum Threat {
    Five,
    /// An open four or two fours, and certainly not forbidden.
    UnstoppableFour,
    /// A four, and an open three.
    FourThree,
    /// A four of any kind.
    Four,
    /// Two open threes.
    DoubleThree,
    /// A four that builds on another line too, and so can lead to more fours.
    LinkingFour,
    /// Enough to be worth searching.
    Relevant,
    /// Enough for a forbidden point, if the threes are real.
    Suspect,
}

impl Threat {
    /// The threats that [`Tallies`] count.
    pub const COUNTED: [Threat; 5] = [
        Threat::Five,
        Threat::UnstoppableFour,
        Threat::FourThree,
        Threat::Four,
        Threat::DoubleThree,
    ];

    #[inline(always)]
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One point's counted threats and values, or their sums over the board: a single vector addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(in crate::gomoku) struct Tallies([i16; 8]);

const VALUE_LANE: usize = Threat::COUNTED.len();
const FLAGS_LANE: usize = 7;

impl Tallies {
    /// The number of points with one of the counted threats.
    #[inline(always)]
    pub fn count(&self, threat: Threat) -> i16 {
        debug_assert!(Threat::COUNTED.contains(&threat));
        self.0[threat as usize]
    }

    /// The value if the owner is waiting, or is to move.
    #[inline(always)]
    pub fn value(&self, is_to_move: bool) -> i32 {
        self.0[VALUE_LANE + usize::from(is_to_move)].into()
    }

    /// The [`Threat`] bits of a single point.
    #[inline(always)]
    pub fn flags(&self) -> u8 {
        self.0[FLAGS_LANE] as u8
    }
}

impl AddAssign<&Tallies> for Tallies {
    #[inline(always)]
    fn add_assign(&mut self, other: &Tallies) {
        for lane in 0..8 {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }
}

impl SubAssign<&Tallies> for Tallies {
    #[inline(always)]
    fn sub_assign(&mut self, other: &Tallies) {
        for lane in 0..8 {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
    }
}

const CODES: usize = 1 << 16;

pub(in crate::gomoku) struct PointTable {
    tallies: Box<[Tallies; CODES]>,
    /// How likely a move there is best: to block the owner, and for the owner.
    urgency: Box<[[i16; 2]; CODES]>,
}

impl PointTable {
    /// `restricted` is for black in renju. `weigh` gives a point's value to a waiting owner and to
    /// a moving one, then its urgency likewise, from its classes with the strongest first.
    pub fn new(restricted: bool, weigh: fn([Class; 4]) -> [i16; 4]) -> PointTable {
        let (mut tallies, mut urgency) = (Vec::with_capacity(CODES), Vec::with_capacity(CODES));
        for code in (0..=u16::MAX).map(Code) {
            let classes = code.sorted_classes();
            let flags = flags(classes, restricted);
            let mut lanes = [0; 8];
            for threat in Threat::COUNTED {
                lanes[threat as usize] = (flags & threat.bit() != 0).into();
            }
            // A point that is probably forbidden is worth nothing to black.
            let is_usable = flags & Threat::Suspect.bit() == 0;
            let [waiting, moving, blocking, playing] =
                if is_usable { weigh(classes) } else { [0; 4] };
            lanes[VALUE_LANE..].copy_from_slice(&[waiting, moving, flags.into()]);
            tallies.push(Tallies(lanes));
            urgency.push([blocking, playing]);
        }
        let complete = "there is an entry for every code";
        PointTable {
            tallies: tallies.try_into().expect(complete),
            urgency: urgency.try_into().expect(complete),
        }
    }

    #[inline(always)]
    pub fn tallies(&self, code: Code) -> &Tallies {
        &self.tallies[usize::from(code.0)]
    }

    #[inline(always)]
    pub fn urgency(&self, code: Code, is_to_move: bool) -> i32 {
        self.urgency[usize::from(code.0)][usize::from(is_to_move)].into()
    }
}

fn flags(classes: [Class; 4], restricted: bool) -> u8 {
    let [best, second, ..] = classes;
    if best == Class::Five {
        return Threat::Five.bit() | Threat::Relevant.bit();
    }
    let fours: usize = classes.iter().map(|class| class.fours()).sum();
    let threes = classes.iter().filter(|class| class.is_open_three()).count();
    if restricted && (fours > 1 || classes.contains(&Class::Overline)) {
        return Threat::Suspect.bit() | Threat::Relevant.bit();
    }
    let is_suspect = restricted && threes > 1;
    let threats = [
        (Threat::UnstoppableFour, !is_suspect && (best == Class::OpenFour || fours > 1)),
        (Threat::FourThree, !is_suspect && fours > 0 && threes > 0),
        (Threat::Four, fours > 0),
        (Threat::DoubleThree, !is_suspect && threes > 1),
        (Threat::LinkingFour, fours > 0 && second >= Class::OpenTwo),
        (Threat::Relevant, best >= Class::OpenTwo || second >= Class::ClosedTwo),
        (Threat::Suspect, is_suspect),
    ];
    threats.into_iter().filter(|&(_, holds)| holds).map(|(threat, _)| threat.bit()).sum()
}
