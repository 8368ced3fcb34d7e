//! Invitations to a waiting room, or back to a game that the opponent has resumed.

use super::room::Room;
use super::{Hub, LinkId};
use crate::refusal::{Result, refuse};
use crate::wire::{Notice, RoomId, Stage, UserId};

impl Hub {
    pub(super) fn invite(&mut self, host: UserId, guest: UserId) -> Result {
        let (id, _) = self.seat_of(host, Stage::Waiting)?;
        if guest == host || !self.links.is_online(guest) {
            refuse!(UserAway, "there is no such other user online");
        }
        if self.room_of(guest).is_ok_and(|room| room.binds(guest)) {
            refuse!(UserBusy, "{} is in a game", self.users[&guest].name);
        }
        self.send_invitation(id, host, guest);
        Ok(())
    }

    pub(super) fn send_invitation(&mut self, id: RoomId, host: UserId, guest: UserId) {
        if !self.rooms[&id].invited.contains(&guest) {
            self.room_mut(id).invited.push(guest);
            let invitation =
                Notice::Invited { from: self.person(host), room: self.rooms[&id].summary() };
            self.links.tell(&[guest], invitation.encode());
            self.refresh(id);
        }
    }

    pub(super) fn turn_down(&mut self, guest: UserId, id: RoomId) -> Result {
        if !self.room(id)?.invited.contains(&guest) {
            refuse!(NotInvited, "you are not invited there");
        }
        self.room_mut(id).invited.retain(|&other| other != guest);
        self.links.tell(&[guest], Notice::Uninvited { room: id }.encode());
        let host = host_of(&self.rooms[&id]);
        self.links.tell(host.as_slice(), Notice::Refused { user: self.person(guest) }.encode());
        self.refresh(id);
        Ok(())
    }

    pub(super) fn withdraw_invitations(&mut self, id: RoomId) {
        let guests = std::mem::take(&mut self.room_mut(id).invited);
        self.links.tell(&guests, Notice::Uninvited { room: id }.encode());
    }

    /// For a connection that was not there to hear them.
    pub(super) fn repeat_invitations(&mut self, link: LinkId, guest: UserId) {
        for room in self.rooms.values().filter(|room| room.invited.contains(&guest)) {
            if let Some(host) = host_of(room) {
                let invitation = Notice::Invited { from: self.person(host), room: room.summary() };
                self.links.queue([link], invitation.encode());
            }
        }
    }
}

fn host_of(room: &Room) -> Option<UserId> {
    room.members.iter().copied().find(|&member| room.side_of(member).is_some())
}
