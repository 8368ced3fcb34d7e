use super::*;

const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/eval/network/qipan.nnue");

/// The scores and lines of a search, with no times among them.
fn thoughts(setting: &str) -> Vec<String> {
    let mut lines =
        run(format!("{setting}\nINFO show_detail 1\n{}", list("BOARD", "h8j9", "i9g9")));
    lines.retain(|line| !line.contains("time"));
    lines
}

#[test]
fn info_network_takes_a_file_the_hand_weights_or_nothing() {
    let built_in = thoughts("");
    assert_ne!(thoughts("INFO network hand"), built_in);
    assert_eq!(thoughts("INFO network hand\nINFO network"), built_in);
    assert_eq!(thoughts(&format!("INFO network hand\nINFO network \"{BUILT_IN}\"")), built_in);
}

#[test]
fn a_bad_network_is_reported_once_and_the_old_one_plays_on() {
    let lines = run(format!("INFO network {}\nBEGIN\nBEGIN", env!("CARGO_MANIFEST_PATH")));
    assert!(
        lines[0].starts_with("ERROR") && lines[0].ends_with("not a qipan network"),
        "{lines:?}"
    );
    assert_eq!(lines[1..], ["7,7"]);
}
