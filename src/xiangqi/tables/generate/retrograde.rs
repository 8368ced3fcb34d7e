//! Finding all that one colour wins, by working backwards a ply at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::CHUNK;
use super::exits::Facts;
use super::graph::{Graph, Spot};
use crate::cpu;
use crate::xiangqi::Color;
use crate::xiangqi::tables::lanes::{Lanes, SharedLanes, each, matching};
use crate::xiangqi::tables::parallel;
use crate::xiangqi::tables::solved::{Row, fill};
use crate::xiangqi::tables::value::{
    Code, DOUBT_TIME, DRAW, ILLEGAL, MATE, MAY_LOSE, MAY_WIN, MAY_WIN_OR_LOSE, RULE_TIME,
};

/// The loser moves at even times and the winner at odd ones, so `time % 2` is one of these.
pub(super) const LOSER: usize = 0;
pub(super) const WINNER: usize = 1;

const NEVER: Code = Code::MAX;

#[derive(Default)]
#[repr(align(32))]
pub(super) struct Cell {
    /// The winner's lanes not yet won. The loser's lanes not yet lost, in which no capture holds.
    pub open: SharedLanes,
    /// The open lanes that have a move to a position decided since the last pass.
    news: SharedLanes,
}

/// One bit for each row.
pub(super) struct Marks(pub Vec<AtomicU64>);

impl Marks {
    pub fn new(rows: usize) -> Marks {
        Marks((0..rows.div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    /// Clears the marks of 64 rows and returns them.
    #[inline(always)]
    pub fn take(&self, word: usize) -> u64 {
        let marks = self.0[word].load(Relaxed);
        self.0[word].store(0, Relaxed);
        marks
    }
}

/// What the threads share. Arrays of two are for the `LOSER` and the `WINNER` to move.
pub(super) struct Board<'a> {
    pub graph: &'a Graph<'a>,
    pub facts: &'a Facts,
    pub colors: [Color; 2],
    pub cells: &'a [Vec<Cell>; 2],
    pub threads: usize,
    /// The rows with news.
    marks: [Marks; 2],
    /// The loser's rows that a pass has looked at, for each kind of trap.
    pub stale: [Marks; 2],
}

impl Board<'_> {
    /// Closes lanes, and tells the positions one move earlier.
    #[inline(always)]
    fn close(&self, side: usize, spot: &Spot, lanes: Lanes, is_alone: bool) {
        let open = &self.cells[side][spot.row].open;
        open.set(open.get() & !lanes);
        let (cells, marks) = (&self.cells[1 - side][..], &self.marks[1 - side].0[..]);
        self.graph.for_each_origin(
            spot,
            self.colors[1 - side],
            lanes,
            #[inline(always)]
            |row, lanes| {
                let (cell, mark) = (&cells[row], &marks[row / 64]);
                let (lanes, known) = (lanes & cell.open.get(), cell.news.get());
                if is_alone {
                    // Without a branch, the cache misses of all the origins overlap.
                    cell.news.set(known | lanes);
                    mark.store(mark.load(Relaxed) | u64::from(lanes != 0) << (row % 64), Relaxed);
                } else if lanes & !known != 0 {
                    cell.news.add(lanes);
                    mark.fetch_or(1 << (row % 64), Relaxed);
                }
            },
        );
    }

    /// The lanes of a row that are decided at `time`, given those whose captures now are.
    #[inline(always)]
    fn settle(&self, side: usize, row: usize, captures: Lanes) -> Lanes {
        let cell = &self.cells[side][row];
        if side == LOSER {
            cell.open.set(cell.open.get() | captures);
        }
        let mut lanes = (cell.news.get() | captures) & cell.open.get();
        cell.news.set(0);
        if lanes == 0 {
            return 0;
        }
        let spot = self.graph.spot(row);
        if side == LOSER {
            let replies = &self.cells[WINNER][..];
            lanes = self
                .graph
                .without_refuge(&spot, self.colors[LOSER], lanes, |row| replies[row].open.get());
        }
        if lanes != 0 {
            self.close(side, &spot, lanes, self.threads == 1);
        }
        lanes
    }
}

/// The time at which a best capture worth `code` wins for the winner, or fails the loser.
#[inline(always)]
fn time_of(code: Code, side: usize) -> Code {
    let (sure, doubt) = if side == WINNER { (code, MAY_WIN) } else { (-code, MAY_LOSE) };
    if sure > MAY_WIN && code != ILLEGAL {
        MATE.wrapping_sub(sure)
    } else if code == doubt || code == MAY_WIN_OR_LOSE {
        DOUBT_TIME + side as Code
    } else {
        NEVER
    }
}

#[inline(always)]
fn next_time(row: &Row, side: usize, after: Code) -> Code {
    let times = row.iter().map(|&code| time_of(code, side));
    times.map(|time| if time > after { time } else { NEVER }).fold(NEVER, Code::min)
}

/// Lanes of a row that the winner may win, but only by the rule against chases.
pub(super) type Doubts = Vec<(usize, Lanes)>;

pub(super) struct Retrograde<'a> {
    pub board: Board<'a>,
    /// The value of a position once it is decided, and until then that of its best capture.
    rows: [&'a mut [Row]; 2],
    /// For each row, the next time at which a capture matters.
    due: [Vec<Code>; 2],
    /// For each chunk, the least of those.
    chunk_due: [Vec<Code>; 2],
    doubts: [Doubts; 2],
    pub time: Code,
}

impl<'a> Retrograde<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        facts: &'a Facts,
        cells: &'a [Vec<Cell>; 2],
        rows: &'a mut [Vec<Row>; 2],
        winner: Color,
        threads: usize,
    ) -> Retrograde<'a> {
        let count = graph.layout.rows;
        let [red, black] = rows;
        let rows: [&mut [Row]; 2] = if winner == Color::Red { [black, red] } else { [red, black] };
        for ((loser, winning), legal) in cells[LOSER].iter().zip(&cells[WINNER]).zip(&facts.legal) {
            loser.open.set(0);
            winning.open.set(legal[winner as usize]);
        }
        let marks = || [Marks::new(count), Marks::new(count)];
        let colors = [!winner, winner];
        Retrograde {
            board: Board { graph, facts, colors, cells, threads, marks: marks(), stale: marks() },
            rows,
            // Each side's first pass looks at every row.
            due: [0, 1].map(|time| vec![time; count]),
            chunk_due: [0, 1].map(|time| vec![time; count.div_ceil(CHUNK)]),
            doubts: Default::default(),
            time: 0,
        }
    }

    /// Makes passes until nothing changes and no capture matters before `end`. False if the time
    /// runs out first.
    pub fn spread(&mut self, end: Code) -> bool {
        let mut quiet_passes = 0;
        while quiet_passes < 2 || self.chunk_due.iter().flatten().any(|&time| time < end) {
            if self.time >= end {
                return false;
            }
            quiet_passes = if self.pass() { 0 } else { quiet_passes + 1 };
            self.tick();
        }
        true
    }

    /// Doubts have no order, so their time stands still.
    pub fn tick(&mut self) {
        self.time = if self.time >= DOUBT_TIME { self.time ^ 1 } else { self.time + 1 };
    }

    /// Decides what can be decided at this time. Says whether there was anything.
    fn pass(&mut self) -> bool {
        let (board, time, side) = (&self.board, self.time, self.time as usize % 2);
        let chunks = (self.rows[side].chunks_mut(CHUNK).zip(self.due[side].chunks_mut(CHUNK)))
            .zip(&mut self.chunk_due[side]);
        let results =
            parallel::map(board.threads, chunks.enumerate(), |(chunk, ((rows, due), least))| {
                cpu::tuned(
                    #[inline(always)]
                    || match side {
                        LOSER => pass_over::<LOSER>(board, time, chunk * CHUNK, rows, due, least),
                        _ => pass_over::<WINNER>(board, time, chunk * CHUNK, rows, due, least),
                    },
                )
            });
        let has_changed = results.iter().any(|result| result.0);
        self.doubts[side].extend(results.into_iter().flat_map(|result| result.1));
        has_changed
    }

    /// Decides lanes of the side that moves at this time, on other grounds than its moves.
    pub fn declare(&mut self, row: usize, lanes: Lanes) {
        let side = self.time as usize % 2;
        self.board.close(side, &self.board.graph.spot(row), lanes, true);
        record(self.time, &mut self.rows[side][row], (row, lanes), &mut self.doubts[side]);
    }

    /// Wipes the losing captures off the positions that are not lost. Returns the doubts.
    pub fn finish(self) -> [Doubts; 2] {
        let [rows, _] = self.rows;
        let open = self.board.cells[LOSER].iter().map(|cell| cell.open.get()).enumerate();
        for (row, lanes) in open.chain(self.doubts[LOSER].iter().copied()).filter(|it| it.1 != 0) {
            // The other colour's turn needs to know of the captures that may win.
            let hopeful = lanes & matching(&rows[row], |code| code == MAY_WIN_OR_LOSE);
            fill(&mut rows[row], lanes, DRAW);
            fill(&mut rows[row], hopeful, MAY_WIN);
        }
        self.doubts
    }
}

