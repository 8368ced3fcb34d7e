use std::sync::LazyLock;

use qipan::game::{GameResult, Side};
use qipan::gomoku::training::{self, POINTS_PER_LOGIT, URGENCY_PER_LOGIT};
use qipan::gomoku::{Engine, Evaluator, Gomoku};

use super::targets::targets;
use super::*;
use crate::gomoku::coach::Coach;
use crate::gomoku::shard::{DECISIVE, Ply, RULES};
use crate::learning::shard::Scored;

const RECIPE: Recipe = Recipe { epochs: 8, rate: 0.01, lambda: 0.7, seed: 1 };

static GAMES: LazyLock<Vec<ScoredGame>> = LazyLock::new(|| {
    let mut engine = Engine::builder().hash_mib(1).build().unwrap();
    (0..400).map(|game| Coach { nodes: 60 }.practise(&mut engine, &mut rng_for(1, game))).collect()
});

fn built_in() -> Weights {
    weights::to_floats(&Network::from_bytes(training::BUILT_IN_FILE).unwrap())
}

/// The positions that the trainer judges.
fn quiet_positions(game: &ScoredGame) -> Vec<Gomoku> {
    let (mut board, mut positions) = (Gomoku::new(game.size, game.rule), Vec::new());
    for (ply, point) in game.moves().enumerate() {
        if ply >= game.opening.len() && training::is_threatened(&board).is_some() {
            positions.push(board.clone());
        }
        board.play(point).unwrap();
    }
    positions
}

#[test]
fn self_play_covers_every_rule_and_its_games_are_read_back() {
    assert!(RULES.iter().all(|&rule| GAMES.iter().any(|game| game.rule == rule)));
    for game in GAMES.iter() {
        assert_eq!(&ScoredGame::from_bytes(&game.to_bytes()).unwrap().0, game);
    }
}

#[test]
fn the_trainer_says_what_the_engine_does() {
    let (weights, evaluator) = (built_in(), Evaluator::default());
    assert!(weights::quantise(weights.each_ref()).to_bytes() == training::BUILT_IN_FILE);
    for game in &GAMES[..30] {
        let mut positions = quiet_positions(game).into_iter();
        Walker::default().walk(weights.each_ref(), game, 0.7, None, |sample| {
            let position = positions.next().unwrap();
            let points = sample.logit * POINTS_PER_LOGIT as f32;
            assert!((points - evaluator.evaluate(&position) as f32).abs() < 8.0, "{position}");
            let Some((chances, best)) = sample.choice else { return };
            let urgencies = training::urgencies(&evaluator, &position);
            for (chance, (_, urgency)) in chances.iter().zip(&urgencies) {
                let lead = (urgency - urgencies[best].1) as f32 / URGENCY_PER_LOGIT as f32;
                let expected = (chance / chances[best]).ln();
                assert!(*chance < 1e-9 || (expected - lead).abs() < 0.2, "{position}");
            }
        });
        assert!(positions.next().is_none());
    }
}

#[test]
fn an_untrained_network_is_the_hand_evaluation() {
    let network = weights::quantise(weights::untrained(&mut rng_for(1, 0)).each_ref());
    let (untrained, hand) =
        (Evaluator::from_bytes(&network.to_bytes()).unwrap(), Evaluator::hand());
    for position in GAMES[..10].iter().flat_map(quiet_positions) {
        assert_eq!(untrained.evaluate(&position), hand.evaluate(&position));
        assert_eq!(
            training::urgencies(&untrained, &position),
            training::urgencies(&hand, &position)
        );
    }
}

#[test]
fn slopes_agree_with_finite_differences() {
    const STEP: f32 = 2e-4;
    let (games, mut weights, mut gradient) = (&GAMES[..6], built_in(), weights::zeros());
    for game in games {
        let gradient = Some((&mut gradient, POLICY_SHARE));
        Walker::default().walk(weights.each_ref(), game, 0.7, gradient, |_| {});
    }
    let (mut error, mut size) = (0.0, 0.0);
    for part in 0..2 {
        let slopes = gradient[part].cells();
        let steep: Vec<_> = (0..slopes.len()).filter(|&at| slopes[at].abs() > 0.05).collect();
        for &at in steep.iter().step_by(steep.len() / 60) {
            let kept = weights[part].cells()[at];
            let [above, below, _] = [STEP, -STEP, 0.0].map(|step| {
                weights[part].cells_mut()[at] = kept + step;
                let losses = Losses::of(weights.each_ref(), games, 0.7);
                losses.value.0 + f64::from(POLICY_SHARE) * losses.policy.0
            });
            // A unit that crosses zero within the step spoils a few.
            let miss = ((above - below) as f32 / (2.0 * STEP) / slopes[at] - 1.0).abs();
            (error, size) = (error + f32::from(miss > 0.1), size + 1.0);
        }
    }
    assert!(error < 0.1 * size, "{error} of {size}");
}

#[test]
fn a_target_looks_ahead_only_along_best_moves() {
    let [best, other] = ["h8", "i9"].map(|text| text.parse().unwrap());
    let ply = |played, score| Ply { played, best, score };
    let game = ScoredGame {
        result: GameResult::Win(Side::First),
        opening: Vec::new(),
        plies: vec![ply(other, 0), ply(best, 0), ply(best, 0), ply(best, -DECISIVE)],
        ..GAMES[0].clone()
    };
    let hundredths = targets(&game, 0.6).into_iter().map(|target| (100.0 * target).round() as u8);
    assert_eq!(hundredths.collect::<Vec<_>>(), [50, 32, 80, 0]);
}

#[test]
fn fitting_lowers_both_losses_and_repeats_itself() {
    let folder = tempfile::tempdir().unwrap();
    let [shard, output] = ["shard", "network"].map(|name| folder.path().join(name));
    std::fs::write(&shard, GAMES.iter().flat_map(Scored::to_bytes).collect::<Vec<_>>()).unwrap();
    let fitted = |shards: &[PathBuf]| {
        with_jobs(Some(2), || fit(shards, None, &output, RECIPE, &|_| {})).unwrap();
        Network::from_bytes(&std::fs::read(&output).unwrap()).unwrap()
    };
    let shards = [shard];
    let networks = [fitted(&[]), fitted(&shards)];
    assert!(fitted(&shards) == networks[1] && !checkpoint::beside(&output).exists());
    let [before, after] =
        networks.map(|network| Losses::of(weights::to_floats(&network).each_ref(), &GAMES, 0.7));
    assert!(after.value() < before.value() - 0.005, "{before} {after}");
    assert!(after.policy.0 < 0.98 * before.policy.0, "{before} {after}");

    let refusal =
        |from, recipe| format!("{:#}", fit(&shards, from, &output, recipe, &|_| {}).unwrap_err());
    assert!(refusal(Some(&shards[0]), RECIPE).contains("not a qipan network"));
    assert!(refusal(None, Recipe { lambda: f32::NAN, ..RECIPE }).contains("--lambda"));
    std::fs::write(&shards[0], GAMES[0].to_bytes()).unwrap();
    assert!(refusal(None, RECIPE).contains("too few games"));
}
