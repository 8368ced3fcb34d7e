//! Opening books, the explorer and the names of openings, through the public API.

mod explorer;
mod foreign;
mod own;

use qipan::game::{GameResult, Side};
use qipan::xiangqi::book::Book;
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{Move, Opening, Position, Xiangqi};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn game(moves: &str) -> Xiangqi {
    let mut game = Xiangqi::new();
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

/// As in `h2e2:3 c3c4:1`.
fn listed(book: &Book, moves: &str) -> String {
    let entries = book.moves(game(moves).position()).unwrap();
    let texts: Vec<_> =
        entries.iter().map(|entry| format!("{}:{}", entry.mv, entry.weight)).collect();
    texts.join(" ")
}

/// Games of few different moves, so that they transpose, repeat and mirror each other.
fn tangled_games(seed: u64, count: usize) -> Vec<Record> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let pool = "b0c2 h0g2 c2b0 g2h0 b2b9 h2h9 b9c7 h9g7 c7b9 g7h9 e6e5 a9b9 i9h9";
    let pool: Vec<Move> = pool.split(' ').map(|text| text.parse().unwrap()).collect();
    let results = [
        Some(GameResult::Win(Side::First)),
        Some(GameResult::Win(Side::Second)),
        Some(GameResult::Draw),
        None,
    ];
    let mut record = |_| {
        let mut game = Xiangqi::new();
        for _ in 0..random.random_range(0..30) {
            let _ = game.play(pool[random.random_range(0..pool.len())]);
        }
        let mut record = Record::from(&game);
        record.set_result(results[random.random_range(0..4)]);
        record.set_tag("Date", &format!("{}.01.01", random.random_range(1990..2020)));
        record
    };
    (0..count).map(&mut record).collect()
}

fn positions(record: &Record) -> Vec<Position> {
    record.root().line().map(|node| *node.game().position()).collect()
}

/// Each ply at which a game was in `position` or its mirror image, and its move as it is there.
fn visits(record: &Record, position: &Position) -> Vec<(usize, Option<Move>)> {
    let (mut moves, mut visits, mirror) = (record.main_line(), Vec::new(), position.mirrored());
    let mut own = *record.start_position();
    for ply in 0.. {
        let mv = moves.next();
        if own == *position {
            visits.push((ply, mv));
        } else if own == mirror {
            visits.push((ply, mv.map(|mv| Move::new(mv.from().mirrored(), mv.to().mirrored()))));
        }
        let Some(mv) = mv else { break };
        own.play(mv).unwrap();
    }
    visits
}

/// Wins, draws, losses and others, for the side to move.
fn count(counts: &mut [u32; 4], record: &Record, position: &Position) {
    counts[match record.result() {
        Some(GameResult::Win(side)) if side == position.side_to_move().into() => 0,
        Some(GameResult::Draw) => 1,
        Some(_) => 2,
        None => 3,
    }] += 1;
}

#[test]
fn openings_are_named_in_any_order_and_either_image() {
    for (moves, name) in [
        ("", None),
        ("e0e1", None),
        ("兵七进一", Some("E00 仙人指路")),
        ("兵三进一 卒3进1", Some("E40 对兵局")),
        ("炮二平五 炮8平5 马二进三 马8进7 车一平二 车9进1", Some("D20 顺炮直车对横车")),
        ("炮二平五 炮2平5", Some("D50 中炮对列炮")),
        ("炮八平五 马8进7 马八进七 卒3进1 车九平八 马2进3", Some("C00 中炮对屏风马")),
        ("相三进五 卒7进1 兵七进一 马8进7 马八进七", Some("A38 飞相互进七兵局")),
    ] {
        let opening = Opening::of(&game(moves));
        assert_eq!(opening.map(|own| format!("{} {}", own.ecco, own.chinese)).as_deref(), name);
    }
    let set_up = |moves| Opening::of(&Xiangqi::from(*game(moves).position())).map(|own| own.ecco);
    assert_eq!([set_up("h2e2 h7e7"), set_up("h2e2 h7e7 a3a4")], [Some("D00"), None]);
}
