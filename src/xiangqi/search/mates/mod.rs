//! The mate solvers. `docs/mates.md` describes them.

mod exhaustive;
mod graph;
mod hunt;
mod prover;

pub(super) use hunt::{Hunt, KNOWN_PLIES};

use self::exhaustive::Exhaustive;
use self::graph::NEVER;
use self::prover::{LONGEST, Prover};
use super::{Engine, Searcher};
use crate::search::{Context, Limits};
use crate::xiangqi::rules::history::MOST_COUNTED_IN_CHECKS;
use crate::xiangqi::{Move, Position, Xiangqi};

/// The graph may grow as large as the table, and at least to this.
const LEAST_MIB: usize = 64;

/// The answer to whether the side to move mates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mate {
    /// It does, against every defence.
    Found(MatingLine),
    /// It is proved that there is no mate of the kind asked for.
    None,
    /// Nothing was proved within the limits.
    Unknown,
}

/// A forced mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatingLine {
    /// The moves of both sides, up to the mate.
    pub moves: Vec<Move>,
    /// Whether it is proved that no mate of the kind asked for is quicker, and that no defence
    /// lasts longer.
    pub is_shortest: bool,
    /// The other first moves that mate as quickly, if all have been tried.
    pub other_first_moves: Option<Vec<Move>>,
}

impl MatingLine {
    /// The number of the winner's moves.
    pub fn mate_in(&self) -> usize {
        self.moves.len().div_ceil(2)
    }
}

/// The mate solvers run on one thread, and a limit on depth does not apply to them. They respect
/// the game's earlier positions and its move limit.
impl Engine {
    /// Looks for a mate in which every move of the winner gives check (连将杀), of up to 250 moves.
    /// It need not be the quickest. Later searches use the proof.
    ///
    /// Beside the table it takes as much memory again, or 64 MiB if that is more, and gives up when
    /// that is full.
    ///
    /// ```
    /// use qipan::Limits;
    /// use qipan::xiangqi::{Engine, Mate, Position, Xiangqi};
    ///
    /// let game = Xiangqi::from("4k4/9/9/9/9/9/9/9/R8/1R3K3 w".parse::<Position>()?);
    /// let mut engine = Engine::builder().build()?;
    /// assert!(matches!(engine.mate_by_checks(&game, Limits::new()), Mate::Found(_)));
    /// assert_eq!(engine.mate_by_checks(&Xiangqi::new(), Limits::new()), Mate::None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mate_by_checks(&mut self, game: &Xiangqi, limits: Limits) -> Mate {
        self.with_leader(&limits, |searcher, context| searcher.by_checks(context, game, false))
    }

    /// Like [`mate_by_checks`](Engine::mate_by_checks), and then looks for the quickest such mate
    /// and for other first moves. The line tells how far it got within the limits.
    pub fn shortest_mate_by_checks(&mut self, game: &Xiangqi, limits: Limits) -> Mate {
        self.with_leader(&limits, |searcher, context| searcher.by_checks(context, game, true))
    }

    /// Whether there is any mate within this many of the mover's `moves`, quiet ones included, and
    /// the quickest if so. Leaving the opponent without a move is mate too.
    ///
    /// It tries every move, so each one more takes some 30 times as long in a middlegame.
    pub fn mate_within(&mut self, game: &Xiangqi, moves: u32, limits: Limits) -> Mate {
        self.with_leader(&limits, |searcher, context| {
            searcher.set_root(game);
            let (position, repeated) = (*game.position(), &searcher.final_keys());
            let move_limit = searcher.move_limit;
            let mut solver = Exhaustive { context, pause_at: u64::MAX, repeated, move_limit };
            match solver.line((position, searcher.last_step()), &position.legal_moves(), moves) {
                Ok(Some(moves)) => {
                    Mate::Found(MatingLine { moves, is_shortest: true, other_first_moves: None })
                }
                Ok(None) => Mate::None,
                Err(_) => Mate::Unknown,
            }
        })
    }
}

impl Searcher {
    fn prepare_graph(&mut self, context: &Context<'_>) {
        self.hunt.graph.prepare(self.final_keys(), context.table.mib().max(LEAST_MIB));
    }

