//! Verdicts on repetitions: a case for each rule, and random cycles against the slow procedure.

use std::collections::HashMap;

use qipan::xiangqi::Reason::{self, *};
use qipan::xiangqi::{Move, Position};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::mailbox::Mailbox;
use crate::samples::{Random, crowded_setup, moves, played, setup, symmetries};
use crate::wxf;

/// The game must end with the last move and no sooner. Red is the loser, if there is one.
#[track_caller]
fn assert_verdict(start: Position, line: &[Move], reason: Reason) {
    for (mut game, red) in symmetries(start, line) {
        let winner = matches!(reason, PerpetualCheck | PerpetualChase).then_some(!red);
        let verdict = game.outcome().map(|outcome| (outcome.winner(), outcome.reason()));
        let start = *game.start_position();
        assert_eq!(verdict, Some((winner, reason)), "{start}");
        assert_eq!(wxf::judge(Mailbox::of(&start), &game.moves().collect::<Vec<_>>()), verdict);
        while game.undo().is_some() {
            assert_eq!(game.outcome(), None, "{start}");
        }
    }
}

/// The kings stand on f0 and d9, and the cycle is played twice.
#[track_caller]
fn case(pieces: &str, cycle: &str, reason: Reason) {
    assert_verdict(setup(&format!("Kf0 kd9 {pieces}")), &moves(cycle).repeat(2), reason);
}

const ALONG_THE_RANK: &str = "a2b2 b7a7 b2a2 a7b7";

#[test]
fn checks_lose_only_if_every_move_is_one() {
    case("Ra0 ri9", "a0a1 i9i8 a1a0 i8i9", Repetition);
    case("Ra8", "a8a9 d9d8 a9a8 d8d9", PerpetualCheck);
    case("Ra7", "a7a9 d9d8 a9a7 d8d9", Repetition);
    case("Rb7 nb8", "b7d7 d9e9 d7b7 e9d9", Repetition);
    let line = moves("a8a9 d9d8 a9a8 d8d9 a8a7 d9e9 a7a8 e9d9");
    assert_verdict(setup("Kf0 kd9 Ra8"), &line, Repetition);
}

#[test]
fn mutual_checks_draw() {
    let line = moves("e3d3 d6e6 d3e3 e6d6").repeat(2);
    assert_verdict(setup("Ke0 kd9 Rd1 Ce3 rd6 ce8"), &line, MutualPerpetualCheck);
}

#[test]
fn protection_counts_only_if_the_recapture_is_legal() {
    case("Ra2 cb7", ALONG_THE_RANK, PerpetualChase);
    case("Ra2 cb7 rd7", ALONG_THE_RANK, Repetition);
    case("Ra2 cb7 rd7 Rd1", ALONG_THE_RANK, PerpetualChase);
}

#[test]
fn a_more_valuable_victim_is_chased_even_if_protected() {
    case("Ca2 Pa5 Pb5 rb7 ri7", ALONG_THE_RANK, PerpetualChase);
    case("Nc4 rg6 ri6", "c4e5 g6b6 e5c4 b6g6", PerpetualChase);
    case("Bg4 Ci4 rc4 rc9", "g4e2 d9d8 e2g4 d8d9", PerpetualChase);
}

#[test]
fn horse_and_cannon_are_equals() {
    case("Nc4 cg6 ri6", "c4e5 g6b6 e5c4 b6g6", Repetition);
    case("Nc4 cg6", "c4e5 g6b6 e5c4 b6g6", PerpetualChase);
}

#[test]
fn an_offer_to_exchange_is_no_chase_unless_it_cannot_be_taken() {
    case("Ra2 rb7", ALONG_THE_RANK, Repetition);
    case("Ra6 rd5", "a6a5 d5d6 a5a6 d6d5", Repetition);
    case("Ra6 rd5 ad7 Cd1", "a6a5 d5d6 a5a6 d6d5", PerpetualChase);
    case("Nc3 nd6", "c3e4 d6b5 e4c3 b5d6", Repetition);
    case("Nc3 nd6 Pd5 pb4", "c3e4 d6b5 e4c3 b5d6", PerpetualChase);
}

#[test]
fn kings_and_pawns_may_chase_but_not_uncover_a_chase() {
    case("ce1", "f0e0 e1f1 e0f0 f1e1", Repetition);
    case("Pa6 cb7", "a6b6 b7a7 b6a6 a7b7", Repetition);
    case("Ra1 Rb1 Pb5 cb8", "b5a5 b8a8 a5b5 a8b8", PerpetualChase);
}

#[test]
fn a_pawn_may_be_chased_until_it_crosses_the_river() {
    case("Cc1 Ca6 Nc4 pc6", "c4b6 d9d8 b6c4 d8d9", Repetition);
    case("Ra1 pb4", "a1b1 b4a4 b1a1 a4b4", PerpetualChase);
}

