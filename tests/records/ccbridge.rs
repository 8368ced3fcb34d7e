//! CBR, CBL and CBF, from files put together as the formats' description says.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use qipan::xiangqi::record::{Cause, Encoding, Format, Node, Reader, Record};
use qipan::xiangqi::{Color, Square};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::online::{che, mxq};
use crate::round_trip::random_record;
use crate::{all, fault, games, main_line, one, tree};

const GAME: &str =
    "[Title \"顺炮\"]\n{开局} 1. h2e2 h7e7 {好\n棋} (1... h9g7 2. h0g2 (2. c3c4)) 2. h0g2 1-0";
const ENDING: &str = "[Title \"残局\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 7\"]\n1/2-1/2";

fn result_code(record: &Record) -> u8 {
    ["*", "1-0", "0-1", "1/2-1/2"].iter().position(|&r| r == record.result_text()).unwrap() as u8
}

/// Column and row of the from-point and the to-point.
fn points(node: Node<'_>) -> [(u8, u8); 2] {
    node.mv().map_or([(0, 0); 2], |mv| [mv.from(), mv.to()].map(|at| (at.file(), 9 - at.rank())))
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn cbr(record: &Record, version: u8) -> Vec<u8> {
    let wide = |text: &str| Encoding::Utf16Le.encode(text).data;
    let mut file = b"CCBridge Record\0\0\0\0".to_vec();
    file.push(version);
    file.resize(2214, 0);
    let title = wide(&format!("{}\0junk", record.tag("Title").unwrap_or_default()));
    file[if version == 1 { 52 } else { 180 }..][..title.len()].copy_from_slice(&title);
    let start = record.start_position();
    file[2076] = result_code(record);
    file[2112] = if start.side_to_move() == Color::Red { 1 } else { 2 };
    file[2116] = start.fullmove_number() as u8;
    for square in start.occupied() {
        let letter = start.piece_at(square).unwrap().to_char();
        let code = 0x10 + " RNBAKCP         rnbakcp".find(letter).unwrap() as u8;
        file[2120 + usize::from(9 * (9 - square.rank()) + square.file())] = code;
    }
    if version == 1 {
        file.drain(1000..1256);
    }
    for node in record.nodes() {
        let index = |(column, row)| if version == 1 { 16 * column + row } else { 9 * row + column };
        let flags =
            [node.next().is_none(), node.alternative().is_some(), !node.comment().is_empty()];
        let [last, alternative, comment] = flags.map(u8::from);
        let [from, to] = points(node).map(index);
        file.extend([last + 2 * alternative + 4 * comment, 0xee, from, to]);
        if comment == 1 {
            file.extend(counted(&wide(&node.comment().replace('\n', "\r\n"))));
        }
    }
    file
}

/// Each record with the state of its slot.
fn indexed_library(records: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut file = b"CCBridgeLibrary\0".to_vec();
    file.resize(66_624 + 276 * 9, 0);
    file[60] = 9;
    for (slot, (state, record)) in records.iter().enumerate() {
        let blocks = record.len().div_ceil(4096);
        let entry = [*state, 0, blocks as u32, record.len() as u32].map(u32::to_le_bytes).concat();
        file[66_624 + 276 * slot..][..16].copy_from_slice(&entry);
        file.extend(record.iter().copied().chain(std::iter::repeat(0xee)).take(4096 * blocks));
    }
    file
}

fn packed_game(record: &Record) -> Vec<u8> {
    let gbk = |text: &str| Encoding::Gbk.encode(&text.replace('\n', "||")).data;
    let start = record.start_position();
    let mut unlisted: Vec<Square> = start.occupied().into_iter().collect();
    let mut game = Vec::new();
    for letter in "RNBAKABNRCCPPPPPrnbakabnrccppppp".chars() {
        let found = unlisted.iter().position(|&at| start.piece_at(at).unwrap().to_char() == letter);
        game.push(
            found.map(|at| unlisted.remove(at)).map_or(0, |at| 16 * at.file() + 26 - at.rank()),
        );
    }
    let text = |tag| counted(&gbk(record.tag(tag).unwrap_or_default()));
    game.extend(
        [vec![2, 0, 0, 0], text("Event"), vec![start.fullmove_number() as u8, 0, 0, 0]].concat(),
    );
    game.extend(["Title", "", "", "Site", "Date", "Red", "Black"].map(text).concat());
    game.extend([result_code(record), 0, 0, 0]);
    game.extend(["Annotator", "", "Author", ""].map(text).concat());
    game.extend(counted(&gbk(record.root().comment())));
    game.push((start.side_to_move() == Color::Red).into());
    game.extend([b' '; 38]);
    game.extend((record.nodes().count() as u32 - 1).to_le_bytes());
    for node in record.nodes().skip(1) {
        let [from, to] = points(node).map(|(column, row)| 16 * column + row);
        game.extend([node.ply() as u8, 0, from, to, 0xee, 0xee]);
    }
    game.extend(
        record.nodes().skip(1).flat_map(|node| [gbk(node.comment()), b"\r\n".into()].concat()),
    );
    [&(game.len() as u32 + 4).to_le_bytes(), &game[..]].concat()
}

fn packed_library(games: &[Vec<u8>], compression: u8) -> Vec<u8> {
    let count = vec![games.len() as u8, 0, 0, 0];
    let mut body =
        [counted(b"name"), vec![0; 16], vec![b' '; 38], count, counted(b"a"), games.concat()]
            .concat();
    let size = (body.len() as u32).to_le_bytes();
    if compression > 0 {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&body).unwrap();
        body = packer.finish().unwrap();
    }
    [&b"CCBridge\x15\0\0\0"[..], &[compression, 0, 0, 0], &size, &body].concat()
}

