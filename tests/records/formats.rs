//! XQF, DhtmlXQ and WXF, from files written out by hand.

use qipan::xiangqi::record::{Encoding, Record};

use crate::{all, fault, games, main_line, one, tree};

/// XQF of `version` for `1. h2e2 {好} h9g7 (1... h7e7)`, hidden as the format's description says.
fn hidden_xqf(version: u8, seeds: [u8; 3], extras: [u8; 4]) -> Vec<u8> {
    let f = |x: u8| 54 * u32::from(x) * u32::from(x) + 221;
    let s = [seeds.iter().fold(0u8, |sum, &x| sum.wrapping_sub(x)), seeds[0], seeds[1], seeds[2]];
    let kp = f(s[1]) * u32::from(s[1]) % 256;
    let kf = f(s[2]) * kp % 256;
    let kt = f(s[3]) * kf % 256;
    let kc = (256 * u32::from(s[0]) + u32::from(s[1])) % 32_000 + 767;
    let mut file = [&b"XQ"[..], &[version, 0x31, 0, 0, 0, 0], &extras, &s].concat();
    let slots: [u32; 32] = [
        80, 70, 60, 50, 40, 30, 20, 10, 0, 72, 12, 83, 63, 43, 23, 3, 9, 19, 29, 39, 49, 59, 69,
        79, 89, 17, 77, 6, 26, 46, 66, 200,
    ];
    let turn = if version >= 12 { kp as usize + 1 } else { 0 };
    file.extend((0..32).map(|i| (slots[(i + turn) % 32] + kp) as u8));
    file.resize(1024, 0);
    file[0x33] = 2;
    file[0x130..0x134].copy_from_slice(b"\x02Liu");
    let record =
        |from: u32, to: u32, flags| [(from + 24 + kf) as u8, (to + 32 + kt) as u8, flags, 7];
    file.extend([record(0, 0, 0x85), record(72, 42, 0xa3), (2 + kc).to_le_bytes()].concat());
    file.extend([&b"\xba\xc3"[..], &record(79, 67, 0x41), &record(77, 47, 0x1f)].concat());
    for (at, byte) in file.iter_mut().enumerate().skip(1024) {
        let mask =
            (s[at % 4] & 0x31 | extras[at % 4]) & b"[(C) Copyright Mr. Dong Shiwei.]"[at % 32];
        *byte = byte.wrapping_add(mask);
    }
    file
}

#[test]
fn xqf_with_keys() {
    for version in [11, 12, 13, 15, 16, 18] {
        for seed in (0..=255u8).step_by(7) {
            let record = one(hidden_xqf(version, [seed, seed ^ 0x5a, 0x56], [0xff, seed, 0x51, 3]));
            assert_eq!(tree(&record), "1. h2e2 {好} 1... h9g7 (1... h7e7) 0-1");
            assert_eq!(
                (record.tag("Red"), record.start_position().occupied().len()),
                (Some("Li"), 31)
            );
        }
    }
}

#[test]
fn every_cut_of_an_xqf_file_is_an_error() {
    let file = hidden_xqf(18, [1, 2, 3], [4, 5, 6, 7]);
    for length in (8..file.len()).filter(|length| ![1024, 1028].contains(length)) {
        let error = fault(&file[..length]);
        assert!(error.to_string().contains("the file ends"), "{length}: {error}");
    }
}

#[test]
fn an_xqf_file_may_hold_only_a_position() {
    let plain = one("[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 b\"]\nd9d8").to_xqf().data;
    let hidden = hidden_xqf(18, [1, 2, 3], [4, 5, 6, 7]);
    for (file, root_size) in [(plain, 8), (hidden, 4)] {
        for length in [1024, 1024 + root_size] {
            let record = one(&file[..length]);
            assert_eq!(record.start_position(), one(&file).start_position());
            assert_eq!(record.nodes().count(), 1);
        }
    }
}

/// An XQF file whose header has these bytes, after their stated length, at these offsets.
fn with_strings(strings: &[(usize, u8, &[u8])]) -> Record {
    let mut file = Record::default().to_xqf().data;
    for &(offset, length, text) in strings {
        file[offset] = length;
        file[offset + 1..][..text.len()].copy_from_slice(text);
    }
    one(file)
}

