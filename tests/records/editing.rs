//! Walking and changing a tree, against a list of its lines.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qipan::xiangqi::Move;
use qipan::xiangqi::record::Record;

use crate::{one, tree};

#[test]
fn a_variation_is_promoted_a_fork_at_a_time_and_deleted_with_its_notes() {
    let mut editor = one("1. h2e2 (1. c3c4 c6c5 (1... g6g5! {old}) 2. c4c5) h9g7 *").edit();
    ["c3c4", "g6g5"].iter().for_each(|mv| editor.play(mv.parse().unwrap()).unwrap());
    editor.set_comment("new");
    editor.clear_glyphs();
    assert!(editor.promote() && editor.promote() && !editor.promote());
    assert_eq!(editor.node().comment(), "new");
    let expected = one("1. c3c4 (1. h2e2 h9g7) g6g5 {new} (1... c6c5 2. c4c5) *");
    assert_eq!(tree(&editor.clone().finish()), tree(&expected));
    assert_eq!(expected.game().moves().len(), 2);

    assert_eq!(editor.delete(), "g6g5".parse().ok());
    editor.play("a6a5".parse().unwrap()).unwrap();
    assert_eq!(editor.finish(), one("1. c3c4 (1. h2e2 h9g7) c6c5 (1... a6a5) 2. c4c5 *"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

    #[test]
    fn edits_agree_with_a_list_of_lines(actions in prop::collection::vec(0..10usize, 0..120)) {
        let mut editor = Record::default().edit();
        let (mut lines, mut here): (Vec<Vec<Move>>, Vec<Move>) = (vec![vec![]], vec![]);
        for action in actions {
            let after = |lines: &[Vec<Move>], line: &[Move]| lines.iter().rposition(|other| other.starts_with(line)).unwrap() + 1;
            match action {
                0..4 => {
                    let Some(&mv) = editor.position().legal_moves().get(action) else { continue };
                    editor.play(mv).unwrap();
                    let place = after(&lines, &here);
                    here.push(mv);
                    if !lines.contains(&here) {
                        lines.insert(place, here.clone());
                    }
                }
                4..8 => prop_assert_eq!(editor.back(), here.pop()),
                8 => {
                    lines.retain(|line| here.is_empty() || !line.starts_with(&here));
                    prop_assert_eq!(editor.delete(), here.pop());
                }
                _ => {
                    let place = |ply: usize| lines.iter().position(|line| *line == here[..ply]).unwrap();
                    let fork = (0..here.len()).rfind(|&ply| place(ply + 1) != place(ply) + 1);
                    prop_assert_eq!(editor.promote(), fork.is_some());
                    if let Some(ply) = fork {
                        let (first, own, end) = (place(ply) + 1, place(ply + 1), after(&lines, &here[..=ply]));
                        lines[first..end].rotate_right(end - own);
                    }
                }
            }
        }
        let record = editor.finish();
        prop_assert_eq!(record.positions().count(), lines.len());
        for ((node, position), line) in record.positions().zip(lines) {
            prop_assert_eq!(node.game().moves().collect::<Vec<_>>(), line);
            prop_assert_eq!(position.to_string(), node.game().position().to_string());
        }
    }
}
