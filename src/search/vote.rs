//! Which thread's move is played.

use super::score::{MAX_EVAL, MIN_WIN};

/// Even the thread with the lowest score counts for this many points at each ply.
const LEAST_WEIGHT: i32 = 10;

/// A thread's best line.
pub(super) struct Ballot<M> {
    pub line: Vec<M>,
    pub score: i32,
    pub depth: u32,
}

/// The index of the winner. The first ballot is the leading thread's, and wins ties.
pub(super) fn count<M: PartialEq>(ballots: &[Ballot<M>]) -> usize {
    // Of equal maxima, the last is taken.
    let indexes = || (0..ballots.len()).rev();
    let wins = indexes().filter(|&index| ballots[index].score >= MIN_WIN);
    if let Some(quickest) = wins.max_by_key(|&index| ballots[index].score) {
        return quickest;
    }
    // An estimate cannot outvote a forced result.
    if ballots.iter().any(|ballot| ballot.score.abs() > MAX_EVAL) {
        return 0;
    }
    let lowest = ballots.iter().map(|ballot| ballot.score).min().unwrap_or_default();
    let weight = |ballot: &Ballot<M>| {
        i64::from(ballot.score - lowest + LEAST_WEIGHT) * i64::from(ballot.depth)
    };
    let support = |&index: &usize| {
        let agreeing = ballots.iter().filter(|other| other.line[0] == ballots[index].line[0]);
        (agreeing.map(weight).sum::<i64>(), ballots[index].depth)
    };
    indexes().max_by_key(support).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::WIN;

    fn winner(ballots: &[(char, i32, u32)]) -> usize {
        let ballot = |&(mv, score, depth)| Ballot { line: vec![mv], score, depth };
        count(&ballots.iter().map(ballot).collect::<Vec<_>>())
    }

    #[test]
    fn depth_score_and_numbers_all_count() {
        assert_eq!(winner(&[('a', 20, 9), ('b', 20, 9)]), 0);
        assert_eq!(winner(&[('a', 20, 9), ('b', 20, 10)]), 1);
        assert_eq!(winner(&[('a', 20, 10), ('b', 40, 9)]), 1);
        assert_eq!(winner(&[('a', 22, 10), ('b', 20, 9), ('b', 20, 10)]), 2);
    }

    #[test]
    fn a_forced_result_is_not_outvoted() {
        assert_eq!(winner(&[('a', 900, 20), ('b', WIN - 9, 5), ('c', WIN - 7, 5)]), 2);
        assert_eq!(winner(&[('a', 8 - WIN, 9), ('b', -900, 8), ('b', -900, 8)]), 0);
    }
}
