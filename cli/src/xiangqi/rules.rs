//! The options that choose the rules of a game.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use qipan::xiangqi::{RepetitionRule, Xiangqi};

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Rules {
    /// What decides a repetition; mainland is an approximation [default: the file's, or asian]
    #[arg(long, value_name = "RULE", value_parser = rule(), ignore_case = true)]
    repetition: Option<RepetitionRule>,
    /// The occurrence of a position that ends the game [default: the file's, or 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..))]
    occurrence: Option<u8>,
}

fn rule() -> impl TypedValueParser<Value = RepetitionRule> {
    PossibleValuesParser::new(["asian", "mainland", "check-only", "none"])
        .try_map(|name| name.parse())
}

impl Rules {
    pub fn applied_to(self, mut game: Xiangqi) -> Xiangqi {
        game.set_repetition_rule(self.repetition.unwrap_or(game.repetition_rule()));
        game.set_deciding_occurrence(self.occurrence.unwrap_or(game.deciding_occurrence()));
        game
    }
}
