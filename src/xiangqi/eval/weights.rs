//! The evaluation's weights before fitting: material and mobility only.

use super::drawn::{DEFENCES, FORCES};
use super::tapered::{Tapered, t};
use super::terms::*;

/// The weights.
pub static WEIGHTS: [Tapered; WEIGHT_COUNT] = {
    let mut w = [t(0, 0); WEIGHT_COUNT];
    w[0] = t(80, 130);
    w[1] = t(150, 150);
    w[2] = t(150, 150);
    w[3] = t(420, 450);
    w[4] = t(450, 420);
    w[5] = t(950, 950);
    let mut i = 0;
    while i < 18 {
        w[MOBILITY.at(0, i)] = t(8 * i as i16, 8 * i as i16);
        w[MOBILITY.at(2, i)] = t(5 * i as i16, 5 * i as i16);
        i += 1;
    }
    w
};
/// The scales.
pub static SCALES: [u8; FORCES * DEFENCES] = [128; FORCES * DEFENCES];
