//! Arriving, naming and going away.

use std::time::Instant;

use super::chat::History;
use super::{Hub, LinkId, random};
use crate::limits;
use crate::refusal::{Result, refuse};
use crate::text::Name;
use crate::wire::{self, Departure, Hello, Notice, Person, RoomId, UserId};

/// Someone who is online, or was a moment ago.
pub struct User {
    pub name: String,
    pub room: Option<RoomId>,
    pub private_chat: History,
    /// Why they were put out of their room while they were away.
    pub unheard_departure: Option<Departure>,
    absent_since: Option<Instant>,
}

impl Hub {
    pub(super) fn person(&self, id: UserId) -> Person {
        Person { id, name: self.users[&id].name.clone() }
    }

    pub(super) fn user_mut(&mut self, id: UserId) -> &mut User {
        self.users.get_mut(&id).expect("whoever has a connection or a room is kept")
    }

    pub(super) fn greet(&mut self, link: LinkId, hello: Hello) -> Result {
        if !self.links.is_open(link) {
            return Ok(());
        }
        let known = hello.token.map(|token| self.store.account(&token)).transpose()?.flatten();
        let id = known.as_ref().map(|account| account.id);
        let Some(name) = hello.name.as_ref().or(known.as_ref().map(|account| &account.name)) else {
            refuse!(NoName, "give a name, or a token that this server issued");
        };
        let name = self.free_name(name, id)?;
        if id.is_some_and(|id| self.links.count(id) >= limits::CONNECTIONS_PER_USER) {
            refuse!(TooManyTabs, "a user has at most {} connections", limits::CONNECTIONS_PER_USER);
        }
        let is_arriving = id.is_none_or(|id| !self.users.contains_key(&id));
        if is_arriving && self.users.len() >= limits::USERS {
            refuse!(ServerFull, "the server holds at most {} users", limits::USERS);
        }

        let new_token = || format!("{:032x}", u128::from_le_bytes(random()));
        let account = known.map_or_else(|| self.store.add_account(new_token()), Ok)?;
        let id = account.id;
        let newcomer = User {
            name: account.name,
            room: None,
            private_chat: History::default(),
            unheard_departure: None,
            absent_since: None,
        };
        self.users.entry(id).or_insert(newcomer).absent_since = None;
        self.give_name(id, name)?;
        self.links.attach(link, id, hello.lobby);
        self.lobby.users.touch(id);

        let welcome = Notice::Welcome {
            version: wire::VERSION,
            user: self.person(id),
            token: &account.token,
        };
        self.links.queue([link], welcome.encode());
        if hello.lobby {
            let lobby = self.whole_lobby();
            self.links.queue([link], lobby);
            self.links.queue([link], self.lobby_chat.notice().encode());
        }
        self.links.queue([link], self.users[&id].private_chat.notice().encode());
        self.repeat_invitations(link, id);

        // Someone who was not in memory goes back to the game that the database has them in.
        if let Some(game) = account.game.filter(|_| is_arriving) {
            match self.resume(id, game) {
                Err(refusal) if !refusal.is_storage() => {}
                resumed => return resumed,
            }
        }
        match self.users[&id].room {
            Some(room) => {
                self.refresh(room);
                self.links.queue([link], self.rooms[&room].chat.notice().encode());
            }
            None => {
                let reason = self.user_mut(id).unheard_departure.take();
                self.links.queue([link], Notice::Room { room: None, reason }.encode());
                // They have seen the lobby, so a restart must not take them back to a game.
                if reason.is_some() {
                    self.store.seat(id, None)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, id: UserId, name: &str) -> Result {
        self.give_name(id, self.free_name(name, Some(id))?)
    }

    fn free_name(&self, text: &str, asker: Option<UserId>) -> Result<Name> {
        let name = Name::new(text)?;
        if let Some((owner, is_held)) = self.store.name_owner(&name)?
            && Some(owner) != asker
            && (is_held || self.users.contains_key(&owner))
        {
            refuse!(NameTaken, "the name {} is in use", name.text);
        }
        Ok(name)
    }

    fn give_name(&mut self, id: UserId, name: Name) -> Result {
        self.store.give_name(id, &name)?;
        let user = self.user_mut(id);
        if std::mem::replace(&mut user.name, name.text.clone()) == name.text {
            return Ok(());
        }
        self.links.tell(&[id], Notice::Renamed { user: self.person(id) }.encode());
        self.lobby.users.touch(id);
        if let Some(room) = self.users[&id].room {
            let players = self.room_mut(room).players.iter_mut().flatten();
            players
                .filter(|player| player.user == Some(id))
                .for_each(|player| player.name.clone_from(&name.text));
            self.refresh(room);
        }
        Ok(())
    }

    pub(super) fn disconnect(&mut self, link: LinkId) {
        let Some(id) = self.links.close(link) else { return };
        self.user_mut(id).absent_since = Some(self.now);
        self.lobby.users.touch(id);
        if let Some(room) = self.users[&id].room {
            self.refresh(room);
        }
    }

    /// Frees the names and rooms of those who have stayed away. Their games can still be resumed.
    pub(super) fn forget_absent(&mut self) -> Result {
        let is_gone =
            |user: &User| user.absent_since.is_some_and(|since| self.now - since > limits::ABSENCE);
        let gone: Vec<UserId> =
            self.users.iter().filter(|(_, user)| is_gone(user)).map(|(&id, _)| id).collect();
        for id in gone {
            self.step_out(id)?;
            self.users.remove(&id);
        }
        Ok(())
    }
}