#[test]
fn attackers_may_take_turns_but_the_victim_must_be_one_piece() {
    case("Cc1 Ca6 Nc4 nc6", "c4b6 d9d8 b6c4 d8d9", PerpetualChase);
    case("Ra2 na7 nb7", "a2b2 d9d8 b2a2 d8d9", Repetition);
}

#[test]
fn a_chase_is_a_new_pair_of_attacker_and_victim() {
    case("Rb2 nb7", "b2b3 d9d8 b3b2 d8d9", Repetition);
    case("Ra2 cb7 Ri7", ALONG_THE_RANK, PerpetualChase);
}

#[test]
fn blocking_a_protector_is_a_chase() {
    case("Ra1 Rb1 Pa8 ra9 rb9 cb7", "a8b8 b7a7 b8a8 a7b7", PerpetualChase);
}

#[test]
fn checks_by_the_victim_do_not_excuse_the_chaser() {
    case("Rf6 Pf5 cb7", "f6b6 b7f7 b6f6 f7b7", PerpetualChase);
}

#[test]
fn mutual_chases_draw_unless_one_victim_is_a_horse_pinned_chariot() {
    let (pieces, cycle) = ("Cc1 Ch8 Nc6 rc8 cg7 ci3 ng5 Rg3", "c6d8 g5h3 d8c6 h3g5");
    case(pieces, cycle, MutualPerpetualChase);
    case(&format!("{pieces} Nb8"), cycle, PerpetualChase);
}

#[test]
fn a_cycle_can_be_longer_than_four_plies() {
    case("Ra2 cb7", "a2b2 b7c7 b2c2 c7a7 c2a2 a7b7", PerpetualChase);
}

/// Engines differ on these; `docs/rules.md` lists them.
#[test]
fn contested_cases() {
    let check = |fen: &str, lead: &str, cycle: &str, reason| {
        let line = [moves(lead), moves(cycle).repeat(2)].concat();
        assert_verdict(fen.parse().unwrap(), &line, reason);
    };
    check("3k5/9/9/9/9/9/9/9/cr1CAK3/9 w", "", "d1d3 b1b3 d3d1 b3b1", Repetition);
    let fen = "3akabC1/9/4b4/r3p4/p1p6/4P4/P1P5n/NCr1B4/4A4/R2AK1B2 w";
    check(fen, "h9h2 i3g2", "e2g4 g2h4 g4e2 h4g2", MutualPerpetualChase);
    check("4k4/4c4/9/4p4/9/9/c3R4/9/9/4K4 b", "", "a3a4 e3e4 a4a3 e4e3", Repetition);
    let fen = "3akab2/c2R1R2c/4b4/9/9/9/9/4B4/4K4/2B6 w";
    check(fen, "d8d6 d9e8 d6d8 e8d9 f8f6 f9e8 f6f8 e8f9", "", PerpetualChase);
}

/// Every way for both sides to move and move back.
fn cycles(start: Position) -> Vec<[Move; 4]> {
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    let mut cycles = Vec::new();
    for first in start.legal_quiets() {
        for second in start.after(first).unwrap().legal_quiets() {
            let cycle = [first, second, back(first), back(second)];
            if cycle.iter().try_fold(start, |position, &mv| position.after(mv)).is_ok() {
                cycles.push(cycle);
            }
        }
    }
    cycles
}

#[test]
fn random_cycles_are_judged_as_by_the_slow_procedure() {
    let mut random = Random::seed_from_u64(11);
    let mut reasons: HashMap<Reason, u32> = HashMap::new();
    for _ in 0..1_500 {
        let extra = random.random_range(6..30);
        let Ok(start) = crowded_setup(&mut random, extra).builder().build() else { continue };
        if start.is_dead() {
            continue;
        }
        let mut compare = |line: Vec<Move>| {
            let verdict = played(start, &line).outcome().map(|end| (end.winner(), end.reason()));
            assert_eq!(verdict, wxf::judge(Mailbox::of(&start), &line), "{start} {line:?}");
            let reason = verdict.expect("the position has occurred three times").1;
            *reasons.entry(reason).or_default() += 1;
            reason
        };
        let mut cycles = cycles(start);
        cycles = cycles.sample(&mut random, 60).copied().collect();
        // Offences are rare, so those found are also joined with other cycles.
        cycles.retain(|cycle| compare(cycle.repeat(2)) != Repetition || random.random_ratio(1, 30));
        for pair in cycles.windows(2) {
            compare(pair.concat());
            compare([pair[1], pair[0], pair[0]].concat());
        }
    }
    assert!(reasons[&PerpetualChase] > 100 && reasons[&PerpetualCheck] > 20, "{reasons:?}");
}
