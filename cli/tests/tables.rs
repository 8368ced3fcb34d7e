//! `qipan xiangqi tables`.

mod common;

use common::Folder;

const MATE_IN_FIVE: &str = "3k5/9/9/9/9/9/9/9/4N4/4K4";

#[test]
fn tables_are_made_once_verified_and_probed() {
    let folder = Folder::with(&[]);
    assert!(
        folder.run("xiangqi tables generate KNvKA --dir t").contains("made: 2, already there: 0")
    );
    assert!(
        folder.run("xiangqi tables generate KAvKN --dir t").contains("made: 0, already there: 2")
    );
    assert!(folder.run("xiangqi tables verify --dir t").contains("(longest 38)"));

    let listing = folder.run(&format!("xiangqi tables probe {MATE_IN_FIVE} --dir t"));
    let lines: Vec<&str> = listing.lines().collect();
    assert!(lines[0] == "win 5" && lines[1].ends_with(" win 5") && lines.len() == 8, "{listing}");
    let fens = format!(
        "\u{feff}{MATE_IN_FIVE} w\r\n\n3k5/9/9/9/9/9/9/9/9/4K4 b\n3k5/9/9/9/9/9/9/9/9/R3K4 w"
    );
    assert_eq!(folder.typed("xiangqi tables probe - --dir t", &fens), "win 5\ndraw\nunknown\n");

    let analysis = folder.run("xiangqi analyse 3k5/4a4/9/9/9/9/9/9/9/1N2K4 --depth 1 --tables t");
    assert!(analysis.contains("win in"), "{analysis}");
}

#[test]
fn faults_are_named() {
    let folder = Folder::with(&[("t/KNvK.qtb", "this is not a table at all")]);
    folder.refuse("xiangqi tables generate KQvK --dir t", "not one of the letters");
    folder.refuse("xiangqi tables generate KRRNNvKRRCC --dir t", "of memory");
    folder.refuse("xiangqi tables verify --dir t", "KNvK.qtb is damaged");
    folder.refuse("xiangqi tables verify KRvK --dir t", "there is no table KRvK");
    folder.refuse(&format!("xiangqi tables probe {MATE_IN_FIVE} --dir t"), "KNvK.qtb is damaged");
    folder.refuse("xiangqi tables probe - --dir nowhere", "nowhere");
    folder.refuse("xiangqi analyse --tables nowhere", "nowhere");
    let output = folder.output("xiangqi tables probe - --dir t", "\nnonsense\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2: bad FEN"), "{output:?}");
    let output = folder.output(&format!("xiangqi analyse {MATE_IN_FIVE} --depth 2 --tables t"), "");
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("is damaged")
    );
}
