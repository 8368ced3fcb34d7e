//! How each protocol spells commands and moves.

use std::time::Duration;

use qipan::xiangqi::{Color, Move, Square, Xiangqi};

use crate::matches::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    Uci,
    /// Becomes one of the next two in the handshake.
    Ucci,
    UcciSeconds,
    UcciMs,
    Fairy,
    Cyclone,
}

impl Dialect {
    pub fn is_ucci(self) -> bool {
        matches!(self, Dialect::Ucci | Dialect::UcciSeconds | Dialect::UcciMs)
    }

    fn first_rank(self) -> u8 {
        u8::from(self == Dialect::Fairy)
    }

    pub fn write_move(self, mv: Move) -> String {
        let square = |at: Square| {
            format!("{}{}", char::from(b'a' + at.file()), at.rank() + self.first_rank())
        };
        square(mv.from()) + &square(mv.to())
    }

    pub fn parse_move(self, word: &str) -> Option<Move> {
        let square = |text: &str| {
            let file = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
            Square::new(file, text.get(1..)?.parse::<u8>().ok()?.checked_sub(self.first_rank())?)
        };
        let (from, to) = word.split_at(word.rfind(|c: char| c.is_ascii_alphabetic())?);
        Some(Move::new(square(from)?, square(to)?))
    }

    pub fn set_option(self, name: &str, value: &str) -> String {
        if self.is_ucci() {
            format!("setoption {name} {value}")
        } else {
            format!("setoption name {name} value {value}")
        }
    }

    /// The position after the last capture and the moves since: all the history that the rules
    /// need, and no more than older engines have room for.
    pub fn position(self, game: &Xiangqi) -> String {
        let quiet_plies = usize::from(game.position().halfmove_clock());
        let mut moves = game.moves();
        let mut base = *game.start_position();
        for mv in moves.by_ref().take(game.moves().len().saturating_sub(quiet_plies)) {
            base.play(mv).expect("the moves of a game are legal");
        }
        let prefix = if self == Dialect::Cyclone { "" } else { "position " };
        let keyword = if moves.len() > 0 { " moves" } else { "" };
        moves.fold(format!("{prefix}fen {base}{keyword}"), |line, mv| {
            line + " " + &self.write_move(mv)
        })
    }

    pub fn go(self, mover: Color, own: Limit, opponent: Limit) -> String {
        let unit = |time: Duration| match self {
            Dialect::UcciSeconds => time.as_secs().into(),
            _ => time.as_millis(),
        };
        match own {
            Limit::Nodes(nodes) => format!("go nodes {nodes}"),
            Limit::Depth(depth) => format!("go depth {depth}"),
            // UCCI has no word for a fixed time.
            Limit::MoveTime(time) if self.is_ucci() => {
                format!("go time {} movestogo 1", unit(time))
            }
            Limit::MoveTime(time) => format!("go movetime {}", unit(time)),
            Limit::Clock { base, increment } | Limit::Control { base, increment, .. } => {
                let ours = (unit(base), unit(increment));
                let theirs = opponent.clock().map_or(ours, |(base, inc)| (unit(base), unit(inc)));
                let control = |limit: Limit, word: &str| {
                    limit.moves_to_go().map_or(String::new(), |moves| format!(" {word} {moves}"))
                };
                if self.is_ucci() {
                    let ((time, inc), (opptime, oppinc)) = (ours, theirs);
                    let (ours, theirs) =
                        (control(own, "movestogo"), control(opponent, "oppmovestogo"));
                    format!(
                        "go time {time}{ours} increment {inc} opptime {opptime}{theirs} oppincrement {oppinc}"
                    )
                } else {
                    let ((wtime, winc), (btime, binc)) =
                        if mover == Color::Red { (ours, theirs) } else { (theirs, ours) };
                    format!("go wtime {wtime} btime {btime} winc {winc} binc {binc}")
                        + &control(own, "movestogo")
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fairy_counts_ranks_from_one() {
        let mv = "h9g7".parse().unwrap();
        assert_eq!(Dialect::Fairy.write_move(mv), "h10g8");
        assert_eq!(Dialect::Fairy.parse_move("h10g8"), Some(mv));
        assert_eq!(Dialect::Fairy.parse_move("a0a1"), None);
        for word in ["h10g8", "", "h", "炮2a1", "j0a1"] {
            assert_eq!(Dialect::Uci.parse_move(word), None, "{word}");
        }
    }

    #[test]
    fn the_position_starts_at_the_last_capture() {
        let mut game = Xiangqi::new();
        for mv in ["b2b9", "a9b9", "h2e2"] {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let fen = "fen 1rbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/9/RNBAKABNR w - - 0 2";
        assert_eq!(Dialect::Cyclone.position(&game), format!("{fen} moves h2e2"));
        assert_eq!(Dialect::Fairy.position(&game), format!("position {fen} moves h3e3"));
    }

    #[test]
    fn clocks_go_to_the_right_side_in_the_right_unit() {
        let clock = |base, increment| Limit::Clock {
            base: Duration::from_millis(base),
            increment: Duration::from_millis(increment),
        };
        let go = |dialect: Dialect| dialect.go(Color::Black, clock(5_900, 50), clock(7_000, 1_000));
        assert_eq!(go(Dialect::Uci), "go wtime 7000 btime 5900 winc 1000 binc 50");
        assert_eq!(go(Dialect::UcciMs), "go time 5900 increment 50 opptime 7000 oppincrement 1000");
        assert_eq!(go(Dialect::UcciSeconds), "go time 5 increment 0 opptime 7 oppincrement 1");
        let (base, moves) = (Duration::from_secs(9), 40.try_into().unwrap());
        let control =
            Limit::Control { base, increment: Duration::ZERO, refill: base, moves, made: 3 };
        let go = |dialect: Dialect| dialect.go(Color::Red, control, clock(7_000, 0));
        assert_eq!(go(Dialect::Uci), "go wtime 9000 btime 7000 winc 0 binc 0 movestogo 37");
        assert!(go(Dialect::UcciMs).starts_with("go time 9000 movestogo 37 "));
    }
}
