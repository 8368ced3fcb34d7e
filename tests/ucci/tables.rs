//! `egtbpaths`, `useegtb` and `TablePath`.

use std::path::Path;

use qipan::xiangqi::tables::Generator;

use crate::client::*;

const SEARCH: &str = "position fen 3k5/4a4/9/9/9/9/9/9/9/1N2K4 w\ngo depth 2";

fn folder_of_tables(name: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    Generator::new(&folder).generate(&["KNvKA".parse().unwrap()], |_| {}).unwrap();
    folder.display().to_string()
}

#[test]
fn tables_are_set_switched_off_and_taken_away() {
    let (folder, empty) = (folder_of_tables("my  残局"), env!("CARGO_TARGET_TMPDIR"));
    let uci = format!("uci\nsetoption name TablePath value {folder}");
    let ucci = format!("ucci\nsetoption egtbpaths {empty}; \"{folder}\";");
    for (setup, has_hits) in [
        (uci.clone(), true),
        (ucci.clone(), true),
        (
            format!("{uci}\nsetoption name Use NNUE value false\nsetoption name Threads value 2"),
            true,
        ),
        (format!("{uci}\nsetoption name TablePath value <empty>"), false),
        (format!("{ucci}\nsetoption useegtb false"), false),
        (format!("{ucci}\nsetoption useegtb false\nsetoption useegtb true"), true),
    ] {
        let lines = run(format!("{setup}\n{SEARCH}\n"));
        assert_eq!(errors(&lines), [""; 0]);
        assert_eq!(
            field(last_info(&lines), "tbhits").is_some_and(|hits| hits != "0"),
            has_hits,
            "{setup}"
        );
    }
    assert!(field(last_info(&run(format!("{uci}\n{SEARCH}\n"))), "mate").is_some());
}

#[test]
fn a_missing_folder_and_a_damaged_file_are_named_and_the_engine_moves() {
    let folder = folder_of_tables("damaged");
    std::fs::write(Path::new(&folder).join("KNvKA.qtb"), "QIPANEGT").unwrap();
    let lines =
        run(format!("ucci\nsetoption egtbpaths {folder}\nsetoption egtbpaths nowhere\n{SEARCH}\n"));
    let [missing, damaged] = errors(&lines)[..] else { panic!("{lines:?}") };
    assert!(missing.contains("nowhere") && damaged.contains("KNvKA.qtb is damaged"), "{lines:?}");
    assert!(lines.last().unwrap().starts_with("bestmove"));
}
