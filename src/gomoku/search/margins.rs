//! Every tuned number of the gomoku search. `lab spsa --game gomoku` tunes them.
//!
//! Scores are in points. Depths, costs and reductions are in quarters of a ply. A move's shortfall
//! is by how much it is less urgent than the most urgent one.

crate::search::margin::margins! {
    /// Half the width of the first window at the root.
    aspiration = 30 in 8..=100;

    /// A node is cut if its static score beats beta by a base, and a step for each ply.
    reverse_futility_base = 0 in 0..=300;
    reverse_futility_step = 110 in 20..=220;
    reverse_futility_improving = 9 in 0..=150;
    reverse_futility_threatened = 83 in 0..=300;
    /// It is given up if it is short of beta by so much for each ply, and for their square.
    razor_step = 191 in 40..=400;
    razor_square = 51 in 0..=120;

    /// The moves that are searched, in 16ths: a base, and shares of the plies and their square.
    late_moves_base = 32 in 16..=96;
    late_moves_step = 24 in 4..=56;
    late_moves_square = 1 in 0..=6;
    late_moves_improving = 32 in 0..=64;
    /// The greatest shortfall that is searched: a base, and a step for each ply.
    shortfall_base = 285 in 60..=500;
    shortfall_step = 79 in 10..=160;

    /// In eighths of the product of the logarithms of the plies and the rank.
    reduction = 20 in 4..=36;
    /// In 1,024ths of the shortfall.
    reduction_per_shortfall = 16 in 0..=56;
    reduction_at_cut = 2 in 0..=8;
    /// For a node with no stored move.
    reduction_unexplored = 0 in 0..=8;
    /// The depth that a move uses up, and an answer to a threat.
    move_cost = 4 in 2..=6;
    defence_cost = 1 in 0..=4;
    /// In 1,024ths of the shortfall.
    cost_per_shortfall = 0 in 0..=32;
    /// How far past the horizon a threat is still answered.
    threat_overtime = 0 in 0..=8;

    /// What adds to a move's urgency. History counts in 1,024ths.
    history_weight = 16 in 0..=40;
    killer_bonus = 150 in 0..=300;

    /// The most fours tried from one leaf. Giving up claims nothing.
    fours_per_leaf = 48 in 8..=64;
    /// In play, the provers get one node for this many of the main search.
    nodes_per_proof_node = 8 in 2..=16;
}
