//! One thread's link to the running search: the table, the node count and the order to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Limits;
use super::table::Table;
use super::timing::Timing;

/// Nodes between looks at the clock and the stop handle.
const POLL_INTERVAL: u64 = 256;
/// The same in probes of endgame tables, each of which may read a file.
const HITS_PER_POLL: u64 = 8;

/// What all the threads of one search share.
pub(super) struct Shared<'a> {
    pub table: &'a Table,
    pub limits: &'a Limits,
    pub timing: Timing,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
    /// Whether the level is below the full one.
    pub is_weakened: bool,
    /// Set by the main thread when it is done, to call the helpers back.
    pub finished: AtomicBool,
}

impl<'a> Shared<'a> {
    /// Starts the clock, and a new age of the table.
    pub fn begin(table: &'a mut Table, limits: &'a Limits) -> Shared<'a> {
        table.begin_search();
        let (nodes, finished) = (AtomicU64::new(0), AtomicBool::new(false));
        let (timing, table_hits) = (Timing::start(limits), AtomicU64::new(0));
        Shared { table, limits, timing, nodes, table_hits, is_weakened: false, finished }
    }
}

pub struct Context<'a> {
    pub(crate) table: &'a Table,
    pub(super) shared: &'a Shared<'a>,
    pub(crate) nodes: u64,
    pub(crate) selective_depth: usize,
    /// Once set, every score is meaningless and the search unwinds.
    pub(crate) aborted: bool,
    published_nodes: u64,
    table_hits: u64,
    next_poll: u64,
}

impl<'a> Context<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Context<'a> {
        Context {
            table: shared.table,
            shared,
            nodes: 0,
            selective_depth: 0,
            aborted: false,
            published_nodes: 0,
            table_hits: 0,
            // The first iteration usually fits in here, so even a search with no time chooses.
            next_poll: shared.limits.nodes.map_or(POLL_INTERVAL, |limit| limit.min(POLL_INTERVAL)),
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        self.shared.limits
    }

    /// For a short look beside the search, which is neither counted nor broken off.
    pub(crate) fn aside(&self) -> Context<'a> {
        Context { next_poll: u64::MAX, ..Context::new(self.shared) }
    }

    /// Whether the caller is waiting for the answer. A look aside has to ask.
    pub(crate) fn is_overdue(&self) -> bool {
        self.shared.timing.is_up() || self.shared.limits.stop.is_stopped()
    }

    /// Whether only a proof is of use to the caller.
    pub(crate) fn seeks_proof(&self) -> bool {
        self.shared.limits.until_decided
    }

    /// Counts a move about to be made at `ply`, or returns false if the search must end instead.
    #[inline(always)]
    pub(crate) fn enter_node(&mut self, ply: usize) -> bool {
        if self.nodes >= self.next_poll && self.poll() {
            return false;
        }
        self.nodes += 1;
        self.selective_depth = self.selective_depth.max(ply + 1);
        true
    }

    pub(crate) fn is_weakened(&self) -> bool {
        self.shared.is_weakened
    }

    /// Counts a probe of an endgame table. The search may be aborted afterwards.
    pub(crate) fn count_table_hit(&mut self) {
        self.shared.table_hits.fetch_add(1, Relaxed);
        self.table_hits += 1;
        if self.table_hits.is_multiple_of(HITS_PER_POLL) {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) -> bool {
        let total = self.publish_nodes();
        let Shared { limits, timing, finished, .. } = self.shared;
        let nodes_left = limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.aborted |=
            nodes_left == 0 || limits.stop.is_stopped() || finished.load(Relaxed) || timing.is_up();
        self.next_poll = if self.aborted { 0 } else { self.nodes + nodes_left.min(POLL_INTERVAL) };
        if !self.aborted {
            self.table.settle_a_page();
        }
        self.aborted
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }
}
