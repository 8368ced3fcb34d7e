//! Any bytes in a table's file are refused or give values, and the search survives both.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use qipan::Limits;
use qipan::xiangqi::tables::{Generator, Material, Tables};
use qipan::xiangqi::{Engine, Position, Xiangqi};

/// The magic, the version, and the header's length and checksum.
const PREFIX: usize = 20;
const FILE: &str = "KNvKA.qtb";

static POSITION: LazyLock<Position> =
    LazyLock::new(|| "3k5/4a4/9/9/9/9/9/9/9/1N2K4 w".parse().expect("the FEN is sound"));

/// A scratch folder, and the sound file that it had at first.
static SOUND: LazyLock<(PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let folder = std::env::temp_dir().join(format!("qipan-fuzz-{}", std::process::id()));
    Generator::new(&folder).generate(&[Material::of(&POSITION)], |_| {}).expect("it is small");
    let file = std::fs::read(folder.join(FILE)).expect("it was just written");
    (folder, file)
});

/// The sound file with `edits` (a place and a byte each), and with checksums that fit again, since
/// no fuzzer guesses them.
fn edited(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| sound[at + byte]));
    let block_sum = |seed: u32, bytes: &[u8]| {
        let mut hasher = crc32fast::Hasher::new_with_initial(seed);
        hasher.update(bytes);
        hasher.finalize()
    };
    let (mut file, body) = (sound.to_vec(), PREFIX + word(12) as usize);
    for &[low, high, byte] in edits.as_chunks().0 {
        file[PREFIX + usize::from(u16::from_le_bytes([low, high])) % (sound.len() - PREFIX)] = byte;
    }
    let header_sum = crc32fast::hash(&file[PREFIX..body]);
    file[16..PREFIX].copy_from_slice(&header_sum.to_le_bytes());
    let mut start = body;
    while start < sound.len() {
        let offset = (start - body) as u32;
        let mut running = word(16) ^ offset;
        let ends_here = |&end: &usize| {
            running = block_sum(running, &sound[end - 1..end]);
            running == word(end)
        };
        let end = (start + 1..).find(ends_here).expect("a sound block ends with its checksum");
        let sum = block_sum(header_sum ^ offset, &file[start..end]);
        file[end..end + 4].copy_from_slice(&sum.to_le_bytes());
        start = end + 4;
    }
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, sound) = &*SOUND;
    for file in [bytes, &edited(sound, bytes)] {
        std::fs::write(folder.join(FILE), file).expect("the folder is ours");
        let verdict = Generator::new(folder).verify(Material::of(&POSITION));
        assert!(verdict.is_ok() || file != sound);
        let tables = Tables::open([folder]).expect("the folder is there");
        let _ = tables.probe_moves(&POSITION);
        let mut engine = Engine::builder().hash_mib(1).build().expect("the table is small");
        engine.set_tables(tables);
        let report = engine.search(&Xiangqi::from(*POSITION), Limits::new().depth(2));
        assert!(report.best_move().is_some_and(|best| POSITION.is_legal(best)));
    }
});
