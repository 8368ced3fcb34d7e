//! One set of limits, spent on many short searches.

use super::timing::Timing;
use super::{Limits, Report};

pub(crate) struct Budget {
    limits: Limits,
    timing: Timing,
    nodes_left: u64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: Limits) -> Budget {
        let (timing, nodes_left) = (Timing::start(&limits), limits.nodes.unwrap_or(u64::MAX));
        Budget { limits, timing, nodes_left }
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left == 0
            || self.limits.stop.is_stopped()
            || self.timing.is_up()
            || self.timing.has_had_enough(1.0)
    }

    /// The limits for a search of up to `nodes`.
    pub fn share(&self, nodes: u64) -> Limits {
        let nodes = Some(nodes.min(self.nodes_left));
        Limits { nodes, time: self.timing.left(), clock: None, ..self.limits.clone() }
    }

    pub fn charge<M>(&mut self, report: &Report<M>) {
        self.nodes_left = self.nodes_left.saturating_sub(report.nodes);
    }
}
