//! The rules and the 3×3 table.

use std::collections::HashSet;

use qipan::Game;
use qipan::game::{GameResult, Side};
use qipan::tictactoe::{Analysis, Error, Position, Rules, Value};

use crate::minimax::{Minimax, after, all_positions};

fn count_games(position: &mut Position, by_result: &mut [u32; 3]) {
    match position.result() {
        Some(GameResult::Win(side)) => by_result[side as usize] += 1,
        Some(GameResult::Draw) => by_result[2] += 1,
        None => {}
    }
    for cell in position.legal_moves() {
        position.make(cell);
        count_games(position, by_result);
        position.unmake(cell);
    }
}

#[test]
fn the_published_counts_come_out() {
    let mut games = [0; 3];
    count_games(&mut Position::default(), &mut games);
    assert_eq!(games, [131_184, 77_904, 46_080]);

    let positions = all_positions(Rules::default());
    let (mut by_marks, mut by_value_for_x) = ([0; 10], [0; 3]);
    for position in &positions {
        by_marks[(0..9).filter_map(|cell| position.mark(cell)).count()] += 1;
        let value = Analysis::of(position).unwrap().value();
        let for_x = if position.side_to_move() == Side::First { value } else { -value };
        by_value_for_x[for_x as usize] += 1;
    }
    assert_eq!(by_marks, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    assert_eq!(by_value_for_x, [1474, 1068, 2936]);
    assert_eq!(positions.iter().filter(|position| position.result().is_some()).count(), 958);
    assert_eq!(positions.iter().map(Game::key).collect::<HashSet<_>>().len(), 5478);
}

#[test]
fn the_table_wins_soonest_and_loses_latest() {
    let mut minimax = Minimax::default();
    for position in all_positions(Rules::default()) {
        let (analysis, value) = (Analysis::of(&position).unwrap(), minimax.value(position));
        let length = |cell| Analysis::of(&after(position, cell)).unwrap().distance() + 1;
        let mut best: Vec<_> = position.legal_moves().collect();
        best.retain(|&cell| -minimax.value(after(position, cell)) == value);
        let lengths = best.iter().map(|&cell| length(cell));
        let distance = if value == Value::Win { lengths.min() } else { lengths.max() }.unwrap_or(0);
        best.retain(|&cell| length(cell) == distance);
        assert_eq!((analysis.value(), analysis.distance()), (value, distance), "\n{position}");
        assert_eq!(analysis.best_moves().collect::<Vec<_>>(), best, "\n{position}");
        assert!(analysis.perfect_move().map_or(best.is_empty(), |cell| best.contains(&cell)));
    }
}

#[test]
fn the_player_opens_in_a_corner_and_answers_in_the_centre() {
    let choice = |position| Analysis::of(&position).unwrap().perfect_move().unwrap();
    assert_eq!(choice(Position::default()), 0);
    for cell in 0..9 {
        assert_eq!(choice(after(Position::default(), cell)), if cell == 4 { 0 } else { 4 });
    }
}

#[test]
fn exactly_the_reachable_positions_can_be_set_up() {
    for rules in [Rules::default(), Rules::new(2, 4, 2).unwrap(), Rules::new(9, 1, 2).unwrap()] {
        let set_up = |code: usize| {
            let cells_of = |digit| -> Vec<_> {
                (0..9).filter(|&cell| code / 3_usize.pow(cell as u32) % 3 == digit).collect()
            };
            Position::from_marks(rules, &cells_of(1), &cells_of(2)).ok()
        };
        assert!((0..19_683).filter_map(set_up).collect::<HashSet<_>>() == all_positions(rules));
    }
}

#[test]
fn a_refusal_gives_the_reason() {
    let refusal = |x, o| Position::from_marks(Rules::default(), x, o).unwrap_err();
    assert_eq!(refusal(&[9], &[]), Error::OffBoard(9));
    assert_eq!(refusal(&[4], &[4]), Error::Occupied(4));
    assert_eq!(refusal(&[], &[4]), Error::MarkCounts(0, 1));
    assert_eq!(refusal(&[0, 1, 2], &[3, 4, 5]), Error::TwoWinners);
    assert_eq!(refusal(&[0, 1, 2], &[3, 4, 8]), Error::PlayAfterWin);
    assert_eq!(Rules::new(usize::MAX, 2, 3), Err(Error::Size(usize::MAX, 2)));
    assert_eq!(Analysis::of(&Position::new(Rules::new(4, 4, 3).unwrap())), Err(Error::NotClassic));
}

#[test]
fn the_winning_cells_are_those_of_every_finished_line() {
    let cells = |x: &[usize], o: &[usize]| -> Vec<usize> {
        Position::from_marks(Rules::default(), x, o).unwrap().winning_cells().collect()
    };
    assert_eq!(cells(&[0, 1], &[3, 4]), []);
    assert_eq!(cells(&[0, 1, 8], &[2, 4, 6]), [2, 4, 6]);
    assert_eq!(cells(&[0, 1, 2, 3, 6], &[4, 5, 7, 8]), [0, 1, 2, 3, 6]);
}
