//! SGF, RenLib, `.pos`, `.psq`, RIF and lists of moves.

use qipan::game::{GameResult, Side};
use qipan::gomoku::record::{
    Cause, Encoding, Format, Loss, MAX_GAME_BYTES, MAX_MOVES, ReadError, Reader, Record, WriteError,
};
use qipan::gomoku::{Move, Point, Rule, Size, Stone};
use rand::RngExt;

use crate::samples::{Random, pick, point, random};

const LIB_HEADER: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn games(file: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(file.as_ref()).collect()
}

fn read(file: impl AsRef<[u8]>) -> Record {
    let [game] = games(file).try_into().unwrap();
    game.unwrap()
}

fn refused(file: impl AsRef<[u8]>) -> ReadError {
    games(file).remove(0).unwrap_err()
}

/// Each move after its ply, in the order of the tree.
fn outline(record: &Record) -> String {
    let moves = record.nodes().filter_map(|node| Some(format!("{}{}", node.ply(), node.mv()?)));
    moves.collect::<Vec<_>>().join(" ")
}

/// Each writer gives `record` back, unless it says what it has lost.
pub fn assert_round_trips(record: &Record) {
    let sgf = record.to_sgf();
    assert_eq!((&read(&sgf.data), sgf.losses), (record, vec![]));
    if let Ok(lib) = record.to_lib(Encoding::GB18030) {
        let back = Reader::new(&lib.data[..]).encoding(Encoding::GB18030).next().unwrap().unwrap();
        assert!(!lib.losses.is_empty() || back == *record, "{back:?} from {record:?}");
        assert!(lib.losses.contains(&Loss::SetUp) || outline(&back) == outline(record));
    }
    if let Ok(psq) = record.to_psq() {
        let back = read(psq.data);
        assert!(!psq.losses.is_empty() || back == *record, "{back:?} from {record:?}");
        assert_eq!((back.rule(), back.result()), (record.rule(), record.result()));
    }
    assert_eq!(read(record.to_moves()).to_moves(), record.to_moves());
}

fn random_record(random: &mut Random) -> Record {
    const TEXTS: [&str; 7] = ["a", "[x]\\", "花月", "two\r\nlines", "(;B[aa])", "a:b", "é🙂"];
    let size = pick(random, &[Size::default(), Size::default(), Size::new(22, 7).unwrap()]);
    let mut record = Record::new(size);
    let is_rich = random.random_bool(0.5);
    if is_rich {
        record.set_rule(Some(pick(random, Rule::ALL)));
        record.set_result(pick(
            random,
            &[None, Some(GameResult::Draw), Some(GameResult::Win(Side::Second))],
        ));
        record.set_tag(pick(random, &["Black", "White", "Event"]), pick(random, &TEXTS));
    }
    let (mut editor, points) = (record.edit(), Vec::from_iter(size.points()));
    for _ in 0..random.random_range(0..40) {
        let at: Point = pick(random, &points);
        match random.random_range(0..20) {
            0..3 => _ = editor.back(),
            3 => editor.add_comment(pick(random, &TEXTS)),
            4 => editor.play(Move::Pass).unwrap(),
            5 | 6 => {
                editor.add_label(at, pick(random, &TEXTS)).unwrap();
                let _ = editor.play(at.into());
            }
            _ => _ = editor.play(at.into()),
        }
    }
    editor.finish()
}

#[test]
fn random_records_survive_every_format() {
    let mut random = random(21);
    let records: Vec<Record> = (0..300).map(|_| random_record(&mut random)).collect();
    records.iter().for_each(assert_round_trips);
    let is_whole =
        |record: &&Record| record.to_lib(Encoding::GB18030).is_ok_and(|lib| lib.losses.is_empty());
    assert!(records.iter().filter(is_whole).count() >= 50);
}

