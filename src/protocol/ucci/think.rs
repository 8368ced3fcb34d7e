//! One `go`, from the choice of root moves to its one answer.

use super::error::Error;
use super::go::{Go, Timekeeping};
use super::session::Session;
use super::task::Task;
use crate::search::{Level, Report, Score};
use crate::xiangqi::book::Book;
use crate::xiangqi::{Move, Xiangqi};

/// A draw is accepted only if this many iterations in a row, the last ones, saw no advantage.
const SETTLED_ITERATIONS: u32 = 3;

impl Session<'_> {
    pub(super) fn think(&mut self, mut go: Go, task: &Task) {
        if go.draw {
            task.offer_draw();
        }
        let mut error = go.error.take();
        let (mut best, mut ponder, mut is_content_with_draw) = (None, None, false);
        let game = self.game.take();
        let mut moves = Vec::new();
        if let Some(game) = &game {
            moves = self.root_moves(game, &go, &mut error);
        }
        error.inspect(|error| error.report(self.output));
        if let Some(mv) = game.as_ref().and_then(|game| self.book_move(game, &moves, &go)) {
            self.output.line(format_args!("info string book move {}", self.dialect.move_text(mv)));
            best = Some(mv);
        } else if let Some(game) = &game {
            // Even an engine that could not be built must answer with a move.
            best = moves.first().copied();
            match self.search(game, moves, &go, task) {
                Ok((report, is_not_better)) => {
                    (best, ponder) = (report.best_move(), report.ponder_move());
                    is_content_with_draw = is_not_better;
                }
                Err(error) => error.report(self.output),
            }
        }
        self.game = game;
        if self.output.has_failed() {
            return;
        }
        if go.ponder {
            task.wait_for_end_of_pondering();
        }
        // UCCI lets an infinite search end with a mate. UCI does not.
        if go.infinite && !self.dialect.is_ucci() {
            task.wait_for_stop();
        }
        let accepts_draw = task.is_draw_offered() && is_content_with_draw;
        // Before the answer, so that nothing sent in reply to it is taken to come in mid-search.
        task.stop();
        self.output.line(self.dialect.answer(best, ponder, accepts_draw));
    }

    /// The moves to choose from. `searchmoves`, then `banmoves`, is dropped if it would leave none.
    fn root_moves(&self, game: &Xiangqi, go: &Go, error: &mut Option<Error>) -> Vec<Move> {
        let texts = go.search_moves.iter().map(String::as_str);
        let (wanted, move_error) = self.read_moves(texts, game.position());
        *error = error.take().or(move_error);
        let legal = game.position().legal_moves().to_vec();
        let allowed = narrow(legal, |mv| !self.banned.contains(mv));
        narrow(allowed, |mv| wanted.contains(mv))
    }

    fn is_analysis(&self, go: &Go) -> bool {
        self.options.is_analysing || self.options.lines > 1 || go.is_analysis()
    }

    /// One of `moves`, from the first book that has any.
    fn book_move(&self, game: &Xiangqi, moves: &[Move], go: &Go) -> Option<Move> {
        let options = &self.options;
        if !options.uses_book || self.is_analysis(go) {
            return None;
        }
        let built_in = options.books.is_empty().then(Book::built_in);
        options.books.iter().chain(&built_in).find_map(|book| {
            let chosen = book.choose_among(game, options.next_seed(), |mv| moves.contains(&mv));
            chosen.map_err(|cause| Error::Book(cause).report(self.output)).ok()?
        })
    }

    /// Searches and prints the progress. Also says whether the score has settled at level or worse.
    fn search(
        &mut self,
        game: &Xiangqi,
        moves: Vec<Move>,
        go: &Go,
        task: &Task,
    ) -> Result<(Report<Move>, bool), Error> {
        let (output, dialect) = (self.output, self.dialect);
        // Building the engine takes time that the clock below has to include.
        self.engine()?;
        let keeping = Timekeeping {
            in_milliseconds: self.options.in_milliseconds,
            overhead: self.options.overhead,
            since_read: task.read_at.elapsed(),
            since_turn: task.read_at.max(self.free_since).elapsed(),
        };
        let side = game.position().side_to_move();
        let limits = go.limits(side, &keeping).stop_on(&task.handle);
        let is_contest =
            limits.has_clock() && !self.is_analysis(go) && self.options.level == Level::FULL;
        let most = if is_contest { self.options.contempt.into() } else { 0 };
        let contempt = self.ambitions[side as usize].contempt(most);
        let request = self.options.request(limits).contempt(contempt).only(moves);
        let judge = self.options.shows_chances.then(|| self.options.evaluator());
        let chances = |score| judge.as_ref().map(|judge| judge.chances(game.position(), score));
        let print =
            |report: &Report<Move>| output.line(dialect.info_lines(report, chances).join("\n"));
        let (mut printed, mut iterations_not_better) = (None, 0);
        let report = self.engine()?.search_with(game, request, |report| {
            print(report);
            printed = Some((report.lines.clone(), report.nodes));
            let is_better = report.score > Score::Points(0);
            iterations_not_better = if is_better { 0 } else { iterations_not_better + 1 };
            if output.has_failed() {
                task.stop();
            }
        });
        if is_contest {
            self.ambitions[side as usize].note(report.score);
        }
        for fault in self.options.tables.take_faults() {
            Error::Table(fault).report(output);
        }
        if report.lines.is_empty() {
            output.line(format_args!("info depth 0 score {}", dialect.score_text(report.score)));
        } else if printed != Some((report.lines.clone(), report.nodes)) {
            print(&report);
        }
        let is_not_better = match report.score {
            Score::Points(points) => points <= 0 && iterations_not_better >= SETTLED_ITERATIONS,
            Score::WinIn(_) => false,
            Score::LossIn(_) => true,
        };
        Ok((report, is_not_better))
    }
}

/// The moves that pass, or all of them if none does.
fn narrow(mut moves: Vec<Move>, passes: impl Fn(&Move) -> bool) -> Vec<Move> {
    if moves.iter().any(&passes) {
        moves.retain(passes);
    }
    moves
}
