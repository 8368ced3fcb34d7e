//! Values and periods.

use qipan::nim::{HeapRule, Rule, Solver};

use crate::{reference, solver};

fn assert_values(rule: &str, count: u64) {
    let (mut solver, expected) = (solver(rule), reference::values(rule, count));
    // In two stages, so that the table is also resumed.
    for count in [count / 3, count] {
        let values: Vec<_> = solver.values(0..count).unwrap().collect();
        assert_eq!(values.len() as u64, count);
        assert_eq!(values.iter().zip(&expected).position(|(a, b)| a != b), None, "{rule}");
    }
}

fn assert_periods(periods: &[(&str, u64, u64)]) {
    for &(rule, length, preperiod) in periods {
        let period = solver(rule).period().unwrap();
        assert_eq!((period.length, period.preperiod), (length, preperiod), "{rule}");
    }
}

#[test]
fn values_are_the_least_excluded_option() {
    for rule in ["any", "prime", "take:1", "take:2,5,7", "take:3,70,200", "octal:4.", "octal:0.0"] {
        assert_values(rule, 500);
    }
    for rule in ["grundy", "octal:0.6", "octal:0.127", "octal:0.354", "octal:0.376", "octal:0.16"] {
        assert_values(rule, 15_000);
    }
    reference::random_codes(200, 1).iter().for_each(|rule| assert_values(rule, 3_000));
}

#[test]
#[ignore = "takes some seconds"]
fn long_sequences_are_the_least_excluded_option() {
    assert_values("grundy", 70_000);
    reference::random_codes(40, 2).iter().for_each(|rule| assert_values(rule, 12_000));
}

#[test]
fn a_proved_period_is_the_least_and_holds_far_beyond_its_proof() {
    let mut proved = 0;
    for rule in reference::random_codes(200, 3) {
        let Ok(period) = solver(&rule).limit(400).period() else { continue };
        let (length, start) = (period.length as usize, period.preperiod as usize);
        let values = reference::values(&rule, 1_500);
        let holds = |start: usize, length| values[start..].starts_with(&values[start + length..]);
        assert!(holds(start, length) && (start == 0 || !holds(start - 1, length)), "{rule}");
        assert!(!(1..length).any(|shorter| holds(start, shorter)), "{rule}");
        proved += 1;
    }
    assert!(proved > 50, "{proved}");
}

#[test]
fn periods_are_the_published_ones() {
    assert_periods(&[
        ("prime", 4, 0),
        ("take:1,3,4", 7, 0),
        ("take:2,4,7", 3, 8),
        ("take:2,5,7", 22, 0),
        ("take:4,9,12", 21, 18),
        ("octal:0.77", 12, 71),
        ("octal:0.137", 34, 52),
        ("octal:0.07", 34, 53),
        ("octal:0.4", 34, 54),
        ("octal:0.45", 20, 498),
        ("octal:0.055", 148, 259),
        ("octal:0.644", 442, 3_256),
        ("octal:0.156", 349, 3_479),
        ("octal:0.165", 1_550, 5_181),
        ("octal:0.356", 142, 7_315),
        ("octal:0.127", 4, 46_578),
        ("octal:0.16", 149_459, 105_351),
        ("octal:0.56", 144, 326_640),
    ]);
}

#[test]
#[ignore = "takes some seconds"]
fn the_period_of_376_is_the_published_one() {
    assert_periods(&[("octal:0.376", 4, 2_268_248)]);
}

#[test]
#[ignore = "takes some seconds"]
fn the_period_of_354_is_the_published_one() {
    assert_periods(&[("octal:0.354", 1_180, 10_061_916)]);
}

#[test]
fn a_rule_of_ones_own_has_values_and_moves() {
    struct TakeASquare;
    impl HeapRule for TakeASquare {
        fn options(&self, heap: u64) -> Vec<[u64; 2]> {
            (1..=heap.isqrt()).map(|root| [0, heap - root * root]).collect()
        }
    }
    let mut solver = Solver::new(Rule::custom(TakeASquare));
    let lost: Vec<_> = (0..40).filter(|&heap| solver.value(&[heap]) == Ok(0)).collect();
    assert_eq!(lost, [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]);
    let taken: Vec<_> = solver.winning_moves(&[11]).unwrap().map(|each| each.taken()).collect();
    assert_eq!(taken, [1, 4, 9]);
}
