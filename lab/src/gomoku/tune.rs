//! The gomoku evaluation as a model to fit, and the choices that its move ordering is fitted to.

use std::fmt::Write;

use qipan::gomoku::tuning::{
    NEARNESS_TERMS, POINT_TERMS, THREAT_TERMS, is_quiet, move_features, value_features,
};
use qipan::gomoku::{Gomoku, Stone};

use super::ordering::Choice;
use crate::gomoku::games::GameRecord;
use crate::learning::tune::{LabelledGame, Model, points};

/// Stones at the start of a game that come from a book or from chance.
const OPENING_STONES: usize = 7;
/// A guess at the worth of each line class, from the dead line to the five.
const ROUGH_VALUES: [f32; 15] =
    [0.0, 0.0, 0.0, 0.0, 4.0, 8.0, 10.0, 12.0, 16.0, 40.0, 50.0, 50.0, 0.0, 100.0, 100.0];

pub const ORDERING_WEIGHTS: usize = 2 * (POINT_TERMS + NEARNESS_TERMS);

/// Weight indices, with their factors in black's score.
type Factors = Vec<(u16, f32)>;

/// The game's quiet positions, and the moves chosen in them.
pub fn label(record: &GameRecord) -> (LabelledGame<Factors>, Vec<Choice>) {
    let mut game = Gomoku::new(record.size, record.rule);
    let (mut samples, mut choices) = (Vec::new(), Vec::new());
    for (stones, &point) in record.moves.iter().enumerate() {
        if stones >= OPENING_STONES && is_quiet(&game) {
            let sign = if game.side_to_move() == Stone::Black { 1.0 } else { -1.0 };
            samples.push(value_features(&game).into_iter().map(|(at, x)| (at, sign * x)).collect());
            let (candidates, options): (Vec<_>, _) = move_features(&game).into_iter().unzip();
            // A lost side only drags the game out, so its last moves teach nothing.
            let is_hopeless = (record.moves.len() - stones).is_multiple_of(2)
                && stones + 14 >= record.moves.len();
            let chosen = candidates.iter().position(|&at| at == point).filter(|_| !is_hopeless);
            choices.extend(chosen.map(|chosen| Choice { options, chosen }));
        }
        game.play(point).expect("the reader checked every move");
    }
    (LabelledGame { samples, points: points(record.result) }, choices)
}

pub struct PatternEvaluation;

impl Model for PatternEvaluation {
    type Sample = Factors;

    const SCORE_SCALE: f32 = 200.0;
    const RATE: f32 = 0.8;

    fn prior() -> Vec<f32> {
        let mut prior: Vec<f32> = ROUGH_VALUES.into_iter().flat_map(|value| [value; 2]).collect();
        prior.resize(2 * (POINT_TERMS + THREAT_TERMS), 0.0);
        prior
    }

    fn score(parameters: &[f32], factors: &Factors) -> f32 {
        factors.iter().map(|&(index, factor)| factor * parameters[usize::from(index)]).sum()
    }

    fn add_gradient(_: &[f32], factors: &Factors, slope: f32, gradient: &mut [f32]) {
        factors.iter().for_each(|&(index, factor)| gradient[usize::from(index)] += slope * factor);
    }
}

/// The Rust source that holds the evaluation's and the ordering's weights.
pub fn source(values: &[f32], ordering: &[f32]) -> String {
    let (point_values, threat_values) = values.split_at(2 * POINT_TERMS);
    let (urgency, nearness) = ordering.split_at(2 * POINT_TERMS);
    let mut source = String::from(
        "//! The engine's weights, written by `lab tune` from its own games. `terms.rs` has their layout.\n\n\
         use super::terms::{NEARNESS_TERMS, POINT_TERMS, THREAT_TERMS};\n",
    );
    for (meaning, name, length, weights) in [
        (
            "The value of a point to the waiting side, and to the mover.",
            "POINT_VALUES",
            "POINT",
            point_values,
        ),
        (
            "The value of threats in hand to the waiting side, and to the mover.",
            "THREAT_VALUES",
            "THREAT",
            threat_values,
        ),
        ("The urgency of a point to block it, and to play it.", "POINT_URGENCY", "POINT", urgency),
        (
            "The urgency of a point near the opponent's last move, and near the mover's.",
            "NEARNESS",
            "NEARNESS",
            nearness,
        ),
    ] {
        let _ = writeln!(source, "\n/// {meaning}\n#[rustfmt::skip]");
        let _ = writeln!(source, "pub static {name}: [[i16; 2]; {length}_TERMS] = [");
        for row in weights.as_chunks::<2>().0.chunks(7) {
            let cells =
                row.iter().map(|pair| format!(" {:?},", pair.map(|value| value.round() as i16)));
            let _ = writeln!(source, "   {}", cells.collect::<String>());
        }
        source += "];\n";
    }
    source
}

#[cfg(test)]
mod tests {
    use qipan::Game;
    use qipan::gomoku::tuning::{POINT_VALUES, THREAT_VALUES};
    use qipan::gomoku::{Rule, Size};

    use super::*;

    #[test]
    fn the_model_scores_as_the_engine_does() {
        let shipped: Vec<f32> = POINT_VALUES
            .iter()
            .chain(&THREAT_VALUES)
            .flatten()
            .map(|&weight| weight.into())
            .collect();
        for &rule in Rule::ALL {
            let mut game = Gomoku::new(Size::default(), rule);
            while let Some(point) = game.classic_move().filter(|_| game.outcome().is_none()) {
                let model = PatternEvaluation::score(&shipped, &value_features(&game));
                assert!((model - game.evaluate() as f32).abs() < 1.0, "{game:?}");
                game.play(point).unwrap();
            }
        }
    }
}