#[test]
fn xqf_strings_end_at_a_whole_character() {
    let name = Encoding::Gbk.encode("一二三四五六七八").data;
    let record = with_strings(&[(0x130, 15, &name[..15]), (0x140, 200, b"Li\0junk")]);
    assert_eq!((record.tag("Red"), record.tag("Black")), (Some("一二三四五六七"), Some("Li")));
}

#[test]
fn an_xqf_title_may_run_into_the_subtitle() {
    let title = "中炮 2".repeat(30);
    let bytes = Encoding::Gbk.encode(&title).data;
    for (length, characters) in [(64, 42), (70, 46), (127, 84), (180, 84)] {
        let record = with_strings(&[(0x50, length, &bytes[..usize::from(length).min(127)])]);
        let expected: String = title.chars().take(characters).collect();
        assert_eq!((record.tag("Title"), record.tag("Subtitle")), (Some(&*expected), None));
    }
    let record = with_strings(&[(0x50, 100, &bytes[..63]), (0x90, 3, b"two")]);
    assert_eq!(record.tag("Subtitle"), Some("two"));
}

#[test]
fn a_dhtmlxq_block_that_never_closes_is_reported_and_kept() {
    let next = "[DhtmlXQ]\n[DhtmlXQ_event]b[/DhtmlXQ_event][DhtmlXQ_movelist]2625[/DhtmlXQ_movelist]\n[/DhtmlXQ]\n";
    for (fields, cause) in [
        ("[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]\n", "[/DhtmlXQ]"),
        ("[DhtmlXQ_movelist]7747706279", "closing tag"),
        ("[DhtmlXQ_red]a\n[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][/DhtmlXQ]", "closing tag"),
    ] {
        for (after, later) in [("", &[][..]), (next, &["c3c4"])] {
            let mut games = all(format!("[DhtmlXQ]\n{fields}{after}")).into_iter();
            let error = games.next().unwrap().unwrap_err();
            assert!(error.to_string().contains(cause), "{fields}: {error}");
            assert_eq!(main_line(error.partial().unwrap()), "h2e2 h9g7", "{fields}");
            assert_eq!(games.map(|game| main_line(&game.unwrap())).collect::<Vec<_>>(), later);
        }
    }
}

#[test]
fn dhtmlxq_in_a_page() {
    let block = "[DhtmlXQ][DhtmlXQ_move_1_3_2]2625[/DhtmlXQ_move_1_3_2]\
        [DhtmlXQ_red]A &amp; B[/DhtmlXQ_time]<br>[dhtmlxq_result]W[/dhtmlxq_result]\n\
        [DhtmlXQ_comment1_2]x||y[/DhtmlXQ_comment1_2][DhtmlXQ_binit][/DhtmlXQ_binit]\
        [DhtmlXQ_move_0_2_1]70627967[/DhtmlXQ_move_0_2_1][DhtmlXQ_move_1_2_3]1242[/DhtmlXQ_move_1_2_3]\
        [DhtmlXQ_movelist]7747 7242\n7967[/DhtmlXQ_movelist][/DhtmlXQ]";
    let padding = "<p>text [with] brackets</p>\n".repeat(5_000);
    let records = games(format!("<html>{padding}<div>{block}</div><div>{block}</div></html>"));
    assert_eq!((records.len(), records[1].tag("Red")), (2, Some("A & B")));
    assert_eq!(
        tree(&records[0]),
        "1. h2e2 h7e7 (1... h9g7 {x y} 2. h0g2 (2. c3c4)) (1... b7e7) 2. h0g2 1-0"
    );
}

#[test]
fn dhtmlxq_gives_the_turn_to_the_first_mover() {
    let record = one("[DhtmlXQ_movelist]72427747[/DhtmlXQ_movelist]");
    assert_eq!(main_line(&record), "h7e7 h2e2");
}

#[test]
fn wxf_header_block() {
    let text = "FORMAT \tWXF\nGAME\nRED  a b ; 1200 ;;\nBLACK c;;;\nRESULT 0-1\n/*5 min*/\n\
        START{\n 1. C2.5!! h8+7 !2. H2+3 }END\n";
    for record in games(text.repeat(2)) {
        let tags: Vec<_> = record.tags().collect();
        assert_eq!(tags, [("Red", "a b"), ("RedElo", "1200"), ("Black", "c")]);
        assert_eq!(tree(&record), "{5 min} 1. h2e2!! h9g7! 2. h0g2 0-1");
    }
}
