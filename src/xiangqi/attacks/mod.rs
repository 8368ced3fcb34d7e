//! Where each piece reaches, by table. Every table is built at compile time.

mod leapers;
mod lines;
mod palace;

pub(super) use leapers::{advisor, elephant, horse, horse_origins, king, pawn, pawn_origins};
pub(super) use lines::Lines;
pub(super) use palace::KingView;