fn cbf(record: &Record) -> String {
    let step = |node: Node<'_>| {
        let [(a, b), (c, d)] = points(node);
        let end = if node.next().is_none() { " end=\"1\"" } else { "" };
        let branch = if node.alternative().is_some() { " branch=\"1\"" } else { "" };
        match node.comment() {
            "" => format!("<Move value=\"{a}{b}-{c}{d}\"{end}{branch} />\n"),
            text => {
                format!("<Move value=\"{a}{b}-{c}{d}\"{end}{branch}><![CDATA[{text}]]></Move>\n")
            }
        }
    };
    format!(
        "\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ChineseChessRecord Version=\"1.0\">\n\
         <Head><Name>{}</Name><Red /><RecordResult>{}</RecordResult><FEN>{}</FEN></Head>\n\
         <MoveList>\n{}</MoveList>\n</ChineseChessRecord>\n",
        record.tag("Title").unwrap_or_default(),
        result_code(record),
        record.start_position(),
        record.nodes().map(step).collect::<String>()
    )
}

fn every_format(record: &Record) -> [Vec<u8>; 6] {
    [
        cbr(record, 1),
        cbr(record, 2),
        indexed_library(&[(7, cbr(record, 2))]),
        packed_library(&[packed_game(record)], 0),
        packed_library(&[packed_game(record)], 3),
        cbf(record).into_bytes(),
    ]
}

#[test]
fn every_format_holds_the_whole_game() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let trees = (0..40).map(|_| random_record(&mut random, &["好棋", "\n", "<b>", "&amp;"]));
    for mut record in [one(GAME), one(ENDING)].into_iter().chain(trees) {
        record.set_tag("Event", "");
        for (kind, file) in every_format(&record).into_iter().enumerate() {
            assert_eq!(one(file), record, "format {kind}");
        }
    }
}

