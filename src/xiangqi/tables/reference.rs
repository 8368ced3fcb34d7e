//! A slow solver that shares nothing with the generator but the move generator and the referee.

use std::collections::HashMap;

use super::{Generator, Tables, Value};
use crate::xiangqi::rules::asian::is_chase;
use crate::xiangqi::{Color, Piece, Position, Role, Square};

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    is_check: bool,
    is_chase: bool,
}

/// Every position of some pieces or of fewer, with Red as the side that has the capital letters.
struct Graph {
    positions: Vec<Position>,
    edges: Vec<Vec<Edge>>,
}

impl Graph {
    fn new(letters: &str, pawn_rank: u8) -> Graph {
        let king = |color| Piece::new(color, Role::King);
        let mut positions = Vec::new();
        let pieces: Vec<Piece> =
            letters.chars().map(|letter| Piece::from_char(letter).unwrap()).collect();
        place(
            &mut [None; 90],
            &[&Color::ALL.map(king), &pieces[..]].concat(),
            pawn_rank,
            &mut positions,
        );
        positions.retain(|position| !leans_right(position));
        // Like pieces are placed in either order.
        positions.sort_by_cached_key(Position::key);
        positions.dedup_by_key(|position| position.key());
        let numbers: HashMap<u64, u32> = positions.iter().map(Position::key).zip(0..).collect();
        let edges_of = |position: &Position| {
            let edge = |mv| {
                let child = position.child(mv);
                let child = if leans_right(&child) { child.mirrored() } else { child };
                let is_check = child.is_check();
                Edge {
                    to: numbers[&child.key()],
                    is_check,
                    is_chase: !is_check && is_chase(position, mv),
                }
            };
            position.legal_moves().into_iter().map(edge).collect()
        };
        Graph { edges: positions.iter().map(edges_of).collect(), positions }
    }

    /// The plies to mate: odd for a win of the mover, even for a loss.
    fn mates(&self) -> Vec<Option<u16>> {
        let mut mates = vec![None; self.edges.len()];
        for plies in 0.. {
            let is_decided = |&at: &usize| {
                let mut replies = self.edges[at].iter().map(|edge| mates[edge.to as usize]);
                match plies % 2 {
                    _ if mates[at].is_some() => false,
                    0 => {
                        replies.all(|reply: Option<u16>| reply.is_some_and(|plies| plies % 2 == 1))
                    }
                    _ => replies.any(|reply| reply == Some(plies - 1)),
                }
            };
            let decided: Vec<usize> = (0..mates.len()).filter(is_decided).collect();
            if decided.is_empty() {
                break;
            }
            decided.into_iter().for_each(|at| mates[at] = Some(plies));
        }
        mates
    }

    /// Adds to `won` the positions from which `winner` can force a game in which the other side
    /// ends by offending with every move, while he does not check with every move. This is a parity
    /// game with three priorities, solved by its three nested fixed points.
    fn add_wins(&self, winner: Color, won: &mut [bool], offends: impl Fn(&Edge) -> bool) {
        let is_winners: Vec<bool> =
            self.positions.iter().map(|it| it.side_to_move() == winner).collect();
        loop {
            let mut hoped: Vec<bool> = won.iter().map(|won| !won).collect();
            loop {
                let mut reached = vec![false; won.len()];
                let mut open: Vec<usize> = (0..won.len()).filter(|&at| hoped[at]).collect();
                let candidates = open.len();
                loop {
                    let before = open.len();
                    open.retain(|&at| {
                        let mut edges = self.edges[at].iter().map(|edge| (edge, edge.to as usize));
                        reached[at] = if is_winners[at] {
                            edges.any(|(edge, to)| {
                                won[to] || reached[to] || (hoped[to] && !edge.is_check)
                            })
                        } else {
                            edges.all(|(edge, to)| won[to] || (reached[to] && offends(edge)))
                        };
                        !reached[at]
                    });
                    if open.len() == before {
                        break;
                    }
                }
                hoped = reached;
                match (open.len(), candidates) {
                    (_, 0) => return,
                    (0, _) => break,
                    _ => {}
                }
            }
            won.iter_mut().zip(hoped).for_each(|(won, hoped)| *won |= hoped);
        }
    }
}

/// Such a position is left to its mirror image, which nearly halves the work.
fn leans_right(position: &Position) -> bool {
    Color::ALL.map(|color| position.king(color).file()) > [4, 4]
}

