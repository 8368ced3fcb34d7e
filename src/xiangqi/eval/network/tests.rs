use std::sync::Arc;

use super::relations::RELATIONS;
use super::*;
use crate::hash::Dice;
use crate::network::vector::on_every_path;
use crate::xiangqi::Move;
use crate::xiangqi::eval::with_endings;

fn shapes() -> [Shape; 4] {
    let sets = std::array::from_fn(|king| [0, 1, 1, 2].map(|force| force + king as u8 % 4));
    [
        Shape::plain(32),
        Shape { related: 32, sets, ..Shape::plain(64) },
        Shape { width: 96, related: 64, has_second_layer: true, mirrors: true, sets },
        Shape { related: 32, mirrors: true, sets, ..Shape::plain(256) },
    ]
}

fn random_network(shape: Shape, spread: u64, dice: &mut Dice) -> Network {
    let mut blocks = |count: usize, spread: u64| {
        let mut value = || (dice.below(spread) as i64 - spread as i64 / 2) as i16;
        (0..count).map(|_| Block(std::array::from_fn(|_| value()))).collect()
    };
    let [hidden, output, relations, second] = shape.block_counts();
    let mut relations: Vec<Block> = blocks(relations, spread);
    for block in &mut relations {
        let weights = block.0.map(|weight| weight as i8);
        block.0 = std::array::from_fn(|at| {
            crate::network::kernel::pack([weights[at], weights[LANES - 1 - at]])
        });
    }
    Network {
        shape,
        hidden: blocks(hidden, spread),
        output: blocks(output, 255),
        relations,
        second: blocks(second, (8 * spread).min(65_536)),
        scale: 1 << 22,
        heads: std::array::from_fn(|bucket| Head { bias: bucket as i16, draws: 300 }),
    }
}

fn random_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let moves = position.legal_moves();
    moves.get(dice.below(moves.len().max(1) as u64) as usize).copied()
}

fn random_positions(count: usize, dice: &mut Dice) -> Vec<Position> {
    let mut position = Position::new();
    let next = |ply| {
        let mv = random_move(&position, dice).filter(|_| ply % 300 > 0);
        position = mv.map_or_else(Position::new, |mv| position.child(mv));
        position
    };
    (0..count).map(next).collect()
}

/// The score as `docs/network.md` defines it, a unit at a time.
fn obvious_score(network: &Network, position: &Position) -> i32 {
    let at = |blocks: &[Block], index: usize| i64::from(blocks[index / LANES].0[index % LANES]);
    let Shape { width, related, .. } = network.shape;
    let (bucket, relations) = (bucket(position), Relations::of(position));
    let (mut sum, mut second) = (0, [0; SECOND_UNITS]);
    for (half, color) in [position.side_to_move(), !position.side_to_move()].into_iter().enumerate()
    {
        let view = network.shape.view(position, color);
        for unit in 0..width {
            let weight = |input| at(&network.hidden, view.row(input) * width + unit);
            let mut value: i64 = inputs::inputs(position).map(weight).sum();
            let column = unit.checked_sub(width - related).map(|place| half * related + place);
            for &row in relations.as_slice().iter().filter(|_| column.is_some()) {
                let (place, row) = (related + unit - width, usize::from(row));
                let both =
                    network.relations[place / LANES * super::RELATIONS + row].0[place % LANES];
                value += i64::from(crate::network::kernel::unpack(both)[half]);
            }
            let clipped = i64::from((value as i16).clamp(0, 255));
            sum += clipped * clipped * at(&network.output, (2 * bucket + half) * width + unit);
            if let Some(column) = column.filter(|_| network.shape.has_second_layer) {
                for (unit, sum) in second.iter_mut().enumerate() {
                    *sum +=
                        clipped * at(&network.second, column / 2 * LANES + 2 * unit + column % 2);
                }
            }
        }
    }
    for (unit, &input) in second.iter().enumerate().filter(|_| network.shape.has_second_layer) {
        let own = |offset| at(&network.second, (related + bucket) * LANES + offset + unit);
        sum += (i64::from(input as i32 >> 10) + own(0)).clamp(0, 255).pow(2) * own(SECOND_UNITS);
    }
    let points = (i64::from(sum as i32) * i64::from(network.scale) + (1 << 31)) >> 32;
    points.clamp(-1 << 20, 1 << 20) as i32 + i32::from(network.heads[bucket].bias)
}

#[test]
fn every_path_gives_the_obvious_score() {
    let mut dice = Dice::new(1);
    for (shape, spread) in shapes().into_iter().flat_map(|shape| [(shape, 80), (shape, 65_536)]) {
        let network = random_network(shape, spread, &mut dice);
        for position in random_positions(600, &mut dice).iter().step_by(13) {
            let expected = obvious_score(&network, position);
            for score in on_every_path(FromNothing(&network, position)) {
                assert_eq!(score, expected, "{position} {shape:?}");
            }
        }
    }
}

