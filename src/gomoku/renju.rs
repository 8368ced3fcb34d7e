//! Renju's forbidden points.

use std::fmt;

use super::board::Board;
use super::lines::{CENTRE, Lines, point_at};
use super::patterns::{Class, Threat};
use super::{Point, Stone};

/// Why black may not play a point in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Forbidden {
    /// It makes six or more in a row.
    Overline,
    /// It makes two fours.
    DoubleFour,
    /// It makes two threes that can each become a straight four by a legal move.
    DoubleThree,
}

impl fmt::Display for Forbidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["overline", "double four", "double three"][*self as usize])
    }
}

impl Board {
    /// Why black may not play `point`. The verdict can turn on distant stones, so it is not kept.
    #[inline(always)]
    pub fn forbidden(&self, point: Point) -> Option<Forbidden> {
        if self.makes(point, Stone::Black, Threat::Suspect) {
            self.judge_suspect(point)
        } else {
            None
        }
    }

    /// Whether `stone` may play the empty `point`.
    #[inline(always)]
    pub fn permits(&self, point: Point, stone: Stone) -> bool {
        stone == Stone::White || self.forbidden(point).is_none()
    }

    #[cold]
    fn judge_suspect(&self, point: Point) -> Option<Forbidden> {
        self.judge(&mut self.lines.clone(), point)
    }

    /// Whether `point` would be forbidden if the stones were those of `lines`.
    pub fn is_forbidden_on(&self, lines: &mut Lines, point: Point) -> bool {
        self.code_on(lines, point, Stone::Black).sorted_classes()[0] != Class::Five
            && self.judge(lines, point).is_some()
    }

    /// The verdict on a `point` that makes no five.
    fn judge(&self, lines: &mut Lines, point: Point) -> Option<Forbidden> {
        let code = self.code_on(lines, point, Stone::Black);
        let classes = code.sorted_classes();
        if classes.contains(&Class::Overline) {
            return Some(Forbidden::Overline);
        }
        if classes.iter().map(|class| class.fours()).sum::<usize>() > 1 {
            return Some(Forbidden::DoubleFour);
        }
        let threes = || (0..4).filter(|&direction| code.class(direction).is_open_three());
        threes().nth(1)?;
        lines.toggle(point, Stone::Black);
        let second_real = threes().filter(|&line| self.is_real_three(lines, point, line)).nth(1);
        lines.toggle(point, Stone::Black);
        second_real.map(|_| Forbidden::DoubleThree)
    }

    /// Whether the three through the stone on `point` can legally become a straight four.
    fn is_real_three(&self, lines: &mut Lines, point: Point, direction: usize) -> bool {
        let ray = lines.ray(point, direction);
        ray.empty_places(3).any(|place| {
            let extension = point_at(point, direction, place);
            let extended =
                self.tables.lines.class(ray.with(place, Stone::Black), CENTRE, Stone::Black);
            extended == Class::OpenFour
                && self.code_on(lines, extension, Stone::Black).sorted_classes()[0] != Class::Five
                && self.judge(lines, extension).is_none()
        })
    }
}
