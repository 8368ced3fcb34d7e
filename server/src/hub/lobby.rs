//! The lists of users and rooms. Changes are gathered, so that a crowd costs few messages.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::Hub;
use crate::wire::{LobbyNews, Notice, OnlineUser, RoomId, UserId};

const INTERVAL: Duration = Duration::from_millis(250);

pub struct Changes {
    pub users: BTreeSet<UserId>,
    pub rooms: BTreeSet<RoomId>,
    since: Instant,
}

impl Changes {
    pub fn new() -> Changes {
        Changes { users: BTreeSet::new(), rooms: BTreeSet::new(), since: Instant::now() }
    }
}

impl Hub {
    pub(super) fn whole_lobby(&self) -> Notice<'_> {
        self.news_of(self.users.keys(), self.rooms.keys())
    }

    pub(super) fn announce_changes(&mut self) {
        let Changes { users, rooms, since } = &self.changes;
        if self.now >= *since + INTERVAL && !(users.is_empty() && rooms.is_empty()) {
            self.links.tell_lobby(self.news_of(users.iter(), rooms.iter()).encode());
            self.changes = Changes::new();
        }
    }

    fn news_of<'a>(
        &self,
        users: impl Iterator<Item = &'a UserId>,
        rooms: impl Iterator<Item = &'a RoomId>,
    ) -> Notice<'_> {
        let mut news = LobbyNews::default();
        for &id in users {
            match self.users.get(&id).filter(|_| self.links.is_online(id)) {
                Some(user) => news.users.push(OnlineUser { id, name: &user.name, room: user.room }),
                None => news.gone.push(id),
            }
        }
        for &id in rooms {
            match self.rooms.get(&id) {
                Some(room) => news.rooms.push(room.summary()),
                None => news.closed.push(id),
            }
        }
        Notice::Lobby(news)
    }
}
