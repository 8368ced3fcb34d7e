//! The terms of the evaluation, and where each finds its weights.

/// A table of weights: its place in the flat list, and how it is laid out in `weights.rs`.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// The name of the table.
    #[cfg_attr(not(feature = "internals"), expect(dead_code))]
    pub name: &'static str,
    /// The index of its first weight.
    pub start: usize,
    /// The number of rows.
    pub rows: usize,
    /// The weights in a row.
    pub columns: usize,
}

impl Term {
    /// The index of one weight.
    #[inline(always)]
    pub const fn at(&self, row: usize, column: usize) -> usize {
        debug_assert!(row < self.rows && column < self.columns);
        self.start + row * self.columns + column
    }
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident[$rows:expr, $columns:expr];)*) => {
        terms!(@place 0; $($(#[$doc])* $name[$rows, $columns];)*);

        /// Every table, in order.
        #[cfg(feature = "internals")]
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@place $start:expr; $(#[$doc:meta])* $name:ident[$rows:expr, $columns:expr]; $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term =
            Term { name: stringify!($name), start: $start, rows: $rows, columns: $columns };
        terms!(@place $name.start + $rows * $columns; $($rest)*);
    };
    (@place $start:expr;) => {
        /// The number of weights.
        pub const WEIGHT_COUNT: usize = $start;
    };
}

// Roles run pawn, advisor, elephant, horse, cannon, chariot, king. Officers are the horse, cannon
// and chariot. Ranks count from the owner's side.
terms! {
    /// By role.
    MATERIAL[1, 7];
    /// Ten ranks for each role, by distance from the edge.
    PLACEMENT[70, 5];
    /// Having the move.
    TEMPO[1, 1];
    /// By the number of pawns, horses, cannons and chariots.
    HEAD_COUNT[4, 6];
    /// For each pawn, horse, cannon and chariot: by enemy advisors, enemy elephants, own advisors.
    AGAINST_GUARDS[4, 9];
    /// For each officer, by the number of its safe moves, or for a cannon of attacked squares.
    MOBILITY[3, 18];
    /// Eight rank distances to the enemy king for a crossed pawn and for a horse, by file distance.
    KING_DISTANCE[16, 5];
    /// For each officer, per square of the enemy palace that it attacks.
    PALACE_ATTACKS[1, 3];
    /// By the weight of the pieces across the river.
    INVASION[1, 12];
    /// Per unit of that weight, by enemy advisors and enemy elephants.
    INVASION_AGAINST_GUARDS[3, 3];
    /// If a horse can give check from a safe square, and if a chariot can.
    SAFE_CHECKS[1, 2];
    /// A chariot on the enemy king's rank, on its file, then a cannon: by the pieces between.
    KING_LINES[4, 5];
    /// A cannon with no screen before the enemy king, by the number of other officers.
    HOLLOW_CANNON[1, 6];
    /// By role: an enemy piece pinned to its king, an own piece that can uncover check.
    TIED[2, 7];
    /// By the number of safe king moves.
    KING_ESCAPES[1, 5];
    /// For the waiting side and the mover: the kinds of attack listed in `threats`.
    THREATS[2, 5];
    /// Per horse or cannon that nothing protects.
    LOOSE[1, 1];
    /// Per pair of crossed pawns side by side, and per elephant that the other protects.
    LINKED[1, 2];
}
