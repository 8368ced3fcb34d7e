use std::collections::HashSet;

use super::*;

fn decide(seed: u64, stones: &str) -> String {
    let lines: String = parse_moves(stones).unwrap().iter().map(|&at| wire(at) + "\n").collect();
    run(format!("INFO rule 1\nINFO random_seed {seed}\nSWAP2BOARD\n{lines}DONE")).remove(0)
}

#[test]
fn the_seed_decides_an_opening_of_three_stones() {
    let openings = [1, 2, 1].map(|seed| decide(seed, ""));
    assert!(openings[0] != openings[1] && openings[0] == openings[2]);
    for opening in openings {
        assert_eq!(HashSet::<Point>::from_iter(parse_moves(&opening).unwrap()).len(), 3);
    }
}

#[test]
fn it_takes_the_better_colour() {
    assert_eq!(decide(1, "h8a1h9"), "SWAP");
    assert_eq!(decide(1, "h8a1h9a15i8"), "SWAP");
    assert_move(&decide(1, "a1h8o15"));
    assert_move(&decide(1, "a1h8o15h9a15"));
}
