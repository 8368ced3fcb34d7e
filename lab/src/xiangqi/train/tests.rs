use qipan::game::{GameResult, Side};
use qipan::xiangqi::training::{BUCKETS, INPUTS};
use qipan::xiangqi::{Evaluator, Position};
use rand::seq::IndexedRandom;

use super::*;
use crate::learning::shard::ScoredGame;

/// Random moves, each scored by the hand evaluation.
fn random_game(seed: u64, plies: usize) -> (ScoredGame, Vec<Position>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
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
        result: GameResult::Win(Side::First),
        plies: line.windows(2).map(scored).collect(),
    };
    (game, line.into_iter().map(|(_, position)| position).collect())
}

fn random_learner() -> Learner {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut learner = Learner::random(32, &mut rng);
    learner.state[0]
        .cells_mut()
        .iter_mut()
        .for_each(|value| *value += rng.random_range(-0.05..0.05));
    learner.compose();
    learner
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (mut learner, game) = (random_learner(), Game::new(&random_game(1, 120).0, 0.5));
    // The loss has a kink where a unit reaches its ceiling, so each stays far below or far above.
    for row in (0..INPUTS).chain(walk::ROWS..learner.state[0].cells().len() / 32 - 3) {
        learner.state[0].row_mut(row).iter_mut().for_each(|value| *value *= 0.2);
    }
    learner.state[0].row_mut(0)[..4].fill(3.0);
    learner.compose();
    let views = Views::new(true);
    walk(&learner.weights, &game, &views, Some(&mut learner.gradient), |step, logit| {
        loss_and_slope(logit, step.target).1
    });
    learner.share_gradient();
    let (gradient, mut steep) = (learner.gradient.cells().to_vec(), 0);
    for (index, slope) in gradient.into_iter().enumerate().step_by(13) {
        let before = learner.state[0].cells()[index];
        let [above, below, _] = [0.002, -0.002, 0.0].map(|shift| {
            learner.state[0].cells_mut()[index] = before + shift;
            learner.compose();
            let mut loss = 0.0;
            walk(&learner.weights, &game, &views, None, |step, logit| {
                loss += f64::from(loss_and_slope(logit, step.target).0);
                0.0
            });
            loss
        });
        let measured = ((above - below) / 0.004) as f32;
        let is_close = (measured - slope).abs() < 0.001 + 0.02 * slope.abs();
        assert!(is_close, "parameter {index}: {measured}, not {slope}");
        steep += usize::from(slope.abs() > 0.005);
    }
    assert!(steep > 50);
}

#[test]
fn the_engine_scores_as_the_trainer_does() {
    let calibration = Calibration { stretch: 1.5, draws: [0; BUCKETS] };
    let exact = random_learner().weights;
    let network = Network::from_bytes(&export::quantise(&exact, &calibration).to_bytes()).unwrap();
    let rounded = Learner::from_weights(&export::to_floats(&network)).weights;
    for (seed, (weights, stretch, tolerance)) in
        (0..20).zip([(&exact, 1.5, 8.0), (&rounded, 1.0, 0.6)].iter().cycle())
    {
        let (scored, positions) = random_game(seed, 300);
        let (game, is_mirrored) = (Game::new(&scored, 0.0), seed >= 10);
        let mut samples = positions.iter().zip(&game.steps).filter(|(_, step)| step.is_sample);
        walk(weights, &game, &Views::new(is_mirrored), None, |_, logit| {
            let position = samples.next().unwrap().0;
            let score =
                network.evaluate(&if is_mirrored { position.mirrored() } else { *position });
            let expected = stretch * export::POINTS * logit;
            assert!(
                (score as f32 - expected).abs() < *tolerance,
                "{position}: {score}, not {expected}"
            );
            0.0
        });
        assert!(samples.next().is_none());
    }
}

#[test]
fn targets_blend_later_scores_and_the_result() {
    let plies = vec![("h2e2".parse().unwrap(), 0), ("h9g7".parse().unwrap(), 0)];
    let game = ScoredGame { start: Position::new(), result: GameResult::Win(Side::First), plies };
    let targets: Vec<f32> = Game::new(&game, 0.5).steps.iter().map(|step| step.target).collect();
    assert_eq!(targets, [0.625, 0.25]);
}

#[test]
fn a_run_learns_and_goes_on_from_its_checkpoint_as_if_never_stopped() {
    #[derive(clap::Parser)]
    struct Line {
        #[command(flatten)]
        settings: Settings,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(
        path("shard"),
        (0..400).flat_map(|seed| random_game(seed, 80).0.to_bytes()).collect::<Vec<_>>(),
    )
    .unwrap();
    let train = |output: &str, more: &str| {
        let options =
            "--width 32 --epochs 8 --batch 4 --lambda 0".split(' ').chain(more.split_whitespace());
        let words = ["train".into(), path("shard"), "-o".into(), path(output)]
            .into_iter()
            .chain(options.map(String::from));
        run(&<Line as clap::Parser>::parse_from(words).settings)
    };
    train("whole", "").unwrap();
    train("halves", "--pause-after 3").unwrap();
    assert!(std::fs::metadata(path("halves")).is_err());
    assert!(format!("{:#}", train("halves", "--seed 2").unwrap_err()).contains("other settings"));
    train("halves", "").unwrap();
    assert_eq!(std::fs::read(path("whole")).unwrap(), std::fs::read(path("halves")).unwrap());

    let a_chariot_up =
        "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w".parse().unwrap();
    let network = Evaluator::open(path("whole")).unwrap();
    assert!(network.evaluate(&a_chariot_up) > network.evaluate(&Position::new()) + 30);
}
