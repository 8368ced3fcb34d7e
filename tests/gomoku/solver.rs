//! The solver's claims against exhaustive search.

use std::collections::HashMap;

use qipan::Limits;
use qipan::gomoku::{Gomoku, Point, Rule, Size, Solution, Stone};
use rand::RngExt;

use crate::grid::{DIRECTIONS, Grid};
use crate::samples::{Random, assert_wins, engine, pick, played, point, random, set_up};

const MOST_EMPTY_POINTS: usize = 11;

/// Minimax over every empty point, by the reference rules.
struct Exhaustive {
    grid: Grid,
    points: Vec<Point>,
    /// By the points that black and white have taken.
    known: HashMap<[u32; 2], i8>,
    /// Black's value when every empty point is forbidden.
    when_stuck: i8,
}

impl Exhaustive {
    /// 1 if the side to move wins, -1 if it loses, 0 for a draw.
    fn value_of(game: &Gomoku) -> i8 {
        Exhaustive::value_given(game, -1)
    }

    fn value_given(game: &Gomoku, when_stuck: i8) -> i8 {
        let (grid, known) = (Grid::of(game), HashMap::new());
        let mut search = Exhaustive { points: grid.empty_points(), grid, known, when_stuck };
        search.value(game.side_to_move(), [0; 2])
    }

    fn value(&mut self, mover: Stone, taken: [u32; 2]) -> i8 {
        if let Some(&value) = self.known.get(&taken) {
            return value;
        }
        let free = (0..self.points.len()).filter(|n| (taken[0] | taken[1]) >> n & 1 == 0);
        if free.clone().any(|n| self.grid.would_win(self.points[n], mover)) {
            return 1;
        }
        let (is_full, mut best) = (free.clone().count() == 0, None);
        for n in free {
            let (point, mut taken) = (self.points[n], taken);
            if best < Some(1) && (mover == Stone::White || self.grid.forbidden(point).is_none()) {
                taken[mover as usize] |= 1 << n;
                self.grid.set(point, Some(mover));
                best = best.max(Some(-self.value(!mover, taken)));
                self.grid.set(point, None);
            }
        }
        let best = best.unwrap_or(if is_full { 0 } else { self.when_stuck });
        self.known.insert(taken, best);
        best
    }
}

/// A nearly full board whose gaps lie in crossing, half-built lines of both colours. Random filling
/// alone gives little but draws and wins in one.
fn tangle(random: &mut Random, rule: Rule) -> Option<Gomoku> {
    let size = Size::new(random.random_range(5..=9), random.random_range(5..=9)).unwrap();
    let (mut grid, mut gaps) = (Grid::new(size, rule), vec![size.centre()]);
    for _ in 0..40 {
        let (stone, line) = (pick(random, &Stone::ALL), pick(random, &DIRECTIONS));
        let (anchor, length) = (pick(random, &gaps), random.random_range(5..=7));
        let first = -random.random_range(0..length);
        let stretch: Option<Vec<Point>> =
            (first..first + length).map(|n| grid.step(anchor, line, n)).collect();
        let is_clear = |points: &Vec<Point>| points.iter().all(|&at| grid.get(at) != Some(!stone));
        let Some(mut stretch) = stretch.filter(is_clear) else { continue };
        stretch.retain(|at| grid.get(*at).is_none() && !gaps.contains(at));
        for at in stretch {
            if gaps.len() < MOST_EMPTY_POINTS && random.random_bool(0.4) {
                gaps.push(at);
            } else {
                place_quietly(&mut grid, &gaps, at, stone);
            }
        }
    }
    for at in grid.empty_points().into_iter().filter(|at| !gaps.contains(at)) {
        let stone = pick(random, &Stone::ALL);
        if !place_quietly(&mut grid, &gaps, at, stone) {
            grid.set(at, Some(!stone));
        }
    }
    let game = grid.game(pick(random, &Stone::ALL));
    let wins_at_once = gaps.iter().any(|&gap| grid.would_win(gap, game.side_to_move()));
    (game.outcome().is_none() && !wins_at_once).then_some(game)
}

/// Places the stone unless that makes a five, or a four that a gap completes.
fn place_quietly(grid: &mut Grid, gaps: &[Point], at: Point, stone: Stone) -> bool {
    let is_loud =
        grid.with(at, stone, |g| g.wins(at) || gaps.iter().any(|&gap| g.would_win(gap, stone)));
    grid.set(at, (!is_loud).then_some(stone));
    !is_loud
}

