//! The root of the search: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::randomness::Favour;
use super::score::{INFINITE, MAX_EVAL, MIN_WIN, WIN};
use super::vote::{self, Ballot};
use super::{Context, Line, MAX_DEPTH, Proof, Report, Request, Score, Window, Worker};
use crate::game::Game;
use crate::hash::Dice;

struct RootMove<M> {
    /// Starts with the move itself.
    line: Vec<M>,
    /// From the latest pass over the moves: `-INFINITE` unless the move led it at some point.
    rank_score: i32,
    /// The last score worth reporting. Both scores include the favour.
    score: i32,
    favour: Favour,
    /// A win that a solver has shown, from the move to the end of the game, or nothing.
    proof: Vec<M>,
    /// No defence against that win lasts longer.
    proof_plies: usize,
    /// Whether its latest search proved that it loses.
    is_lost: bool,
    nodes: u64,
}

impl<M> RootMove<M> {
    /// The score of its proof.
    fn floor(&self) -> i32 {
        if self.proof.is_empty() { -INFINITE } else { WIN - self.proof_plies as i32 }
    }
}

pub(super) struct Deepening<'a, G: Game, W> {
    worker: &'a mut W,
    context: Context<'a>,
    moves: Vec<RootMove<G::Move>>,
    lines: usize,
    finished_depth: u32,
    /// Added to the first aspiration window, in eighths of it.
    widening: i32,
}

impl<'a, G: Game, W: Worker<G>> Deepening<'a, G, W> {
    /// `moves` is not empty.
    pub fn new(
        worker: &'a mut W,
        context: Context<'a>,
        game: &G,
        moves: &[G::Move],
        request: &Request<G::Move>,
    ) -> Self {
        let mut moves = moves.to_vec();
        worker.configure(request);
        let score = worker.begin(game, &mut moves).clamp(-MAX_EVAL, MAX_EVAL);
        if request.level.is_none() {
            worker.order(&mut moves);
        }
        let mut deal = request.randomness.dealer(game.key());
        let root_move = |mv| {
            let favour = deal();
            RootMove {
                line: vec![mv],
                rank_score: -INFINITE,
                score: favour.add_to(score),
                favour,
                proof: Vec::new(),
                proof_plies: 0,
                is_lost: false,
                nodes: 0,
            }
        };
        let lines = request.lines.min(moves.len());
        let moves = moves.into_iter().map(root_move).collect();
        Deepening { worker, context, moves, lines, finished_depth: 0, widening: 0 }
    }

    /// Searches until the main thread is done. A helper's `number` gives it another order of moves
    /// and another window, so that it fills the table with what the others have not yet seen.
    pub fn help(mut self, number: usize) -> Ballot<G::Move> {
        Dice::new(number as u64).shuffle(&mut self.moves);
        self.widening = (3 * number % 8) as i32;
        while self.finished_depth < MAX_DEPTH && self.iterate() {}
        self.context.publish_nodes();
        self.ballot()
    }

    fn ballot(&self) -> Ballot<G::Move> {
        let best = &self.moves[0];
        Ballot { line: best.line.clone(), score: best.score, depth: self.finished_depth }
    }

    /// Takes over the line of the helper that wins the vote, if one does.
    pub fn hold_vote(&mut self, mut ballots: Vec<Ballot<G::Move>>) {
        if ballots.is_empty() || self.lines > 1 || self.context.limits().depth.is_some() {
            return;
        }
        let place = |ballot: &Ballot<G::Move>| {
            self.moves.iter().position(|root| root.line[0] == ballot.line[0] && !root.is_lost)
        };
        ballots.retain(|ballot| ballot.depth > 0 && place(ballot).is_some());
        ballots.insert(0, self.ballot());
        let winner = ballots.swap_remove(vote::count(&ballots));
        if let Some(place) = place(&winner) {
            self.moves[..=place].rotate_right(1);
            (self.moves[0].line, self.moves[0].score) = (winner.line, winner.score);
            self.finished_depth = self.finished_depth.max(winner.depth);
        }
    }

