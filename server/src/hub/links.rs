//! The open connections, whose they are, and what is to be sent once the batch is stored.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::mpsc::UnboundedSender;

use crate::encoded::Encoded;
use crate::limits;
use crate::wire::{Notice, UserId};

pub type LinkId = u64;

/// The way to one socket. Dropping it closes the socket.
pub struct Outlet {
    pub sender: UnboundedSender<Encoded>,
    /// The bytes that the socket has yet to take.
    pub backlog: Arc<AtomicUsize>,
}

#[derive(Default)]
pub struct Links {
    outlets: HashMap<LinkId, Outlet>,
    owners: HashMap<LinkId, UserId>,
    by_user: HashMap<UserId, Vec<LinkId>>,
    in_lobby: BTreeSet<LinkId>,
    outbox: Vec<(LinkId, Encoded)>,
}

impl Links {
    pub fn open(&mut self, link: LinkId, outlet: Outlet) {
        self.outlets.insert(link, outlet);
    }

    pub fn is_open(&self, link: LinkId) -> bool {
        self.outlets.contains_key(&link)
    }

    pub fn attach(&mut self, link: LinkId, user: UserId, wants_lobby: bool) {
        self.owners.insert(link, user);
        self.by_user.entry(user).or_default().push(link);
        self.in_lobby.extend(wants_lobby.then_some(link));
    }

    /// Returns the user, if this was their last connection.
    pub fn close(&mut self, link: LinkId) -> Option<UserId> {
        self.outlets.remove(&link);
        self.in_lobby.remove(&link);
        let user = self.owners.remove(&link)?;
        let links = self.by_user.get_mut(&user)?;
        links.retain(|&other| other != link);
        links.is_empty().then(|| self.by_user.remove(&user)).map(|_| user)
    }

    /// Sends `notice` in place of all that was queued, and forgets every connection.
    pub fn close_all(&mut self, notice: &Notice) {
        let text = notice.encode();
        self.outbox = self.outlets.keys().map(|&link| (link, text.clone())).collect();
        self.flush();
        *self = Links::default();
    }

    pub fn user(&self, link: LinkId) -> Option<UserId> {
        self.owners.get(&link).copied()
    }

    pub fn count(&self, user: UserId) -> usize {
        self.by_user.get(&user).map_or(0, Vec::len)
    }

    pub fn is_online(&self, user: UserId) -> bool {
        self.by_user.contains_key(&user)
    }

    /// The connections that hear of the lobby.
    pub fn audience(&self) -> usize {
        self.in_lobby.len()
    }

    pub fn queue(&mut self, links: impl IntoIterator<Item = LinkId>, text: Encoded) {
        self.outbox.extend(links.into_iter().map(|link| (link, text.clone())));
    }

    pub fn tell(&mut self, users: &[UserId], text: Encoded) {
        let links = users.iter().filter_map(|user| self.by_user.get(user)).flatten();
        self.outbox.extend(links.map(|&link| (link, text.clone())));
    }

    pub fn tell_lobby(&mut self, text: Encoded) {
        self.outbox.extend(self.in_lobby.iter().map(|&link| (link, text.clone())));
    }

    pub fn flush(&mut self) {
        for (link, text) in self.outbox.drain(..) {
            let Some(outlet) = self.outlets.get(&link) else { continue };
            let is_behind = outlet.backlog.fetch_add(text.len(), Relaxed) > limits::BACKLOG_BYTES;
            if is_behind || outlet.sender.send(text).is_err() {
                self.outlets.remove(&link);
            }
        }
    }
}
