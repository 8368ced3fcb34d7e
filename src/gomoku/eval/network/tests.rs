use std::sync::Arc;

use super::accumulator::{Evaluate, Rank, SetUp};
use super::file::BLOCK_COUNTS;
use super::head::{FIRST, OUTPUT, POLICY, SCALARS, SECOND};
use super::inputs::{STRAIGHT_PATTERNS, all_patterns, pair, side_number};
use super::*;
use crate::gomoku::eval::{Evaluator, hand};
use crate::gomoku::point_set::PointSet;
use crate::gomoku::{Engine, Gomoku, NetworkError, Point, Size};
use crate::hash::Dice;
use crate::network::vector::{Vector, Work, on_every_path, vectorised};
use crate::search::Limits;
use crate::search::score::MAX_EVAL;

const SIZES: [(u8, u8); 4] = [(5, 5), (15, 15), (22, 7), (22, 22)];
/// The spreads of the rows and the heads: like trained ones, and wide enough to overflow.
const MILD: [u64; 2] = [60, 1_500];
const WILD: [u64; 2] = [65_536; 2];

/// The score, and the urgency of every empty point.
type Opinion = (i32, Vec<i32>);

fn random_network(spreads: [u64; 2], dice: &mut Dice) -> Network {
    let [rows, heads] = [0, 1].map(|part| {
        let mut value = || (dice.below(spreads[part]) as i64 - spreads[part] as i64 / 2) as i16;
        (0..BLOCK_COUNTS[part]).map(|_| Block(std::array::from_fn(|_| value()))).collect()
    });
    Network { rows, heads }
}

fn empty_points(board: &Board) -> Vec<Point> {
    board.size.points().filter(|&point| board.lines.is_empty(point)).collect()
}

