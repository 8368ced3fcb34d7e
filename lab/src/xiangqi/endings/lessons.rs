//! Positions with their exact results, as an expert sees them.

use qipan::xiangqi::Color;
use qipan::xiangqi::tables::{Generator, Material, TableError, Value};
use qipan::xiangqi::teaching::{Expert, Inputs, Man};

/// A win by rule counts as a mate this far off.
const PLIES_BY_RULE: u16 = 60;

/// What a table says, in an expert's colours.
#[derive(Clone, Copy)]
pub struct Truth {
    pub winner: Option<Color>,
    /// To the mate.
    pub plies: u16,
}

impl Truth {
    /// `None` if the value is in doubt.
    pub fn new(mover: Color, value: Value) -> Option<Truth> {
        let (winner, plies) = match value {
            Value::Win(plies) => (Some(mover), plies),
            Value::Loss(plies) => (Some(!mover), plies),
            Value::WinByRule(_) => (Some(mover), PLIES_BY_RULE),
            Value::LossByRule(_) => (Some(!mover), PLIES_BY_RULE),
            Value::Draw => (None, 0),
            _ => return None,
        };
        Some(Truth { winner, plies })
    }
}

pub struct Lesson {
    pub inputs: Inputs,
    pub mover: Color,
    pub winner: Option<Color>,
    pub nearness: f32,
}

impl Lesson {
    pub fn new(inputs: Inputs, mover: Color, Truth { winner, plies }: Truth) -> Lesson {
        Lesson { inputs, mover, winner, nearness: 1.0 - (f32::from(plies) / 16.0).ln_1p() / 2.3 }
    }
}

/// The tables that have the same attackers, which one expert learns.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub generator: &'a Generator,
    pub materials: &'a [Material],
}

impl Subject<'_> {
    /// Visits about `count` random positions, more of them from the larger tables.
    pub fn sample(
        self,
        count: f64,
        seed: u64,
        mut visit: impl FnMut(&[Man], Color, Truth),
    ) -> Result<(), TableError> {
        let weight = |material: &Material| (material.rows() as f64).powf(0.4);
        let total: f64 = self.materials.iter().map(weight).sum();
        for (material, seed) in self.materials.iter().zip(seed << 32..) {
            let share = (count * weight(material) / total) as u64;
            self.generator.sample(*material, share, seed, |men, mover, value| {
                Truth::new(mover, value).into_iter().for_each(|truth| visit(men, mover, truth));
            })?;
        }
        Ok(())
    }

    pub fn random_lessons(self, expert: &Expert, count: f64) -> Result<Vec<Lesson>, TableError> {
        let mut lessons = Vec::new();
        self.sample(count, 0, |men, mover, truth| {
            lessons.push(Lesson::new(expert.inputs(men, mover), mover, truth));
        })?;
        Ok(lessons)
    }
}
