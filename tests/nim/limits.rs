//! Rules as text, and what is refused.

use qipan::nim::{Error, HeapRule, Rule, Solver};
use qipan::search::StopHandle;

use crate::solver;

#[test]
fn rules_are_read_leniently_and_written_one_way() {
    for (text, name) in
        [(" Take: 4, 1,4 ", "take:1,4"), ("OCTAL:.77", "octal:0.77"), ("Any", "any")]
    {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), name);
    }
    for text in ["", "nim", "take:", "take:0", "take:1,-2", "octal:0.8", "octal:1.7", "octal:0."] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("`{text}`")), "{message}");
    }
}

#[test]
fn questions_beyond_the_limits_are_refused() {
    let beyond = |heap, limit| Err(Error::BeyondLimit { heap, limit });
    assert_eq!(solver("grundy").value(&[u64::MAX]), beyond(u64::MAX, Solver::DEFAULT_LIMIT));
    let mut officers = solver("octal:0.6").limit(1_000);
    assert_eq!(officers.value(&[1_000]), Ok(9));
    assert_eq!(officers.value(&[1_001]), beyond(1_001, 1_000));
    assert_eq!(officers.period(), Err(Error::NoPeriodFound { searched: 1_001 }));
    assert!(matches!(solver("any").period(), Err(Error::NoPeriodTheorem { .. })));
    assert!(matches!(solver("grundy").period(), Err(Error::NoPeriodTheorem { .. })));
    assert_eq!(solver("prime").misere(true).outcome(&[u64::MAX; 2]), Err(Error::MisereTooLarge));

    let mut wide = solver(&format!("take:1,{}", u64::MAX));
    assert_eq!(wide.value(&[1_001]), Ok(1));
    assert_eq!(wide.value(&[u64::MAX]), beyond(u64::MAX, Solver::DEFAULT_LIMIT));
}

#[test]
fn a_rule_that_never_ends_is_refused() {
    struct Pass;
    impl HeapRule for Pass {
        fn options(&self, heap: u64) -> Vec<[u64; 2]> {
            vec![[heap, 0]]
        }
    }
    for misere in [false, true] {
        let outcome = Solver::new(Rule::custom(Pass)).misere(misere).outcome(&[3]);
        assert_eq!(outcome, Err(Error::BadMove { heap: 1, leaves: [1, 0] }));
    }
}

#[test]
fn misere_play_with_forty_tokens_is_always_solved() {
    let mut solver = solver("octal:4.77").misere(true);
    let chosen = solver.choose_move(&[40], 0).unwrap().unwrap();
    assert_eq!(solver.rule().move_in(&[40], 0, chosen.leaves), Some(chosen));
}

#[test]
fn a_stopped_solver_goes_on_with_a_new_handle() {
    let handle = StopHandle::new();
    let stopper = handle.clone();
    let mut stopped = solver("grundy").on_progress(move |_, _| stopper.stop());
    stopped.stop_on(&handle);
    assert_eq!(stopped.value(&[5_000]), Err(Error::Stopped));
    stopped.stop_on(&StopHandle::new());
    assert_eq!(stopped.value(&[5_000]), solver("grundy").value(&[5_000]));
}