#[inline(always)]
fn record(time: Code, values: &mut Row, (row, lanes): (usize, Lanes), doubts: &mut Doubts) {
    if time >= DOUBT_TIME {
        doubts.push((row, lanes));
    } else {
        fill(values, lanes, if time as usize % 2 == WINNER { MATE - time } else { time - MATE });
    }
}

#[inline(always)]
fn pass_over<const SIDE: usize>(
    board: &Board<'_>,
    time: Code,
    first: usize,
    rows: &mut [Row],
    due: &mut [Code],
    least_due: &mut Code,
) -> (bool, Doubts) {
    let (mut has_changed, mut doubts) = (false, Doubts::new());
    let has_captures = *least_due <= time;
    for start in (0..rows.len()).step_by(64) {
        let word = (first + start) / 64;
        let mut marks = board.marks[SIDE].take(word);
        if has_captures {
            for (bit, &due) in due[start..].iter().take(64).enumerate() {
                marks |= u64::from(due <= time) << bit;
            }
        }
        if SIDE == LOSER && marks != 0 {
            for stale in &board.stale {
                stale.0[word].fetch_or(marks, Relaxed);
            }
        }
        for at in each(marks.into()).map(|bit| start + bit) {
            let mut captures = 0;
            if has_captures && due[at] <= time {
                captures = matching(&rows[at], |code| time_of(code, SIDE) == time);
                due[at] = next_time(&rows[at], SIDE, time);
            }
            let lanes = board.settle(SIDE, first + at, captures);
            if lanes != 0 {
                has_changed = true;
                record(time, &mut rows[at], (first + at, lanes), &mut doubts);
            }
        }
    }
    if has_captures {
        *least_due = due.iter().copied().fold(NEVER, Code::min);
    }
    (has_changed, doubts)
}

const _: () = assert!(RULE_TIME % 2 == 0 && DOUBT_TIME % 2 == 0 && CHUNK.is_multiple_of(64));
