//! What both engines share: limits in, and reports out.

use std::fmt::Display;
use std::sync::Mutex;
use std::time::Duration;

use pyo3::prelude::*;
use qipan::search::{Engine, Report, Request, StopHandle, Strategy};
use qipan::{Game, Level, Limits, Score};

use crate::errors::{error, parse};
use crate::values::{Object, texts, value};
use crate::waiting::{claim, wait_with_news};

pub fn duration(seconds: f64) -> PyResult<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        Ok(time) => Ok(time),
        Err(_) if seconds > 0.0 => Ok(Duration::MAX),
        Err(_) => Err(error(format!("a time is 0 or more seconds, not {seconds}"))),
    }
}

pub fn level(number: i64) -> PyResult<Level> {
    parse(&number.to_string())
}

pub fn limits(depth: Option<u32>, nodes: Option<u64>, time: Option<f64>) -> PyResult<Limits> {
    let limits = depth.into_iter().fold(Limits::new(), Limits::depth);
    let limits = nodes.into_iter().fold(limits, Limits::nodes);
    Ok(time.map(duration).transpose()?.into_iter().fold(limits, Limits::time))
}

pub struct Search<'py> {
    pub limits: Limits,
    pub lines: usize,
    pub level: Option<i64>,
    pub seed: u64,
    pub progress: Option<Object<'py>>,
    pub stop: Option<Object<'py>>,
}

impl<'py> Search<'py> {
    pub fn run<S: Strategy<Game: Game<Move: Display>>>(
        self,
        py: Python<'py>,
        engine: &Mutex<Engine<S>>,
        game: &S::Game,
    ) -> PyResult<Object<'py>> {
        let handle = StopHandle::new();
        let mut request = Request::new(self.limits.stop_on(&handle)).lines(self.lines);
        if let Some(number) = self.level {
            request = request.level(level(number)?, self.seed);
        }
        let (engine, is_heard) = (&mut *claim(engine)?, self.progress.is_some());
        let last = wait_with_news(
            py,
            &handle,
            self.stop.as_ref(),
            |news| {
                engine.search_with(game, request, |found| {
                    is_heard.then(|| news.send(found.clone()));
                })
            },
            |found| match &self.progress {
                Some(progress) => progress.call1((report(py, &found)?,)).map(drop),
                None => Ok(()),
            },
        )?;
        report(py, &last)
    }
}

fn score(py: Python<'_>, score: Score) -> PyResult<Object<'_>> {
    let (points, win_in, loss_in) = match score {
        Score::Points(points) => (Some(points), None, None),
        Score::WinIn(plies) => (None, Some(plies), None),
        Score::LossIn(plies) => (None, None, Some(plies)),
    };
    value(py, "Score", (points, win_in, loss_in, score.expected_result()))
}

fn report<'py, M: Copy + Display>(py: Python<'py>, found: &Report<M>) -> PyResult<Object<'py>> {
    let lines = found.lines.iter();
    let lines = lines.map(|line| value(py, "Line", (score(py, line.score)?, texts(&line.moves))));
    let fields = (
        found.best_move().map(|mv| mv.to_string()),
        score(py, found.score)?,
        lines.collect::<PyResult<Vec<_>>>()?,
        found.depth,
        found.nodes,
        found.elapsed.as_secs_f64(),
    );
    value(py, "Report", fields)
}
