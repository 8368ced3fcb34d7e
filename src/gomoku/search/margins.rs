//! Every tuned number of the gomoku search. `lab spsa --game gomoku` tunes them.
//!
//! Scores are in points. Depths and costs are in quarters of a ply, and reductions in 64ths. A
//! move's shortfall is by how much it is less urgent than the most urgent one.

crate::search::margin::margins! {
    /// Half the width of the first window at the root.
    aspiration = 36 in 8..=100;

    /// A node is cut if its static score beats beta by a base, and a step for each ply.
    reverse_futility_base = 67 in 0..=300;
    reverse_futility_step = 93 in 20..=220;
    reverse_futility_improving = 17 in 0..=150;
    reverse_futility_threatened = 87 in 0..=300;
    /// The share of that lead which the node's score keeps, in 16ths.
    reverse_futility_kept = 13 in 2..=16;
    /// It is given up if it is short of beta by so much for each ply, and for their square.
    razor_step = 212 in 40..=400;
    razor_square = 67 in 0..=120;

    /// The moves that are searched, in 16ths: a base, and shares of the plies and their square.
    late_moves_base = 38 in 16..=96;
    late_moves_step = 18 in 4..=56;
    late_moves_square = 2 in 0..=6;
    late_moves_improving = 41 in 0..=64;
    /// The greatest shortfall that is searched: a base, and a step for each ply.
    shortfall_base = 281 in 60..=500;
    shortfall_step = 76 in 10..=160;
    /// Taken off that, in 64ths of how far the static score is below alpha.
    shortfall_per_deficit = 19 in -32..=48;

    reduction_base = 20 in -80..=80;
    /// Times the logarithms of the plies and of the move's rank.
    reduction_growth = 68 in 16..=100;
    /// In 64ths of the shortfall.
    reduction_per_shortfall = 16 in 0..=56;
    reduction_at_cut = 30 in 0..=128;
    reduction_not_improving = 27 in 0..=96;
    /// For a four played under threat, which usually just puts the answer off.
    reduction_for_delay = 28 in 0..=192;
    relief_on_pv = 56 in 0..=128;
    /// The depth that a node with no stored move gives up.
    unexplored_cost = 3 in 0..=8;
    /// The depth that a move uses up, a four, and an answer to a threat.
    move_cost = 4 in 2..=6;
    four_cost = 2 in 1..=7;
    defence_cost = 1 in 0..=4;

    /// What adds to a move's urgency. History counts in 1,024ths.
    history_weight = 13 in 0..=40;
    killer_bonus = 166 in 0..=300;

    /// The most fours tried from one leaf. Giving up claims nothing.
    fours_per_leaf = 48 in 8..=64;
    /// In play, the provers get one node for this many of the main search.
    nodes_per_proof_node = 8 in 2..=16;
}
