//! The points that answer a threat, worked out exactly from the pattern tables.

use arrayvec::ArrayVec;

use super::Point;
use super::board::Board;
use super::lines::{CENTRE, point_at};
use super::patterns::{Class, Threat};

/// A threat point and the empty points on two of its lines. No stone touches a threat on three.
pub(super) type Defences = ArrayVec<Point, 21>;

impl Board {
    /// The legal moves that leave the opponent with no point for `threat`, which is a five or an
    /// unstoppable four, and which the opponent now has.
    #[inline(always)]
    pub fn defences(&self, threat: Threat) -> Defences {
        let mut threats = self.points(!self.to_move, threat);
        let mut defences = threats.next().map_or(Defences::new(), |at| self.spoilers(at, threat));
        for other in threats {
            if !defences.is_empty() {
                let spoilers = self.spoilers(other, threat);
                defences.retain(|point| spoilers.contains(point));
            }
        }
        if self.rule.restricts(self.to_move) {
            defences.retain(|point| self.forbidden(*point).is_none());
        }
        defences
    }

    /// The points on which a stone of the mover stops the opponent making `threat` on `point`.
    #[inline(always)]
    fn spoilers(&self, point: Point, threat: Threat) -> Defences {
        let mut spoilers = Defences::new();
        spoilers.push(point);
        // Only in caro can a five be spoiled from outside, by closing its ends.
        if threat == Threat::Five && !self.rule.is_caro() {
            return spoilers;
        }
        let attacker = !self.to_move;
        let (table, code) = (self.tables.lines, self.code(point, attacker));
        for direction in (0..4).filter(|&direction| code.class(direction) >= Class::ClosedFour) {
            let ray = self.lines.ray(point, direction);
            for place in ray.empty_places(table.radius) {
                let class = table.class(ray.with(place, self.to_move), CENTRE, attacker);
                let left = self.tables.points[attacker as usize]
                    .tallies(code.with(direction, class as u8));
                if left.flags() & threat.bit() == 0 {
                    spoilers.push(point_at(point, direction, place));
                }
            }
        }
        spoilers
    }
}
