//! The analysis board's engine work. It comes in slices, between which games get their moves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use qipan::Limits;
use tokio::sync::mpsc::Sender;

use crate::encoded::Encoded;
use crate::games::{Table, Verdict};
use crate::limits;
use crate::pool::Pool;
use crate::refusal::{Result, refuse};
use crate::wire::{Notice, RequestId, Study};

const FIRST_SLICE: Duration = Duration::from_millis(60);
const LONGEST_SLICE: Duration = Duration::from_millis(500);
const GRAPH_NODES: u64 = 40_000;

/// Who is waiting for the results.
pub struct Client {
    pub id: RequestId,
    pub pool: Arc<Pool>,
    pub results: Sender<Encoded>,
}

impl Client {
    pub async fn send(&self, text: Encoded) {
        // The task is cancelled when its socket closes.
        let _ = self.results.send(text).await;
    }

    /// Sends the best lines of the last position, each time that they get deeper.
    pub async fn analyse(&self, study: Study) -> Result {
        let lines = study.lines.unwrap_or(3);
        if !(1..=limits::ANALYSIS_LINES).contains(&lines) {
            refuse!(BadMessage, "an analysis has 1 to {} lines", limits::ANALYSIS_LINES);
        }
        let table: Arc<dyn Table> =
            self.pool.background(move |_| study.setup.after(&study.moves)).await?.into();
        let (start, mut slice, mut deepest) = (Instant::now(), FIRST_SLICE, None);
        while start.elapsed() < limits::ANALYSIS {
            let table = table.clone();
            let (analysis, took) = self
                .pool
                .background(move |job| {
                    let (limits, began) =
                        (Limits::new().time(slice).stop_on(&job.stop), Instant::now());
                    Ok((table.analyse(job.engines, limits, lines)?, began.elapsed()))
                })
                .await?;
            if Some(analysis.depth) > deepest {
                deepest = Some(analysis.depth);
                self.send(Notice::Analysis { id: self.id, analysis: &analysis }.encode()).await;
            }
            // The search stops early only when there is nothing more to find.
            if took < slice / 2 {
                break;
            }
            slice = (2 * slice).min(LONGEST_SLICE);
        }
        Ok(())
    }

    /// Sends a score for each position. The last comes first, since it informs the earlier ones.
    pub async fn graph(&self, study: Study) -> Result {
        let study = Arc::new(study);
        for ply in (0..=study.moves.len()).rev() {
            let study = study.clone();
            let score = self
                .pool
                .background(move |job| {
                    let table = study.setup.after(&study.moves[..ply])?;
                    if let Some(ending) = table.ending() {
                        return Ok(Some(Verdict::of_ending(&ending)));
                    }
                    let limits =
                        Limits::new().nodes(GRAPH_NODES).time(LONGEST_SLICE).stop_on(&job.stop);
                    Ok(table.analyse(job.engines, limits, 1)?.lines.first().map(|line| line.score))
                })
                .await?;
            if let Some(score) = score {
                self.send(Notice::Graph { id: self.id, ply, score }.encode()).await;
            }
        }
        Ok(())
    }
}
