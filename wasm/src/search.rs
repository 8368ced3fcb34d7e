//! What both engines share: options in, and reports out.

use std::fmt::Display;
use std::time::Duration;

use js_sys::{Function, Object, Reflect};
use qipan::search::{Engine, Line, Report, Request, StopHandle, Strategy};
use qipan::{Game, Level, Limits, Score};
use wasm_bindgen::prelude::*;

use crate::values::{Result, error, object, parse, text_or_null, texts, whole};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("search.d.ts");

pub fn duration(milliseconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(milliseconds / 1e3)
        .map_err(|_| error("timeMs must be a finite number, 0 or more"))
}

pub fn level(number: f64) -> Result<Level> {
    parse(&number.to_string())
}

pub fn new_engine<S: Strategy>(hash_mib: Option<f64>) -> Result<Engine<S>> {
    Engine::builder().hash_mib(whole("hashMib", hash_mib.unwrap_or(16.0))?).build().map_err(error)
}

struct Options<'a>(&'a JsValue);

impl Options<'_> {
    fn of<'a>(options: &'a JsValue, known: &[&str]) -> Result<Options<'a>> {
        let names = known.join(", ");
        let given = Object::try_from(options);
        let given =
            given.ok_or_else(|| error(format!("expected an object with some of {names}")))?;
        let mut keys = Object::keys(given).into_iter().filter_map(|key| key.as_string());
        match keys.find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(error(format!("{key:.40} is none of the options {names}"))),
            None => Ok(Options(options)),
        }
    }

    fn get(&self, name: &str) -> Result<Option<JsValue>> {
        Ok(Some(Reflect::get(self.0, &name.into())?).filter(|value| !value.is_null_or_undefined()))
    }

    fn number(&self, name: &str) -> Result<Option<f64>> {
        Ok(self.get(name)?.map(|value| value.as_f64().unwrap_or(f64::NAN)))
    }

    fn whole<T: TryFrom<u64>>(&self, name: &str) -> Result<Option<T>> {
        self.number(name)?.map(|number| whole(name, number)).transpose()
    }

    fn limits(&self) -> Result<Limits> {
        let (depth, nodes) = (self.whole("depth")?, self.whole("nodes")?);
        let time = self.number("timeMs")?.map(duration).transpose()?;
        if (depth, nodes, time) == (None, None, None) {
            return Err(error("nothing could end this call: give a limit, such as timeMs"));
        }
        let limits = depth.into_iter().fold(Limits::new(), Limits::depth);
        Ok(time.into_iter().fold(nodes.into_iter().fold(limits, Limits::nodes), Limits::time))
    }
}

pub fn limits(options: &JsValue) -> Result<Limits> {
    Options::of(options, &["nodes", "timeMs"])?.limits()
}

pub fn search<S: Strategy<Game: Game<Move: Display>>>(
    engine: &mut Engine<S>,
    game: &S::Game,
    options: &JsValue,
) -> Result<JsValue> {
    let known = ["depth", "nodes", "timeMs", "lines", "level", "seed", "onProgress"];
    let (options, handle) = (Options::of(options, &known)?, StopHandle::new());
    let mut request = Request::new(options.limits()?.stop_on(&handle));
    request = request.lines(options.whole("lines")?.unwrap_or(1));
    if let Some(number) = options.number("level")? {
        request = request.level(level(number)?, options.whole("seed")?.unwrap_or(0));
    }
    let progress = options.get("onProgress")?.map(JsCast::dyn_into::<Function>).transpose();
    let progress = progress.map_err(|_| error("onProgress must be a function"))?;
    let mut thrown = None;
    let last = engine.search_with(game, request, |found| {
        if let Some(progress) = progress.as_ref().filter(|_| thrown.is_none()) {
            thrown = progress.call1(&JsValue::UNDEFINED, &report(found)).err();
            thrown.iter().for_each(|_| handle.stop());
        }
    });
    thrown.map_or_else(|| Ok(report(&last)), Err)
}

fn score(score: Score) -> JsValue {
    let value = match score {
        Score::Points(points) => ("points", points.into()),
        Score::WinIn(plies) => ("winIn", plies.into()),
        Score::LossIn(plies) => ("lossIn", plies.into()),
    };
    object([value, ("expectedResult", score.expected_result().into())])
}

fn report<M: Copy + Display>(found: &Report<M>) -> JsValue {
    let line = |line: &Line<M>| {
        object([("score", score(line.score)), ("moves", texts(&line.moves).into())])
    };
    object([
        ("bestMove", text_or_null(found.best_move())),
        ("score", score(found.score)),
        ("lines", Vec::from_iter(found.lines.iter().map(line)).into()),
        ("depth", found.depth.into()),
        ("nodes", (found.nodes as f64).into()),
        ("timeMs", (found.elapsed.as_secs_f64() * 1e3).into()),
    ])
}
