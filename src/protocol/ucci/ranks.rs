//! Whether a UCI client that sets `UCI_Variant` counts ranks from 0 or from 1.
//!
//! Fairy-Stockfish's clients set it of their own accord, and count from 1. TCHESS and `uci2wb` set
//! it only because it is listed, and count from 0.

use super::command::Command;
use super::dialect::Dialect;
use super::options::Setting;

/// How much of `ucinewgame`, `UCI_Variant`, `ucinewgame` the last commands were. `uci2wb` sends that.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum AdapterSign {
    #[default]
    None,
    NewGame,
    NewGameAndVariant,
}

#[derive(Default)]
pub(super) struct RankClues {
    adapter: AdapterSign,
    /// Which of `Move Limit`, `Level` and `Seed` have been set. Fairy-Stockfish has none of them,
    /// so a client that sets all three before the variant is repeating our list, as TCHESS does.
    echoed: [bool; 3],
    /// From the setting of the variant until a move has shown how the client counts.
    is_guess: bool,
}

impl RankClues {
    /// The dialect to speak from `command` on.
    pub fn observe(&mut self, command: &Command, dialect: Dialect) -> Dialect {
        let adapter = std::mem::take(&mut self.adapter);
        match command {
            Command::Set(Setting::MoveLimit(_)) => self.echoed[0] = true,
            Command::Set(Setting::Level(_)) => self.echoed[1] = true,
            Command::Set(Setting::Seed(_)) => self.echoed[2] = true,
            Command::Set(Setting::Variant) if dialect != Dialect::Ucci => {
                if adapter == AdapterSign::NewGame {
                    self.adapter = AdapterSign::NewGameAndVariant;
                }
                self.is_guess = true;
                let is_echo = std::mem::take(&mut self.echoed) == [true; 3];
                return if is_echo { Dialect::Uci } else { Dialect::Fairy };
            }
            Command::NewGame => {
                self.adapter = AdapterSign::NewGame;
                if adapter == AdapterSign::NewGameAndVariant {
                    return Dialect::Uci;
                }
            }
            Command::Cyclone => self.is_guess = false,
            _ => {}
        }
        dialect
    }

    /// Ends the guessing at the first moves that are legal in only one of the two dialects.
    pub fn settle(&mut self, dialect: Dialect, is_legal_in: impl Fn(Dialect) -> bool) -> Dialect {
        if !self.is_guess || dialect.is_ucci() {
            return dialect;
        }
        let shown = match (is_legal_in(Dialect::Uci), is_legal_in(Dialect::Fairy)) {
            (true, false) => Dialect::Uci,
            (false, true) => Dialect::Fairy,
            _ => return dialect,
        };
        self.is_guess = false;
        shown
    }
}