#[test]
fn a_library_skips_headings_and_deleted_games_and_outlives_a_broken_one() {
    let long = one(format!("{{{}}} c3c4", "长".repeat(3_000)));
    let (mut heading, mut broken) = (cbr(&one(ENDING), 2), cbr(&one(GAME), 2));
    heading[2120..2210].fill(0);
    broken[2120] = 0x99;
    let slots = [
        (7, heading),
        (5, cbr(&long, 2)),
        (0x107, cbr(&long, 2)),
        (7, broken),
        (7, cbr(&one(GAME), 2)),
    ];
    let (mut heading, mut broken) = (packed_game(&one(ENDING)), packed_game(&one(GAME)));
    heading[4..36].fill(0);
    broken[8] = 0;
    let packed = [heading, packed_game(&long), broken, packed_game(&one(GAME))];
    for (file, cause) in [
        (indexed_library(&slots), "a piece of the start position"),
        (packed_library(&packed, 1), "red has no king"),
    ] {
        let [Ok(first), Err(error), Ok(last)] = &all(file)[..] else { panic!("{cause}") };
        assert_eq!((first, error.game(), last), (&long, 2, &one(GAME)));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_illegal_variation_is_cut() {
    let record = one(GAME);
    let spoilt = |file: &[u8], old: &[u8], new: &[u8]| {
        let at = file.windows(old.len()).position(|bytes| bytes == old).unwrap();
        [&file[..at], new, &file[at + old.len()..]].concat()
    };
    for file in [
        spoilt(&cbr(&record, 2), &[0xee, 7, 24], &[0xee, 7, 200]),
        packed_library(
            &[spoilt(&packed_game(&record), &[0x70, 0x62, 0xee], &[0x70, 0x63, 0xee])],
            1,
        ),
        cbf(&record).replace("70-62", "70-63").into_bytes(),
    ] {
        assert_eq!(tree(fault(file).pruned().unwrap()), "{开局} 1. h2e2 h7e7 {好 棋} 2. h0g2 1-0");
    }
}

#[test]
fn every_cut_is_an_error() {
    for (kind, file) in every_format(&one(GAME)).into_iter().enumerate() {
        let needed = match kind {
            2 => file.len() - 4096 + cbr(&one(GAME), 2).len(),
            5 => file.len() - 1,
            // A zlib stream has all its text before its last block's end and its checksum.
            4 => file.len() - 8,
            _ => file.len(),
        };
        for length in (needed.saturating_sub(300).max(70)..needed).chain([70]) {
            let error = all(&file[..length]).pop().unwrap().expect_err("it is cut");
            assert!(matches!(error.cause(), Cause::Truncated(_)), "{kind}, {length}: {error}");
        }
    }
}

#[test]
fn cbf_is_read_however_it_was_saved() {
    let (record, text) = (one(GAME), cbf(&one(GAME)));
    for (name, bytes) in [
        ("CRLF", text.replace('\n', "\r\n").into_bytes()),
        ("UTF-16", Encoding::Utf16Le.encode(&text).data),
        ("GBK", Encoding::Gbk.encode(&text[3..]).data),
        ("entities", text.replace("<![CDATA[开局]]>", "&#x5f00;局").into_bytes()),
    ] {
        assert_eq!(one(bytes), record, "{name}");
    }
    assert_eq!(games(text.repeat(2)), [record.clone(), record]);
    let error = fault(text.replace("79-67\" end", "79-69\" end"));
    assert!(error.to_string().starts_with("game 1, line 9: ply 3"), "{error}");
    let error = fault(text.replace("77-47\"", "77-47\" end=\"1\""));
    assert!(matches!(error.cause(), Cause::Damaged(_)), "{error}");
    assert_eq!(main_line(error.partial().unwrap()), "h2e2");
}

#[test]
fn stated_sizes_and_versions_are_not_believed() {
    let record = one(GAME);
    let mut huge = packed_game(&record);
    huge[..4].fill(0xff);
    assert!(matches!(fault(packed_library(&[huge], 1)).cause(), Cause::TooLarge));
    let mut library = indexed_library(&[(7, cbr(&record, 2))]);
    library[60..64].fill(0xff);
    assert!(matches!(fault(library).cause(), Cause::Truncated(_)));
    let mut packed = packed_library(&[packed_game(&record)], 1);
    *packed.last_mut().unwrap() ^= 1;
    assert!(matches!(all(packed).pop().unwrap().unwrap_err().cause(), Cause::Damaged(_)));
    assert!(matches!(fault(cbr(&record, 3)).cause(), Cause::UnknownVersion(Format::Cbr, 3)));
    for start in [&cbr(&record, 2)[..], b"<ChineseChessRecord>\n", b"1 2 3 32 "] {
        let games: Vec<_> = Reader::new(start.chain(io::repeat(b' '))).collect();
        assert!(
            matches!(&games[..], [Err(e)] if matches!(e.cause(), Cause::TooLarge)),
            "{games:?}"
        );
    }
    for &format in &Format::ALL[4..] {
        let games: Vec<_> = Reader::new(GAME.as_bytes()).format(format).collect();
        assert!(matches!(games[..], [Err(_)]), "{format}: {games:?}");
        assert_eq!(format.to_string().parse(), Ok(format));
    }
}

#[test]
fn damaged_files_give_errors_or_games_that_can_be_written() {
    let (mut random, mut errors) = (Xoshiro256PlusPlus::seed_from_u64(8), 0);
    let online = [che("h2e2 h9g7").into_bytes(), mxq(Encoding::Gbk, "a(1)-和-b(2)", "7C-4C 7J-6H")];
    for clean in every_format(&one(GAME)).into_iter().chain(online) {
        let end = clean.iter().rposition(|&byte| byte != 0xee).unwrap() + 1;
        for _ in 0..400 {
            let mut file = clean.clone();
            file[random.random_range(end.saturating_sub(400)..end)] = random.random();
            for game in all(file) {
                let Ok(record) = game.inspect_err(|_| errors += 1) else { continue };
                let written = record.to_pgn(qipan::xiangqi::Notation::Chinese);
                assert!(one(&written.data) == record || !written.losses.is_empty(), "{record:?}");
            }
        }
    }
    assert!(errors > 500, "{errors}");
}
