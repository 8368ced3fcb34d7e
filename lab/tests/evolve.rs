//! `lab evolve`, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

fn lab(line: &str, path: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lab"));
    command.args(line.split_whitespace()).arg(path);
    command
}

fn evolve(dir: &Path, options: &str) -> Command {
    let small = "--positions 12000 --games 4 --nodes 1 --epochs 1 --jobs 2";
    lab(&format!("evolve {small} {options} --dir"), dir)
}

fn rows(output: Output) -> Vec<Vec<String>> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let table = String::from_utf8(output.stdout).unwrap();
    let rows = table.lines().map(|line| line.split_whitespace().map(String::from).collect());
    rows.filter(|row: &Vec<String>| row[0].parse::<u32>().is_ok()).collect()
}

fn size(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).unwrap().len(),
    }
}

#[test]
fn the_loop_goes_on_after_a_kill_at_each_stage() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path();
    for stage in ["0001/played-1.shard", "0001/candidate.nnue", "0002/played-1.shard", "0002/loss"]
    {
        let mut child = evolve(dir, "").stdout(Stdio::null()).spawn().unwrap();
        let is_reached = || {
            let path = dir.join("generations").join(stage);
            path.exists() || path.with_file_name("network.nnue").exists()
        };
        while !is_reached() {
            assert!(child.try_wait().unwrap().is_none(), "it stopped before {stage}");
            sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let table = rows(evolve(dir, "--generations 3").output().unwrap());
    assert_eq!(table.iter().map(|row| row[0].as_str()).collect::<Vec<_>>(), ["1", "2", "3"]);
    assert!(table.iter().all(|row| row[1].parse::<u32>().unwrap() >= 12_000 && row[4] == "4"));

    let last_promoted = table.iter().rfind(|row| row.last().unwrap() == "promoted");
    let expected = match last_promoted {
        Some(row) => fs::read(dir.join(format!("generations/000{}/network.nnue", row[0]))).unwrap(),
        None => qipan::xiangqi::training::BUILT_IN_FILE.to_vec(),
    };
    assert!(fs::read(dir.join("best.nnue")).unwrap() == expected);

    let most_mib = (expected.len() as u64 >> 20) + 1;
    let again = evolve(dir, &format!("--generations 3 --max-size {most_mib}")).output().unwrap();
    assert_eq!(rows(again), table);
    assert!(size(dir) <= most_mib << 20);
}

#[test]
fn dropped_shards_are_taken_in_and_other_files_are_left() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path();
    let dropped = dir.join("from-another-machine");
    let made = lab("datagen --seed 1 --games 300 --nodes 1 -o", &dropped).output().unwrap();
    let said = String::from_utf8(made.stdout).unwrap();
    let positions = said.split_whitespace().nth_back(1).unwrap();
    let a_while_ago = SystemTime::now() - Duration::from_secs(60);
    fs::File::options().write(true).open(&dropped).unwrap().set_modified(a_while_ago).unwrap();
    fs::write(dir.join("notes.txt"), "keep me").unwrap();

    assert_eq!(rows(evolve(dir, "--generations 1").output().unwrap())[0][1], positions);
    assert!(!dropped.exists());
    assert_eq!(fs::read(dir.join("notes.txt")).unwrap(), b"keep me");
}

#[test]
fn a_checkpoint_of_another_run_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let stale = folder.path().join("generations/0001/candidate.nnue.checkpoint");
    fs::create_dir_all(stale.parent().unwrap()).unwrap();
    fs::write(&stale, "qipan checkpoint 1\nof other games").unwrap();
    assert_eq!(rows(evolve(folder.path(), "--generations 1").output().unwrap()).len(), 1);
    assert!(!stale.exists());
}

#[test]
fn the_smallest_generation_plays_on_until_it_can_be_trained() {
    let folder = tempfile::tempdir().unwrap();
    let line = "evolve --positions 1 --games 2 --nodes 1 --epochs 1 --generations 1 --dir";
    assert_eq!(rows(lab(line, folder.path()).output().unwrap()).len(), 1);
}

#[test]
fn a_loop_with_no_time_leaves_the_built_in_network() {
    let folder = tempfile::tempdir().unwrap();
    assert!(rows(evolve(folder.path(), "--hours 0").output().unwrap()).is_empty());
    let best = fs::read(folder.path().join("best.nnue")).unwrap();
    assert!(best == qipan::xiangqi::training::BUILT_IN_FILE);
}

#[test]
fn gomoku_learns_in_the_same_loop_and_keeps_out_of_a_xiangqi_folder() {
    let [own, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let table = rows(evolve(own.path(), "--game gomoku --generations 1").output().unwrap());
    assert!(table[0][1].parse::<u32>().unwrap() >= 12_000 && table[0][4] == "4");
    qipan::gomoku::Evaluator::open(own.path().join("best.nnue")).unwrap();

    rows(evolve(other.path(), "--hours 0").output().unwrap());
    let refused = evolve(other.path(), "--game gomoku --generations 1").output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not a qipan network"));
}

#[test]
fn a_closed_output_ends_it_without_a_panic() {
    let (folder, (reader, writer)) = (tempfile::tempdir().unwrap(), std::io::pipe().unwrap());
    drop(reader);
    let output = evolve(folder.path(), "--hours 0").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}
