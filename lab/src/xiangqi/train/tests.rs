use std::cmp::Ordering;

use clap::Parser;
use qipan::game::{GameResult, Side};
use qipan::xiangqi::training::BUCKETS;
use qipan::xiangqi::{Color, Evaluator, Position};
use rand::seq::IndexedRandom;

use super::targets::{is_sample, own_targets, targets};
use super::walk::walk;
use super::*;
use crate::learning::shard::Scored;

const FULL: &str = "--width 64 --related 32 --second-layer --sets both";

fn settings(line: &str) -> Settings {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        settings: Settings,
    }
    Line::parse_from(["train"].into_iter().chain(line.split_whitespace())).settings
}

fn shape(options: &str, old: Option<Shape>) -> Result<Shape> {
    settings(&format!("shard -o network {options}")).architecture.shape(old)
}

/// Random moves, each scored by the hand evaluation.
fn random_game(seed: u32, plies: usize) -> (ScoredGame, Vec<Position>) {
    let mut rng = rng_for(seed, 0);
    let next = |at: &(_, Position)| {
        let mv = *at.1.legal_moves().choose(&mut rng)?;
        Some((Some(mv), at.1.after(mv).ok()?))
    };
    let line: Vec<_> =
        std::iter::successors(Some((None, Position::new())), next).skip(3).take(plies).collect();
    let scored = |pair: &[(Option<_>, Position)]| {
        (pair[1].0.unwrap(), Evaluator::hand().evaluate(&pair[0].1) as i16)
    };
    let game = ScoredGame {
        start: line[0].1,
        result: Some(GameResult::Win(Side::First)),
        plies: line.windows(2).map(scored).collect(),
    };
    (game, line.into_iter().map(|(_, position)| position).collect())
}

/// With every part audible in the output.
fn noisy_weights(options: &str) -> Weights {
    let mut rng = rng_for(7, 0);
    let mut weights = Weights::random(shape(options, None).unwrap(), &mut rng);
    let cells = weights.main.cells_mut().iter_mut().chain(weights.related.cells_mut());
    cells.for_each(|value| *value += rng.random_range(-0.05..0.05));
    weights
}

fn logits(weights: &Weights, game: &ScoredGame) -> Vec<f32> {
    let seen = samples(weights.layers(), std::slice::from_ref(game), 0.0);
    seen.iter().map(|sample| sample.logit).collect()
}

#[test]
fn weights_rounded_together_keep_unseen_scores_better() {
    let seen: Vec<_> = (0..100).flat_map(|seed| random_game(seed, 60).1).collect();
    for options in ["--width 64", "--width 64 --sets king"] {
        let mut exact = noisy_weights(options);
        // A bias is rounded to a whole point either way, which would drown so faint a network.
        for bucket in 0..BUCKETS {
            exact.main.row_mut(weights::output_row(&exact.shape, bucket) + 2)[0] = 0.0;
        }
        let squared_error = |weights: &Weights| {
            let calibration = Calibration { stretch: 1.0, draws: [0; BUCKETS] };
            let stored = export::to_floats(&export::quantise(weights.layers(), &calibration));
            let of_game = |seed| {
                let game = random_game(seed, 60).0;
                logits(&exact, &game).into_iter().zip(logits(&stored, &game))
            };
            (100..130).flat_map(of_game).map(|(a, b)| (a - b).powi(2)).sum::<f32>()
        };
        let [singly, together] =
            [&exact, &rounding::rounded(exact.layers(), &seen)].map(squared_error);
        assert!(together < 0.7 * singly, "{options}: {singly} became {together}");
    }
}

