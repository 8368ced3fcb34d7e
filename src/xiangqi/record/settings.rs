//! The tags that carry a game's settings, and an end that its moves do not show.

use super::Record;
use crate::game::{Decision, GameResult, Side};
use crate::xiangqi::{Color, Xiangqi};

const RULE: &str = "RepetitionRule";
const OCCURRENCE: &str = "DecidingOccurrence";
const LIMIT: &str = "MoveLimit";
const NO_LIMIT: &str = "none";
const TERMINATION: &str = "Termination";

fn settings(game: &Xiangqi) -> [(&'static str, String); 3] {
    [
        (RULE, game.repetition_rule().to_string()),
        (OCCURRENCE, game.deciding_occurrence().to_string()),
        (LIMIT, game.move_limit().map_or(NO_LIMIT.into(), |plies| plies.to_string())),
    ]
}

impl Record {
    /// Writes the tags for those of the game's settings that are not the default, and removes the
    /// others. [`Node::game`](super::Node::game) reads them.
    pub fn set_settings(&mut self, game: &Xiangqi) {
        for ((name, value), (_, usual)) in settings(game).into_iter().zip(settings(&Xiangqi::new()))
        {
            self.set_tag(name, if value == usual { "" } else { &value });
        }
    }

    pub(super) fn set_end(&mut self, game: &Xiangqi) {
        self.set_result(game.outcome().map(GameResult::from));
        if let Some(outcome) = game.declared().and(game.outcome()) {
            self.set_tag(TERMINATION, &outcome.reason().to_string());
        }
    }

    /// The game before the first move. A tag of another program that does not read is passed over.
    pub(super) fn start(&self) -> Xiangqi {
        let mut game = Xiangqi::from(*self.start_position());
        game.set_repetition_rule(self.parsed(RULE).unwrap_or_default());
        game.set_deciding_occurrence(self.parsed(OCCURRENCE).unwrap_or(game.deciding_occurrence()));
        let limit = self.parsed(LIMIT).or(game.move_limit());
        game.set_move_limit(limit.filter(|_| self.tag(LIMIT) != Some(NO_LIMIT)));
        game
    }

    pub(super) fn decision(&self) -> Option<Decision<Color>> {
        let loser = |winner| if winner == Side::First { Color::Black } else { Color::Red };
        match (self.tag(TERMINATION)?, self.result()?) {
            ("resignation", GameResult::Win(winner)) => Some(Decision::Resignation(loser(winner))),
            ("time", GameResult::Win(winner)) => Some(Decision::Time(loser(winner))),
            ("agreement", GameResult::Draw) => Some(Decision::Agreement),
            _ => None,
        }
    }

    fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.tag(name)?.parse().ok()
    }
}
