//! The referee. One thread owns every user and room, and the connection that writes the database.
//!
//! It handles whatever events have gathered in one transaction, and holds back all that it has to
//! say until the commit. So nobody hears of a move that is not on the disk, and a burst of moves
//! shares one wait for it.

mod chat;
mod invites;
mod links;
mod listing;
mod lobby;
mod offers;
mod play;
mod room;
mod seating;
#[cfg(test)]
mod tests;
mod users;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tokio::sync::OwnedSemaphorePermit;

use self::chat::History;
use self::links::Links;
pub use self::links::{LinkId, Outlet};
use self::lobby::Lobby;
use self::play::Thought;
use self::room::Room;
use self::users::User;
use crate::pool::Pool;
use crate::refusal::{Result, refuse};
use crate::store::Store;
use crate::wire::{Notice, Request, RequestId, RoomId, UserId};

/// How often the clocks are looked at.
const TICK: Duration = Duration::from_millis(50);
/// The longest that a batch goes on taking events before it is committed.
const BATCH: Duration = Duration::from_millis(2);

pub enum Event {
    Opened(LinkId, Outlet),
    /// The permit bounds the requests that wait for the hub.
    Asked(LinkId, RequestId, Request, OwnedSemaphorePermit),
    Closed(LinkId),
    Thought(Thought),
    Write(Change),
}

/// A change to the database that concerns no room. It fails only if the database does.
pub type Change = Box<dyn FnOnce(&Store) -> Result<Receipt> + Send>;
/// Called once its change is on the disk, and dropped if that fails.
pub type Receipt = Box<dyn FnOnce() + Send>;

pub struct Hub {
    store: Store,
    pool: Arc<Pool>,
    inbox: mpsc::Sender<Event>,
    links: Links,
    receipts: Vec<Receipt>,
    users: HashMap<UserId, User>,
    rooms: BTreeMap<RoomId, Room>,
    last_room: RoomId,
    lobby_chat: History,
    lobby: Lobby,
    now: Instant,
}

impl Hub {
    pub fn new(store: Store, pool: Arc<Pool>, inbox: mpsc::Sender<Event>) -> rusqlite::Result<Hub> {
        Ok(Hub {
            last_room: store.last_room()?,
            store,
            pool,
            inbox,
            links: Links::default(),
            receipts: Vec::new(),
            users: HashMap::new(),
            rooms: BTreeMap::new(),
            lobby_chat: History::default(),
            lobby: Lobby::new(),
            now: Instant::now(),
        })
    }

    pub fn run(mut self, events: &mpsc::Receiver<Event>) {
        let mut next_tick = Instant::now();
        loop {
            let first = events.recv_timeout(next_tick.saturating_duration_since(Instant::now()));
            let end = Instant::now() + BATCH;
            let more =
                std::iter::from_fn(|| (Instant::now() < end).then(|| events.try_recv().ok())?);
            match self.transact(first.into_iter().chain(more), &mut next_tick) {
                Ok(()) => {
                    self.links.flush();
                    self.receipts.drain(..).for_each(|receipt| receipt());
                }
                Err(refusal) => {
                    eprintln!("qipan: {}", refusal.message);
                    // Memory is now ahead of the disk. Clients that reconnect find what the disk has.
                    self.store.roll_back();
                    self.links.close_all(&Notice::Error { id: None, refusal: &refusal });
                    self.receipts.clear();
                    self.users.clear();
                    self.rooms.clear();
                    self.lobby = Lobby::new();
                    next_tick = Instant::now() + Duration::from_secs(1);
                }
            }
        }
    }

    fn transact(&mut self, batch: impl Iterator<Item = Event>, next_tick: &mut Instant) -> Result {
        self.store.begin()?;
        for event in batch {
            self.now = Instant::now();
            self.handle(event)?;
        }
        self.now = Instant::now();
        if self.now >= *next_tick {
            *next_tick = self.now + TICK;
            self.watch_clocks()?;
            self.forget_absent()?;
            self.announce_changes();
        }
        self.store.commit()
    }

    /// Fails only if the database does.
    fn handle(&mut self, event: Event) -> Result {
        match event {
            Event::Opened(link, outlet) => self.links.open(link, outlet),
            Event::Closed(link) => self.disconnect(link),
            Event::Thought(thought) => return self.use_thought(thought),
            Event::Write(change) => self.receipts.push(change(&self.store)?),
            Event::Asked(link, id, request, _permit) => {
                let outcome = self.carry_out(link, request);
                if outcome.as_ref().is_err_and(|refusal| refusal.is_storage()) {
                    return outcome;
                }
                if let Some(answer) = Notice::answer(id, &outcome) {
                    self.links.queue([link], answer);
                }
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, link: LinkId, request: Request) -> Result {
        let Some(user) = self.links.user(link) else {
            let Request::Hello(hello) = request else { refuse!(NoHello, "say hello first") };
            return self.greet(link, hello);
        };
        match request {
            Request::Rename { name } => self.rename(user, &name),
            Request::Create(room) => self.create(user, room),
            Request::Join { room } | Request::Reply { room, accept: true } => self.join(user, room),
            Request::Watch { room } => self.watch(user, room),
            Request::Resume { game } => self.resume(user, game),
            Request::Leave => self.leave(user),
            Request::Invite { user: guest } => self.invite(user, guest),
            Request::Reply { room, accept: false } => self.turn_down(user, room),
            Request::Move { text, ply } => self.make_move(user, &text, ply),
            Request::Offer { kind } => self.offer(user, kind),
            Request::Answer { kind, accept } => self.answer(user, kind, accept),
            Request::Resign => self.resign(user),
            Request::Hint => self.hint(user),
            Request::Chat { scope, user: to, text } => self.chat(user, scope, to, &text),
            Request::Hello(_) => refuse!(BadMessage, "this connection has said hello already"),
            // The socket answers these itself.
            Request::Analyse(_)
            | Request::Graph(_)
            | Request::Review(_)
            | Request::Stop
            | Request::Ping => Ok(()),
        }
    }
}

fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system supplies random bytes");
    bytes
}
