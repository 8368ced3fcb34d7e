//! What the engine knows of endings with no files: small networks, the *experts*, that have learned
//! the tables of common endings.
//!
//! An ending that has no table is held between two that do. The leader wins at least what it would
//! win with fewer pieces of its own, and at most what it would win against fewer.

mod expert;
mod panel;

use arrayvec::ArrayVec;

use self::expert::{Man, Trace, lean};
use self::panel::{Force, PANEL};
use crate::cpu;
use crate::xiangqi::{Color, Piece, Position, Role};

/// What `lab endings` needs.
#[cfg(feature = "internals")]
pub mod teaching {
    pub use super::expert::*;
    pub use super::panel::{pack, rounded};
}

const ADVISORS: usize = Role::Advisor as usize;
const ELEPHANTS: usize = Role::Elephant as usize;

/// Advisors and elephants, from the most useful set to the least.
const GUARDS: [(u8, u8); 9] =
    [(2, 2), (2, 1), (1, 2), (1, 1), (2, 0), (0, 2), (1, 0), (0, 1), (0, 0)];
/// The same for the attackers that may stand in for more.
const ATTACKS: [Force; 15] = {
    const fn force(chariots: u8, cannons: u8, horses: u8, pawns: u8) -> Force {
        [pawns, 0, 0, horses, cannons, chariots]
    }
    [
        force(1, 1, 0, 0),
        force(1, 0, 1, 0),
        force(1, 0, 0, 2),
        force(1, 0, 0, 1),
        force(0, 1, 1, 0),
        force(0, 0, 2, 0),
        force(0, 2, 0, 0),
        force(1, 0, 0, 0),
        force(0, 0, 0, 3),
        force(0, 0, 1, 1),
        force(0, 1, 0, 1),
        force(0, 0, 0, 2),
        force(0, 0, 1, 0),
        force(0, 1, 0, 0),
        force(0, 0, 0, 1),
    ]
};

/// A mate at hand is worth this much more than the farthest, which is what makes the winner go on.
const NEARNESS: f32 = 1_600.0;
/// Divided among the defender's pieces, king included. The nearness is too rough to lead the way
/// from afar, while a capture is sure progress.
const BARENESS: f32 = 2_400.0;
/// Taken off the log-odds of a win, since a search seeks out the draws that an expert takes for wins.
const CAUTION: f32 = 3.0;
/// The share of a lead that a draw keeps, if the expert saw all that matters, and if it did not.
const KEPT_IF_EXACT: f32 = 1.0 / 32.0;
const KEPT: f32 = 1.0 / 8.0;

#[inline(always)]
fn attacker_counts(position: &Position) -> [u32; 2] {
    let attackers = position.officers() | position.by_role(Role::Pawn);
    Color::ALL.map(|color| (attackers & position.by_color(color)).len())
}

/// Whether the experts have a say.
#[inline(always)]
pub(crate) fn is_ending(position: &Position) -> bool {
    let [red, black] = attacker_counts(position);
    red <= 1 || black <= 1
}

/// Corrects the network's `score` for the mover by what the experts say.
#[inline(always)]
pub(crate) fn adjust(position: &Position, score: i32) -> i32 {
    if !is_ending(position) {
        return score;
    }
    let [red, black] = attacker_counts(position);
    let mover = position.side_to_move();
    let leader = match (red, black) {
        (0, 0) => return 0,
        (_, 0) => Color::Red,
        (0, _) => Color::Black,
        _ if score > 0 => mover,
        _ => !mover,
    };
    let sign = if leader == mover { 1 } else { -1 };
    sign * cpu::tuned(
        #[inline(always)]
        || Ending::new(position, leader).score((sign * score).max(0) as f32) as i32,
    )
}

/// What an expert says, for the leader.
struct Verdict {
    win: f32,
    loss: f32,
    nearness: f32,
    /// What the leader's opponent has besides the king.
    defenders: u8,
}

impl Verdict {
    /// An even chance of a win is worth an expected result of 0.75. A sure one is worth more with
    /// more material, so that the winner keeps his pieces.
    #[inline(always)]
    fn worth(&self, chance: f32, lead: f32, defenders: u8) -> f32 {
        let bareness = BARENESS / f32::from(1 + defenders);
        let sureness = (chance * chance) * (chance * chance);
        chance * (200.0 + 400.0 * chance)
            + sureness * (NEARNESS * self.nearness + bareness + lead / 2.0)
    }

    /// `kept` is the share of `lead` that a draw is worth.
    #[inline(always)]
    fn hope(&self, lead: f32, kept: f32) -> f32 {
        self.worth(self.win, lead, self.defenders) + kept * lead
    }
}

struct Ending<'a> {
    position: &'a Position,
    leader: Color,
    ours: Force,
    theirs: Force,
}

#[inline(always)]
fn with_guards(mut force: Force, guards: (u8, u8)) -> Force {
    (force[ADVISORS], force[ELEPHANTS]) = guards;
    force
}

#[inline(always)]
fn attackers_of(force: Force) -> Force {
    with_guards(force, (0, 0))
}

#[inline(always)]
fn is_within(part: Force, whole: Force) -> bool {
    (0..part.len()).all(|role| part[role] <= whole[role])
}

/// `force` with as many of its guards as leave it `is_known`.
#[inline(always)]
fn thinned(force: Force, is_known: impl Fn(Force) -> bool) -> Option<Force> {
    let mut choices = GUARDS.iter().map(|&guards| with_guards(force, guards));
    is_known(attackers_of(force))
        .then(|| choices.find(|&it| is_within(it, force) && is_known(it)))?
}

