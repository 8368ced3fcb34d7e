//! The page, embedded in the binary.

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};

use crate::refusal::{Result, refuse};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Page;

pub async fn serve(uri: Uri) -> Result<Response> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => Some("text/html; charset=utf-8"),
        Some("css") => Some("text/css; charset=utf-8"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        _ => None,
    };
    let Some((kind, file)) = kind.zip(Page::get(name)) else {
        refuse!(NotFound, "there is no such page");
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.data).into_response())
}
