//! Endgame tables: their files, and the search with them.

use std::fs;
use std::path::PathBuf;

use qipan::search::Request;
use qipan::xiangqi::tables::{Generator, Material, Stage, TableError, Tables, Value};
use qipan::xiangqi::{Color, Engine, Position, Reason, Xiangqi};
use qipan::{Limits, Score};

const HORSE_AGAINST_ADVISOR: &str = "3k5/4a4/9/9/9/9/9/9/9/1N2K4 w";

/// A scratch folder of tables.
pub struct Folder(PathBuf);

impl Folder {
    pub fn with(test: &str, names: &[&str]) -> Folder {
        let folder =
            Folder(std::env::temp_dir().join(format!("qipan-{test}-{}", std::process::id())));
        folder.generate(names, 1);
        folder
    }

    fn generate(&self, names: &[&str], threads: usize) -> Vec<(String, Stage)> {
        let materials: Vec<Material> = names.iter().map(|name| name.parse().unwrap()).collect();
        let mut reports = Vec::new();
        let generator = Generator::new(&self.0).threads(threads);
        generator
            .generate(&materials, |it| reports.push((it.material.to_string(), it.stage)))
            .unwrap();
        reports
    }

    pub fn tables(&self) -> Tables {
        Tables::open([&self.0]).unwrap()
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::builder().hash_mib(1).build().unwrap();
        engine.set_tables(self.tables());
        engine
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn plies_to_win(tables: &Tables, position: &Position) -> u16 {
    match tables.probe(position) {
        Ok(Some(Value::Win(plies))) => plies,
        other => panic!("{position}: {other:?}"),
    }
}

#[test]
fn material_has_one_name_and_bad_names_are_refused() {
    for name in ["KRvKAABB", "KAABBvKR", "kbabaVrk", " KRvKAAEE "] {
        assert_eq!(name.parse::<Material>().unwrap().to_string(), "KRvKAABB");
    }
    for name in ["", "KR", "RvK", "KRvKAAA", "KKvK", "KQvK", "KRvKvK"] {
        assert!(name.parse::<Material>().is_err(), "{name}");
    }
    assert!(Material::starter_set().contains(&"KNPvKAABB".parse().unwrap()));
}

#[test]
fn either_colour_and_either_wing_has_the_same_value() {
    let folder = Folder::with("symmetry", &["KNvKA"]);
    let (tables, start) = (folder.tables(), position(HORSE_AGAINST_ADVISOR));
    let plies = plies_to_win(&tables, &start);
    for image in [start.flipped(), start.mirrored(), start.flipped().mirrored()] {
        assert_eq!(plies_to_win(&tables, &image), plies);
        assert_eq!(tables.probe_moves(&image).unwrap()[0].1, Some(Value::Win(plies)));
    }
    assert_eq!(tables.probe(&Position::new()).unwrap(), None);
    assert_eq!(tables.probe(&position("3k5/4a4/9/9/9/9/9/9/9/4K4 w")).unwrap(), Some(Value::Draw));
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    let folder = Folder::with("longest", &["KNvKA", "KRvKAABB"]);
    for (name, plies) in [("KNvKA", 38), ("KRvKAABB", 64)] {
        assert_eq!(
            Generator::new(&folder.0).verify(name.parse().unwrap()).unwrap().longest_mate,
            plies
        );
    }
}

#[test]
fn files_are_those_of_the_first_release_for_any_threads_and_company() {
    let (alone, shared) = (Folder::with("alone", &["KRvKNA"]), Folder::with("shared", &[]));
    let reports = std::thread::scope(|scope| {
        [2, 3]
            .map(|threads| {
                let shared = &shared;
                scope.spawn(move || shared.generate(&["KRvKNA"], threads))
            })
            .map(|worker| worker.join().unwrap())
    });
    let written = reports.iter().flatten().filter(|report| matches!(report.1, Stage::Written(_)));
    assert_eq!(written.count(), alone.tables().materials().len());
    for entry in fs::read_dir(&alone.0).unwrap().map(Result::unwrap) {
        assert!(
            fs::read(entry.path()).unwrap() == fs::read(shared.0.join(entry.file_name())).unwrap()
        );
    }
    // A change here is a new version of the format.
    assert_eq!(crc32fast::hash(&fs::read(alone.0.join("KRvKNA.qtb")).unwrap()), 34_864_795);
}

#[test]
fn a_job_goes_on_from_what_a_kill_left() {
    let folder = Folder::with("resume", &["KNvKA"]);
    let path = folder.0.join("KNvKA.qtb");
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..100]).unwrap();
    for leftover in ["KNvKA.part", "KNvKA.lock"] {
        fs::write(folder.0.join(leftover), b"half").unwrap();
    }
    let stages: Vec<Stage> =
        folder.generate(&["KNvKA"], 1).into_iter().map(|report| report.1).collect();
    assert_eq!(
        stages,
        [Stage::Found, Stage::Damaged, Stage::Begun, Stage::Written(whole.len() as u64)]
    );
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder.0).unwrap().count()), (whole, 2));
}

