//! How a game ended.

use qipan::game::Outcome;
use qipan::{gomoku, nim, tictactoe, xiangqi};
use serde::{Deserialize, Serialize};

use super::Side;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    #[cfg_attr(test, ts(as = "Option<crate::typescript::Side>"))]
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Ending {
    pub fn new(winner: Option<Side>, reason: impl Into<Reason>) -> Ending {
        Ending { winner, reason: reason.into() }
    }
}

impl<P: Copy + Into<Side>, R: Copy + Into<Reason>> From<Outcome<P, R>> for Ending {
    fn from(outcome: Outcome<P, R>) -> Ending {
        Ending::new(outcome.winner().map(P::into), outcome.reason())
    }
}

// These names are on the wire and in the database, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Time,
    Resignation,
    Left,
    Agreement,
    Aborted,
    Checkmate,
    Stalemate,
    PerpetualCheck,
    PerpetualChase,
    MutualPerpetualCheck,
    MutualPerpetualChase,
    PerpetualAttack,
    MutualPerpetualAttack,
    Repetition,
    MoveLimit,
    NoAttackingPieces,
    FiveInARow,
    ForbiddenOverline,
    ForbiddenDoubleFour,
    ForbiddenDoubleThree,
    ThreeInARow,
    FullBoard,
    NoMoveLeft,
    /// A rule of a later library, or a reason that a later server has stored.
    #[serde(other)]
    Other,
}

impl Reason {
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn from_code(code: String) -> Reason {
        serde_json::from_value(code.into()).unwrap_or(Reason::Other)
    }
}

impl From<xiangqi::Reason> for Reason {
    fn from(reason: xiangqi::Reason) -> Reason {
        match reason {
            xiangqi::Reason::Checkmate => Reason::Checkmate,
            xiangqi::Reason::Stalemate => Reason::Stalemate,
            xiangqi::Reason::PerpetualCheck => Reason::PerpetualCheck,
            xiangqi::Reason::PerpetualChase => Reason::PerpetualChase,
            xiangqi::Reason::MutualPerpetualCheck => Reason::MutualPerpetualCheck,
            xiangqi::Reason::MutualPerpetualChase => Reason::MutualPerpetualChase,
            xiangqi::Reason::PerpetualAttack => Reason::PerpetualAttack,
            xiangqi::Reason::MutualPerpetualAttack => Reason::MutualPerpetualAttack,
            xiangqi::Reason::Repetition => Reason::Repetition,
            xiangqi::Reason::MoveLimit => Reason::MoveLimit,
            xiangqi::Reason::NoAttackingPieces => Reason::NoAttackingPieces,
            _ => Reason::Other,
        }
    }
}

impl From<gomoku::Reason> for Reason {
    fn from(reason: gomoku::Reason) -> Reason {
        use gomoku::Forbidden::{DoubleFour, DoubleThree, Overline};
        match reason {
            gomoku::Reason::Five => Reason::FiveInARow,
            gomoku::Reason::Forbidden(Overline) => Reason::ForbiddenOverline,
            gomoku::Reason::Forbidden(DoubleFour) => Reason::ForbiddenDoubleFour,
            gomoku::Reason::Forbidden(DoubleThree) => Reason::ForbiddenDoubleThree,
            gomoku::Reason::FullBoard => Reason::FullBoard,
            _ => Reason::Other,
        }
    }
}

impl From<tictactoe::Reason> for Reason {
    fn from(reason: tictactoe::Reason) -> Reason {
        match reason {
            tictactoe::Reason::Line(_) => Reason::ThreeInARow,
            tictactoe::Reason::FullBoard => Reason::FullBoard,
            _ => Reason::Other,
        }
    }
}

impl From<nim::Reason> for Reason {
    fn from(reason: nim::Reason) -> Reason {
        if reason == nim::Reason::NoMoveLeft { Reason::NoMoveLeft } else { Reason::Other }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reason_that_version_1_stored_keeps_its_code() {
        let stored = "time resignation left agreement aborted checkmate stalemate perpetual_check \
            perpetual_chase mutual_perpetual_check mutual_perpetual_chase repetition move_limit \
            no_attacking_pieces five_in_a_row forbidden_overline forbidden_double_four \
            forbidden_double_three three_in_a_row full_board no_move_left";
        for code in stored.split(' ') {
            assert_eq!(Reason::from_code(code.into()).code(), code);
        }
        assert_eq!(Reason::from_code("eclipse".into()), Reason::Other);
    }
}
