//! Natural-gradient steps, for a layer whose curvature is a Kronecker product (K-FAC).
//!
//! Along each direction the step is the slope over the curvature plus a damping. So the directions
//! that many positions depend on all settle at one pace, and the others hardly move.

use nalgebra::{DMatrix, DVector};

/// The directions of one factor of the curvature, as columns, and the curvature along each.
pub struct Factor {
    directions: DMatrix<f32>,
    curvatures: DVector<f32>,
}

impl Factor {
    /// `moments` are the mean products of the factor's coordinates.
    pub fn new(moments: DMatrix<f32>) -> Factor {
        let eigen = moments.cast::<f64>().symmetric_eigen();
        let curvatures = eigen.eigenvalues.map(|value| value.max(0.0) as f32);
        Factor { directions: eigen.eigenvectors.cast(), curvatures }
    }

    /// For coordinates that are expected to change together as far as `kinship` says, which must
    /// be positive semi-definite. Each also changes by itself, with a variance of 1.
    pub fn of_kin(moments: &DMatrix<f32>, kinship: impl Fn(usize, usize) -> f32) -> Factor {
        let prior = DMatrix::from_fn(moments.nrows(), moments.ncols(), |a, b| {
            kinship(a, b) + f32::from(a == b)
        });
        let root = prior.cholesky().expect("the prior is positive definite").unpack();
        let Factor { directions, curvatures } = Factor::new(root.transpose() * moments * &root);
        Factor { directions: root * directions, curvatures }
    }
}

/// Rows of weights whose inputs are taken to be unrelated to those of other rows.
pub struct Group {
    /// Where each row starts among the cells.
    pub starts: Vec<usize>,
    pub inputs: Factor,
}

pub struct Layer {
    pub groups: Vec<Group>,
    /// Of a row's columns.
    pub columns: Factor,
}

impl Layer {
    pub fn descend(&self, weights: &mut [f32], slopes: &[f32], rate: f32, damping: f32) {
        let (columns, width) = (&self.columns, self.columns.curvatures.len());
        for Group { starts, inputs } in &self.groups {
            let rows = starts.iter().flat_map(|&start| &slopes[start..][..width]).copied();
            let slopes = DMatrix::from_iterator(width, starts.len(), rows);
            let mut steps = columns.directions.transpose() * slopes * &inputs.directions;
            let curvatures = &columns.curvatures * inputs.curvatures.transpose();
            steps.zip_apply(&curvatures, |step, curvature| *step *= rate / (curvature + damping));
            let steps = &columns.directions * (&inputs.directions * steps.transpose()).transpose();
            for (&start, steps) in starts.iter().zip(steps.as_slice().chunks(width)) {
                super::vectors::add(&mut weights[start..], steps, -1.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_undamped_step_reaches_the_bottom_of_a_bowl_whatever_the_kinship() {
        let inputs = DMatrix::from_row_slice(3, 3, &[2.0, 1.0, 0.0, 1.0, 3.0, 0.5, 0.0, 0.5, 1.0]);
        let columns = DMatrix::from_row_slice(2, 2, &[1.0, -0.4, -0.4, 0.3]);
        let mut weights = [1.0, -2.0, 0.5, 3.0, -1.0, 0.25];
        let slopes = &columns * DMatrix::from_column_slice(2, 3, &weights) * &inputs;
        let group = Group { starts: vec![0, 2, 4], inputs: Factor::of_kin(&inputs, |_, _| 0.7) };
        let layer = Layer { groups: vec![group], columns: Factor::new(columns) };
        layer.descend(&mut weights, slopes.as_slice(), 1.0, 0.0);
        assert!(weights.iter().all(|weight| weight.abs() < 1e-4), "{weights:?}");
    }
}
