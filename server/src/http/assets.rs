//! The page, embedded in the binary.

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};

use crate::refusal::{Result, refuse};

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "audio.js" "connection.js" "dom.js" "icon.svg" "index.html" "main.js" "page.css" "prefs.js"
    "session.js" "state.js" "strings.js" "study.js" "words.js" "boards/boards.css"
    "boards/gomoku.js" "boards/index.js" "boards/nim.js" "boards/pieces.js" "boards/surface.js"
    "boards/tictactoe.js" "boards/xiangqi.js" "views/analysis.js" "views/archive.js" "views/chat.js"
    "views/engine.js" "views/entrance.js" "views/graph.js" "views/header.js" "views/lobby.js"
    "views/moves.js" "views/notices.js" "views/people.js" "views/room.js" "views/setup.js"
    "views/sources.js" "views/views.css"
};

pub async fn serve(uri: Uri) -> Result<Response> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let Some(&(_, content)) = FILES.iter().find(|(file, _)| *file == name) else {
        refuse!("not_found", "there is no such page");
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], content).into_response())
}
