//! Connections and routes.

pub mod api;
mod assets;
mod body;
mod guard;
mod socket;
mod studies;
mod websocket;

use std::io;
use std::net::ToSocketAddrs;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::routing::{get, post};
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub use self::guard::Hosts;
use crate::archive::Archive;
use crate::hub::Event;
use crate::limits;
use crate::pool::Pool;
use crate::reference::Reference;

const WAITING_REQUESTS: usize = 4096;
const UPLOADS_AT_ONCE: usize = 8;

pub struct App {
    hub: mpsc::Sender<Event>,
    hub_capacity: Arc<Semaphore>,
    uploads: Semaphore,
    pool: Arc<Pool>,
    /// For small requests, which should not wait behind a search.
    errands: Arc<Pool>,
    reference: Arc<Reference>,
    archive: Archive,
    hosts: Hosts,
    links: AtomicU64,
}

impl App {
    pub fn new(
        hub: mpsc::Sender<Event>,
        pool: Arc<Pool>,
        reference: Reference,
        archive: Archive,
        hosts: Hosts,
    ) -> io::Result<App> {
        Ok(App {
            hub,
            hub_capacity: Arc::new(Semaphore::new(WAITING_REQUESTS)),
            uploads: Semaphore::new(UPLOADS_AT_ONCE),
            pool,
            errands: Arc::new(Pool::new(Default::default(), None)?),
            reference: Arc::new(reference),
            archive,
            hosts,
            links: AtomicU64::new(0),
        })
    }

    fn tell_hub(&self, event: Event) {
        // If the hub has failed, the server is about to stop.
        let _ = self.hub.send(event);
    }
}

/// A connection's share of the limit. A WebSocket keeps it after the upgrade.
#[derive(Clone)]
struct Place {
    _permit: Arc<OwnedSemaphorePermit>,
}

pub fn listen(host: &str, port: u16) -> io::Result<std::net::TcpListener> {
    let mut addresses: Vec<_> = (host.trim_matches(['[', ']']), port).to_socket_addrs()?.collect();
    addresses.sort_by_key(|address| address.is_ipv6());
    let listener = std::net::TcpListener::bind(&addresses[..])?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

pub async fn serve(listener: std::net::TcpListener, app: App) -> io::Result<()> {
    let (listener, app) = (TcpListener::from_std(listener)?, Arc::new(app));
    let routes = Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/api/games", get(api::games))
        .route("/api/games/{id}", get(api::game))
        .route("/api/games/{id}/record", get(api::download))
        .route("/api/line", post(api::line))
        .route("/api/records", post(api::upload))
        .route("/api/export", post(api::convert))
        .route("/api/explore", post(api::explore))
        .route("/api/library/{id}", get(api::library_game))
        .route("/api/studies", get(studies::list).post(studies::create))
        .route(
            "/api/studies/{id}",
            get(studies::open).put(studies::replace).delete(studies::delete),
        )
        .route("/api/studies/{id}/record", get(studies::download))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(app.clone(), guard::check))
        .with_state(app);
    let capacity = connection_limit();
    let places = Arc::new(Semaphore::new(capacity));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(10)).await;
            continue;
        };
        match places.clone().try_acquire_owned() {
            Ok(permit) => {
                tokio::spawn(converse(stream, routes.clone(), Place { _permit: Arc::new(permit) }))
            }
            Err(_) => tokio::spawn(turn_away(stream, capacity)),
        };
    }
}

async fn converse(stream: TcpStream, routes: Router, place: Place) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(place.clone());
        hyper::service::Service::call(&routes, request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::TRANSFER).max_buf_size(64 << 10);
    // A broken connection concerns only its client.
    let _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}

async fn turn_away(mut stream: TcpStream, capacity: usize) {
    let body = format!("The server holds at most {capacity} connections.\n");
    let head = format!(
        "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: {}",
        body.len()
    );
    let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await;
    // Closing with the request unread would reset the connection and lose the answer.
    let mut nowhere = tokio::io::sink();
    let _ = tokio::time::timeout(
        Duration::from_millis(200),
        tokio::io::copy(&mut stream, &mut nowhere),
    )
    .await;
}

/// The stated limit, or what the system's limit on open files leaves room for.
fn connection_limit() -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const SPARE: u64 = 64;
        let (had, wanted) = (getrlimit(Resource::Nofile), limits::CONNECTIONS as u64 + SPARE);
        if had.current.is_some_and(|current| current < wanted) {
            let current = Some(had.maximum.map_or(wanted, |maximum| maximum.min(wanted)));
            let _ = setrlimit(Resource::Nofile, Rlimit { current, ..had });
        }
        let files = getrlimit(Resource::Nofile).current.map_or(wanted, |files| files.min(wanted));
        files.saturating_sub(SPARE).max(1) as usize
    }
    #[cfg(not(unix))]
    limits::CONNECTIONS
}