#[test]
fn damaged_files_give_errors_or_records_that_can_be_written() {
    let mut random = random(22);
    for _ in 0..3_000 {
        let record = random_record(&mut random);
        let mut file = match random.random_range(0..4) {
            0 => record.to_lib(Encoding::UTF_8).map_or(DATABASE.into(), |lib| lib.data),
            1 => record.to_psq().map_or(record.to_moves(), |psq| psq.data).into(),
            _ => record.to_sgf().data.into(),
        };
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..file.len());
            match random.random_range(0..4) {
                0 => file.truncate(at + 1),
                1 => file[at] = random.random(),
                _ => file[at] = pick(&mut random, b"()[];\\:ABWEt\0\n"),
            }
        }
        for game in games(&file) {
            let record = game.as_ref().map_or_else(ReadError::partial, Some);
            if let Some((record, sgf)) = record.map(|record| (record, record.to_sgf())) {
                assert!(read(sgf.data) == *record || !sgf.losses.is_empty(), "{record:?}");
            }
        }
    }
}

#[test]
fn sgf_keeps_facts_stones_notes_and_unknown_properties() {
    let record = read(
        "From a mail (see below)\n(;AB[aa:bb][ee]AE[ab]GM[4]SZ[9:7]AW[ig]PL[W]RU[Soosyrv-8]RE[W+R]\
         PB[An\\]n]C[soft\\\r\n break]\n;C[first]W[cc]LB[dd:x:y]TR[cc][dd]5A[ff](;B[])(;B[tt];;W[ca]))",
    );
    assert_eq!((record.size().to_string().as_str(), record.rule()), ("9x7", Some(Rule::Renju)));
    assert_eq!((record.result_text(), record.tag("termination")), ("0-1", Some("R")));
    assert_eq!((record.tag("Black"), record.root().comment()), (Some("An]n"), "soft break"));
    let stones: Vec<_> = record.set_up().map(|(at, stone)| format!("{stone} {at}")).collect();
    assert_eq!(stones, ["white i1", "black e3", "black b6", "black a7", "black b7"]);
    assert_eq!(outline(&record), "1c5 2pass 2pass 3c7");
    let first = record.root().next().unwrap();
    assert_eq!(
        (first.comment(), Vec::from_iter(first.labels())),
        ("first", vec![(point("d4"), "x:y")])
    );
    assert_eq!(
        Vec::from_iter(first.properties().map(|(name, all)| (name, all.len()))),
        [("5A", 1), ("TR", 2)]
    );
    assert_eq!(first.game(Rule::Renju).unwrap().stone_at(point("c5")), Some(Stone::White));
    assert_round_trips(&record);
}

#[test]
fn sgf_as_other_programs_write_it() {
    let run_on = read("(;GM[1]C[game]B[hh]W[ig]C[second]B[ii];)");
    assert_eq!((outline(&run_on).as_str(), run_on.root().comment()), ("1h8 2i9 3i7", "game"));
    assert_eq!(outline(&read("(;B[hh];B[ii];W[jj])")), "1h8 2pass 3i7 4j6");
    assert_eq!(read("(;W[hh])").root().side_to_move(), Stone::White);
    assert_eq!(read("(;AB[hh])").root().side_to_move(), Stone::White);
    assert_eq!(read("(;SZ[20];B[tt])").to_moves(), "20\tt1");
    assert_eq!(read("(;SiZe[9];Black[aa])").to_moves(), "9\ta9");

    // In GBK, the second bytes of the first two characters are ] and a backslash.
    let text = "(;CA[UTF-8]C[慮慭花月])";
    let gbk = encoding_rs::GBK.encode(text).0.into_owned();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in
        [gbk, utf16, text.replace("UTF-8", "gb2312").into(), format!("\u{feff}{text}").into()]
    {
        assert_eq!(read(file).root().comment(), "慮慭花月");
    }
    assert_eq!(read(b"(;CA[windows-1251]C[\xf5\xee\xe4])").root().comment(), "ход");
    assert_eq!(read("(;C[ход])").root().comment(), "ход");
}