fn check_against_exhaustive_search(rule: Rule) {
    let (mut random, mut engines) = (random(7), [engine(1), engine(2)]);
    let (mut wins, mut long_wins, mut losses, mut draws, mut missed) = (0, 0, 0, 0, 0);
    let tangles = std::iter::repeat_with(|| tangle(&mut random, rule)).flatten();
    for (number, mut game) in tangles.take(400).enumerate() {
        let engine = &mut engines[usize::from(number % 10 == 0)];
        // The position after the first move of a win is a loss, which chance seldom deals.
        for _ in 0..2 {
            let value = Exhaustive::value_of(&game);
            if let Solution::Win(line) = engine.solve_by_threes(&game, Limits::new().nodes(20_000))
            {
                assert_eq!(value, 1, "a false win by threes, {line:?}, in {game:?}");
                assert_wins(&game, &line);
            }
            match engine.solve(&game, Limits::new().nodes(20_000).depth(24)) {
                Solution::Win(line) => {
                    assert_eq!(value, 1, "a false win by {line:?} in {game:?}");
                    assert_wins(&game, &line);
                    wins += 1;
                    long_wins += usize::from(line.len() > 3);
                    game.play(line[0]).unwrap();
                    assert_eq!(Exhaustive::value_of(&game), -1, "{} spoils {game:?}", line[0]);
                    continue;
                }
                Solution::Loss => {
                    assert_eq!(value, -1, "a false loss in {game:?}");
                    losses += 1;
                }
                _ if value == 0 => draws += 1,
                // A threat solver need not see that black will run out of permitted points.
                _ => missed += usize::from(Exhaustive::value_given(&game, 0) != 0),
            }
            break;
        }
    }
    let counts = format!("{wins} wins ({long_wins} long), {losses} losses, {draws} draws");
    println!("{rule}: {counts}, {missed} missed");
    assert!(wins >= 40 && long_wins >= 10 && losses >= 40 && draws >= 40, "{counts}");
    assert!(10 * missed <= wins + losses, "{missed} missed beside {counts}");
}

#[test]
fn freestyle_claims_are_true() {
    check_against_exhaustive_search(Rule::Freestyle);
}

#[test]
fn exact_five_claims_are_true() {
    check_against_exhaustive_search(Rule::ExactFive);
}

#[test]
fn renju_claims_are_true() {
    check_against_exhaustive_search(Rule::Renju);
}

#[test]
fn caro_claims_are_true() {
    check_against_exhaustive_search(Rule::Caro);
}

#[test]
fn long_caro_claims_are_true() {
    check_against_exhaustive_search(Rule::CaroLong);
}

/// The solution, with its line checked if it is a win.
fn solve(game: &Gomoku) -> Solution {
    let solution = engine(1).solve(game, Limits::new().nodes(20_000));
    if let Solution::Win(line) = &solution {
        assert_wins(game, line);
    }
    solution
}

fn is_win(game: &Gomoku) -> bool {
    matches!(solve(game), Solution::Win(_))
}

#[test]
fn white_wins_renju_by_a_four_whose_block_is_forbidden() {
    let position = |rule| set_up(rule, "g8i8h7h9d4", "e5f6g7", Stone::White);
    assert!(is_win(&position(Rule::Renju)));
    assert!(!is_win(&position(Rule::Freestyle)));
    assert_eq!(solve(&set_up(Rule::Renju, "g8i8h7h9d4", "e5f6g7i9", Stone::Black)), Solution::Loss);
}

#[test]
fn black_cannot_win_renju_by_a_double_four() {
    let position = |rule| set_up(rule, "b1c1d1a2a3a4", "f1a6b2c2b3", Stone::Black);
    assert!(is_win(&position(Rule::ExactFive)));
    assert!(!is_win(&position(Rule::Renju)));
}

#[test]
fn caro_fours_can_be_closed_from_outside() {
    for rule in [Rule::Caro, Rule::CaroLong] {
        assert!(!is_win(&set_up(rule, "d1e1f1g1", "c1i1", Stone::Black)));
        assert_ne!(solve(&set_up(rule, "d1e1f1g1", "i1", Stone::White)), Solution::Loss);
        assert_eq!(solve(&set_up(rule, "d1e1f1g1", "", Stone::White)), Solution::Loss);
    }
    assert_eq!(solve(&set_up(Rule::Freestyle, "d1e1f1g1", "i1", Stone::White)), Solution::Loss);
}

#[test]
fn counter_fours_beat_a_double_three() {
    let position = |white| set_up(Rule::Freestyle, "h8i8j8j9j10a1e6", white, Stone::White);
    assert_eq!(solve(&position("b1c1d1")), Solution::Loss);
    assert!(is_win(&position("b1c1d1e2e3e4")));
    let before = solve(&set_up(Rule::Freestyle, "h8i8j9j10a1e6", "b1c1d1e2e3e4", Stone::Black));
    assert!(!matches!(&before, Solution::Win(line) if line[0] == point("j8")), "{before:?}");
}

#[test]
fn a_tiny_limit_gives_unknown() {
    let game = played(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    assert_eq!(engine(1).solve(&game, Limits::new().nodes(1)), Solution::Unknown);
    assert!(is_win(&game));
}

#[test]
fn a_search_cut_short_claims_nothing_false() {
    let mut random = random(8);
    for &rule in Rule::ALL {
        let mut engine = engine(1);
        for game in std::iter::repeat_with(|| tangle(&mut random, rule)).flatten().take(40) {
            let value = Exhaustive::value_of(&game);
            for nodes in 1..40 {
                match engine.solve(&game, Limits::new().nodes(nodes).depth(24)) {
                    Solution::Win(_) => assert_eq!(value, 1, "{nodes} nodes in {game:?}"),
                    Solution::Loss => assert_eq!(value, -1, "{nodes} nodes in {game:?}"),
                    _ => {}
                }
            }
        }
    }
}
