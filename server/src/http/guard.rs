//! Keeps other sites' pages from using the server through a visitor's browser.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::App;
use crate::refusal::{Result, refuse};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The names that the server answers to. Any other could be a stranger's, pointed at this machine.
pub struct Hosts(Vec<String>);

impl Hosts {
    pub fn new(mut names: Vec<String>) -> Hosts {
        let machine = gethostname::gethostname().to_string_lossy().into_owned();
        names.extend(["localhost".to_owned(), format!("{machine}.local"), machine]);
        // A name may have been given with its port.
        let bare = |name: String| {
            name.parse::<Authority>().map_or(name, |parsed| parsed.host().to_owned())
        };
        Hosts(names.into_iter().map(bare).collect())
    }

    fn admit(&self, headers: &HeaderMap) -> Result {
        let host =
            headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_ours = host.parse::<Authority>().is_ok_and(|parsed| {
            let name = parsed.host().trim_matches(['[', ']']).trim_end_matches('.');
            name.parse::<IpAddr>().is_ok()
                || self.0.iter().any(|ours| ours.eq_ignore_ascii_case(name))
        });
        if !is_ours {
            refuse!(Forbidden, "this server does not answer to that name; see --allow-host");
        }
        // Browsers always send an origin where it matters, and other clients need none.
        let is_same_site = |origin: &HeaderValue| {
            let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            site.is_some_and(|(_, site)| site.eq_ignore_ascii_case(host))
        };
        if !headers.get_all(header::ORIGIN).iter().all(is_same_site) {
            refuse!(Forbidden, "pages from another site cannot use this server");
        }
        Ok(())
    }
}

pub async fn check(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match app.hosts.admit(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
