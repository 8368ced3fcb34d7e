//! The lists of users and rooms. Changes are gathered, so that a crowd costs few messages.

use std::collections::HashMap;
use std::mem::take;
use std::time::{Duration, Instant};

use axum::body::Bytes;

use super::Hub;
use super::links::Links;
use super::listing::Listing;
use super::room::Room;
use super::users::User;
use crate::encoded::Encoded;
use crate::wire::{LobbyNews, Notice, OnlineUser, UserId};

const INTERVAL: Duration = Duration::from_millis(250);
/// A large audience hears less often, so that the news never takes over 2,000 messages a second.
const INTERVAL_PER_LISTENER: Duration = Duration::from_micros(500);

pub struct Lobby {
    pub users: Listing,
    pub rooms: Listing,
    announced: Instant,
}

impl Lobby {
    pub fn new() -> Lobby {
        Lobby { users: Listing::default(), rooms: Listing::default(), announced: Instant::now() }
    }
}

fn online<'a>(
    users: &'a HashMap<UserId, User>,
    links: &Links,
    id: UserId,
) -> Option<OnlineUser<'a>> {
    let user = users.get(&id).filter(|_| links.is_online(id))?;
    Some(OnlineUser { id, name: &user.name, room: user.room })
}

impl Hub {
    /// A [`Notice::Lobby`] with everything in it.
    pub(super) fn whole_lobby(&mut self) -> Encoded {
        let mut pieces = vec![Bytes::from(r#"{"type":"lobby","users":["#)];
        pieces.extend(self.lobby.users.pieces(|id| online(&self.users, &self.links, id)));
        pieces.push(r#"],"gone":[],"rooms":["#.into());
        pieces.extend(self.lobby.rooms.pieces(|id| self.rooms.get(&id).map(Room::summary)));
        pieces.push(r#"],"closed":[]}"#.into());
        Encoded::of_pieces(pieces)
    }

    pub(super) fn announce_changes(&mut self) {
        let Lobby { users, rooms, announced } = &mut self.lobby;
        let interval = INTERVAL.max(INTERVAL_PER_LISTENER * self.links.audience() as u32);
        if self.now < *announced + interval || users.news.is_empty() && rooms.news.is_empty() {
            return;
        }
        *announced = self.now;
        let mut news = LobbyNews::default();
        for id in take(&mut users.news) {
            match online(&self.users, &self.links, id) {
                Some(user) => news.users.push(user),
                None => news.gone.push(id),
            }
        }
        for id in take(&mut rooms.news) {
            match self.rooms.get(&id) {
                Some(room) => news.rooms.push(room.summary()),
                None => news.closed.push(id),
            }
        }
        news.gone.iter().for_each(|&id| users.forget(id));
        news.closed.iter().for_each(|&id| rooms.forget(id));
        self.links.tell_lobby(Notice::Lobby(news).encode());
    }
}