#[test]
fn an_average_lies_halfway_and_needs_one_shape() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, options, shift: f32| {
        let (path, mut weights) = (folder.path().join(name), noisy_weights(options));
        weights.main.row_mut(5).iter_mut().for_each(|weight| *weight += shift);
        let calibration = Calibration { stretch: 1.0, draws: [0; BUCKETS] };
        std::fs::write(&path, export::quantise(weights.layers(), &calibration).to_bytes()).unwrap();
        path
    };
    let [low, middle, high] =
        [("a", -0.2), ("b", 0.0), ("c", 0.2)].map(|it| saved(it.0, FULL, it.1));
    let mean = folder.path().join("mean");
    average::average(&[&low, &high], &[], &mean).unwrap();
    let [found, wanted] = [&mean, &middle].map(|path| read_network(path).unwrap());
    assert!(found.output == wanted.output && found.relations == wanted.relations);
    let steps = |network: &Network| network.hidden.iter().flat_map(|it| it.0).collect::<Vec<_>>();
    assert!(steps(&found).into_iter().zip(steps(&wanted)).all(|(a, b)| (a - b).abs() <= 1));

    let refused = average::average(&[low, saved("d", "--width 32", 0.0)], &[], &mean).unwrap_err();
    assert!(refused.to_string().contains("another shape"));
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (mut learner, game) = (Learner::new(noisy_weights(FULL)), random_game(1, 120).0);
    let mut gradient = Weights::zeros(learner.shape);
    let targets = targets(&game, 0.5);
    walk(learner.layers(), &game, Some(&mut gradient), |sample| {
        loss_and_slope(sample.logit, targets[sample.ply]).1
    });
    for (table, gradient) in [gradient.main, gradient.related].iter().enumerate() {
        let slopes = learner.tables[table].all_slopes(gradient).into_iter().enumerate();
        let (steep, flat): (Vec<_>, Vec<_>) = slopes.partition(|(_, slope)| slope.abs() > 0.005);
        let spread = |all: Vec<(usize, f32)>| all.clone().into_iter().step_by(all.len() / 100);
        let mut misses = Vec::new();
        for (index, slope) in spread(steep).chain(spread(flat)) {
            let before = learner.tables[table].state[0].cells()[index];
            let [above, below, _] = [0.001, -0.001, 0.0].map(|shift| {
                learner.tables[table].state[0].cells_mut()[index] = before + shift;
                learner.tables[table].compose();
                let seen = samples(learner.layers(), std::slice::from_ref(&game), 0.5);
                seen.iter().map(|at| f64::from(loss_and_slope(at.logit, at.target).0)).sum::<f64>()
            });
            let measured = ((above - below) / 0.002) as f32;
            if (measured - slope).abs() > 0.001 + 0.02 * slope.abs() {
                misses.push((index, measured, slope));
            }
        }
        // The loss has a kink wherever a unit is clipped, and a few steps straddle one.
        assert!(misses.len() <= 4, "table {table}: {misses:?}");
    }
}

