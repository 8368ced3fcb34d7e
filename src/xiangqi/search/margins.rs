//! Every tuned number of the xiangqi search. `docs/lab.md` says how they are tuned.
//!
//! Scores are in points, and reductions in 1,024ths of a ply. A rating is the policy's.

crate::search::margin::margins! {
    /// Half the width of the first window at the root.
    aspiration = 8 in 2..=24;
    /// The relations seldom change a score by more than this.
    rough_score = 186 in 60..=220;
    /// With such a lead in the rough score, a node near the horizon is cut before the table is read.
    plain_lead = 228 in 60..=400;
    /// See `Pacing`.
    usual_pace = 133 in 100..=160;
    pace_per_dominance = 281 in 100..=340;
    pace_per_stable_iteration = 11 in 0..=14;
    pace_per_fall = 145 in 0..=360;

    /// A node is cut if its static score beats beta by the first for each ply and the second for
    /// its square, less the third.
    reverse_futility = 83 in 30..=130;
    reverse_futility_square = 7 in 0..=12;
    reverse_futility_base = -6 in -40..=70;
    /// Less if the score has risen since the mover's last turn, or with the opponent's move.
    reverse_futility_improving = 74 in 0..=130;
    reverse_futility_gift = 37 in 0..=70;
    /// What that move must have lost.
    gift = 54 in -20..=100;
    /// More for each ply, if the stored move is a quiet one.
    reverse_futility_quiet = 19 in 0..=70;
    /// The share of its lead that a node so cut reports, in 16ths.
    lead_kept = 12 in 4..=16;
    razor_base = 98 in 0..=400;
    razor_step = 640 in 300..=900;
    /// In 64ths of a ply.
    null_reduction = 320 in 190..=450;
    /// A null move is searched a ply less for each such lead over beta.
    null_lead = 330 in 120..=420;
    probcut = 320 in 80..=400;

    /// Below this depth, a move is skipped if the static score is short of alpha by the second, and
    /// by the third for each ply.
    futility_depth = 6 in 3..=12;
    futility_base = 41 in -80..=140;
    futility_step = 104 in 30..=180;
    /// A move counts as a ply deeper for each such statistic.
    futility_history = 6_120 in 4_000..=16_000;
    capture_futility = 43 in -60..=240;
    /// What a capture may lose in the exchange, for each ply.
    capture_exchange = 298 in 150..=400;
    /// What a quiet move may lose, times the square of the depth.
    quiet_exchange = 46 in 5..=70;
    /// The quiet moves that are searched, in eighths: a base, and a share of the depth squared.
    late_move_base = 46 in 16..=72;
    late_move_step = 5 in 0..=12;
    /// So many more in a position that has been on a principal variation.
    late_moves_was_pv = 8 in 0..=20;
    /// One more of them for each such statistic.
    late_move_history = 3_260 in 1_500..=9_000;
    /// A quiet move whose statistic is this far below 0 for each ply is skipped.
    bad_history = 7_970 in 4_000..=12_000;
    /// One whose statistic is above this needs no look at its exchange.
    trusted_history = -3_640 in -8_000..=8_000;
    /// The most that a capture at the horizon is expected to gain beyond its exchange.
    horizon_capture = 252 in 40..=300;
    /// The most that one may lose.
    horizon_loss = 59 in 0..=250;
    /// The share of its lead over beta that one reports, in 16ths.
    horizon_lead_kept = 8 in 4..=16;

    reduction_base = 740 in 200..=1_900;
    /// Times the logarithms of the depth and of the move's rank.
    reduction_growth = 560 in 300..=800;
    reduction_at_cut_node = 860 in 200..=2_400;
    reduction_not_improving = 940 in 200..=2_000;
    reduction_after_stored_capture = 920 in 0..=1_600;
    reduction_after_cutoffs = 830 in 0..=1_600;
    /// For each point that the static score lies below alpha.
    reduction_per_shortfall = 2 in 0..=10;
    /// For a quiet move of the king, an advisor or an elephant.
    reduction_for_defender = 500 in 0..=1_600;
    /// For each move before it, beyond the eighth.
    relief_per_rank = 58 in 0..=100;
    /// For a statistic of 1,024, and for a rating of 1.
    relief_per_history = 115 in 20..=180;
    relief_per_rating = 286 in 0..=800;
    /// More for that rating with each ply of depth beyond the fourth.
    relief_per_deep_rating = 27 in 0..=80;
    relief_at_root = 1_350 in 700..=2_800;
    relief_on_pv = 890 in 0..=1_500;
    relief_was_pv = 410 in 0..=1_800;
    /// More of that, if the table's entry is as deep as this search.
    relief_deep_pv = 980 in 0..=1_800;
    relief_in_check = 820 in 0..=1_800;
    relief_for_capture = 480 in 0..=2_000;
    relief_for_killer = 960 in 0..=1_800;
    relief_for_check = 450 in 0..=2_000;
    /// More of that, if the checking piece is not lost.
    relief_for_safe_check = 950 in 0..=2_000;
    /// For an officer that leaves an attack, and for an attacker that lands near the enemy king.
    relief_for_flight = 840 in 0..=1_600;
    relief_for_attack = 560 in 0..=1_600;
    /// A reduced move that lost this much of the static score is searched a ply less still.
    hindsight = 121 in 20..=220;
    /// A reduced move that beats alpha by this is searched again a ply deeper, or shallower.
    deeper_again = 140 in 50..=190;
    shallower_again = 19 in 0..=30;

    /// With no stored move, a node of this depth gets a ply less, and from the second on even one
    /// that is not expected to have a good move.
    unordered_depth = 3 in 2..=6;
    unordered_idle_depth = 10 in 3..=14;

    /// From this depth on, the other moves are searched to see whether the stored one is singular.
    singular_depth = 6 in 4..=11;
    /// How far below the stored move the others must stay for it to be extended, in 16ths of a
    /// point for each ply, and how much further for a second ply.
    singular = 31 in 6..=50;
    doubly_singular = 12 in 0..=50;
    /// Below this depth it is extended with no such test, if the static score is so far short.
    presumed_depth = 5 in 0..=10;
    presumed_singular = -5 in -40..=80;

    /// The share of the statistics on quiet moves that outlasts a search, in 16ths.
    history_kept = 12 in 5..=16;
    history_step = 490 in 150..=680;
    history_offset = 135 in 0..=370;
    history_most = 2_210 in 800..=3_600;
    /// A cut-off by this much teaches as if it were a ply deeper.
    wide_cutoff = 88 in 20..=200;
    /// In 16ths of the bonus: for a failure, and for a move that left no good reply.
    history_blame = 20 in 8..=40;
    history_unanswered = 11 in 0..=40;
    /// And for the best move of a principal variation.
    history_principal = 9 in 0..=32;
    /// What a point of static score that a move gains teaches about it, and the most that they do.
    history_per_point = 6 in 0..=20;
    history_most_from_score = 890 in 200..=2_000;
    /// The loss of static score that teaches nothing.
    usual_loss = -25 in -90..=40;
    /// The weights of a move's own statistic and of those after the last two moves, in 16ths.
    quiet_weight = 13 in 2..=28;
    reply_weight = 17 in 4..=32;
    sequel_weight = 17 in 4..=32;
    capture_weight = 27 in 4..=60;
    /// What a capture may lose and still be tried early, and how much more for a statistic of 1,024.
    good_capture = 114 in 0..=350;
    good_capture_per_history = 58 in 4..=70;
    /// The weights of the corrections by officers, by slow pieces and by moves, in 4,096ths.
    officer_correction = 13 in 2..=30;
    slow_correction = 12 in 0..=26;
    move_correction = 13 in 0..=28;
    /// In 16ths.
    correction_rate = 45 in 8..=64;

    /// From this depth on, the policy rates the quiet moves.
    rated_depth = 3 in 1..=5;
    /// Less this, in 256ths, is the rating of a move that is neither favoured nor held back.
    usual_rating = 580 in 100..=1_000;
    /// What a rating of 1 counts as a statistic, for the order of moves and for skipping them.
    rating_priority = 5_730 in 1_000..=10_000;
    rating_history = 2_570 in 0..=7_000;
    /// Unrated moves go earlier for a check, and for an officer that leaves a cheaper piece's attack.
    /// Entering one costs as much.
    check_priority = 9_780 in 2_000..=26_000;
    flight_priority = 2_360 in 0..=20_000;
}