fn random_game((width, height): (u8, u8), rule: Rule, dice: &mut Dice) -> Gomoku {
    let mut game = Gomoku::new(Size::new(width, height).unwrap(), rule);
    for _ in 0..dice.below(game.size().area() as u64 / 2) {
        game.play(dice.pick(&game.legal_moves()).unwrap()).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

fn opinion<V: Vector>(accumulator: &mut Accumulator, board: &Board) -> Opinion {
    let (mut points, mut urgencies) = (PointSet::default(), Vec::new());
    empty_points(board).into_iter().for_each(|point| points.insert(point));
    let take = |_, urgency| urgencies.push(urgency);
    Rank { accumulator, board, points, recent: hand::recent(board), take }.run::<V>();
    (Evaluate(accumulator, board).run::<V>(), urgencies)
}

/// Sets up the first board, and gives the opinion on each in turn.
#[derive(Clone, Copy)]
struct Tour<'a>(&'a Arc<RuleNetwork>, &'a [Board]);

impl Work for Tour<'_> {
    type Output = Vec<Opinion>;

    fn run<V: Vector>(self) -> Vec<Opinion> {
        let Tour(network, boards) = self;
        let mut accumulator = Accumulator::new(network.clone(), &boards[0]);
        SetUp(&mut accumulator, &boards[0]).run::<V>();
        boards.iter().map(|board| opinion::<V>(&mut accumulator, board)).collect()
    }
}

fn fresh(network: &Arc<RuleNetwork>, board: &Board) -> Opinion {
    vectorised(Tour(network, std::slice::from_ref(board))).remove(0)
}

fn obvious_pattern(game: &Gomoku, point: Point, (dx, dy): (i8, i8)) -> usize {
    let [one, other] = [1, -1].map(|sign| {
        side_number([1, 2, 3, 4].map(|distance: i8| {
            let shift = |at: u8, step: i8| at.wrapping_add_signed(sign * distance * step);
            let cell = Point::new(shift(point.x(), dx), shift(point.y(), dy));
            let cell = cell.filter(|&cell| game.size().contains(cell));
            cell.map_or(3, |cell| game.stone_at(cell).map_or(0, |stone| 1 + stone as u8))
        }))
    });
    usize::from(dx * dy != 0) * STRAIGHT_PATTERNS + pair(one, other)
}

/// The opinion as `docs/gomoku-network.md` defines it, a unit at a time.
fn obvious_opinion(network: &Network, roles: (Rule, [usize; 2]), game: &Gomoku) -> Opinion {
    let (board, mover, rows) = (&game.board, game.side_to_move(), rows_by_pattern(roles));
    let at = |blocks: &[Block], index: usize| i64::from(blocks[index / LANES].0[index % LANES]);
    let units = |game: &Gomoku, point: Point| -> [i64; LANES] {
        let patterns =
            [(1, 0), (0, 1), (1, 1), (1, -1)].map(|line| obvious_pattern(game, point, line));
        std::array::from_fn(|lane| {
            let viewer = [mover, !mover][lane / UNITS];
            let rows = patterns.iter().flat_map(|&pattern| rows[pattern][viewer as usize]);
            let weight = |row| at(&network.rows, usize::from(row) * UNITS + lane % UNITS);
            rows.map(weight).sum::<i64>().max(0)
        })
    };
    let mut sums = [0; LANES];
    for (game, sign) in [(game, 1), (&Gomoku::new(game.size(), game.rule()), -1)] {
        for units in empty_points(&game.board).into_iter().map(|point| units(game, point)) {
            (0..LANES).for_each(|lane| sums[lane] += sign * units[lane]);
        }
    }
    let head = 2 * roles.1[mover as usize] + usize::from(is_threatened(board));
    let weight = |row: usize, lane| at(&network.heads, (head * HEAD_ROWS + row) * LANES + lane);
    let layer = |first: usize, inputs: [i64; LANES]| -> [i64; LANES] {
        std::array::from_fn(|lane| {
            let sum: i64 = (0..LANES).map(|row| inputs[row] * weight(first + row, lane)).sum();
            (sum + 256 * weight(first + LANES, lane) + 2048) >> 12
        })
    };
    let summary = layer(FIRST, sums.map(|sum| sum.clamp(-32_768, 32_767))).map(|unit| unit.max(0));
    let (second, policy) = (layer(SECOND, summary), layer(POLICY, summary));
    let logit = (0..LANES).map(|lane| second[lane].max(0) * weight(OUTPUT, lane)).sum::<i64>() >> 8;
    let by_hand = i64::from(hand::evaluate(board)) * weight(SCALARS, 1);
    let score = ((logit + weight(SCALARS, 0)) * 200 + by_hand) >> 12;
    let urgency = |point| {
        let own: i64 = units(game, point).iter().zip(policy).map(|(unit, by)| unit * by).sum();
        let by_hand = i64::from(hand::urgency(board, point, hand::recent(board)));
        ((own >> 9) + ((by_hand * weight(SCALARS, 2)) >> 12)) as i32
    };
    let urgencies = empty_points(board).into_iter().map(urgency).collect();
    ((score as i32).clamp(-MAX_EVAL, MAX_EVAL), urgencies)
}

#[test]
fn every_path_gives_the_obvious_score_and_urgencies() {
    let mut dice = Dice::new(1);
    for network in [random_network(MILD, &mut dice), Network::from_bytes(BUILT_IN_FILE).unwrap()] {
        for roles in ROLES {
            let unpacked = Arc::new(RuleNetwork::new(&network, roles));
            for size in SIZES.repeat(3) {
                let game = random_game(size, roles.0, &mut dice);
                let expected = [obvious_opinion(&network, roles, &game)];
                for found in on_every_path(Tour(&unpacked, std::slice::from_ref(&game.board))) {
                    assert_eq!(found, expected, "{game}");
                }
            }
        }
    }
}

#[test]
fn updated_units_agree_with_fresh_ones_anywhere_in_a_tree_on_every_path() {
    let mut dice = Dice::new(2);
    for (spreads, roles) in [MILD, WILD].into_iter().flat_map(|both| ROLES.map(|one| (both, one))) {
        let network = Arc::new(RuleNetwork::new(&random_network(spreads, &mut dice), roles));
        for size in SIZES {
            let mut board = random_game(size, roles.0, &mut dice).board;
            let (root, mut boards) = (board.moves().len(), vec![board.clone()]);
            for _ in 0..150 {
                match dice.pick(&empty_points(&board)).filter(|_| dice.below(5) > 0) {
                    Some(point) => board.make(point),
                    None => {
                        let played = board.moves().len() - root;
                        (0..played.min(3)).for_each(|_| _ = board.unmake());
                    }
                }
                boards.extend((dice.below(3) == 0).then(|| board.clone()));
            }
            let tours = on_every_path(Tour(&network, &boards));
            assert!(tours.iter().all(|tour| *tour == tours[0]));
            // With wild weights, what one move changes overflows.
            if spreads == MILD {
                let expected: Vec<_> = boards.iter().map(|board| fresh(&network, board)).collect();
                assert!(tours[0] == expected);
            }
        }
    }
}

#[test]
fn turning_the_board_changes_no_score_and_nor_does_exchanging_equal_colours() {
    let mut dice = Dice::new(3);
    let evaluator = Evaluator::from_bytes(&random_network(MILD, &mut dice).to_bytes()).unwrap();
    for (rule, _) in ROLES.repeat(10) {
        let game = random_game((13, 9), rule, &mut dice);
        let exchanged = |stone: Stone| if rule == Rule::Renju { stone } else { !stone };
        let turned = |(at, stone): (Point, Stone)| {
            (Point::new(at.y(), 12 - at.x()).unwrap(), exchanged(stone))
        };
        let (size, mover) = (Size::new(9, 13).unwrap(), exchanged(game.side_to_move()));
        let image = Gomoku::from_stones(size, rule, game.stones().map(turned), mover).unwrap();
        assert_eq!(evaluator.evaluate(&image), evaluator.evaluate(&game), "{game}");
    }
}

/// Worked out by hand. Files depend on these numbers.
#[test]
fn patterns_keep_their_numbers() {
    assert_eq!([[3; 4], [1, 3, 0, 0], [0; 4], [2; 4]].map(side_number), [0, 2, 40, 120]);
    assert_eq!((pair(2, 40), STRAIGHT_PATTERNS, BUILT_IN_FILE.len()), (822, 7_381, 556_878));
    for (pattern, [one, other]) in all_patterns().enumerate() {
        assert_eq!(pair(side_number(one), side_number(other)), pattern % STRAIGHT_PATTERNS);
    }
}

#[test]
fn a_file_is_read_whole_or_refused_with_its_fault() {
    let network = random_network(WILD, &mut Dice::new(4));
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
    let fault = |bytes: &[u8]| Evaluator::from_bytes(bytes).unwrap_err();
    let flipped = |at: usize| fault(&[&bytes[..at], &[bytes[at] ^ 3], &bytes[at + 1..]].concat());
    assert!(matches!(flipped(0), NetworkError::NotANetwork));
    assert!(matches!(fault(b"qipan-nn\x01\x00"), NetworkError::NotANetwork));
    assert!(matches!(flipped(8), NetworkError::Version(2)));
    assert!(matches!(flipped(5_000), NetworkError::Damaged(_)));
    for other in [&bytes[..bytes.len() - 1], &[&bytes[..], b"\n"].concat()] {
        assert!(matches!(fault(other), NetworkError::Length(length) if length == bytes.len()));
    }
    assert!((0..200).all(|cut| Network::from_bytes(&bytes[..cut]).is_err()));
    assert!(matches!(Evaluator::open("no such file"), Err(NetworkError::Io(_))));
}

#[test]
fn the_engine_plays_with_any_weights_and_caro_ignores_them() {
    let mut dice = Dice::new(5);
    let mut engine = Engine::builder().hash_mib(1).build().unwrap();
    engine
        .set_evaluator(Evaluator::from_bytes(&random_network(WILD, &mut dice).to_bytes()).unwrap());
    for rule in [Rule::Freestyle, Rule::ExactFive, Rule::Renju, Rule::Caro].repeat(5) {
        let game = random_game((11, 9), rule, &mut dice);
        let best = engine.search(&game, Limits::new().nodes(5_000)).best_move().unwrap();
        assert!(game.legal_moves().contains(&best));
        assert_eq!(
            engine.evaluator().evaluate(&game) == hand::evaluate(&game.board),
            rule == Rule::Caro
        );
    }
}
