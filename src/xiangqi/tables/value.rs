//! What a table says about a position: the public enum, and the integer that is stored.

use std::fmt;

/// The result of a position for the side to move, with best play and no move limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Mate or stalemate of the other side in this many plies.
    Win(u16),
    /// The other side can put the mate off for ever, but only by perpetual check, which loses.
    /// The number is a stage, not a distance: the winner makes progress by a capture that keeps the
    /// win, or else by the move to the lowest stage.
    WinByRule(u16),
    /// Neither side can force a win.
    Draw,
    /// A draw if chasing were allowed. One side may be unable to hold it without a perpetual
    /// chase, so the true value is unknown.
    Doubtful,
    /// The other side has a [`WinByRule`](Value::WinByRule).
    LossByRule(u16),
    /// Mated or stalemated in this many plies.
    Loss(u16),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Value::Win(plies) => format!("win {plies}"),
            Value::WinByRule(_) => "win by rule".into(),
            Value::Draw => "draw".into(),
            Value::Doubtful => "unknown".into(),
            Value::LossByRule(_) => "loss by rule".into(),
            Value::Loss(plies) => format!("loss {plies}"),
        })
    }
}

/// A value as stored. Greater is better for the mover. A win is `MATE` less its *time*, the pass
/// of the generator that found it, and a loss is the negative of that.
pub(super) type Code = i16;

pub(super) const MATE: Code = 32_000;
/// The times below this are plies to mate, and those from it on are stages of a win by rule.
pub(super) const RULE_TIME: Code = 2_000;
/// The time at which the generator turns to doubts.
pub(super) const DOUBT_TIME: Code = MATE - 10;
/// The mover could take the king, so a move that leads here is as good as none.
pub(super) const ILLEGAL: Code = MATE + 1;

pub(super) const MAY_WIN: Code = 2;
pub(super) const MAY_WIN_OR_LOSE: Code = 1;
pub(super) const DRAW: Code = 0;
pub(super) const MAY_LOSE: Code = -1;

const BY_RULE: Code = MATE - RULE_TIME;

/// The value of a move to a position with `code`. A capture starts the stages afresh.
#[inline(always)]
pub(super) fn before(code: Code, is_capture: bool) -> Code {
    match code {
        MAY_WIN => MAY_LOSE,
        MAY_LOSE => MAY_WIN,
        DRAW | MAY_WIN_OR_LOSE => code,
        _ if is_capture && code.abs() <= BY_RULE => {
            if code > 0 {
                -BY_RULE
            } else {
                BY_RULE - 1
            }
        }
        _ => code.signum() - code,
    }
}

pub(super) fn unpack(code: Code) -> Value {
    let time = MATE.abs_diff(code.saturating_abs());
    match (code, time.checked_sub(RULE_TIME as u16)) {
        (DRAW, _) => Value::Draw,
        (MAY_LOSE..=MAY_WIN, _) => Value::Doubtful,
        (1.., None) => Value::Win(time),
        (1.., Some(stage)) => Value::WinByRule(stage),
        (_, None) => Value::Loss(time),
        (_, Some(stage)) => Value::LossByRule(stage),
    }
}
