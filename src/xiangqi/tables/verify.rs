//! Checking a table against the ordinary move generator, one position at a time.

use std::collections::BTreeMap;

use super::generate::CHUNK;
use super::lanes::{LANES, lane_of};
use super::solved::{RowView, Solved, Successors};
use super::value::{self, Code, DRAW, ILLEGAL, MATE, MAY_LOSE, MAY_WIN, MAY_WIN_OR_LOSE, before};
use super::ways::Army;
use super::{Material, TableError, Value, parallel};
use crate::cpu;
use crate::xiangqi::{Color, Move, Position, Role};

/// How many positions of a table have each kind of value, with either side to move. Most pairs of
/// mirror images count once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Wins and losses with a distance to mate.
    pub mates: u64,
    /// Wins and losses by the rule against perpetual check.
    pub by_rule: u64,
    /// Draws.
    pub draws: u64,
    /// Draws that the rule against perpetual chase might overturn.
    pub doubtful: u64,
    /// The longest distance to mate, in plies.
    pub longest_mate: u16,
}

impl Census {
    fn count(&mut self, value: Value) {
        match value {
            Value::Win(plies) | Value::Loss(plies) => {
                self.mates += 1;
                self.longest_mate = self.longest_mate.max(plies);
            }
            Value::WinByRule(_) | Value::LossByRule(_) => self.by_rule += 1,
            Value::Draw => self.draws += 1,
            Value::Doubtful => self.doubtful += 1,
        }
    }

    fn plus(self, other: Census) -> Census {
        Census {
            mates: self.mates + other.mates,
            by_rule: self.by_rule + other.by_rule,
            draws: self.draws + other.draws,
            doubtful: self.doubtful + other.doubtful,
            longest_mate: self.longest_mate.max(other.longest_mate),
        }
    }
}

pub(super) fn verify(
    table: &Solved,
    tables: &BTreeMap<Material, Solved>,
    threads: usize,
) -> Result<Census, TableError> {
    let (layout, successors) = (&table.layout, Successors::new(table.layout.material, tables));
    let results = parallel::map(threads, (0..layout.rows).step_by(CHUNK), |first| {
        let mut checker = Checker {
            table,
            successors: &successors,
            views: vec![(usize::MAX, RowView::Dead(0)); 2 * 90 * 90],
        };
        let mut census = Census::default();
        for row in (first..layout.rows.min(first + CHUNK)).filter(|&row| !layout.is_duplicate(row))
        {
            let checked = cpu::tuned(
                #[inline(always)]
                || checker.check_row(row, &mut census),
            );
            checked.map_err(|fen| TableError::Wrong { material: layout.material, fen })?;
        }
        Ok(census)
    });
    results.into_iter().try_fold(Census::default(), |sum, census| Ok(sum.plus(census?)))
}

struct Checker<'a> {
    table: &'a Solved,
    successors: &'a Successors<'a>,
    /// By mover and move: the row for which it was last looked up, and where it leads.
    views: Vec<(usize, RowView<'a>)>,
}

impl<'a> Checker<'a> {
    /// The error is the FEN of a position with a wrong value.
    #[inline(always)]
    fn check_row(&mut self, row: usize, census: &mut Census) -> Result<(), String> {
        let army = self.table.layout.army(row);
        for lane in 0..LANES {
            let Some(red_to_move) = army.position(lane, Color::Red) else { continue };
            for position in [red_to_move, red_to_move.passed()] {
                let code = self.table.rows[position.side_to_move() as usize][row][lane];
                let is_legal = !position.kings_face() && !position.passed().is_check();
                if is_legal != (code != ILLEGAL)
                    || (is_legal && !self.follows(&position, &army, row, code))
                {
                    return Err(position.to_string());
                }
                if is_legal {
                    census.count(value::unpack(code));
                }
            }
        }
        Ok(())
    }

    /// Whether `code` agrees with the values after the position's moves.
    #[inline(always)]
    fn follows(&mut self, position: &Position, army: &Army, row: usize, code: Code) -> bool {
        let is_lost_by_rule = matches!(value::unpack(code), Value::LossByRule(_));
        let (mut best, mut may_win, mut may_hold) = (-MATE, false, false);
        for &mv in position.legal_moves().iter() {
            let reply = self.after(position, army, row, mv);
            let worth = before(reply, position.piece_at(mv.to()).is_some());
            // Only a check, made freely, may raise the stage.
            let is_excused = || !position.is_check() && position.child(mv).is_check();
            if reply == ILLEGAL || (is_lost_by_rule && worth > code && !is_excused()) {
                return false;
            }
            best = best.max(worth);
            may_win |= matches!(worth, MAY_WIN | MAY_WIN_OR_LOSE);
            may_hold |= matches!(worth, MAY_WIN | DRAW);
        }
        match (value::unpack(code), value::unpack(best)) {
            (Value::WinByRule(_), Value::WinByRule(_)) => best >= code,
            (Value::LossByRule(_), Value::LossByRule(_)) => true,
            (Value::Draw | Value::Doubtful, Value::Draw | Value::Doubtful) => {
                may_win == matches!(code, MAY_WIN | MAY_WIN_OR_LOSE)
                    && (may_hold || matches!(code, MAY_LOSE | MAY_WIN_OR_LOSE))
            }
            _ => best == code,
        }
    }

    #[inline(always)]
    fn after(&mut self, position: &Position, army: &Army, row: usize, mv: Move) -> Code {
        let mover = position.side_to_move();
        let mut kings = Color::ALL.map(|color| position.king(color));
        let is_king = position.by_role(Role::King).contains(mv.from());
        if is_king {
            kings[mover as usize] = mv.to();
        }
        let slot =
            &mut self.views[(mover as usize * 90 + mv.from().index()) * 90 + mv.to().index()];
        if slot.0 != row {
            let man = army.0.iter().position(|man| man.1 == mv.from());
            slot.0 = row;
            slot.1 = match position.piece_at(mv.to()) {
                Some(victim) => self.successors.after(army, man, victim, mv.to()),
                None => RowView::of(self.table, &Army::of(&position.child(mv)), !mover, false),
            };
        }
        slot.1.get(lane_of(kings[0], kings[1]))
    }
}