#[test]
fn the_engine_scores_as_the_trainer_does() {
    for options in ["--width 32", "--width 64 --related 64 --sets force", FULL] {
        let exact = noisy_weights(options);
        let calibration = Calibration { stretch: 1.5, draws: [0; BUCKETS] };
        let bytes = export::quantise(exact.layers(), &calibration).to_bytes();
        let network = Network::from_bytes(&bytes).unwrap();
        let rounded = export::to_floats(&network);
        let cases = [(&exact, 1.5, 10.0), (&rounded, 1.0, 1.0)];
        for (seed, (weights, stretch, tolerance)) in (0..10).zip(cases.into_iter().cycle()) {
            let (game, positions) = random_game(seed, 300);
            let quiet = positions.iter().zip(&game.plies).filter(|(at, ply)| is_sample(at, **ply));
            assert_eq!(quiet.clone().count(), logits(weights, &game).len());
            for ((position, _), logit) in quiet.zip(logits(weights, &game)) {
                let (score, expected) =
                    (network.evaluate(position), stretch * export::POINTS * logit);
                assert!(
                    (score as f32 - expected).abs() < tolerance,
                    "{position}: {score}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn a_grown_network_starts_with_the_same_scores() {
    let game = random_game(3, 200).0;
    for (from, to) in [
        ("--width 32", "--width 96 --related 32 --second-layer --sets force"),
        (FULL, "--width 128 --related 64"),
    ] {
        let old = noisy_weights(from);
        let grown = old.grown(shape(to, Some(old.shape)).unwrap(), &mut rng_for(1, 0));
        for (before, after) in logits(&old, &game).into_iter().zip(logits(&grown, &game)) {
            assert!((before - after).abs() < 1e-4, "{from} to {to}: {before} became {after}");
        }
    }
    assert!(shape("--width 32 --related 32", Some(Shape::plain(64))).is_err());
}

#[test]
fn a_narrowed_network_loses_the_units_that_say_nothing() {
    let (games, mut wide) = ([random_game(3, 60).0], noisy_weights("--width 96 --related 32"));
    for row in (0..BUCKETS).map(|bucket| weights::output_row(&wide.shape, bucket)) {
        for unit in (1..64).step_by(2) {
            (wide.main.row_mut(row)[unit], wide.main.row_mut(row + 1)[unit]) = (0.0, 0.0);
        }
    }
    let before = logits(&wide, &games[0]);
    let narrow = narrowing::narrowed(wide, 64, &games);
    assert_eq!(narrow.shape.width, 64);
    for (before, after) in before.into_iter().zip(logits(&narrow, &games[0])) {
        assert!((before - after).abs() < 1e-4, "{before} became {after}");
    }
}

#[test]
fn targets_blend_later_scores_and_the_result_if_there_is_one() {
    let plies = vec![("h2e2".parse().unwrap(), 0), ("h9g7".parse().unwrap(), 0)];
    let result = Some(GameResult::Win(Side::First));
    let game = ScoredGame { start: Position::new(), result, plies };
    assert_eq!(targets(&game, 0.5), [0.625, 0.25]);
    assert_eq!(targets(&ScoredGame { result: None, ..game }, 0.5), [0.5, 0.5]);
}

#[test]
fn a_run_is_known_by_the_text_that_checkpoints_of_version_1_were_saved_with() {
    let plain = Shape::plain(32);
    assert_eq!(
        settings("a b -o n --width 32").identity(99, plain),
        "(Settings { shards: [\"a\", \"b\"], output: \"n\", width: 32, from: None, epochs: 20, \
         pause_after: None, batch: 64, rate: 0.003, decay: 0.1, lambda: 0.85, calibrate: None, \
         seed: 1 }, 99, 32)"
    );
    let tables = Learner::new(Weights::zeros(plain)).tables;
    assert_eq!(tables.map(|table| table.state[0].cells().len()), [928 * 32, 0]);
}

#[test]
fn a_run_learns_and_goes_on_from_its_checkpoint_as_if_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let shard: Vec<_> = (0..400).flat_map(|seed| random_game(seed, 80).0.to_bytes()).collect();
    std::fs::write(path("shard"), shard).unwrap();
    let train = |output: &str, more: &str| {
        let line = format!(
            "shard -o network {FULL} --epochs 4 --batch 8 --rate 0.01 --lambda 0 -j 2 {more}"
        );
        run(&Settings { shards: vec![path("shard")], output: path(output), ..settings(&line) })
    };
    train("whole", "").unwrap();
    train("halves", "--pause-after 3").unwrap();
    assert!(!path("halves").exists());
    assert!(format!("{:#}", train("halves", "--seed 2").unwrap_err()).contains("other settings"));
    train("halves", "").unwrap();
    assert!(std::fs::read(path("whole")).unwrap() == std::fs::read(path("halves")).unwrap());

    let a_chariot_up =
        "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w".parse().unwrap();
    let network = Evaluator::open(path("whole")).unwrap();
    assert!(network.evaluate(&a_chariot_up) > network.evaluate(&Position::new()) + 30);
}

#[test]
fn own_targets_pass_over_the_recorded_scores_but_for_the_last_of_a_cut_game() {
    let plies = ["h2e2", "h9g7", "h0g2"].map(|mv| (mv.parse().unwrap(), 0)).to_vec();
    let result = Some(GameResult::Win(Side::First));
    let game = ScoredGame { start: Position::new(), result, plies };
    let own = [Some(0.25), None, Some(0.75)];
    assert_eq!(own_targets(&game, 0.5, &own, 0.0), [0.5625, 0.125, 0.875]);
    let cut = ScoredGame { result: None, ..game };
    assert_eq!(own_targets(&cut, 0.5, &own, 0.0), [0.375, 0.5, 0.5]);
}

#[test]
fn refining_learns_from_the_results_what_the_scores_do_not_show() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // Whoever has more pieces at the end wins, and every score is level.
    let lead = |at: &Position| at.by_color(Color::Red).len().cmp(&at.by_color(Color::Black).len());
    let game = |seed| {
        let (mut game, positions) = random_game(seed, 60);
        game.plies.iter_mut().for_each(|ply| ply.1 = 0);
        game.result = Some(match lead(positions.last().unwrap()) {
            Ordering::Greater => GameResult::Win(Side::First),
            Ordering::Equal => GameResult::Draw,
            Ordering::Less => GameResult::Win(Side::Second),
        });
        game
    };
    let shard: Vec<_> = (0..3_000).flat_map(|seed| game(seed).to_bytes()).collect();
    std::fs::write(path("shard"), shard).unwrap();
    let calibration = Calibration { stretch: 1.0, draws: [0; BUCKETS] };
    let old = export::quantise(noisy_weights("--width 64 --related 32").layers(), &calibration);
    std::fs::write(path("old"), old.to_bytes()).unwrap();
    std::fs::write(path("corrected"), old.to_bytes()).unwrap();
    let shards = [path("shard")];
    for (from, seed) in [("old", 1), ("new", 2)] {
        refine::run(&refine::Settings::one_pass(&shards, &path(from), &path("new"), seed)).unwrap();
    }
    refine::run(&refine::Settings::correction(&shards, &path("corrected"), 1)).unwrap();

    let unseen: Vec<_> = (3_000..3_300).map(game).collect();
    let [before, after, corrected] = ["old", "new", "corrected"].map(|name| {
        error(export::to_floats(&read_network(&path(name)).unwrap()).layers(), &unseen, 1.0)
    });
    assert!(after.max(corrected) < 0.97 * before, "{before} became {after} and {corrected}");
}

#[test]
fn a_teacher_takes_out_a_common_error_whatever_the_results() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let shard: Vec<_> = (0..3_000).flat_map(|seed| random_game(seed, 30).0.to_bytes()).collect();
    std::fs::write(path("shard"), shard).unwrap();
    let calibration = Calibration { stretch: 1.0, draws: [0; BUCKETS] };
    let mut network =
        export::quantise(noisy_weights("--width 64 --related 32").layers(), &calibration);
    // Of opposite signs, so that no change of scale brings them together.
    for (name, bias) in [("teacher", 25), ("pupil", -25)] {
        network.heads.iter_mut().for_each(|head| head.bias = bias);
        std::fs::write(path(name), network.to_bytes()).unwrap();
    }
    let distance = |name| {
        let [teacher, pupil] = ["teacher", name].map(|name| read_network(&path(name)).unwrap());
        let unseen = (3_000..3_050).flat_map(|seed| random_game(seed, 30).1);
        unseen.map(|at| (teacher.evaluate(&at) - pupil.evaluate(&at)).abs()).sum::<i32>()
    };
    let [soon, later] = [2, 50].map(|steps| {
        let [shard, pupil, teacher, next] =
            ["shard", "pupil", "teacher", "next"].map(|name| path(name).display().to_string());
        let files = [&shard, "--from", &pupil, "--teacher", &teacher, "-o", &next];
        let line = format!("lab refine --damping 0.01 --rate 0.03 --epochs 9 --steps {steps}");
        let crate::Command::Refine(settings) =
            crate::Command::parse_from(line.split_whitespace().chain(files))
        else {
            panic!("{line} is another command")
        };
        refine::run(&settings).unwrap();
        distance("next")
    });
    let before = distance("pupil");
    assert!(5 * later < before && 2 * later < soon, "{before} became {soon} and then {later}");
}

#[test]
fn calibrating_makes_the_recorded_scores_predict_the_results() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // At 110 points Red makes three quarters, for which the scale has 220. Half of the level games
    // are drawn, and games that were cut short say nothing.
    let [win, loss] = [Side::First, Side::Second].map(|side| Some(GameResult::Win(side)));
    let draw = Some(GameResult::Draw);
    let kinds = [(110, win), (110, draw), (0, win), (0, loss), (0, draw), (0, draw), (900, None)];
    let game = |(score, result): (i16, _)| {
        let plies = vec![("h2e2".parse().unwrap(), score), ("h9g7".parse().unwrap(), -score)];
        ScoredGame { start: Position::new(), result, plies }.to_bytes()
    };
    let calibration = Calibration { stretch: 1.0, draws: [0; BUCKETS] };
    let old = export::quantise(noisy_weights("--width 64").layers(), &calibration);
    std::fs::write(path("old"), old.to_bytes()).unwrap();
    let calibrate = |rounds| {
        std::fs::write(path("shard"), kinds.map(game).concat().repeat(rounds)).unwrap();
        let (shards, output, from) = (vec![path("shard")], path("new"), path("old"));
        calibrate::run(&calibrate::Settings { shards, output, from })
    };
    assert!(calibrate(10).unwrap_err().to_string().contains("there are 60"));
    calibrate(100).unwrap();

    let new = read_network(&path("new")).unwrap();
    assert_eq!(new.heads[BUCKETS - 1].draws, 500);
    for position in random_game(1, 60).1 {
        assert!((new.evaluate(&position) - 2 * old.evaluate(&position)).abs() <= 4);
    }
}
