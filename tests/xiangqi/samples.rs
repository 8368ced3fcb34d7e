//! Positions to test on: seeded random ones, and set-ups written as lists of pieces.

use proptest::prelude::{ProptestConfig, Strategy, any, prop, prop_oneof};
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use qipan::xiangqi::{Color, Move, Piece, Position, PositionBuilder, Role, Square, Xiangqi};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::mailbox::{Mailbox, can_stand, displacement, supply};

pub type Random = Xoshiro256PlusPlus;

/// Red is to move in a set-up such as `Ke0 Ra1 kd9`.
pub fn setup(pieces: &str) -> Position {
    let builder = pieces.split_whitespace().fold(Position::builder(), |builder, word| {
        let piece = word.chars().next().and_then(Piece::from_char).unwrap();
        builder.put(word[1..].parse().unwrap(), piece)
    });
    builder.build().unwrap_or_else(|error| panic!("{pieces}: {error}"))
}

pub fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub fn played(start: Position, moves: &[Move]) -> Xiangqi {
    let mut game = Xiangqi::from(start);
    for &mv in moves {
        game.play(mv).unwrap_or_else(|error| panic!("{mv} in {}: {error}", game.position()));
    }
    game
}

/// The game itself, mirrored, with the colours swapped, and both; each with Red's colour there.
pub fn symmetries(start: Position, moves: &[Move]) -> [(Xiangqi, Color); 4] {
    [(false, false), (true, false), (false, true), (true, true)].map(|(mirror, flip)| {
        let square = |at: Square| if mirror { at.mirrored() } else { at };
        let square = |at: Square| if flip { square(at).flipped() } else { square(at) };
        let start = if mirror { start.mirrored() } else { start };
        let (start, red) = if flip { (start.flipped(), Color::Black) } else { (start, Color::Red) };
        let moves: Vec<_> =
            moves.iter().map(|mv| Move::new(square(mv.from()), square(mv.to()))).collect();
        (played(start, &moves), red)
    })
}

/// Two kings and up to `extra` pieces, most of them near a king or on its lines, where the pins,
/// screens and legs are. The side that is not to move may be in check.
pub fn crowded_setup(random: &mut Random, extra: usize) -> Mailbox {
    let mut mailbox = Mailbox { board: [None; 90], turn: *Color::ALL.choose(random).unwrap() };
    let mut place = |mailbox: &mut Mailbox, role: Option<Role>, color: Color| {
        let piece = Piece::new(color, role.unwrap_or_else(|| *Role::ALL.choose(random).unwrap()));
        let focus = (role.is_none() && random.random_ratio(4, 5))
            .then(|| mailbox.king(*Color::ALL.choose(random).unwrap()));
        let is_close = |king, square| {
            let (files, ranks) = displacement(king, square);
            files == 0 || ranks == 0 || files.abs() + ranks.abs() <= 3
        };
        let mut free = Square::ALL.to_vec();
        free.retain(|&at| mailbox.at(at).is_none() && can_stand(piece, at));
        free.retain(|&at| focus.is_none_or(|king| is_close(king, at)));
        if let Some(square) =
            free.choose(random).filter(|_| mailbox.count(piece) < supply(piece.role()))
        {
            mailbox.board[square.index()] = Some(piece);
        }
    };
    for color in Color::ALL {
        place(&mut mailbox, Some(Role::King), color);
    }
    for index in 0..extra {
        place(&mut mailbox, None, Color::ALL[index % 2]);
    }
    mailbox
}

/// About 4,000 positions from random games, and as many crowded set-ups.
pub fn positions(seed: u64) -> Vec<Position> {
    let mut random = Random::seed_from_u64(seed);
    let mut positions = Vec::new();
    while positions.len() < 4_000 {
        let mut position = Position::new();
        for _ in 0..200 {
            positions.push(position);
            let Some(&mv) = position.legal_moves().choose(&mut random) else { break };
            position.play(mv).unwrap();
        }
    }
    while positions.len() < 8_000 {
        let extra = random.random_range(2..50);
        positions.extend(crowded_setup(&mut random, extra).builder().build());
    }
    positions
}

pub fn cases(count: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::with_cases(count) }
}

/// A random game, which shrinks to fewer moves.
pub fn any_game() -> impl Strategy<Value = Xiangqi> {
    prop::collection::vec(any::<Index>(), 0..200).prop_map(|choices| {
        let mut game = Xiangqi::new();
        for choice in choices {
            let moves = game.position().legal_moves();
            if !moves.is_empty() {
                game.play(*choice.get(&moves)).unwrap();
            }
        }
        game
    })
}

/// The end of such a game, or a crowded set-up, which shrinks to fewer pieces.
pub fn any_position() -> impl Strategy<Value = Position> {
    let crowded =
        (any::<u64>(), prop::collection::vec(any::<Index>(), 0..60)).prop_map(|(seed, picks)| {
            let full = crowded_setup(&mut Random::seed_from_u64(seed), 60);
            let (kings, others): (Vec<_>, Vec<_>) =
                full.pieces().partition(|(_, piece)| piece.role() == Role::King);
            let put = |builder: PositionBuilder, (square, piece)| builder.put(square, piece);
            let mut builder =
                kings.into_iter().fold(Position::builder().side_to_move(full.turn), put);
            for pick in picks {
                let more = put(builder.clone(), *pick.get(&others));
                if more.build().is_ok() || builder.build().is_err() {
                    builder = more;
                }
            }
            builder.build().ok()
        });
    prop_oneof![
        any_game().prop_map(|game| *game.position()),
        crowded.prop_filter_map("illegal", |built| built)
    ]
}