impl<'a> Ending<'a> {
    #[inline(always)]
    fn new(position: &'a Position, leader: Color) -> Ending<'a> {
        let mut forces = [[0; 6]; 2];
        for (force, color) in forces.iter_mut().zip([leader, !leader]) {
            for (count, role) in force.iter_mut().zip(Role::ALL) {
                *count = position.pieces(color, role).len() as u8;
            }
        }
        Ending { position, leader, ours: forces[0], theirs: forces[1] }
    }

    /// For the leader, to whom the network gives `lead`.
    #[inline(always)]
    fn score(&self, lead: f32) -> f32 {
        let (panel, ours, theirs) = (&*PANEL, self.ours, self.theirs);
        let against = |force, defence| thinned(force, |force| panel.knows([force, defence]));
        let guards = (ours[ADVISORS], ours[ELEPHANTS]);
        let mut floor = 0.0;
        let mut fewer = ATTACKS
            .iter()
            .map(|&attack| with_guards(attack, guards))
            .filter(|&it| is_within(it, ours));
        if let Some(attack) =
            against(ours, theirs).or_else(|| fewer.find_map(|it| against(it, theirs)))
        {
            let verdict = self.ask([attack, theirs]);
            if attack == ours {
                return verdict.hope(lead, KEPT_IF_EXACT)
                    - verdict.worth(verdict.loss, 0.0, ours.iter().sum());
            } else if self.is_as_good(attack, theirs) {
                return verdict.hope(lead, KEPT);
            }
            floor = verdict.hope(lead, 0.0);
        }
        let mut ceiling = lead;
        let guards_alone = with_guards([0; 6], (theirs[ADVISORS], theirs[ELEPHANTS]));
        // Guards alone do not hold a chariot that has help, so there is no need to ask.
        let is_ample =
            ours[Role::Chariot as usize] > 0 && attackers_of(ours).iter().sum::<u8>() > 1;
        for (defence, may_hold) in [(guards_alone, !is_ample), (theirs, theirs != guards_alone)] {
            let is_known = |defence| {
                against(ours, defence).is_some_and(|attack| self.is_as_good(attack, defence))
            };
            if may_hold
                && floor < ceiling
                && let Some(defence) = thinned(defence, is_known)
                && let Some(attack) = against(ours, defence)
            {
                ceiling = ceiling.min(self.ask([attack, defence]).hope(lead, KEPT));
            }
        }
        ceiling.max(floor)
    }

    /// Whether `attack` lacks only guards that do little for a win. They are screens for a cannon,
    /// and they free an attacker from watching the enemy's, but a lone one gains little by either.
    #[inline(always)]
    fn is_as_good(&self, attack: Force, defence: Force) -> bool {
        let attackers = attackers_of(attack);
        let are_idle = attackers.iter().sum::<u8>() == 1
            || (attack[Role::Cannon as usize] == 0 && attackers_of(defence) == [0; 6]);
        attack == self.ours || (attackers == attackers_of(self.ours) && are_idle)
    }

    /// The verdict on the position with only the pieces of `forces`, which some expert knows.
    #[inline(always)]
    fn ask(&self, forces: [Force; 2]) -> Verdict {
        let (expert, color) = PANEL.expert(forces).expect("the caller has found it");
        let mut men = ArrayVec::<Man, 32>::new();
        for square in self.position.occupied() {
            let Some(piece) = self.position.piece_at(square) else { continue };
            men.push(seen_by(self.leader, (piece, square)));
        }
        let (kept, all) = (forces.as_flattened(), [self.ours, self.theirs]);
        if kept.iter().zip(all.as_flattened()).any(|(&kept, &all)| kept != 0 && kept != all) {
            put_best_first(&mut men);
        }
        let mut left = forces;
        men.retain(|man| {
            let count = left[man.0.color() as usize].get_mut(man.0.role() as usize);
            *man = seen_by(color, *man);
            count.is_none_or(|count| std::mem::replace(count, count.saturating_sub(1)) > 0)
        });
        let mover = if self.position.side_to_move() == self.leader { color } else { !color };
        let mut trace = Trace::default();
        expert.run(&expert.inputs(&men, mover), mover, &mut trace);
        // Like the logistic function, but in operations that every system rounds alike.
        let chance = |color: Color| {
            let odds = trace.outputs[color as usize] - CAUTION;
            0.5 + 0.5 * odds / (4.0 + odds * odds).sqrt()
        };
        Verdict {
            win: chance(color),
            loss: chance(!color),
            nearness: trace.outputs[2].clamp(0.0, 1.0),
            defenders: self.theirs.iter().sum(),
        }
    }
}

/// Orders the pieces of each kind by their use, alike for mirror images.
fn put_best_first(men: &mut [Man]) {
    /// By rank: a pawn is best just short of the palace, and all but spent on the last rank.
    const PAWN_FAULTS: [u8; 10] = [12, 10, 8, 6, 4, 2, 0, 4, 10, 40];
    if lean(men) > 0 {
        men.iter_mut().for_each(|man| man.1 = man.1.mirrored());
    }
    men.sort_unstable_by_key(|&man| {
        let (piece, square) = seen_by(man.0.color(), man);
        let fault =
            if piece.role() == Role::Pawn { PAWN_FAULTS[usize::from(square.rank())] } else { 0 };
        u16::from(fault + square.file().abs_diff(4)) << 8 | square.index() as u16
    });
}

/// With the colours swapped, if that makes `color` Red or Red `color`.
#[inline(always)]
fn seen_by(color: Color, (piece, square): Man) -> Man {
    match color {
        Color::Red => (piece, square),
        Color::Black => (Piece::new(!piece.color(), piece.role()), square.flipped()),
    }
}