#[test]
fn what_cannot_fit_is_refused_before_anything_is_made() {
    let folder = Folder::with("refusal", &[]);
    for name in ["KRPvKRAA", "KRRCCNNPPPPPAABBvKRRCCNNPPPPPAABB"] {
        let wanted = ["KNvK", name].map(|name| name.parse().unwrap());
        let error =
            Generator::new(&folder.0).memory_mib(100).generate(&wanted, |_| {}).unwrap_err();
        assert!(
            matches!(error, TableError::TooLarge { .. }) && error.to_string().contains("GiB"),
            "{error}"
        );
    }
    assert_eq!(folder.tables().materials().len(), 0);
}

#[test]
fn any_damage_is_refused_and_never_changes_a_value() {
    let folder = Folder::with("damage", &["KNvKA"]);
    let (path, start) = (folder.0.join("KNvKA.qtb"), position(HORSE_AGAINST_ADVISOR));
    let (whole, value) = (fs::read(&path).unwrap(), folder.tables().probe(&start).unwrap());
    let flipped = (0..whole.len()).filter(|at| *at < 40 || at % 97 == 0).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    let resized = [0, 19, 300, whole.len() - 1].map(|length| whole[..length].to_vec());
    let others = [[&whole[..], b"\n"].concat(), fs::read(folder.0.join("KNvK.qtb")).unwrap()];
    for bytes in flipped.chain(resized).chain(others) {
        fs::write(&path, bytes).unwrap();
        let error = Generator::new(&folder.0).verify(Material::of(&start)).unwrap_err();
        assert!(
            matches!(error, TableError::Damaged { .. } | TableError::Version { .. }),
            "{error}"
        );
        assert!(folder.tables().probe(&start).ok().is_none_or(|probed| probed == value));
    }
    let mut engine = folder.engine();
    assert!(engine.search(&Xiangqi::from(start), Limits::new().depth(4)).best_move().is_some());
    assert!(matches!(engine.tables().take_faults()[..], [TableError::Damaged { .. }]));
}

#[test]
fn the_search_mates_by_the_shortest_way_and_shows_it() {
    let folder = Folder::with("convert", &["KNvKA"]);
    let (mut engine, mut game) = (folder.engine(), Xiangqi::from(position(HORSE_AGAINST_ADVISOR)));
    for left in (1..=u32::from(plies_to_win(&folder.tables(), game.position()))).rev() {
        let report = engine.search(&game, Limits::new().depth(1));
        assert_eq!(
            report.score,
            if left % 2 == 1 { Score::WinIn(left) } else { Score::LossIn(left) }
        );
        assert!(report.lines[0].moves.len() == left as usize && report.table_hits > 0);
        game.play(report.best_move().unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::Red));
}

