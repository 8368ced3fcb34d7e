//! `EvalFile`, `Use NNUE` and `UCI_ShowWDL`.

use std::path::PathBuf;

use crate::client::*;

/// A file of format version 1, made by the rules of `docs/network.md`. It has 32 units, of which
/// the first is half active, and scores every position as 100 × (128 / 255)² + 7 for the mover.
fn version_1() -> Vec<u8> {
    let mut bytes = b"qipan-nn\x01\x00\x20\x00".to_vec();
    bytes.extend((u32::MAX / (255 * 255)).to_le_bytes());
    let row = |first: i16| [first].into_iter().chain([0; 31]);
    let heads = [7, 500].repeat(16);
    let hidden = row(128).chain(vec![0; 722 * 32]);
    let output = (0..16).flat_map(|_| row(100).chain(row(0)));
    bytes.extend(heads.into_iter().chain(hidden).chain(output).flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn saved(name: &str, bytes: &[u8]) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path.display().to_string()
}

fn evaluations(lines: &[String]) -> Vec<&str> {
    after(lines, "Evaluation: ").into_iter().map(|text| text.split(" (").next().unwrap()).collect()
}

#[test]
fn a_network_is_loaded_switched_off_and_put_back() {
    let path = saved("my  网络 value.nnue", &version_1());
    let lines = run(format!(
        "uci\nposition fen {RED_AHEAD}\neval\nsetoption name EvalFile value {path}\neval\ngo depth 1\n\
         setoption name Use NNUE value false\neval\nsetoption name Use NNUE value true\neval\n\
         setoption name EvalFile value <empty>\neval\nucci\nsetoption evalfile \"{path}\"\nuci\neval\n"
    ));
    assert_eq!(errors(&lines), [""; 0]);
    let [built_in, loaded, by_hand, loaded_again, restored, by_ucci] = evaluations(&lines)[..]
    else {
        panic!("{lines:?}")
    };
    assert_eq!([loaded, loaded_again, by_ucci], ["cp 32"; 3]);
    assert!(restored == built_in && built_in != loaded && ![built_in, loaded].contains(&by_hand));
    assert!(field(last_info(&lines), "cp").unwrap().parse::<i32>().unwrap().abs() <= 32);
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_the_cause() {
    let sound = version_1();
    let changed = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    for (number, (bytes, cause)) in [
        (vec![], "not a qipan network"),
        (b"\x28\xb5\x2f\xfd another engine's".to_vec(), "not a qipan network"),
        (changed(8, 3), "format version 3"),
        (changed(10, 33), "width"),
        (sound[..9_000].to_vec(), "cut short"),
        ([&sound[..], b"\n"].concat(), "added to"),
        (changed(5_000, 1), "checksum"),
    ]
    .into_iter()
    .enumerate()
    {
        let path = saved(&format!("bad-{number}.nnue"), &bytes);
        let lines = run(format!("uci\neval\nsetoption name EvalFile value {path}\neval\n"));
        assert!(errors(&lines)[0].contains(cause), "{lines:?}");
        assert_eq!(evaluations(&lines)[0], evaluations(&lines)[1]);
    }
    assert!(errors(&run("setoption evalfile no-such.nnue\n"))[0].contains("no-such.nnue"));
}

#[test]
fn chances_are_shown_on_request() {
    let chances = |fen: &str, shown: bool| -> Vec<u32> {
        let lines = run(format!(
            "uci\nsetoption name UCI_ShowWDL value {shown}\nposition fen {fen}\ngo depth 4\n"
        ));
        let words = last_info(&lines).split(' ').skip_while(|&word| word != "wdl");
        words.skip(1).take(3).map(|word| word.parse().unwrap()).collect()
    };
    assert_eq!(chances(RED_AHEAD, false), []);
    assert_eq!(chances(MATE_IN_ONE, true), [1000, 0, 0]);
    assert_eq!(chances("3k5/9/9/9/9/9/9/4B4/4A4/2BAK4 w", true), [0, 1000, 0]);
    let ahead = chances(RED_AHEAD, true);
    assert!(ahead[0] > 700 && ahead.iter().sum::<u32>() == 1000, "{ahead:?}");
}
