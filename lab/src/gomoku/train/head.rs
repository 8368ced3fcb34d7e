//! One position through a head, forwards and back.

use qipan::gomoku::training::{FIRST, LANES, OUTPUT, POLICY, SCALARS, SECOND};

use crate::learning::vectors::add;

/// The mover's units and then its opponent's, or a layer's outputs.
pub type Units = [f32; LANES];

#[inline(always)]
pub fn active(mut units: Units) -> Units {
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

/// The `slopes` of the units that are active.
#[inline(always)]
pub fn gated(mut slopes: Units, units: &Units) -> Units {
    for lane in 0..LANES {
        slopes[lane] = if units[lane] > 0.0 { slopes[lane] } else { 0.0 };
    }
    slopes
}

#[inline(always)]
pub fn dot(left: &Units, right: &Units) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(sums);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
fn forward(layer: &[Units], inputs: &Units) -> Units {
    let mut outputs = layer[LANES];
    for (weights, &input) in layer.iter().zip(inputs) {
        add(&mut outputs, weights, input);
    }
    outputs
}

/// Adds to the layer's `gradient`, and returns the slopes by its inputs.
#[inline(always)]
fn backward(layer: &[Units], gradient: &mut [Units], inputs: &Units, slopes: &Units) -> Units {
    let mut by_input = [0.0; LANES];
    for lane in 0..LANES {
        if inputs[lane] != 0.0 {
            add(&mut gradient[lane], slopes, inputs[lane]);
            by_input[lane] = dot(&layer[lane], slopes);
        }
    }
    add(&mut gradient[LANES], slopes, 1.0);
    by_input
}

pub struct Pass<'a> {
    head: &'a [Units],
    sums: Units,
    by_hand: f32,
    first: Units,
    second: Units,
    pub logit: f32,
    /// The weights of a point's units in its logit, and that of its hand urgency.
    pub policy: (Units, f32),
}

impl<'a> Pass<'a> {
    /// `by_hand` is the hand score as a logit.
    #[inline(always)]
    pub fn new(head: &'a [Units], sums: Units, by_hand: f32) -> Pass<'a> {
        let first = active(forward(&head[FIRST..], &sums));
        let second = active(forward(&head[SECOND..], &first));
        let [bias, hand_score, hand_urgency, ..] = head[SCALARS];
        let logit = dot(&second, &head[OUTPUT]) + bias + hand_score * by_hand;
        let policy = (forward(&head[POLICY..], &first), hand_urgency);
        Pass { head, sums, by_hand, first, second, logit, policy }
    }

    /// From the slopes by the logit and by the policy, adds to the head's `gradient` and returns the
    /// slopes by the sums.
    #[inline(always)]
    pub fn back(&self, gradient: &mut [Units], by_logit: f32, by_policy: &(Units, f32)) -> Units {
        let Pass { head, sums, first, second, .. } = self;
        add(&mut gradient[OUTPUT], second, by_logit);
        add(&mut gradient[SCALARS], &[by_logit, by_logit * self.by_hand, by_policy.1], 1.0);
        let mut by_second = [0.0; LANES];
        add(&mut by_second, &gated(head[OUTPUT], second), by_logit);
        let mut by_first = backward(&head[SECOND..], &mut gradient[SECOND..], first, &by_second);
        let more = backward(&head[POLICY..], &mut gradient[POLICY..], first, &by_policy.0);
        add(&mut by_first, &more, 1.0);
        backward(&head[FIRST..], &mut gradient[FIRST..], sums, &by_first)
    }
}
