//! A fixed set of threads for engine work, so that no search runs on an async thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use qipan::search::StopHandle;
use qipan::xiangqi::book::Book;
use qipan::xiangqi::tables::Tables;
use tokio::sync::oneshot;

use crate::games::Engines;
use crate::limits;
use crate::refusal::{Code, Refusal, Result, refuse};

const MOST_THREADS: usize = 4;

/// What a job is given when its turn comes.
pub struct Turn<'a> {
    pub engines: &'a mut Engines,
    pub stop: StopHandle,
    /// The thinking time that lets the moves waiting behind this one come soon too.
    pub time: Duration,
}

/// Dropping it cancels its job, whether that waits or runs.
pub struct Ticket(StopHandle);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.stop();
    }
}

struct Job {
    stop: StopHandle,
    work: Box<dyn FnOnce(Turn) + Send>,
}

#[derive(Default)]
struct Queues {
    /// At most one for each room.
    moves: VecDeque<Job>,
    background: VecDeque<Job>,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    queues: Mutex<Queues>,
    has_work: Condvar,
    tables: Tables,
    book: Option<Book>,
}

impl Shared {
    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, threads: usize) {
        // On Linux this lowers the calling thread alone, so that searches yield to the network.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        let mut engines = Engines::new(self.tables.clone(), self.book.clone());
        let mut queues = self.queues();
        while !queues.is_closed {
            let Some(job) = queues.moves.pop_front().or_else(|| queues.background.pop_front())
            else {
                queues = self.has_work.wait(queues).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let time = limits::THINKING / (1 + queues.moves.len() / threads) as u32;
            drop(queues);
            if !job.stop.is_stopped() {
                let turn = Turn { engines: &mut engines, stop: job.stop, time };
                if catch_unwind(AssertUnwindSafe(|| (job.work)(turn))).is_err() {
                    engines = Engines::new(self.tables.clone(), self.book.clone());
                }
                self.tables.take_faults().iter().for_each(|fault| eprintln!("warning: {fault}"));
            }
            queues = self.queues();
        }
    }
}

pub struct Pool(Arc<Shared>);

impl Pool {
    pub fn new(tables: Tables, book: Option<Book>) -> io::Result<Pool> {
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let pool = Pool(Arc::new(Shared { tables, book, ..Shared::default() }));
        for _ in 0..threads {
            let shared = pool.0.clone();
            thread::Builder::new().name("engine".into()).spawn(move || shared.work(threads))?;
        }
        Ok(pool)
    }

    /// Queues the search for a move or a hint, ahead of all background work.
    pub fn think(&self, work: impl FnOnce(Turn) + Send + 'static) -> Ticket {
        let stop = StopHandle::default();
        let mut queues = self.0.queues();
        queues.moves.retain(|job| !job.stop.is_stopped());
        queues.moves.push_back(Job { stop: stop.clone(), work: Box::new(work) });
        self.0.has_work.notify_one();
        Ticket(stop)
    }

    /// Runs `work`, which must be brief, when no move is waiting. Dropping the future cancels it.
    pub async fn background<T: Send + 'static>(
        &self,
        work: impl FnOnce(Turn) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        let ticket = Ticket(StopHandle::default());
        {
            let mut queues = self.0.queues();
            queues.background.retain(|job| !job.stop.is_stopped());
            if queues.background.len() >= limits::BACKGROUND_JOBS {
                refuse!(Busy, "the server has too much to analyse; try again shortly");
            }
            let work = Box::new(move |turn: Turn| drop(sender.send(work(turn))));
            queues.background.push_back(Job { stop: ticket.0.clone(), work });
        }
        self.0.has_work.notify_one();
        answer.await.map_err(|_| Refusal::new(Code::Engine, "the engine failed"))?
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.0.queues().is_closed = true;
        self.0.has_work.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn dropping_a_ticket_stops_its_job() {
        let pool = Pool::new(Tables::default(), None).unwrap();
        let (sender, events) = mpsc::channel();
        let ticket = pool.think(move |turn| {
            sender.send("began").unwrap();
            while !turn.stop.is_stopped() {
                thread::yield_now();
            }
            sender.send("stopped").unwrap();
        });
        assert_eq!(events.recv(), Ok("began"));
        drop(ticket);
        assert_eq!(events.recv(), Ok("stopped"));
    }
}