    /// Searches until a limit is reached.
    pub fn lead(&mut self, progress: &mut dyn FnMut(&Report<G::Move>)) {
        let mut stable_iterations = 0;
        let mut previous = (self.moves[0].line[0], self.moves[0].score);
        while self.iterate() {
            let best = (self.moves[0].line[0], self.moves[0].score);
            stable_iterations = if best.0 == previous.0 { stable_iterations + 1 } else { 0 };
            let is_done = |search: &Self| search.is_done(stable_iterations, previous.1 - best.1);
            let is_done = is_done(self) || !self.prove() || is_done(self);
            progress(&self.report());
            if is_done {
                break;
            }
            previous = best;
        }
    }

    /// Takes in what the worker's solvers find. False if that leaves nothing to search for.
    fn prove(&mut self) -> bool {
        // A low level must not see what the solvers do.
        if self.context.is_weakened() {
            return true;
        }
        let (moves, score) = (self.moves.iter().map(|root| root.line[0]), self.moves[0].score);
        let (plies, line) = match self.worker.prove(&mut self.context, moves, score) {
            Some(Proof::Win(line)) => (line.len(), line),
            Some(Proof::WinWithin(plies, line)) => (plies, line),
            Some(Proof::NoWin) => return false,
            None => return true,
        };
        if let Some(place) = self.moves.iter().position(|root| root.line[0] == line[0]) {
            let root = &mut self.moves[place];
            (root.proof, root.proof_plies) = (line, plies);
            if root.floor() > score {
                (root.score, root.line, root.is_lost) = (root.floor(), root.proof.clone(), false);
                self.moves[..=place].rotate_right(1);
            }
        }
        true
    }

    fn is_done(&self, stable_iterations: u32, score_drop: i32) -> bool {
        let (limits, timing) = (self.context.shared.limits, &self.context.shared.timing);
        let best = &self.moves[0];
        let plies_to_end = WIN.abs_diff(best.score.abs());
        // Pruning can hide a shorter win for a few iterations.
        let is_settled = |line: &RootMove<G::Move>| {
            line.score.abs() >= MIN_WIN
                && self.finished_depth >= 2 * WIN.abs_diff(line.score.abs()) + 10
        };
        let share_of_best = best.nodes as f64 / self.context.nodes.max(1) as f64;
        let difficulty = if self.moves.len() == 1 {
            0.05
        } else {
            W::pacing().difficulty(share_of_best, stable_iterations, score_drop)
        };
        // Even a forced move needs a fair score, if that is to be learned from.
        let has_had_its_nodes =
            |nodes: u64| self.context.nodes as f64 >= nodes as f64 * difficulty.max(0.3);
        self.finished_depth >= limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
            || (best.score >= MIN_WIN && limits.win_in.is_some_and(|plies| plies_to_end <= plies))
            || (timing.is_running() && self.moves[..self.lines].iter().all(is_settled))
            || (limits.until_decided && best.score.abs() >= MIN_WIN)
            || limits.soft_nodes.is_some_and(|nodes| self.context.nodes >= nodes)
            || limits.paced_nodes.is_some_and(has_had_its_nodes)
            || timing.has_had_enough(difficulty)
    }

    /// Searches one ply deeper. False if the search was broken off.
    fn iterate(&mut self) -> bool {
        let depth = self.finished_depth as i32 + 1;
        let last_score = self.moves[0].score;
        for line in 0..self.lines {
            self.aspire(line, depth);
            if self.context.aborted {
                break;
            }
        }
        self.moves[..self.lines].sort_by_key(|root| Reverse(root.score));
        // Broken off with the leader lost: that is no loss yet, and any untried move is better.
        if self.context.aborted
            && self.moves[0].is_lost
            && let Some(open) = self.moves.iter().position(|root| !root.is_lost)
        {
            self.moves[..=open].rotate_right(1);
            self.moves[0].score = last_score.clamp(-MAX_EVAL, MAX_EVAL);
        }
        self.finished_depth += u32::from(!self.context.aborted);
        !self.context.aborted
    }

