//! Every tuned number of the xiangqi search. `docs/lab.md` says how they are tuned.
//!
//! Scores are in points, and reductions in 1,024ths of a ply. A rating is the policy's.

crate::search::margin::margins! {
    /// Half the width of the first window at the root.
    aspiration = 7 in 2..=24;
    /// The relations seldom change a score by more than this.
    rough_score = 158 in 60..=220;
    /// With such a lead in the rough score, a node near the horizon is cut before the table is read.
    plain_lead = 233 in 60..=400;
    /// See `Pacing`.
    usual_pace = 131 in 100..=160;
    pace_per_dominance = 243 in 100..=340;
    pace_per_stable_iteration = 11 in 0..=14;
    pace_per_fall = 136 in 0..=360;

    /// A node is cut if its static score beats beta by the first for each ply and the second for
    /// its square, less the third.
    reverse_futility = 94 in 30..=130;
    reverse_futility_square = 7 in 0..=12;
    reverse_futility_base = 3 in -40..=70;
    /// Less if the score has risen since the mover's last turn, or with the opponent's move.
    reverse_futility_improving = 85 in 0..=130;
    reverse_futility_gift = 24 in 0..=70;
    /// What that move must have lost.
    gift = 44 in -20..=100;
    /// More for each ply, if the stored move is a quiet one.
    reverse_futility_quiet = 21 in 0..=70;
    /// The share of its lead that a node so cut reports, in 16ths.
    lead_kept = 11 in 4..=16;
    razor_base = 84 in 0..=400;
    razor_step = 653 in 300..=900;
    /// In 64ths of a ply.
    null_reduction = 320 in 190..=450;
    /// A null move is searched a ply less for each such lead over beta.
    null_lead = 311 in 120..=420;
    probcut = 320 in 80..=400;

    /// Below this depth, a move is skipped if the static score is short of alpha by the second, and
    /// by the third for each ply.
    futility_depth = 6 in 3..=12;
    futility_base = 41 in -80..=140;
    futility_step = 103 in 30..=180;
    /// A move counts as a ply deeper for each such statistic.
    futility_history = 6_900 in 4_000..=16_000;
    capture_futility = 54 in -60..=240;
    /// What a capture may lose in the exchange, for each ply.
    capture_exchange = 300 in 150..=400;
    /// What a quiet move may lose, times the square of the depth.
    quiet_exchange = 44 in 5..=70;
    /// The quiet moves that are searched, in eighths: a base, and a share of the depth squared.
    late_move_base = 46 in 16..=72;
    late_move_step = 5 in 0..=12;
    /// So many more in a position that has been on a principal variation.
    late_moves_was_pv = 7 in 0..=20;
    /// One more of them for each such statistic.
    late_move_history = 3_520 in 1_500..=9_000;
    /// A quiet move whose statistic is this far below 0 for each ply is skipped.
    bad_history = 7_960 in 4_000..=12_000;
    /// One whose statistic is above this needs no look at its exchange.
    trusted_history = -3_500 in -8_000..=8_000;
    /// The most that a capture at the horizon is expected to gain beyond its exchange.
    horizon_capture = 226 in 40..=300;
    /// The most that one may lose.
    horizon_loss = 51 in 0..=250;
    /// The share of its lead over beta that one reports, in 16ths.
    horizon_lead_kept = 10 in 4..=16;

    reduction_base = 820 in 200..=1_900;
    /// Times the logarithms of the depth and of the move's rank.
    reduction_growth = 570 in 300..=800;
    reduction_at_cut_node = 940 in 200..=2_400;
    reduction_not_improving = 930 in 200..=2_000;
    reduction_after_stored_capture = 890 in 0..=1_600;
    reduction_after_cutoffs = 840 in 0..=1_600;
    /// For each point that the static score lies below alpha.
    reduction_per_shortfall = 2 in 0..=10;
    /// For a quiet move of the king, an advisor or an elephant.
    reduction_for_defender = 520 in 0..=1_600;
    /// For each move before it, beyond the eighth.
    relief_per_rank = 44 in 0..=100;
    /// For a statistic of 1,024, and for a rating of 1.
    relief_per_history = 112 in 20..=180;
    relief_per_rating = 283 in 0..=800;
    /// More for that rating with each ply of depth beyond the fourth.
    relief_per_deep_rating = 27 in 0..=80;
    relief_at_root = 1_270 in 700..=2_800;
    relief_on_pv = 930 in 0..=1_500;
    relief_was_pv = 510 in 0..=1_800;
    /// More of that, if the table's entry is as deep as this search.
    relief_deep_pv = 900 in 0..=1_800;
    relief_in_check = 830 in 0..=1_800;
    relief_for_capture = 300 in 0..=2_000;
    relief_for_killer = 980 in 0..=1_800;
    relief_for_check = 480 in 0..=2_000;
    /// More of that, if the checking piece is not lost.
    relief_for_safe_check = 1_000 in 0..=2_000;
    /// For an officer that leaves an attack, and for an attacker that lands near the enemy king.
    relief_for_flight = 910 in 0..=1_600;
    relief_for_attack = 640 in 0..=1_600;
    /// A reduced move that lost this much of the static score is searched a ply less still.
    hindsight = 126 in 20..=220;
    /// A reduced move that beats alpha by this is searched again a ply deeper, or shallower.
    deeper_again = 139 in 50..=190;
    shallower_again = 19 in 0..=30;

    /// With no stored move, a node of this depth gets a ply less, and from the second on even one
    /// that is not expected to have a good move.
    unordered_depth = 3 in 2..=6;
    unordered_idle_depth = 7 in 3..=14;

    /// From this depth on, the other moves are searched to see whether the stored one is singular.
    singular_depth = 7 in 4..=11;
    /// How far below the stored move the others must stay for it to be extended, in 16ths of a
    /// point for each ply, and how much further for a second ply.
    singular = 30 in 6..=50;
    doubly_singular = 14 in 0..=50;
    /// Below this depth it is extended with no such test, if the static score is so far short.
    presumed_depth = 5 in 0..=10;
    presumed_singular = 6 in -40..=80;

    /// The share of the statistics on quiet moves that outlasts a search, in 16ths.
    history_kept = 11 in 5..=16;
    history_step = 460 in 150..=680;
    history_offset = 139 in 0..=370;
    history_most = 2_160 in 800..=3_600;
    /// A cut-off by this much teaches as if it were a ply deeper.
    wide_cutoff = 87 in 20..=200;
    /// In 16ths of the bonus: for a failure, and for a move that left no good reply.
    history_blame = 23 in 8..=40;
    history_unanswered = 10 in 0..=40;
    /// And for the best move of a principal variation.
    history_principal = 9 in 0..=32;
    /// What a point of static score that a move gains teaches about it, and the most that they do.
    history_per_point = 4 in 0..=20;
    history_most_from_score = 830 in 200..=2_000;
    /// The loss of static score that teaches nothing.
    usual_loss = -33 in -90..=40;
    /// The weights of a move's own statistic and of those after the last two moves, in 16ths.
    quiet_weight = 13 in 2..=28;
    reply_weight = 18 in 4..=32;
    sequel_weight = 18 in 4..=32;
    capture_weight = 31 in 4..=60;
    /// What a capture may lose and still be tried early, and how much more for a statistic of 1,024.
    good_capture = 102 in 0..=350;
    good_capture_per_history = 52 in 4..=70;
    /// The weights of the corrections by officers, by slow pieces and by moves, in 4,096ths.
    officer_correction = 11 in 2..=30;
    slow_correction = 12 in 0..=26;
    move_correction = 9 in 0..=28;
    /// In 16ths.
    correction_rate = 42 in 8..=64;

    /// From this depth on, the policy rates the quiet moves.
    rated_depth = 3 in 1..=5;
    /// Less this, in 256ths, is the rating of a move that is neither favoured nor held back.
    usual_rating = 520 in 100..=1_000;
    /// What a rating of 1 counts as a statistic, for the order of moves and for skipping them.
    rating_priority = 5_670 in 1_000..=10_000;
    rating_history = 2_650 in 0..=7_000;
    /// Unrated moves go earlier for a check, and for an officer that leaves a cheaper piece's attack.
    /// Entering one costs as much.
    check_priority = 9_460 in 2_000..=26_000;
    flight_priority = 3_340 in 0..=20_000;
}
