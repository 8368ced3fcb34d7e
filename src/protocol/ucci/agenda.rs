//! The queue between the reading and the working thread, and the commands that jump it.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::command::Command;
use super::options::Setting;
use super::task::Task;
use crate::protocol::output::Output;

/// Reading pauses at this many waiting commands, unless there is a task that `stop` must reach.
const BACKLOG: usize = 256;
/// A `quit` this soon after `go perft` or `bench` is the last line of a script that wants the result.
const SCRIPTED_QUIT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Search {
        ponders: bool,
        has_limit: bool,
    },
    /// Perft or bench.
    Measurement,
}

struct Unfinished {
    task: Arc<Task>,
    kind: Kind,
}

impl Unfinished {
    fn ends_by_itself(&self) -> bool {
        match self.kind {
            Kind::Search { ponders, has_limit } => {
                has_limit && (!ponders || self.task.has_pondering_ended())
            }
            Kind::Measurement => true,
        }
    }
}

#[derive(Default)]
struct State {
    queue: VecDeque<Command>,
    /// The tasks in order of arrival. Only the first can be running.
    tasks: VecDeque<Unfinished>,
    running: Option<Kind>,
    batch: bool,
    closed: bool,
}

impl State {
    /// A search that is stopped or has answered no longer counts: `isready` can wait for its turn.
    fn is_searching(&self) -> bool {
        matches!(self.running, Some(Kind::Search { .. }))
            && self.tasks.front().is_some_and(|entry| !entry.task.handle.is_stopped())
    }

    fn stop_unless(&self, is_spared: impl Fn(&Unfinished) -> bool) {
        self.tasks.iter().filter(|entry| !is_spared(entry)).for_each(|entry| entry.task.stop());
    }

    fn add_task(&mut self, task: &Arc<Task>, kind: Kind) {
        // An endless search would keep this one from its turn. Those before it were stopped already.
        if let Some(last) = self.tasks.back().filter(|last| !last.ends_by_itself()) {
            last.task.stop();
        }
        self.tasks.push_back(Unfinished { task: Arc::clone(task), kind });
    }
}

pub(super) struct Agenda<'a> {
    state: Mutex<State>,
    changed: Condvar,
    output: &'a Output<'a>,
}

impl<'a> Agenda<'a> {
    pub fn new(output: &'a Output<'a>) -> Agenda<'a> {
        Agenda { state: Mutex::default(), changed: Condvar::new(), output }
    }

    /// Waits until another command may be read. False if none ever will.
    pub fn wait_for_room(&self) -> bool {
        let state = self.wait_while(|state| {
            let is_full = state.queue.len() >= BACKLOG && state.running.is_none();
            is_full || (state.batch && state.tasks.back().is_some_and(Unfinished::ends_by_itself))
        });
        !state.closed
    }

    /// Acts at once on what concerns a running search, and queues the rest.
    pub fn submit(&self, command: Command) {
        let mut state = self.lock();
        match &command {
            Command::IsReady if state.is_searching() => return self.output.line("readyok"),
            Command::Stop => return state.stop_unless(|_| false),
            Command::PonderHit { draw } => {
                if let Some(Unfinished { task, .. }) = state.tasks.back() {
                    if *draw {
                        task.offer_draw();
                    }
                    task.ponder_hit();
                }
                return;
            }
            Command::Quit => {
                state.stop_unless(|entry| {
                    entry.kind == Kind::Measurement && entry.task.read_at.elapsed() < SCRIPTED_QUIT
                });
                state.closed = true;
            }
            Command::Go(go, task) => {
                state
                    .add_task(task, Kind::Search { ponders: go.ponder, has_limit: go.has_limit() });
            }
            Command::Perft(_, task) | Command::Bench(_, task) => {
                state.add_task(task, Kind::Measurement);
            }
            Command::Set(Setting::Batch(batch)) => state.batch = *batch,
            _ => {}
        }
        state.queue.push_back(command);
        self.changed.notify_all();
    }

    /// Takes the last command as done and waits for another. `None` when there will be no more.
    pub fn next(&self) -> Option<Command> {
        let mut state = self.lock();
        if state.running.take().is_some() {
            state.tasks.pop_front();
        }
        if self.output.has_failed() {
            return None;
        }
        drop(state);
        self.changed.notify_all();
        let mut state = self.wait_while(|state| state.queue.is_empty());
        let command = state.queue.pop_front()?;
        if command.is_task() {
            state.running = state.tasks.front().map(|entry| entry.kind);
            self.changed.notify_all();
        }
        if state.is_searching() {
            // An `isready` that was read before the search began must not wait for its end.
            let before = state.queue.len();
            state.queue.retain(|command| !matches!(command, Command::IsReady));
            (state.queue.len()..before).for_each(|_| self.output.line("readyok"));
        }
        Some(command)
    }

    /// No more commands will come, so no `stop` either.
    pub fn close(&self) {
        let mut state = self.lock();
        state.closed = true;
        state.stop_unless(Unfinished::ends_by_itself);
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, must_wait: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        self.changed
            .wait_while(self.lock(), |state| !state.closed && must_wait(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}
