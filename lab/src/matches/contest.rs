//! Who plays whom, and when a match has shown enough.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::stats::{Hypotheses, Scale, Sprt};
use super::tally::Tally;
use super::{EngineSpec, Settings};

#[derive(clap::Args)]
pub struct Contest {
    /// The engine under test: PATH[,KEY=VALUE]...
    ///
    /// The keys are name, dialect (uci, ucci, ucci-seconds, ucci-ms, fairy, cyclone), arg,
    /// option.NAME, and one of tc, nodes, depth and movetime. A gomoku engine needs no dialect,
    /// and gets its options as INFO lines.
    first: EngineSpec,
    /// Its opponent, in the same form. Several make a gauntlet: a match against each
    #[arg(required = true)]
    opponents: Vec<EngineSpec>,
    /// Stop once the games favour one of two Elo differences, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// The scale of those differences
    #[arg(long, value_enum, default_value = "logistic", requires = "sprt")]
    sprt_scale: Scale,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, default_value = "0.05", requires = "sprt", value_parser = error_rate)]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, default_value = "0.05", requires = "sprt", value_parser = error_rate)]
    beta: f64,
    /// Append each game to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

fn error_rate(text: &str) -> Result<f64> {
    let rate = text.parse()?;
    ensure!(rate > 0.0 && rate < 0.5, "an error rate lies between 0 and 0.5");
    Ok(rate)
}

impl Contest {
    pub fn sprt(&self) -> Option<Sprt> {
        let Contest { sprt_scale: scale, alpha, beta, .. } = *self;
        self.sprt.map(|hypotheses| Sprt { hypotheses, scale, alpha, beta })
    }

    /// Has `play` run the match against each opponent, and sums up if there are several.
    pub fn run(
        &self,
        settings: &Settings,
        mut play: impl FnMut(&Settings) -> Result<Tally>,
    ) -> Result<()> {
        let mut pairings = Vec::new();
        for opponent in &self.opponents {
            let mut pairing = settings.between([self.first.clone(), opponent.clone()])?;
            pairing.games = pairing.games.or(self.sprt.and(Some(NonZeroUsize::MAX)));
            pairings.push(pairing);
        }
        let tallies = pairings.iter().map(&mut play).collect::<Result<Vec<_>>>()?;
        if tallies.len() > 1 {
            say!("gauntlet of {}", self.first.name);
            for (opponent, tally) in self.opponents.iter().zip(&tallies) {
                say!("against {}: {}", opponent.name, tally.standing(None));
            }
            say!("in all: {}", Tally::sum(&tallies).standing(None));
        }
        Ok(())
    }
}
