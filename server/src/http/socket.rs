//! One WebSocket: its limits, its analyses, and the way to and from the hub.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{self, Instant};
use tokio_tungstenite::tungstenite::{self, Message};

use super::websocket::{self, WebSocket};
use super::{App, Place};
use crate::analysis::Client;
use crate::encoded::Encoded;
use crate::hub::{Event, LinkId, Outlet};
use crate::limits;
use crate::refusal::{Code, Refusal, Result};
use crate::wire::{Notice, Request, RequestId};

pub async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(place): Extension<Place>,
    request: axum::extract::Request,
) -> Result<Response> {
    let (response, opening) = websocket::accept(request)?;
    tokio::spawn(async move {
        let _place = place;
        let Some(socket) = opening.await else { return };
        let link = app.links.fetch_add(1, Relaxed);
        let (results, found) = mpsc::channel(1);
        let allowance = Allowance { messages: limits::MESSAGE_BURST, as_of: Instant::now() };
        let studies = Default::default();
        let mut session = Session { app, link, socket, allowance, studies, results };
        session.run(found).await;
        session.app.tell_hub(Event::Closed(link));
        let _ = time::timeout(Duration::from_secs(1), session.socket.close(None)).await;
    });
    Ok(response)
}

/// A token bucket.
struct Allowance {
    messages: f64,
    as_of: Instant,
}

impl Allowance {
    fn take(&mut self, now: Instant) -> bool {
        let earned = (now - self.as_of).as_secs_f64() * limits::MESSAGES_PER_SECOND;
        (self.messages, self.as_of) = ((self.messages + earned).min(limits::MESSAGE_BURST), now);
        let is_allowed = self.messages >= 1.0;
        self.messages -= f64::from(u8::from(is_allowed));
        is_allowed
    }
}

struct Session {
    app: Arc<App>,
    link: LinkId,
    socket: WebSocket,
    allowance: Allowance,
    /// The running analysis, and the running graph or review. Dropping a set cancels its task.
    studies: [JoinSet<()>; 2],
    results: mpsc::Sender<Encoded>,
}

/// In these methods, `None` ends the session.
impl Session {
    async fn run(&mut self, mut found: mpsc::Receiver<Encoded>) -> Option<()> {
        let (sender, mut notices) = mpsc::unbounded_channel();
        let backlog = Arc::new(AtomicUsize::new(0));
        self.app.tell_hub(Event::Opened(self.link, Outlet { sender, backlog: backlog.clone() }));
        let mut pings =
            time::interval_at(Instant::now() + limits::PING_INTERVAL, limits::PING_INTERVAL);
        pings.set_missed_tick_behavior(time::MissedTickBehavior::Delay);
        let mut silent_intervals = 0;
        loop {
            tokio::select! {
                notice = notices.recv() => {
                    let text = notice?;
                    backlog.fetch_sub(text.len(), Relaxed);
                    self.send(text).await?;
                }
                Some(text) = found.recv() => self.send(text).await?,
                message = self.socket.next() => {
                    silent_intervals = 0;
                    self.receive(message?).await?;
                }
                _ = pings.tick() => {
                    silent_intervals += 1;
                    match silent_intervals {
                        1 => {}
                        2 => self.ping().await?,
                        _ => return None,
                    }
                }
            }
        }
    }

    async fn send(&mut self, text: Encoded) -> Option<()> {
        time::timeout(limits::TRANSFER, websocket::write(&mut self.socket, &text)).await.ok()?.ok()
    }

    async fn ping(&mut self) -> Option<()> {
        let ping = Message::Ping(Default::default());
        time::timeout(limits::TRANSFER, self.socket.send(ping)).await.ok()?.ok()
    }

    async fn answer(&mut self, id: RequestId, outcome: Result) -> Option<()> {
        match Notice::answer(id, &outcome) {
            Some(text) => self.send(text).await,
            None => Some(()),
        }
    }

    async fn receive(&mut self, message: tungstenite::Result<Message>) -> Option<()> {
        let is_allowed = self.allowance.take(Instant::now());
        if !is_allowed {
            // A flood is read slowly, so it costs little.
            time::sleep(Duration::from_millis(2)).await;
        }
        let (id, request) = match message {
            Ok(Message::Text(text)) => Request::parse(&text),
            Ok(Message::Binary(_)) => {
                (None, Err(Refusal::new(Code::BadMessage, "messages are text")))
            }
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => return Some(()),
            Ok(Message::Close(_)) => return None,
            Err(cause) => {
                let limit = limits::MESSAGE_BYTES;
                let why = format!("a message is text of at most {limit} bytes ({cause})");
                self.answer(None, Err(Refusal::new(Code::BadMessage, why))).await;
                return None;
            }
        };
        if !is_allowed {
            let why = format!("at most {} messages a second", limits::MESSAGES_PER_SECOND);
            return self.answer(id, Err(Refusal::new(Code::TooFast, why))).await;
        }
        match request {
            Err(refusal) => return self.answer(id, Err(refusal)).await,
            Ok(Request::Ping) => return self.answer(id, Ok(())).await,
            Ok(Request::Stop) => {
                self.studies = Default::default();
                return self.answer(id, Ok(())).await;
            }
            Ok(Request::Analyse(study)) => {
                self.start(0, id, |client| async move { (client.analyse(study).await, client) })
            }
            Ok(Request::Graph(study)) => {
                self.start(1, id, |client| async move { (client.graph(study).await, client) })
            }
            Ok(Request::Review(study)) => {
                self.start(1, id, |client| async move { (client.review(study).await, client) })
            }
            Ok(request) => {
                let permit = self.app.hub_capacity.clone().acquire_owned().await.ok()?;
                self.app.tell_hub(Event::Asked(self.link, id, request, permit));
            }
        }
        Some(())
    }

    /// Replaces the task in `slot`. Its request is answered when it is done.
    fn start<F>(&mut self, slot: usize, id: RequestId, work: impl FnOnce(Client) -> F)
    where
        F: Future<Output = (Result, Client)> + Send + 'static,
    {
        let working =
            work(Client { id, pool: self.app.pool.clone(), results: self.results.clone() });
        self.studies[slot] = JoinSet::new();
        self.studies[slot].spawn(async move {
            let (outcome, client) = working.await;
            if let Some(text) = Notice::answer(id, &outcome) {
                client.send(text).await;
            }
        });
    }
}
