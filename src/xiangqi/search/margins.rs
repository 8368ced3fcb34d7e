//! Every tuned number of the xiangqi search. `lab spsa` tunes them.
//!
//! Scores are in points. Reductions are in 1,024ths of a ply, and `per_history` in 1,024ths of a
//! statistic.

crate::search::margin::margins! {
    /// Half the width of the first window at the root.
    aspiration = 14 in 4..=40;
    /// The relations seldom change a score by more than this.
    rough_score = 90 in 20..=160;

    /// A node is cut if its static score beats beta by this much for each ply.
    reverse_futility = 70 in 30..=130;
    reverse_futility_improving = 55 in 0..=130;
    razor_base = 100 in 0..=400;
    razor_step = 300 in 80..=500;
    /// In 64ths of a ply.
    null_reduction = 256 in 128..=400;
    /// A null move is searched a ply less for each such lead over beta.
    null_lead = 200 in 60..=340;
    probcut = 220 in 80..=360;

    futility_base = 60 in 0..=200;
    futility_step = 100 in 30..=180;
    capture_futility = 120 in 0..=300;
    /// What a capture may lose in the exchange, for each ply.
    capture_exchange = 175 in 50..=300;
    /// What a quiet move may lose, times the square of the depth.
    quiet_exchange = 30 in 5..=70;
    /// The quiet moves that are searched, in eighths: a base, and a share of the depth squared.
    late_move_base = 40 in 16..=80;
    late_move_step = 11 in 4..=24;
    /// A quiet move whose statistic is this far below 0 for each ply is skipped.
    bad_history = 4_000 in 1_000..=8_000;
    /// The most that a capture at the horizon is expected to gain beyond its exchange.
    horizon_capture = 160 in 40..=300;

    reduction_base = 1_000 in 200..=1_800;
    /// Times the logarithms of the depth and of the move's rank.
    reduction_growth = 544 in 300..=800;
    reduction_per_history = 102 in 30..=200;
    reduction_at_cut_node = 1_200 in 200..=2_400;
    reduction_not_improving = 900 in 0..=1_800;
    reduction_after_stored_capture = 700 in 0..=1_600;
    reduction_after_cutoffs = 700 in 0..=1_600;
    relief_at_root = 1_536 in 500..=2_600;
    relief_on_pv = 550 in 0..=1_500;
    relief_was_pv = 750 in 0..=1_800;
    relief_for_capture = 1_000 in 0..=2_000;
    relief_for_killer = 800 in 0..=1_800;
    relief_for_check = 1_024 in 0..=2_000;
    /// A reduced move that beats alpha by this is searched again a ply deeper, or shallower.
    deeper_again = 70 in 10..=150;
    shallower_again = 8 in 0..=30;

    /// How far below the stored move the others must stay for it to be extended, in 16ths of a
    /// point for each ply, and how much further for a second ply.
    singular = 24 in 6..=50;
    doubly_singular = 25 in 4..=70;

    history_step = 370 in 120..=640;
    history_offset = 185 in 0..=370;
    history_most = 2_000 in 800..=3_600;
    /// What a point of static score that a move gains teaches about it.
    history_per_point = 8 in 0..=20;
    correction_divisor = 224 in 110..=400;
    /// In 16ths.
    correction_rate = 32 in 8..=72;
    check_priority = 14_000 in 2_000..=26_000;
    /// For an officer that leaves a cheaper piece's attack. Entering one costs as much.
    flight_priority = 10_000 in 2_000..=20_000;
}
