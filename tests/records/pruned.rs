//! A bad move costs its own branch and no more.

use qipan::xiangqi::record::{Cause, Record};

use crate::{fault, main_line, one, tree};

const WHOLE: &str =
    "1. h2e2 (1. c3c4 {a} g6g5 {b} 2. b0c2 {c} (2. h0g2)) (1. g3g4 {d}) 1... h9g7 (1... h7e7) *";
const WITHOUT_G6G5: &str = "1. h2e2 (1. c3c4 {a}) (1. g3g4 {d}) 1... h9g7 (1... h7e7) *";

/// The XQF file with the moves from these points sent to a0.
fn xqf_spoilt(record: &Record, from_points: &[u8]) -> Vec<u8> {
    let (mut file, mut at) = (record.to_xqf().data, 1024);
    while at < file.len() {
        if from_points.contains(&(file[at] - 24)) {
            file[at + 1] = 32;
        }
        at += 8 + usize::from(file[at + 4]);
    }
    file
}

#[test]
fn a_bad_variation_is_cut_in_every_format() {
    let record = one(WHOLE);
    let dhtmlxq = record.to_dhtmlxq().data;
    for file in [
        WHOLE.replace("g6g5", "g6a0").into_bytes(),
        WHOLE.replace("g6g5", "nonsense").into_bytes(),
        xqf_spoilt(&record, &[66]),
        dhtmlxq.replace("26256364", "26256309").into_bytes(),
        dhtmlxq.replace("26256364", "26259999").into_bytes(),
    ] {
        let error = fault(file);
        assert!(error.to_string().contains("in a variation"), "{error}");
        assert_eq!((error.faulty_move().unwrap().0, error.others().len()), (2, 0));
        assert_eq!(tree(error.pruned().unwrap()), WITHOUT_G6G5);
    }
}

#[test]
fn a_bad_move_in_the_main_line_is_the_fault_that_is_named() {
    let error = fault(xqf_spoilt(&one(WHOLE), &[66, 79]));
    assert_eq!(error.faulty_move(), Some((2, "h9a0")));
    assert_eq!(error.others()[0].faulty_move(), Some((2, "g6a0")));
    assert!(error.pruned().is_none() && error.to_string().ends_with("has 1 more fault"));
    assert_eq!(tree(error.partial().unwrap()), "1. h2e2 (1. c3c4 {a}) (1. g3g4 {d}) *");
}

#[test]
fn every_fault_is_counted_and_a_hundred_are_listed() {
    let error = fault(format!("1. h2e2 {} h9g7", "(a0a9) ".repeat(300)));
    assert!(error.to_string().ends_with("has 299 more faults"), "{error}");
    assert!(error.others().len() <= 100 && error.others().iter().all(|other| other.game() == 1));
    assert_eq!(main_line(error.pruned().unwrap()), "h2e2 h9g7");
}

#[test]
fn a_file_that_is_cut_short_is_not_merely_pruned() {
    let file = xqf_spoilt(&one(WHOLE), &[66]);
    let error = fault(&file[..file.len() - 3]);
    assert!(matches!(error.cause(), Cause::Truncated(_)) && error.pruned().is_none(), "{error}");
}
