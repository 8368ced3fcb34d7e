//! Why a question has no answer.

use super::misere::MAX_TOKENS;

/// A rule that cannot be read, or a question beyond the limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no rule.
    #[error("bad rule `{text}`: {reason}")]
    BadRule {
        /// The rule as it was given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A [`HeapRule`](super::HeapRule) gave a move after which play might never end.
    #[error("the rule turns a heap of {heap} into {leaves:?}, which is not smaller")]
    BadMove {
        /// The heap before the move.
        heap: u64,
        /// What the move leaves.
        leaves: [u64; 2],
    },
    /// The heap is too large to compute, and no period was proved.
    #[error("heap {heap} is beyond the limit of {limit}, and no period is proved for this rule")]
    BeyondLimit {
        /// The heap asked for.
        heap: u64,
        /// The largest heap that may be computed.
        limit: u64,
    },
    /// The heap is within the limit, but the rule has too many moves to try on the way to it.
    #[error("heap {heap} is beyond the work limit: this rule needs over {steps} steps to reach it")]
    TooMuchWork {
        /// The heap asked for.
        heap: u64,
        /// The most moves that may be tried.
        steps: u64,
    },
    /// The search for a period reached a limit.
    #[error("no period is proved by the first {searched} values, where the search met its limit")]
    NoPeriodFound {
        /// How many values were computed.
        searched: u64,
    },
    /// The values never repeat (plain Nim), or no theorem could prove that they do.
    #[error("no period can be proved for the rule `{rule}`")]
    NoPeriodTheorem {
        /// The name of the rule.
        rule: String,
    },
    /// A computed value does not fit in two bytes.
    #[error("the value of heap {heap} is beyond the limit of 65535")]
    ValueTooLarge {
        /// The first such heap.
        heap: u64,
    },
    /// The values do not fit in memory.
    #[error("not enough memory for {count} values")]
    OutOfMemory {
        /// How many were to be stored.
        count: u64,
    },
    /// The misère position is too large to search.
    #[error(
        "misère play under this rule needs a search, and the position is beyond its limit \
         ({MAX_TOKENS} tokens, or fewer if they give too many positions)"
    )]
    MisereTooLarge,
    /// The handle given to [`Solver::stop_on`](super::Solver::stop_on) was stopped.
    #[error("the computation was stopped")]
    Stopped,
}
