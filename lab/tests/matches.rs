//! Runs `lab` on real processes. With the argument `engine`, this program is a random mover that
//! can be told to misbehave, and with `brain` it is the like for gomoku.

#[path = "matches/gomoku.rs"]
mod gomoku;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use qipan::xiangqi::Position;
use qipan::xiangqi::record::Reader;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    match &args[..] {
        [_, mode, fault] if mode == "engine" => return engine(fault),
        [_, mode, fault] if mode == "brain" => return gomoku::brain(fault),
        _ => {}
    }
    let folder = tempfile::tempdir().unwrap();
    forfeits_are_charged_to_the_right_engine();
    a_resumed_match_equals_an_unbroken_one(folder.path());
    ranges_choose_openings_and_pairs_share_them(folder.path());
    a_lopsided_sprt_stops();
    a_gauntlet_leaves_its_games_as_pgn_and_a_log(folder.path());
    a_margin_changes_the_play_and_the_tuner_goes_on_from_its_state(folder.path());
    mates_lists_the_misses(folder.path());
    gomoku::forfeits_are_counted();
    gomoku::spsa_tunes_the_gomoku_margins(folder.path());
    gomoku::games_are_saved_with_their_openings(folder.path());
}

fn engine(fault: &str) {
    let mut position = Position::new();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match (line.split(' ').next().unwrap(), fault) {
            (hello @ ("uci" | "ucci"), _) => println!("{hello}ok"),
            ("isready", _) => println!("readyok"),
            ("position", _) => {
                let text = line.strip_prefix("position fen ").unwrap();
                let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
                position = fen.parse().unwrap();
                for mv in moves.split_whitespace() {
                    position.play(mv.parse().unwrap()).unwrap();
                }
            }
            ("quit", _) | ("go", "crash") => return,
            ("go", "hang") => {}
            ("go", "illegal") => println!("bestmove a0i9"),
            ("go", _) => {
                if fault == "slow" {
                    std::thread::sleep(Duration::from_millis(30));
                }
                let moves = position.legal_moves();
                println!("bestmove {}", moves[position.key() as usize % moves.len()]);
            }
            _ => {}
        }
    }
}

