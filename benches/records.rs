//! Reading and writing xiangqi records, in moves a second: `cargo bench --bench records`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use qipan::xiangqi::record::{Encoding, Reader, Record};
use qipan::xiangqi::{Notation, Xiangqi};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

const GAMES: u64 = 500;
const PLIES: usize = 90;

fn random_game(seed: u64) -> Record {
    let (mut game, mut random) = (Xiangqi::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..PLIES {
        if let Some(&mv) = game.position().legal_moves().choose(&mut random) {
            game.play(mv).unwrap();
        }
    }
    Record::from(&game)
}

fn main() {
    let records: Vec<Record> = (0..GAMES).map(random_game).collect();
    let pgn = |notation| records.iter().map(|game| game.to_pgn(notation).data).collect::<String>();
    let dhtmlxq: String = records.iter().map(|game| game.to_dhtmlxq().data).collect();
    let inputs: [(&str, Vec<Vec<u8>>); 6] = [
        ("pgn-chinese", vec![pgn(Notation::Chinese).into()]),
        ("pgn-big5", vec![Encoding::Big5.encode(&pgn(Notation::Traditional)).data]),
        ("pgn-wxf", vec![pgn(Notation::Wxf).into()]),
        ("pgn-iccs", vec![pgn(Notation::Iccs).into()]),
        ("dhtmlxq", vec![dhtmlxq.into()]),
        ("xqf", records.iter().map(|game| game.to_xqf().data).collect()),
    ];
    let moves: usize = records.iter().map(|game| game.main_line().count()).sum();

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("records");
    group.throughput(Throughput::Elements(moves as u64));
    for (name, files) in &inputs {
        group.bench_function(format!("read/{name}"), |bencher| {
            let games = || files.iter().flat_map(|file| Reader::new(&file[..]));
            bencher.iter(|| games().for_each(|game| drop(black_box(game.unwrap()))));
        });
    }
    group.bench_function("write/pgn-chinese", |bencher| bencher.iter(|| pgn(Notation::Chinese)));
    group.finish();
    criterion.final_summary();
}