/// Lists the legal positions with `pieces` added to `board`. Any but a king may be left out, and
/// pawns have come to `pawn_rank` at least.
fn place(
    board: &mut [Option<Piece>; 90],
    pieces: &[Piece],
    pawn_rank: u8,
    positions: &mut Vec<Position>,
) {
    let Some((&piece, rest)) = pieces.split_first() else {
        let men = Square::ALL.into_iter().filter_map(|at| Some((at, board[at.index()]?)));
        let builder = men.fold(Position::builder(), |builder, (at, piece)| builder.put(at, piece));
        let with_mover = |mover| builder.clone().side_to_move(mover).build().ok();
        return positions.extend(Color::ALL.into_iter().filter_map(with_mover));
    };
    if piece.role() != Role::King {
        place(board, rest, pawn_rank, positions);
    }
    for square in Square::ALL {
        let fits = crate::xiangqi::board::builder::can_reach(piece.color(), piece.role(), square);
        let own = if piece.color() == Color::Red { square } else { square.flipped() };
        if fits
            && (piece.role() != Role::Pawn || own.rank() >= pawn_rank)
            && board[square.index()].is_none()
        {
            board[square.index()] = Some(piece);
            place(board, rest, pawn_rank, positions);
            board[square.index()] = None;
        }
    }
}

/// Compares every position. Returns how many are decided by rule, and how many by a chase.
fn compare(material: &str, letters: &str, pawn_rank: u8) -> (usize, usize) {
    let folder = std::env::temp_dir().join(format!("qipan-{material}-{}", std::process::id()));
    Generator::new(&folder).threads(2).generate(&[material.parse().unwrap()], |_| {}).unwrap();
    let (tables, graph) = (Tables::open([&folder]).unwrap(), Graph::new(letters, pawn_rank));
    let mates = graph.mates();
    let [red, black] = Color::ALL.map(|winner| {
        let is_mate = |(position, mate): (&Position, &Option<u16>)| {
            mate.is_some_and(|plies| (plies % 2 == 1) == (position.side_to_move() == winner))
        };
        let mut by_checks: Vec<bool> = graph.positions.iter().zip(&mates).map(is_mate).collect();
        graph.add_wins(winner, &mut by_checks, |edge| edge.is_check);
        let mut by_chases = by_checks.clone();
        graph.add_wins(winner, &mut by_chases, |edge| edge.is_chase);
        let mut by_either = by_chases.clone();
        graph.add_wins(winner, &mut by_either, |edge| edge.is_check || edge.is_chase);
        [by_checks, by_chases, by_either]
    });
    let (mut by_rule, mut by_chase) = (0, 0);
    for (at, position) in graph.positions.iter().enumerate() {
        let (ours, theirs) =
            if position.side_to_move() == Color::Red { (&red, &black) } else { (&black, &red) };
        let value = tables.probe(position).unwrap().unwrap();
        let is_right = match mates[at] {
            Some(plies) if plies % 2 == 1 => value == Value::Win(plies),
            Some(plies) => value == Value::Loss(plies),
            None if ours[0][at] => matches!(value, Value::WinByRule(_)),
            None if theirs[0][at] => matches!(value, Value::LossByRule(_)),
            None if ours[1][at] || theirs[1][at] => {
                by_chase += 1;
                value == Value::Doubtful
            }
            None if ours[2][at] || theirs[2][at] => matches!(value, Value::Draw | Value::Doubtful),
            None => value == Value::Draw,
        };
        assert_eq!(tables.probe(&position.mirrored()).unwrap(), Some(value), "{position}");
        assert!(is_right, "{position}: {value:?}");
        by_rule += usize::from(matches!(value, Value::WinByRule(_) | Value::LossByRule(_)));
    }
    println!("{material}: {} positions, {by_rule} by rule, {by_chase} by a chase", mates.len());
    std::fs::remove_dir_all(folder).unwrap();
    (by_rule, by_chase)
}

#[test]
fn a_pawn_against_a_pawn_is_as_the_slow_solver_says() {
    compare("KPvKP", "Pp", 0);
}

#[test]
#[ignore = "slow"]
fn perpetual_checks_are_as_the_slow_solver_says() {
    assert!(compare("KRvKN", "Rn", 0).0 > 0);
}

#[test]
#[ignore = "slow"]
fn perpetual_chases_are_as_the_slow_solver_says() {
    let (by_rule, by_chase) = compare("KNvKPP", "Npp", 7);
    assert!(by_rule > 0 && by_chase > 0);
}