#[test]
fn a_fault_is_located_and_spares_the_rest() {
    let mut all = games(
        "(;B[hh](;W[ii])\n(;W[hh];B[aa])(;W[jj]))\n(;B[hh];W[zz];B[aa])\n(;B[aa]!;W[bb])(;B[cc])",
    );
    assert_eq!(outline(&all.pop().unwrap().unwrap()), "1c13");
    let [variation, main, syntax] = [0; 3].map(|_| all.remove(0).unwrap_err());
    assert_eq!(variation.to_string(), "line 2: move 2 in a variation: h8 is occupied");
    assert_eq!(outline(variation.pruned().unwrap()), "1h8 2i7 2j6");
    assert_eq!(main.to_string(), "game 2, line 3: move 2: \"zz\" is not a point of the board");
    assert_eq!((main.pruned(), outline(main.partial().unwrap()).as_str()), (None, "1h8"));
    assert!(syntax.to_string().starts_with("game 3, line 4: expected a property"), "{syntax}");

    for (file, cause) in [
        (&b""[..], "no game found"),
        (b"hello", "no game found"),
        (b"(;B[hh]", "truncated"),
        (b"(;C[open", "truncated"),
        (b"(;SZ[25])", "\"25\""),
        (b"(;GM[3])", "another game"),
        (b"(;B[hh];AB[aa])", "set up only before"),
        (b"\xffRenLib\xff\x03", "truncated"),
        (b"\xffRenLib\xff\x04\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", "version 4"),
        (b"<database><games><game><move>h8</move></game", "line 1"),
    ] {
        assert!(refused(file).to_string().contains(cause), "{}", refused(file));
    }
}

#[test]
fn limits_are_enforced_without_recursion() {
    let wide = format!("(;{})", "(;B[aa])".repeat(MAX_MOVES + 1));
    assert!(matches!(refused(wide).cause(), Cause::TooManyMoves));
    let deep = format!("(;{}{})", "(;B[];W[]".repeat(50_000), ")".repeat(50_000));
    assert!(matches!(refused(deep).cause(), Cause::TooLong));
    let long = format!("(;C[{}])(;B[hh])", " ".repeat(MAX_GAME_BYTES));
    let [first, second] = games(long).try_into().unwrap();
    assert!(matches!(first.unwrap_err().cause(), Cause::TooLarge(_)) && second.is_ok());
}

#[test]
fn renlib_bytes_are_read_and_written() {
    let tree = b"\x78\x08top\x08more\r\nx\0\x68\xc1\x00\x01\xbb\xa8\0\0\x69\x10\x01\x40";
    let file = [LIB_HEADER, tree].concat();
    let record = read(&file);
    assert_eq!(outline(&record), "1h8 2h9 2i9 3a15");
    let first = record.root().next().unwrap();
    assert_eq!(
        (first.comment(), Vec::from_iter(first.labels())),
        ("top\nmore\nx", vec![(point("h9"), "花")])
    );
    assert_eq!(read(record.to_sgf().data).to_lib(Encoding::GB18030).unwrap().data, file);

    let headless = Reader::new(&tree[..]).name("old.LIB").next().unwrap().unwrap();
    assert_eq!(headless, record);
    assert_eq!(
        outline(&read([LIB_HEADER, b"\0\0\x01\x80\0\0\x02\0\x07"].concat())),
        "1a15 2pass 3b15"
    );
    assert_eq!(outline(&read(b"\x03\x70\xf0\x00")), "1h8 2pass 3a15");
    let short = Reader::new(&b"\x03\x70"[..]).format(Format::Pos).next().unwrap().unwrap_err();
    assert!(matches!(short.cause(), Cause::Truncated(_)));
}

#[test]
fn plain_formats_say_what_they_lose() {
    let record = read("(;RU[exact]RE[W+]EV[x]AB[aa][bb]AW[cc]LB[dd:a](;W[ee]C[c])(;W[ff]))");
    let (lib, psq) = (record.to_lib(Encoding::GB18030).unwrap(), record.to_psq().unwrap());
    let event = Loss::Tag("Event".into());
    assert_eq!(lib.losses, [Loss::SetUp, Loss::Rule, Loss::Result, Loss::Labels, event.clone()]);
    assert_eq!(psq.losses, [Loss::SetUp, Loss::Variations, Loss::Comments, Loss::Labels, event]);
    let end =
        |record: &Record| record.root().line().last().unwrap().game(Rule::Renju).unwrap().key();
    assert_eq!([end(&read(lib.data)), end(&read(psq.data))], [end(&record); 2]);

    assert_eq!(read("h8 pass").to_psq().unwrap_err(), WriteError::Pass);
    assert!(matches!(read("19\th8").to_lib(Encoding::GB18030), Err(WriteError::Size(_))));
}