fn lab(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_lab")).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A sound engine against one with the given fault.
fn play(fault: &str, args: &[&str]) -> String {
    let program = std::env::current_exe().unwrap();
    let sound = format!("{},name=A,dialect=ucci,arg=engine,arg=none", program.display());
    let faulty = format!("{},name=B,arg=engine,arg={fault}", program.display());
    lab(&[&["match", &sound, &faulty, "--nodes", "1"], args].concat())
}

fn forfeits_are_charged_to_the_right_engine() {
    let cases = [
        ("slow,tc=0.01", "30", "time 2, illegal move 0, crash 0, hang 0"),
        ("illegal", "30", "time 0, illegal move 2, crash 0, hang 0"),
        ("crash", "30", "time 0, illegal move 0, crash 2, hang 0"),
        ("hang", "2", "time 0, illegal move 0, crash 0, hang 2"),
    ];
    for (fault, patience, counts) in cases {
        let report = play(fault, &["--games", "2", "--patience", patience]);
        assert!(report.contains("2 games: +2 =0 -0, 100.0%"), "{report}");
        assert!(report.contains("by A: time 0, illegal move 0, crash 0, hang 0"), "{report}");
        assert!(report.contains(&format!("by B: {counts}")), "{report}");
    }
}

fn game_lines(path: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

fn a_resumed_match_equals_an_unbroken_one(folder: &Path) {
    let (whole, broken) = (folder.join("whole.txt"), folder.join("broken.txt"));
    let run = |path: &Path| {
        let out = path.to_str().unwrap();
        let report =
            play("none", &["--games", "8", "-j", "2", "--random-plies", "3", "--out", out]);
        let mut games = game_lines(path);
        games.sort();
        (report, games)
    };
    let expected = run(&whole);
    assert_eq!(expected.1.len(), 8);
    let text = std::fs::read_to_string(&whole).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    // Three whole games, then the same with the fourth cut short, as by a full disk.
    for tail in ["", &format!("{}\n{}", lines[7], &lines[8][..90]), &lines[7][..12]] {
        std::fs::write(&broken, format!("{}\n{tail}", lines[..7].join("\n"))).unwrap();
        assert_eq!(run(&broken), expected);
    }
    assert_eq!(run(&whole), expected);
}

fn ranges_choose_openings_and_pairs_share_them(folder: &Path) {
    let start = Position::new();
    let fens: Vec<_> =
        start.legal_moves().iter().map(|&mv| start.after(mv).unwrap().to_string()).collect();
    let (book, out) = (folder.join("book.epd"), folder.join("ranged.txt"));
    std::fs::write(&book, fens.join("\r\n")).unwrap();
    let files = ["--openings", book.to_str().unwrap(), "--out", out.to_str().unwrap()];
    play("crash", &[&files[..], &["--range", "5..8", "--games", "6"]].concat());
    let starts: Vec<_> =
        game_lines(&out).iter().map(|line| line.split('\t').nth(1).unwrap().to_owned()).collect();
    assert!(starts.chunks(2).all(|pair| pair[0] == pair[1]));
    assert!(starts.len() == 6 && fens[5..8].iter().all(|fen| starts.contains(fen)));
}

fn a_lopsided_sprt_stops() {
    let report = play("illegal", &["--sprt", "-5,50"]);
    assert!(report.contains("H1 accepted"), "{report}");
}

const OURS: &str = concat!(env!("CARGO_BIN_EXE_lab"), ",arg=engine");

fn a_gauntlet_leaves_its_games_as_pgn_and_a_log(folder: &Path) {
    let files = ["pgn", "log", "txt"].map(|ending| folder.join("gauntlet").with_extension(ending));
    let [pgn, log, out] = files.each_ref().map(|path| path.to_str().unwrap());
    let ours = format!("{OURS},name=C,depth=2");
    let args = [&ours, "--games", "2", "--pgn", pgn, "--log", log, "--out", out];
    let report = play("illegal", &args);
    assert!(report.contains("against B: 2 games: +2 =0 -0") && report.contains("in all: 4 games"));
    let records: Vec<_> = Reader::open(pgn).unwrap().map(Result::unwrap).collect();
    let reds: Vec<_> = records.iter().map(|record| record.tag("Red").unwrap()).collect();
    assert_eq!(reds, ["A", "B", "A", "C"]);
    assert_eq!(records[0].tag("Termination"), Some("illegal move"));
    for (record, line) in records.iter().zip(game_lines(&files[2])) {
        let moves: Vec<_> = record.main_line().map(|mv| mv.to_string()).collect();
        assert!(line.starts_with(record.result_text()) && line.ends_with(&moves.join(" ")));
    }
    assert!(records[3].root().next().unwrap().comment().contains("/2 0."));
    let log = std::fs::read_to_string(log).unwrap();
    let has = |name, end| log.lines().any(|line| line.contains(name) && line.ends_with(end));
    assert!(has(" C[", "] < go depth 2") && has(" B[", "] > bestmove a0i9"));
}

fn a_margin_changes_the_play_and_the_tuner_goes_on_from_its_state(folder: &Path) {
    let (out, state) = (folder.join("margins.txt"), folder.join("margins.tsv"));
    let short = ["--nodes", "300", "--move-limit", "10"];
    let long_enough_to_differ = ["--nodes", "3000", "--move-limit", "30"];
    for (option, is_same) in [("", true), (",option.reduction_base=200", false)] {
        let engines = ["match", OURS, &format!("{OURS}{option}"), "--games", "2", "--out"];
        lab(&[&engines[..], &[out.to_str().unwrap()], &long_enough_to_differ].concat());
        let games = game_lines(&out);
        assert_eq!(games[games.len() - 2] == games[games.len() - 1], is_same);
    }
    std::fs::write(&state, "# qipan margins 1\r\npairs 7\r\nprobcut 123\r\n").unwrap();
    let tune =
        ["spsa", "--state", state.to_str().unwrap(), "--games", "18", "--only", "razor_step"];
    let report = lab(&[&tune[..], &short, &["--random-plies", "4"]].concat());
    let saved = std::fs::read_to_string(&state).unwrap();
    assert!(saved.contains("pairs\t9\n") && saved.contains("probcut\t123\n"), "{saved}");
    assert!(report.starts_with("after 18 games"), "{report}");
}

fn mates_lists_the_misses(folder: &Path) {
    let (mate, no_mate) = ("3k5/R8/9/9/9/9/9/9/9/1R2K4 w", Position::new());
    let file = folder.join("mates.tsv");
    std::fs::write(&file, format!("fen\tmoves_to_mate\n{mate}\t1\n{no_mate}\t1\n")).unwrap();
    let report = lab(&["mates", file.to_str().unwrap(), "--time", "0.2"]);
    assert!(report.starts_with(&format!("missed {no_mate}")), "{report}");
    assert!(report.ends_with("solved 1 of 2 (50.0%)\n"), "{report}");
}
