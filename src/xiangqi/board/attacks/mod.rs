//! Where each piece reaches, by table. Every table is built at compile time.

mod leapers;
mod lines;
mod palace;

pub(crate) use leapers::{advisor, elephant, horse, horse_origins, king, pawn, pawn_origins};
pub(crate) use lines::Lines;
pub(crate) use palace::KingView;
