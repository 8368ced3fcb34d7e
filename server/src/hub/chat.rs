//! Chat, which is kept in memory and never stored.

use std::collections::VecDeque;

use super::Hub;
use crate::refusal::{Result, refuse};
use crate::store::unix_time;
use crate::wire::{ChatLine, Notice, Scope, UserId};
use crate::{limits, text};

#[derive(Default)]
pub struct History(VecDeque<ChatLine>);

impl History {
    fn add(&mut self, line: ChatLine) {
        if self.0.len() == limits::CHAT_HISTORY {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }

    pub fn notice(&self) -> Notice<'_> {
        Notice::Chat { lines: self.0.iter().collect() }
    }
}

impl Hub {
    pub(super) fn chat(
        &mut self,
        user: UserId,
        scope: Scope,
        to: Option<UserId>,
        text: &str,
    ) -> Result {
        let to = match (scope, to) {
            (Scope::Private, Some(to)) if to != user && self.links.is_online(to) => Some(to),
            (Scope::Private, _) => refuse!(UserAway, "there is no such other user online"),
            (_, Some(_)) => refuse!(BadMessage, "only private chat names a user"),
            (_, None) => None,
        };
        let (from, text) = (self.person(user), text::chat_line(text)?);
        let line =
            ChatLine { scope, from, to: to.map(|to| self.person(to)), text, at: unix_time() };
        let notice = Notice::Chat { lines: vec![&line] }.encode();
        match (scope, to) {
            (_, Some(to)) => {
                self.links.tell(&[user, to], notice);
                self.user_mut(to).private_chat.add(line.clone());
                self.user_mut(user).private_chat.add(line);
            }
            (Scope::Room, _) => {
                let id = self.room_of(user)?.id;
                self.links.tell(&self.rooms[&id].members, notice);
                self.room_mut(id).chat.add(line);
            }
            _ => {
                self.links.tell_lobby(notice);
                self.lobby_chat.add(line);
            }
        }
        Ok(())
    }
}
