//! How sharply the loss bends along the network's weights, measured on some positions.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use qipan::xiangqi::training::{BUCKETS, INPUTS, KINDS, RELATIONS};
use qipan::xiangqi::{Position, Square};
use rayon::prelude::*;

use super::learner::sigmoid;
use super::walk::{Activity, Layers};
use super::weights::{Weights, coordinates, output_row, placings};
use crate::learning::natural::{Factor, Group, Layer};

/// Relations and outputs learn this much faster than the placings.
const HASTE: f32 = 3.0;
/// A larger kind of relation is split by its first coordinate.
const LARGEST_GROUP: usize = 600;
/// A relation's weight must fit a byte.
const RELATION_LIMIT: f32 = 0.5;

pub struct Curvature {
    hidden: Layer,
    output: Layer,
    related: Option<Layer>,
}

/// The positions, each with the slope of its expected result by its logit.
struct Evidence(Vec<(Activity, f32)>);

impl Evidence {
    /// The factor of the vectors that `part` finds in each position.
    fn columns(&self, width: usize, part: impl Fn(&Activity) -> Vec<f32>) -> Factor {
        let mut moments = DMatrix::zeros(width, width);
        for chunk in self.0.chunks(1_024) {
            let scaled =
                chunk.iter().flat_map(|(at, slope)| part(at).into_iter().map(move |x| x * slope));
            let cells: Vec<f32> = scaled.collect();
            let vectors = DMatrix::from_vec(width, cells.len() / width, cells);
            moments += &vectors * vectors.transpose() / self.0.len() as f32;
        }
        Factor::new(moments)
    }

    /// The rows that are ever on, by their `group`. `lists` are the rows that are on together.
    fn groups(
        &self,
        lists: impl Fn(&Activity) -> &[Vec<usize>] + Sync,
        group: impl Fn(usize) -> usize,
        kinship: impl Fn(usize, usize) -> f32 + Sync,
        start: impl Fn(usize) -> usize + Sync,
    ) -> Vec<Group> {
        let weighted = || {
            let of_position = |(at, slope)| lists(at).iter().map(move |list| (list, slope * slope));
            self.0.iter().map(|(at, slope)| (at, *slope)).flat_map(of_position)
        };
        let total: f32 = weighted().map(|(_, weight)| weight).sum();
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        let mut used: Vec<usize> = weighted().flat_map(|(list, _)| list).copied().collect();
        used.sort_unstable();
        used.dedup();
        used.iter().for_each(|&row| members.entry(group(row)).or_default().push(row));
        let measure = |rows: &Vec<usize>| {
            let mut moments = DMatrix::zeros(rows.len(), rows.len());
            for (list, weight) in weighted() {
                let on: Vec<_> =
                    list.iter().filter_map(|row| rows.binary_search(row).ok()).collect();
                on.iter().for_each(|&a| on.iter().for_each(|&b| moments[(b, a)] += weight));
            }
            let inputs = Factor::of_kin(&(moments / total), |a, b| kinship(rows[a], rows[b]));
            Group { starts: rows.iter().map(|&row| start(row)).collect(), inputs }
        };
        members.par_iter().map(|(_, rows)| measure(rows)).collect()
    }
}

/// Of two placings of one piece: more on one rank, nearby, or near each other's mirror image.
fn placing_kinship(a: Square, b: Square) -> f32 {
    let near = |a: Square, reach: f32| {
        let [files, ranks] = [a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank())];
        (-f32::from(files * files + ranks * ranks) / reach).exp()
    };
    0.25 * (1.0 + f32::from(a.rank() == b.rank()) + near(a, 1.0) + near(a.mirrored(), 1.0))
        + 0.5 * near(a, 4.0)
}

/// For each relation, the first of its group and its coordinates.
fn relation_places() -> Vec<(usize, Vec<usize>)> {
    let mut places = Vec::new();
    for sizes in KINDS.iter().chain(&KINDS) {
        let (first, count) = (places.len(), sizes.iter().product::<usize>());
        let together = if count > LARGEST_GROUP { count / sizes[0] } else { count };
        let groups = (0..count).map(|index| first + index / together * together);
        places.extend(groups.zip(coordinates(sizes)));
    }
    places
}

impl Curvature {
    pub fn measure(layers: Layers<'_>, positions: &[Position]) -> Curvature {
        let (shape, width) = (layers.shape, layers.shape.width);
        let observe = |position| {
            let activity = Activity::of(layers, position);
            let expected = sigmoid(activity.logit);
            (activity, (expected * (1.0 - expected)).max(1e-4))
        };
        let evidence = Evidence(positions.par_iter().map(observe).collect());

        let mut pieces = vec![None; INPUTS];
        placings().for_each(|(input, kind, at)| pieces[input] = Some((kind, at)));
        let of_one_piece = |a: usize, b: usize| match (pieces[a % INPUTS], pieces[b % INPUTS]) {
            (Some((kind, a)), Some((other, b))) if kind == other => placing_kinship(a, b),
            _ => 0.0,
        };
        let hidden = Layer {
            groups: evidence.groups(
                |at| &at.rows,
                |row| row / INPUTS,
                of_one_piece,
                |row| row * width,
            ),
            columns: evidence.columns(width, |at| at.slopes.clone()),
        };

        let side = BUCKETS.isqrt();
        let of_like_forces = |a: usize, b: usize| {
            let distance =
                (a / side).abs_diff(b / side).pow(2) + (a % side).abs_diff(b % side).pow(2);
            0.5 + (distance as f32 / -2.0).exp()
        };
        let start = |bucket| output_row(shape, bucket) * width;
        let output = Layer {
            groups: evidence.groups(|at| &at.bucket, |_| 0, of_like_forces, start),
            columns: evidence.columns(2 * width, |at| at.squares.clone()),
        };

        let places = relation_places();
        let of_like_coordinates = |a: usize, b: usize| {
            let pairs = places[a].1.iter().zip(&places[b].1).skip(1);
            f32::from(places[a].1[0] == places[b].1[0])
                * pairs.filter(|(a, b)| a == b).count() as f32
        };
        let (plain, both) = (width - shape.related, 2 * shape.related);
        let related = (both > 0).then(|| Layer {
            groups: evidence.groups(
                |at| &at.relations,
                |row| places[row].0,
                of_like_coordinates,
                |row| row * both,
            ),
            columns: evidence.columns(both, |at| {
                at.slopes.chunks(width).flat_map(|half| &half[plain..]).copied().collect()
            }),
        });
        Curvature { hidden, output, related }
    }

    /// A second layer and the biases of the outputs stay as they are.
    pub fn descend(&self, weights: &mut Weights, slopes: &Weights, rate: f32, damping: f32) {
        let Weights { main, related, .. } = weights;
        let (main, related) = (main.cells_mut(), related.cells_mut());
        rayon::join(
            || {
                self.hidden.descend(main, slopes.main.cells(), rate, damping);
                self.output.descend(main, slopes.main.cells(), HASTE * rate, damping);
            },
            || {
                let Some(layer) = &self.related else { return };
                layer.descend(related, slopes.related.cells(), HASTE * rate, damping);
                let relations = &mut related[..RELATIONS * 2 * slopes.shape.related];
                relations.iter_mut().for_each(|it| *it = it.clamp(-RELATION_LIMIT, RELATION_LIMIT));
            },
        );
    }
}