#[test]
fn psq_gives_black_to_the_player_who_began() {
    let record = read("Piskvorky 20x20, 11:11, 1\r\n8,8,0\r\n9,9,312\r\nfirst\r\nsecond\r\n15\r\n");
    assert_eq!((record.tag("Black"), record.tag("Termination")), (Some("second"), Some("Time")));
    let written = record.to_psq().unwrap();
    assert!(written.data.contains("\n9,9,312\n") && written.losses.is_empty(), "{written:?}");
}

const DATABASE: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<database date="2020-01-01">
<rules><rule id="1" name="Soosyrv-8"><info>Five</info></rule><rule id="2" name="Gomoku - Swap 2"/></rules>
<players><player id="7" name="Ants" surname="Soosõrv"/><player id="8" name="A &amp; B"/></players>
<games>
<game id="1" tournament="3" round="2" rule="1" black="7" white="8" bresult="0.5" swap="-R" alt="g9">
<move>h8 h9 h7</move><info>1 &lt; 2</info></game>
<game id="2" rule="1"><move>h8 h8</move></game>
<game id="3" rule="2" bresult="0"><move/></game>
</games>
<tournaments><tournament id="3" name="Open" start="2019-08-01"/></tournaments>
</database>"#;

#[test]
fn rif_games_are_joined_with_their_tables() {
    let [first, second, third] = games(DATABASE).try_into().unwrap();
    let (first, third) = (first.unwrap(), third.unwrap());
    let tags = ["Black", "White", "Event", "Date", "Fifths"].map(|name| first.tag(name).unwrap());
    assert_eq!(tags, ["Ants Soosõrv", "A & B", "Open", "2019-08-01", "g9"]);
    assert_eq!((outline(&first).as_str(), first.root().comment()), ("1h8 2h9 3h7", "1 < 2"));
    assert_eq!((first.rule(), first.result()), (Some(Rule::Renju), Some(GameResult::Draw)));
    assert_eq!(second.unwrap_err().to_string(), "game 2, line 8: move 2: h8 is occupied");
    assert_eq!((third.rule(), third.result_text()), (Some(Rule::ExactFive), "0-1"));
    assert_round_trips(&first);
}

#[test]
fn a_tree_is_walked_and_changed() {
    let read = |moves: &str| {
        let text = format!("(;GM[4]SZ[15]{moves})");
        Reader::new(text.as_bytes()).next().unwrap().unwrap()
    };
    let record = read("(;B[hh];W[];B[aa])(;B[gg](;W[aa])(;W[bb]C[old];B[cc]))");
    let mut visited = 0;
    let check = |node: qipan::gomoku::record::Node<'_>, game: &qipan::gomoku::Gomoku| {
        assert_eq!(game.history(), node.game(Rule::Renju).unwrap().history());
        visited += 1;
    };
    record.walk(Rule::Renju, check).unwrap();
    assert_eq!((visited, record.game(Rule::Renju).unwrap().history().len()), (8, 3));

    let mut editor = record.edit();
    ["g9", "b14"].iter().for_each(|mv| editor.play(mv.parse().unwrap()).unwrap());
    editor.set_comment("");
    while editor.promote() {}
    assert_eq!(editor.clone().finish(), read("(;B[gg](;W[bb];B[cc])(;W[aa]))(;B[hh];W[];B[aa])"));
    editor.delete();
    assert_eq!(editor.finish(), read("(;B[gg];W[aa])(;B[hh];W[];B[aa])"));
}

#[test]
fn each_mark_is_written_and_read_back() {
    let mut editor = Record::new(Size::default()).edit();
    editor.play("h8".parse().unwrap()).unwrap();
    for (glyph, text) in (1..).zip(["TE[1]", "BM[1]", "TE[2]", "BM[2]", "IT[]", "DO[]"]) {
        editor.set_glyph(glyph);
        editor.set_glyph(14);
        let sgf = editor.clone().finish().to_sgf().data;
        assert!(sgf.contains(&format!("B[hh]{text})")), "{sgf}");
        assert_eq!(Reader::new(sgf.as_bytes()).next().unwrap().unwrap().end().glyph(), Some(glyph));
    }
}
