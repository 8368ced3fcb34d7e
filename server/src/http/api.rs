//! The routes under `/api`.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::App;
use crate::archive::{Filter, Page};
use crate::games::{Ply, Position, Setup};
use crate::limits;
use crate::records::export::{Download, export};
use crate::records::import::{Upload, import};
use crate::refusal::{Code, Detail, Refusal, Result, refuse};
use crate::store::SavedGame;
use crate::wire::GameId;

type Shared = State<Arc<App>>;
type Options<T> = std::result::Result<Query<T>, QueryRejection>;
type Id = std::result::Result<Path<GameId>, PathRejection>;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::Storage | Code::Engine => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Json(self)).into_response()
    }
}

fn bad_message(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::BadMessage, cause)
}

fn game_id(id: Id) -> Result<GameId> {
    Ok(id.map_err(|_| bad_message("a game is named by its number"))?.0)
}

pub async fn games(app: Shared, filter: Options<Filter>) -> Result<Json<Page>> {
    app.archive.search(filter.map_err(bad_message)?.0).await.map(Json)
}

pub async fn game(app: Shared, id: Id) -> Result<Json<SavedGame>> {
    app.archive.game(game_id(id)?).await.map(Json)
}

pub async fn download(app: Shared, id: Id, options: Options<Download>) -> Result<Response> {
    let game = app.archive.game(game_id(id)?).await?;
    let (extension, bytes) = export(&game, &options.map_err(bad_message)?.0)?;
    let saved_as = format!("attachment; filename=\"qipan-{}.{extension}\"", game.id);
    Ok(([(header::CONTENT_DISPOSITION, saved_as)], bytes).into_response())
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
    digest(&app, body, |bytes| {
        let LineRequest { setup, moves, from } =
            serde_json::from_slice(&bytes).map_err(bad_message)?;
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
    digest(&app, body, move |bytes| import(&bytes, &options)).await
}

/// Reads a body within the limits, and has the pool work out the answer.
async fn digest<T: Serialize>(
    app: &App,
    body: Body,
    work: impl FnOnce(Bytes) -> Result<T> + Send + 'static,
) -> Result<Response> {
    let too_large = || {
        Refusal::new(
            Code::TooLarge,
            format_args!("an upload is at most {} MiB", limits::UPLOAD_BYTES >> 20),
        )
        .with(Detail::TooManyBytes { most: limits::UPLOAD_BYTES })
    };
    let size = body.size_hint();
    if size.lower() > limits::UPLOAD_BYTES as u64 {
        return Err(too_large());
    }
    let is_small = size.upper().is_some_and(|bytes| bytes <= limits::MESSAGE_BYTES as u64);
    let Ok(_place) = (!is_small).then(|| app.uploads.try_acquire()).transpose() else {
        refuse!(Busy, "the server is reading too many files; try again shortly");
    };
    let reading =
        tokio::time::timeout(limits::TRANSFER, axum::body::to_bytes(body, limits::UPLOAD_BYTES));
    let bytes = reading
        .await
        .map_err(|_| bad_message("the upload took too long"))?
        .map_err(|_| too_large())?;
    app.pool.background(move |_| Ok(Json(work(bytes)?).into_response())).await
}