    /// The most checks that the move limit cannot cut off, if they begin after `plies` more.
    fn longest_mate(&self, plies: i32) -> u8 {
        match self.plies_to_limit() - plies {
            left if left > MOST_COUNTED_IN_CHECKS => LONGEST,
            left => ((left + 1) / 2).max(0) as u8,
        }
    }

    fn by_checks(&mut self, context: &mut Context<'_>, game: &Xiangqi, shortest: bool) -> Mate {
        self.set_root(game);
        self.prepare_graph(context);
        let (root, longest) = (game.position(), self.longest_mate(0));
        let mut prover = Prover::new(&mut self.hunt.graph, context, u64::MAX);
        let id = prover.graph.find_or_add(root.key());
        if prover.mates(root, longest) != Some(true) {
            prover.mates(root, LONGEST);
            return if prover.graph.node(id).safe == NEVER { Mate::None } else { Mate::Unknown };
        }
        let is_shortest = shortest && prover.shorten_line(root).is_some();
        let moves = prover.graph.line(id, root);
        let other_first_moves = is_shortest.then(|| prover.rivals(root, &moves)).flatten();
        Mate::Found(MatingLine { moves, is_shortest, other_first_moves })
    }
}

impl Prover<'_, '_> {
    /// Shortens every mate along the line, until the line stays the same.
    fn shorten_line(&mut self, root: &Position) -> Option<()> {
        let (id, mut known) = (self.graph.find_or_add(root.key()), Vec::new());
        loop {
            let line = self.graph.line(id, root);
            if line == known {
                return Some(());
            }
            let mut position = *root;
            for pair in line.chunks(2) {
                self.shorten(&position)?;
                position = pair.iter().fold(position, |position, &mv| position.child(mv));
            }
            known = line;
        }
    }

    /// The other checks that mate no later than `line` does.
    fn rivals(&mut self, root: &Position, line: &[Move]) -> Option<Vec<Move>> {
        let mut rivals = Vec::new();
        'checks: for mv in root.legal_moves() {
            let checked = root.child(mv);
            if mv == line[0] || !checked.is_check() || self.graph.is_repeated(checked.key()) {
                continue;
            }
            for evaded in checked.legal_moves().into_iter().map(|evasion| checked.child(evasion)) {
                if self.graph.is_repeated(evaded.key())
                    || !self.mates(&evaded, (line.len() / 2) as u8)?
                {
                    continue 'checks;
                }
            }
            rivals.push(mv);
        }
        Some(rivals)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Whether the solver denies a mate. If so, each check must have an evasion to a position where
    /// it does the same. Those are a defence that lasts for ever, however they were found.
    fn is_refuted_soundly(fen: &str) -> bool {
        let (root, mut engine) =
            (fen.parse::<Position>().unwrap(), Engine::builder().build().unwrap());
        if engine.mate_by_checks(&Xiangqi::from(root), Limits::new()) != Mate::None {
            return false;
        }
        let graph = &engine.leader().hunt.graph;
        let is_safe =
            |at: &Position| graph.find(at.key()).is_some_and(|id| graph.node(id).safe == NEVER);
        let children =
            |at: Position| at.legal_moves().into_iter().map(move |mv| at.after(mv).unwrap());
        let (mut open, mut seen) = (vec![root], HashSet::new());
        while let Some(position) = open.pop() {
            for checked in children(position).filter(Position::is_check) {
                let escape = children(checked).find(is_safe).expect("every check is escaped");
                open.extend(seen.insert(escape.key()).then_some(escape));
            }
        }
        true
    }

    #[test]
    fn a_disproof_among_endless_checks_is_a_whole_defence() {
        assert!(is_refuted_soundly("2bak4/4a4/4b4/9/9/9/9/9/1R7/C2K5 w"));
        assert!(is_refuted_soundly("9/4k4/9/9/9/9/9/r8/4A4/1R2KA3 w"));
    }

    #[test]
    #[ignore = "needs QIPAN_CORPUS"]
    fn corpus_mates_that_are_denied_have_a_whole_defence() {
        let corpus = std::path::PathBuf::from(std::env::var_os("QIPAN_CORPUS").unwrap());
        let text = std::fs::read_to_string(corpus.join("xiangqi/long-mates.tsv")).unwrap();
        let fens = text.lines().skip(1).filter_map(|line| line.split('\t').next());
        assert_eq!(fens.filter(|fen| is_refuted_soundly(fen)).count(), 3);
    }
}
