//! The routes under `/api/studies`.

use axum::Json;
use axum::body::Body;
use axum::http::{HeaderMap, header};
use axum::response::Response;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::App;
use super::api::{Id, Options, Shared, attachment, bad_message, number, parsed};
use super::body::digest;
use crate::hub::Event;
use crate::records::export::{Download, export};
use crate::refusal::{Code, Refusal, Result};
use crate::studies::{self, Draft, Filter, Page, Study, StudyId, Summary};
use crate::wire::UserId;

pub async fn list(app: Shared, filter: Options<Filter>) -> Result<Json<Page>> {
    let filter = filter.map_err(bad_message)?.0;
    app.archive.read(|database| studies::search(database, filter)).await.map(Json)
}

pub async fn open(app: Shared, id: Id) -> Result<Json<Study>> {
    let id = number(id, "study")?;
    app.archive.read(move |database| studies::read(database, id)).await.map(Json)
}

pub async fn download(app: Shared, id: Id, options: Options<Download>) -> Result<Response> {
    let (id, options) = (number(id, "study")?, options.map_err(bad_message)?.0);
    let file =
        app.archive.read(move |database| export(studies::read(database, id)?.tree, &options));
    Ok(attachment(&format!("qipan-study-{id}"), file.await?))
}

pub async fn create(app: Shared, headers: HeaderMap, body: Body) -> Result<Json<Summary>> {
    save(&app, &headers, None, body).await
}

pub async fn replace(app: Shared, id: Id, headers: HeaderMap, body: Body) -> Result<Json<Summary>> {
    save(&app, &headers, Some(number(id, "study")?), body).await
}

pub async fn delete(app: Shared, id: Id, headers: HeaderMap) -> Result<Json<Summary>> {
    let id = number(id, "study")?;
    write(&app, &headers, move |database, user| studies::delete(database, user, id)).await
}

async fn save(
    app: &App,
    headers: &HeaderMap,
    id: Option<StudyId>,
    body: Body,
) -> Result<Json<Summary>> {
    let (draft, _place) = digest(app, body, |bytes| Draft::of(parsed(&bytes)?)).await?;
    write(app, headers, move |database, user| draft.save(database, user, id)).await
}

/// Has the hub make a change for the user whose token is given, and answers once it is on the disk.
async fn write(
    app: &App,
    headers: &HeaderMap,
    change: impl FnOnce(&Connection, UserId) -> Result<Summary> + Send + 'static,
) -> Result<Json<Summary>> {
    let given = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let token = given.and_then(|value| value.strip_prefix("Bearer ")).unwrap_or("").to_owned();
    let (sender, answer) = oneshot::channel();
    app.tell_hub(Event::Write(Box::new(move |store| {
        let unknown =
            || Refusal::new(Code::NoHello, "that needs a player's token: say hello first");
        let outcome = store.account(&token)?.ok_or_else(unknown);
        match outcome.and_then(|user| change(store.database(), user.id)) {
            Err(refusal) if refusal.is_storage() => Err(refusal),
            outcome => Ok(Box::new(move || drop(sender.send(outcome)))),
        }
    })));
    answer.await.map_err(|_| Refusal::storage("the change was not stored"))?.map(Json)
}
