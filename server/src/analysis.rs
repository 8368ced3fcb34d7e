//! The analysis board's engine work. It comes in slices, between which games get their moves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use qipan::Limits;
use tokio::sync::mpsc::Sender;

use crate::encoded::Encoded;
use crate::games::{Table, Verdict};
use crate::limits;
use crate::pool::{Pool, Turn};
use crate::refusal::{Result, refuse};
use crate::wire::{Notice, RequestId, Study};

const FIRST_SLICE: Duration = Duration::from_millis(60);
const LONGEST_SLICE: Duration = Duration::from_millis(500);
const GRAPH_NODES: u64 = 40_000;
const REVIEW_NODES: u64 = 120_000;
/// Moves that are judged together share searches.
const REVIEW_SLICE: usize = 4;
/// Each move of a slice takes up to three searches.
const REVIEW_SEARCH: Duration = Duration::from_millis(200);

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

    async fn end_of(&self, study: &Arc<Study>) -> Result<Box<dyn Table>> {
        let study = study.clone();
        self.pool.background(move |_| study.setup.after(&study.moves)).await
    }

    /// Sends the best lines of the last position, each time that they get deeper.
    pub async fn analyse(&self, study: Study) -> Result {
        let lines = study.lines.unwrap_or(3);
        if !(1..=limits::ANALYSIS_LINES).contains(&lines) {
            refuse!(BadMessage, "an analysis has 1 to {} lines", limits::ANALYSIS_LINES);
        }
        let study = Arc::new(study);
        let table: Arc<dyn Table> = self.end_of(&study).await?.into();
        let (start, mut slice, mut deepest) = (Instant::now(), FIRST_SLICE, None);
        while start.elapsed() < limits::ANALYSIS {
            let (table, study) = (table.clone(), study.clone());
            let (analysis, took) = self
                .pool
                .background(move |job| {
                    let (limits, began) =
                        (Limits::new().time(slice).stop_on(&job.stop), Instant::now());
                    Ok((table.analyse(job.engines, limits, lines, &study.ban)?, began.elapsed()))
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
        let mut table = self.end_of(&study).await?;
        for ply in (study.from..=study.moves.len()).rev() {
            // A game that went on had not ended there, whatever our rules say.
            let ending = match study.moves.get(ply) {
                Some(next) => {
                    table.take_back(next);
                    None
                }
                None => table.ending(),
            };
            let mut score = ending.as_ref().map(Verdict::of_ending);
            if score.is_none() {
                let search = move |job: Turn| {
                    let limits =
                        Limits::new().nodes(GRAPH_NODES).time(LONGEST_SLICE).stop_on(&job.stop);
                    let analysis = table.analyse(job.engines, limits, 1, &[])?;
                    Ok((table, analysis.lines.first().map(|line| line.score)))
                };
                (table, score) = self.pool.background(search).await?;
            }
            if let Some(score) = score {
                self.send(Notice::Graph { id: self.id, ply, score }.encode()).await;
            }
        }
        Ok(())
    }

    /// Sends a judgement of each move, the last first.
    pub async fn review(&self, study: Study) -> Result {
        let study = Arc::new(study);
        let (mut table, mut left) = (self.end_of(&study).await?, study.moves.len());
        while left > study.from {
            let count = REVIEW_SLICE.min(left - study.from);
            let judge = move |job: Turn| {
                let limits =
                    Limits::new().nodes(REVIEW_NODES).time(REVIEW_SEARCH).stop_on(&job.stop);
                let judgements = table.review_back(job.engines, &limits, count)?;
                Ok((table, judgements))
            };
            let judgements;
            (table, judgements) = self.pool.background(judge).await?;
            for (ply, judged) in (1..=left).rev().zip(judgements) {
                if let Some(judged) = &judged {
                    self.send(Notice::Judged { id: self.id, ply, judged }.encode()).await;
                }
            }
            left -= count;
        }
        Ok(())
    }
}