#[test]
fn updated_units_score_like_fresh_ones_anywhere_in_a_tree() {
    let mut dice = Dice::new(2);
    for shape in shapes() {
        let network = Arc::new(random_network(shape, 80, &mut dice));
        let mut accumulators = Accumulators::new(network.clone());
        for root in random_positions(300, &mut dice).into_iter().step_by(30) {
            let mut line = vec![root];
            accumulators.begin(&root);
            for _ in 0..300 {
                let last = line[line.len() - 1];
                match random_move(&last, &mut dice).filter(|_| line.len() < 40) {
                    Some(mv) if dice.below(5) > 0 => {
                        let child = last.child(mv);
                        let change = Change::new(&child, mv, last.piece_at(mv.to()));
                        accumulators.enter(&child, line.len(), change);
                        line.push(child);
                    }
                    _ => line.truncate(line.len().saturating_sub(3).max(1)),
                }
                if dice.below(3) == 0 {
                    let (ply, last) = (line.len() - 1, &line[line.len() - 1]);
                    let fresh = with_endings(last, network.evaluate(last));
                    assert_eq!(accumulators.evaluate(last, ply, super::ALWAYS), fresh, "{last}");
                    let near = accumulators.evaluate(last, ply, -100..100);
                    assert!(near == fresh || !(-100..100).contains(&near), "{last}");
                }
            }
        }
    }
}

#[test]
fn relations_and_scores_keep_the_symmetries_of_the_board() {
    let mut dice = Dice::new(3);
    let network = random_network(shapes()[2], 80, &mut dice);
    let sorted = |position: &Position| {
        let mut list = Relations::of(position).as_slice().to_vec();
        list.sort();
        list
    };
    for position in random_positions(3_000, &mut dice) {
        assert!(sorted(&position).iter().all(|&relation| usize::from(relation) < RELATIONS));
        assert_eq!(sorted(&position), sorted(&position.mirrored()), "{position}");
        assert_eq!(network.evaluate(&position), network.evaluate(&position.flipped()));
        if Color::ALL.iter().all(|&color| position.king(color).file() != 4) {
            assert_eq!(network.evaluate(&position), network.evaluate(&position.mirrored()));
        }
    }
}

/// Worked out by hand from the table of kinds. Files depend on these numbers.
#[test]
fn relations_see_a_blocked_horse_a_screen_and_a_threat() {
    let position = "4k4/4n4/4P4/9/9/9/9/4C4/9/3K5 w".parse().unwrap();
    let [officer, line, palace, checks, black] = [1800, 3192, 3417, 3705, 3948];
    let expected = [
        // The cannon on e2 has four moves forwards and ten others. Nothing attacks or guards it.
        (50 + 14) * 12 + 2 * 3 + 2,
        officer + 16 * 18 + 2 * 2,
        // It has two screens on the file: an own pawn and an enemy horse.
        line + (3 * 3 + 1) * 15,
        line + (3 * 3 + 1) * 15 + 7 + 3,
        // It covers one palace square, and the pawn some. The king at home has two escapes.
        palace + 4 * 2 + 1,
        checks + 2 * 81 + 1,
        // The horse on e8 is blocked forwards but for c7 and g7, and has c9 and g9 behind it.
        black + 9 * 12 + 2 * 3 + 2,
        // A pawn and a cannon attack it, and only its king guards it.
        black + officer + (1 + 4) * 18 + 6 + 2 * 2,
        black + palace,
        black + checks + 2 * 81,
    ];
    assert_eq!(Relations::of(&position).as_slice(), expected);
}

#[test]
fn a_file_keeps_every_shape_and_refuses_an_impossible_one() {
    for shape in shapes() {
        let network = random_network(shape, 80, &mut Dice::new(4));
        let bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
        for (at, byte, cause) in [(16, 33, "related"), (18, 4, "range"), (20, 16, "sets")] {
            let mut changed = bytes.clone();
            changed[at] = byte;
            assert!(Network::from_bytes(&changed).unwrap_err().to_string().contains(cause));
        }
        assert!((0..200).all(|cut| Network::from_bytes(&bytes[..cut]).is_err()));
    }
    let largest = Shape { width: 1024, related: 128, sets: [[15; 4]; 9], ..shapes()[2] };
    assert!(64 * largest.block_counts().iter().sum::<usize>() + 1024 < MAX_FILE_BYTES);
    assert!(BUILT_IN_FILE.len() <= 4_000_000);
}