    /// Brings the best of the moves from `first` on to that place, widening the window as needed.
    fn aspire(&mut self, first: usize, depth: i32) {
        let guess = self.moves[first].score;
        let narrow = W::aspiration().filter(|_| depth >= 4 && guess.abs() <= MAX_EVAL);
        let mut margin = narrow
            .map_or(2 * INFINITE, |margin| margin + margin * self.widening / 8 + guess.abs() / 16);
        let mut window = Window { alpha: guess - margin, beta: guess + margin };
        let mut fail_highs = 0;
        loop {
            window = Window { alpha: window.alpha.max(-INFINITE), beta: window.beta.min(INFINITE) };
            let score = self.search_moves(first, (depth - fail_highs).max(1), window);
            self.moves[first..].sort_by_key(|root| Reverse(root.rank_score));
            if self.context.aborted || (window.alpha < score && score < window.beta) {
                return;
            }
            margin = if score.abs() > MAX_EVAL { 2 * INFINITE } else { margin + margin / 2 + 1 };
            if score <= window.alpha {
                window =
                    Window { alpha: score - margin, beta: (window.alpha + window.beta) / 2 + 1 };
                fail_highs = 0;
            } else {
                window.beta = score + margin;
                // A move that keeps failing high needs no full depth to show that it is best.
                fail_highs = if score > MAX_EVAL { 0 } else { (fail_highs + 1).min(3) };
            }
        }
    }

    fn search_moves(&mut self, first: usize, depth: i32, mut window: Window) -> i32 {
        let mut best = -INFINITE;
        self.moves[first..].iter_mut().for_each(|root| root.rank_score = -INFINITE);
        for (rank, root) in self.moves[first..].iter_mut().enumerate() {
            let nodes_before = self.context.nodes;
            let (mv, mut score) = (root.line[0], root.floor());
            if score < window.beta {
                let beyond =
                    root.favour.true_window(Window { alpha: window.alpha.max(score), ..window });
                let found = self.worker.search_move(&mut self.context, mv, rank, depth, beyond);
                score = score.max(root.favour.add_to(found));
            }
            root.nodes += self.context.nodes - nodes_before;
            if self.context.aborted {
                break;
            }
            best = best.max(score);
            root.is_lost = score <= -MIN_WIN && score < window.beta;
            if score > window.alpha {
                (root.rank_score, root.score, window.alpha) = (score, score, score);
                if score >= window.beta {
                    // A cut-off has no line, so a win waits for the wider search that brings one.
                    if score >= MIN_WIN {
                        root.score = window.beta.clamp(-MAX_EVAL, MAX_EVAL);
                    }
                    break;
                }
                let rest = if score == root.floor() {
                    &root.proof[1..]
                } else {
                    self.worker.continuation()
                };
                root.line.splice(1.., rest.iter().copied());
            }
        }
        best
    }

    pub fn report(&mut self) -> Report<G::Move> {
        let line = |root: &RootMove<G::Move>| Line {
            score: Score::unpack(
                self.worker.shown_score(&root.line, root.favour.take_from(root.score)),
            ),
            moves: root.line.clone(),
        };
        let lines: Vec<_> = self.moves[..self.lines].iter().map(line).collect();
        Report {
            score: lines[0].score,
            lines,
            depth: self.finished_depth,
            selective_depth: self.context.selective_depth as u32,
            nodes: self.context.publish_nodes(),
            table_hits: self.context.shared.table_hits.load(Relaxed),
            elapsed: self.context.shared.timing.elapsed(),
            hash_full: self.context.table.fullness(),
        }
    }
}