#[test]
fn the_search_finds_the_capture_into_a_table() {
    let folder = Folder::with("enter", &["KNvKA"]);
    let game = Xiangqi::from(position("3k5/4a4/9/9/9/9/9/2r6/9/1N2K4 w"));
    let report = folder.engine().search(&game, Limits::new().depth(4));
    assert!(matches!(report.score, Score::WinIn(9..)), "{report:?}");
    let weak = Request::new(Limits::new().depth(4)).level("3".parse().unwrap(), 1);
    assert_eq!(folder.engine().search(&game, weak).table_hits, 0);
}

#[test]
fn of_the_moves_that_draw_the_search_takes_one_that_keeps_its_pieces() {
    let folder = Folder::with("keeps", &["KNvKAA"]);
    let start = position("3ak4/4a4/2N6/9/9/9/9/9/9/3K5 w");
    assert_eq!(folder.tables().probe(&start).unwrap(), Some(Value::Draw));
    let report = folder.engine().search(&Xiangqi::from(start), Limits::new().depth(4));
    assert_eq!(start.exchange(report.best_move().unwrap()), 0);
}

#[test]
fn no_mate_is_announced_that_the_move_limit_cuts_off() {
    let folder = Folder::with("limit", &["KNvKA"]);
    let plies = plies_to_win(&folder.tables(), &position(HORSE_AGAINST_ADVISOR));
    let mut kinds = Vec::new();
    for left in 1..=plies {
        let start = position(&format!("{HORSE_AGAINST_ADVISOR} - - {} 90", 120 - left));
        let (mut engine, mut game) = (folder.engine(), Xiangqi::from(start));
        let score = engine.search(&game, Limits::new().depth(3)).score;
        while game.outcome().is_none() {
            game.play(engine.search(&game, Limits::new().depth(3)).best_move().unwrap()).unwrap();
        }
        let is_cut_off = game.outcome().unwrap().reason() == Reason::MoveLimit;
        assert_eq!(is_cut_off, score < Score::Points(200), "{left}: {score}");
        kinds.push((is_cut_off, matches!(score, Score::WinIn(_))));
    }
    kinds.dedup();
    assert_eq!(kinds, [(true, false), (false, false), (false, true)]);
}

#[test]
fn a_win_by_rule_is_one_that_the_referee_gives() {
    let folder = Folder::with("rule", &["KRvKNB"]);
    let (mut engine, mut game) =
        (folder.engine(), Xiangqi::from(position("4k4/9/b8/9/9/8R/n8/3K5/9/9 b")));
    assert!(matches!(folder.tables().probe(game.position()), Ok(Some(Value::LossByRule(_)))));
    while game.outcome().is_none() {
        game.play(engine.search(&game, Limits::new().depth(2)).best_move().unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(!game.start_position().side_to_move()));
}

#[test]
fn with_no_files_the_engine_knows_won_endings_from_drawn_ones() {
    for (fen, is_won) in [
        ("PPP6/4k4/9/9/9/9/9/9/9/3K5 w", false),
        ("4k4/9/9/P8/9/9/9/9/9/3K5 w", true),
        (HORSE_AGAINST_ADVISOR, true),
        ("2b1k4/4a4/9/9/9/9/9/9/9/1N1K5 w", false),
        ("2b1ka3/4a4/9/9/9/9/9/9/9/R2K5 w", true),
        // These have more pieces than any table that was taught.
        ("2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R1BAK4 w", false),
        ("2b1ka3/4a4/4b1n2/9/3P1P3/9/9/4B4/4A4/2BAK4 w", false),
        ("4k4/9/9/9/9/P1P6/9/2N1B1C2/4A4/2BAK4 w", true),
    ] {
        let start = position(fen);
        assert_eq!(start.evaluate(), start.flipped().evaluate(), "{fen}");
        let report = Engine::builder()
            .build()
            .unwrap()
            .search(&Xiangqi::from(start), Limits::new().nodes(20_000));
        let is_right = if is_won {
            report.score > Score::Points(500)
        } else {
            matches!(report.score, Score::Points(-100..=100))
        };
        assert!(is_right, "{fen}: {}", report.score);
    }
}
