//! The routes under `/api`.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::App;
use super::body::digest;
use crate::archive::{Filter, Page};
use crate::games::{Ply, Position, Setup};
use crate::records::export::{Download, export};
use crate::records::import::{Upload, import};
use crate::records::tree::Tree;
use crate::refusal::{Code, Refusal, Result};
use crate::store::SavedGame;

pub type Shared = State<Arc<App>>;
pub type Options<T> = std::result::Result<Query<T>, QueryRejection>;
pub type Id = std::result::Result<Path<i64>, PathRejection>;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::Forbidden | Code::NotOwner => StatusCode::FORBIDDEN,
            Code::NotFound | Code::NoStudy => StatusCode::NOT_FOUND,
            Code::StaleStudy => StatusCode::CONFLICT,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::Storage | Code::Engine => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Json(self)).into_response()
    }
}

pub fn bad_message(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::BadMessage, cause)
}

pub fn number(id: Id, what: &str) -> Result<i64> {
    Ok(id.map_err(|_| bad_message(format_args!("a {what} is named by its number")))?.0)
}

pub fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(bad_message)
}

pub fn attachment(stem: &str, (extension, bytes): (&str, Vec<u8>)) -> Response {
    let saved_as = format!("attachment; filename=\"{stem}.{extension}\"");
    ([(header::CONTENT_DISPOSITION, saved_as)], bytes).into_response()
}

pub async fn games(app: Shared, filter: Options<Filter>) -> Result<Json<Page>> {
    app.archive.search(filter.map_err(bad_message)?.0).await.map(Json)
}

pub async fn game(app: Shared, id: Id) -> Result<Json<SavedGame>> {
    app.archive.game(number(id, "game")?).await.map(Json)
}

pub async fn download(app: Shared, id: Id, options: Options<Download>) -> Result<Response> {
    let game = app.archive.game(number(id, "game")?).await?;
    let file = export(Tree::of_game(&game), &options.map_err(bad_message)?.0)?;
    Ok(attachment(&format!("qipan-{}", game.id), file))
}

pub async fn convert(app: Shared, options: Options<Download>, body: Body) -> Result<Response> {
    let options = options.map_err(bad_message)?.0;
    let write = move |bytes: Bytes| export(parsed::<Tree>(&bytes)?.checked()?, &options);
    Ok(attachment("qipan", digest(&app, body, write).await?.0))
}

pub async fn explore(app: Shared, body: Body) -> Result<Response> {
    let reference = app.reference.clone();
    answer(&app, body, move |bytes| reference.look_up(&parsed(&bytes)?)).await
}

pub async fn library_game(app: Shared, id: Id) -> Result<Json<Tree>> {
    let (reference, id) = (app.reference.clone(), number(id, "game")?);
    app.errands.background(move |_| reference.library_game(id)).await.map(Json)
}

#[derive(Deserialize)]
struct LineRequest {
    setup: Setup,
    #[serde(default)]
    moves: Vec<String>,
    #[serde(default)]
    from: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LineAnswer"))]
pub struct Line {
    setup: Setup,
    moves: Vec<Ply>,
    /// After `from` moves, and after each later one.
    positions: Vec<Position>,
}

pub async fn line(app: Shared, body: Body) -> Result<Response> {
    answer(&app, body, |bytes| {
        let LineRequest { setup, moves, from } = parsed(&bytes)?;
        let mut line = Line { setup: setup.checked()?, moves: Vec::new(), positions: Vec::new() };
        if from == 0 {
            line.positions.push(Position::of(setup.start()?.as_ref()));
        }
        setup.replay(&moves, |ply, table| {
            line.moves.push(ply);
            line.positions.extend((line.moves.len() >= from).then(|| Position::of(table)));
        })?;
        Ok(line)
    })
    .await
}

pub async fn upload(app: Shared, options: Options<Upload>, body: Body) -> Result<Response> {
    let options = options.map_err(bad_message)?.0;
    answer(&app, body, move |bytes| import(&bytes, &options)).await
}

async fn answer<T: Serialize>(
    app: &App,
    body: Body,
    work: impl FnOnce(Bytes) -> Result<T> + Send + 'static,
) -> Result<Response> {
    Ok(digest(app, body, move |bytes| Ok(Json(work(bytes)?).into_response())).await?.0)
}
