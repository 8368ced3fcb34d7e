//! `lab match --game gomoku`, with a brain that takes the first free point.

use std::path::Path;
use std::time::Duration;

use super::lab;

pub fn brain(fault: &str) {
    let mut taken: Vec<String> = Vec::new();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match word {
            "START" => {
                taken.clear();
                println!("OK");
            }
            "ABOUT" => println!("name=\"first free\""),
            "END" => return,
            "INFO" | "BOARD" => {}
            "BEGIN" | "TURN" | "DONE" => {
                taken.push(rest.into());
                let mut points = (0..225).map(|index| format!("{},{}", index % 15, index / 15));
                let point = points.find(|point| !taken.contains(point)).unwrap();
                match fault {
                    "crash" => return,
                    "illegal" => println!("15,15"),
                    "slow" => std::thread::sleep(Duration::from_millis(30)),
                    _ => {}
                }
                println!("MESSAGE 1,1\n- stray text\n{point}");
                taken.push(point);
            }
            stone => taken.push(stone.rsplit_once(',').unwrap().0.into()),
        }
    }
}

fn play(fault: &str, args: &[&str]) -> String {
    let program = std::env::current_exe().unwrap().display().to_string();
    let [good, bad] = [("good", "none"), ("bad", fault)]
        .map(|(name, fault)| format!("{program},name={name},arg=brain,arg={fault}"));
    lab(&[&["match", "--game", "gomoku", &good, &bad, "--games", "2", "--tc", "600"], args]
        .concat())
}

pub fn forfeits_are_counted() {
    for (fault, counts) in [
        ("slow,movetime=0.001", "time 2, illegal move 0, crash 0"),
        ("illegal", "time 0, illegal move 2, crash 0"),
        ("crash", "time 0, illegal move 0, crash 2"),
    ] {
        let report = play(fault, &["--random-plies", "3"]);
        assert!(report.contains(&format!("forfeits by bad: {counts}")), "{report}");
        assert!(report.contains("moves by good: longest"), "{report}");
    }
}

pub fn spsa_tunes_the_gomoku_margins(folder: &Path) {
    let state = folder.join("gomoku-margins");
    std::fs::write(&state, "# qipan margins 1\nkiller_bonus 123\n").unwrap();
    let tune =
        "spsa --game gomoku --games 20 --nodes 200 --random-plies 4 --only razor_step --state";
    let report = lab(&tune.split(' ').chain(state.to_str()).collect::<Vec<_>>());
    let saved = std::fs::read_to_string(&state).unwrap();
    assert!(saved.contains("pairs\t10\n") && saved.contains("killer_bonus\t123\n"), "{saved}");
    assert!(report.starts_with("after 20 games") && report.contains("fours_per_leaf"), "{report}");
}

pub fn games_are_saved_with_their_openings(folder: &Path) {
    let [openings, out] = ["gomoku-openings", "gomoku-games"].map(|name| folder.join(name));
    std::fs::write(&openings, "h8\n\nB1 a9 c1 c9 d1 e9 e1 g9\r\n").unwrap();
    let [from, to] = [&openings, &out].map(|path| path.to_str().unwrap());
    play("none", &["--rule", "renju", "--openings", from, "--range", "1..", "--out", to]);
    let saved = std::fs::read_to_string(out).unwrap();
    let games: Vec<_> = saved.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(games, ["1-0\trenju 15x15\tb1a9c1c9d1e9e1g9a1"; 2]);
}
