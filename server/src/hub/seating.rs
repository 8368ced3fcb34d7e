//! Opening, entering, leaving and closing rooms.

use qipan::Level;

use super::room::{Game, Room};
use super::{Hub, random};
use crate::games::{Ending, Reason, Side};
use crate::limits;
use crate::refusal::{Detail, Result, refuse};
use crate::wire::{Departure, GameId, NewRoom, Notice, Player, RoomId, Stage, UserId};

impl Hub {
    pub(super) fn create(&mut self, user: UserId, new: NewRoom) -> Result {
        new.clock.map_or(Ok(()), |control| control.check())?;
        if new.level.is_some_and(|level| Level::new(level).is_none()) {
            refuse!(BadSetup: Detail::LevelRange { most: Level::FULL.number() },
                "a level is from {} to {}", Level::BEGINNER, Level::FULL);
        }
        let id = self.last_room + 1;
        let mut room = Room::new(id, new.setup.checked()?, new.clock)?;
        if room.game.table.ending().is_some() {
            refuse!(BadSetup: Detail::GameEnded, "that game is over before it begins");
        }
        self.check_space()?;
        self.free_up(user)?;

        let side = new.side.unwrap_or_else(|| Side::ALL[usize::from(random::<1>()[0] % 2)]);
        let engine = |level| Player { user: None, name: "qipan".to_owned(), level: Some(level) };
        room.players[side] = Some(self.player(user));
        room.players[!side] = new.level.map(engine);
        room.is_open = new.open;
        self.last_room = id;
        self.rooms.insert(id, room);
        self.begin(id)?;
        self.enter(user, id)
    }

    pub(super) fn join(&mut self, user: UserId, id: RoomId) -> Result {
        let room = self.room(id)?;
        if room.side_of(user).is_some() {
            return self.watch(user, id);
        }
        let Some(side) = Side::ALL.into_iter().find(|&side| room.players[side].is_none()) else {
            refuse!(RoomFull, "both seats are taken");
        };
        if !room.is_open && !room.invited.contains(&user) {
            refuse!(NotInvited, "that room is for those invited");
        }
        if !self.presence(room)[!side] {
            refuse!(UserAway, "the player in that room is not online");
        }
        self.free_up(user)?;
        self.room_mut(id).players[side] = Some(self.player(user));
        self.begin(id)?;
        self.enter(user, id)
    }

    /// A player who comes to watch their own game gets their seat back.
    pub(super) fn watch(&mut self, user: UserId, id: RoomId) -> Result {
        let room = self.room(id)?;
        if room.members.contains(&user) {
            return Ok(());
        }
        if room.side_of(user).is_none() && room.watchers().count() >= limits::WATCHERS {
            refuse!(RoomFull, "a room holds at most {} watchers", limits::WATCHERS);
        }
        self.free_up(user)?;
        self.enter(user, id)
    }

    pub(super) fn resume(&mut self, user: UserId, game: GameId) -> Result {
        let saved = self.store.game(game)?;
        if saved.players.iter().all(|player| player.user != Some(user)) {
            refuse!(NotSeated, "that is not your game");
        }
        if saved.result.is_some() {
            refuse!(GameOver, "the game is over");
        }
        let id = saved.room;
        if self.rooms.contains_key(&id) {
            return self.watch(user, id);
        }
        let opponent = saved.players.iter().find_map(|player| player.user.filter(|&id| id != user));
        let room = Room::restored(saved)?;
        self.check_space()?;
        self.free_up(user)?;
        self.rooms.insert(id, room);
        self.enter(user, id)?;
        if let Some(opponent) = opponent {
            self.send_invitation(id, user, opponent);
        }
        Ok(())
    }

    /// Walking out on someone who is there gives them the game. Any other game is put aside.
    pub(super) fn leave(&mut self, user: UserId) -> Result {
        let room = self.room_of(user)?;
        let id = room.id;
        let side = room.side_of(user).filter(|_| room.stage() == Stage::Playing);
        if let Some(side) = side {
            let is_due = room.binds(user) && self.presence(room)[!side];
            match (room.game.plies.is_empty(), is_due) {
                (true, _) => self.finish(id, Ending::new(None, Reason::Aborted))?,
                (false, true) => self.finish(id, Ending::new(Some(!side), Reason::Left))?,
                (false, false) => self.close(id)?,
            }
        }
        self.store.seat(user, None)?;
        self.step_out(user)
    }

    /// Starts a game, if both seats are taken.
    pub(super) fn begin(&mut self, id: RoomId) -> Result {
        let room = &self.rooms[&id];
        let [Some(first), Some(second)] = &room.players else { return Ok(()) };
        let game = Some(self.store.add_game(id, &room.setup, [first, second], room.control)?);
        for user in [first.user, second.user].into_iter().flatten() {
            self.store.seat(user, game)?;
        }
        self.room_mut(id).game = Game { id: game, ..Game::new(&room.setup, room.control)? };
        Ok(())
    }

    /// Takes `user` out of their room, if any, and closes it if no player remains.
    pub(super) fn step_out(&mut self, user: UserId) -> Result {
        let Some(id) = self.users[&user].room else { return Ok(()) };
        self.put_out(user, Departure::Left);
        let room = self.room_mut(id);
        room.members.retain(|&member| member != user);
        if room.side_of(user).is_some() {
            room.game.offer = None;
        }
        if room.members.iter().all(|&member| room.side_of(member).is_none()) {
            return self.close(id);
        }
        self.refresh(id);
        Ok(())
    }

    fn player(&self, user: UserId) -> Player {
        Player { user: Some(user), name: self.users[&user].name.clone(), level: None }
    }

    fn check_space(&self) -> Result {
        if self.rooms.len() >= limits::ROOMS {
            refuse!(ServerFull, "the server holds at most {} rooms", limits::ROOMS);
        }
        Ok(())
    }

    /// Leaves the present room for another, unless that would forfeit a game.
    fn free_up(&mut self, user: UserId) -> Result {
        match self.room_of(user) {
            Ok(room) if room.binds(user) => refuse!(InGame, "finish or leave your game first"),
            Ok(_) => self.leave(user),
            Err(_) => Ok(()),
        }
    }

    fn enter(&mut self, user: UserId, id: RoomId) -> Result {
        self.user_mut(user).room = Some(id);
        self.lobby.users.touch(user);
        let room = self.room_mut(id);
        room.members.push(user);
        let game = room.side_of(user).and(room.game.id);
        if game.is_some() {
            self.withdraw_invitations(id);
        }
        self.store.seat(user, game)?;
        self.refresh(id);
        self.links.tell(&[user], self.rooms[&id].chat.notice().encode());
        Ok(())
    }

    fn put_out(&mut self, user: UserId, reason: Departure) {
        let unheard = (!self.links.is_online(user)).then_some(reason);
        let departed = self.user_mut(user);
        (departed.room, departed.unheard_departure) = (None, unheard);
        self.lobby.users.touch(user);
        self.links.tell(&[user], Notice::Room { room: None, reason: Some(reason) }.encode());
    }

    fn close(&mut self, id: RoomId) -> Result {
        let is_unfinished = self.rooms[&id].stage() == Stage::Playing;
        if is_unfinished {
            self.save(id)?;
        }
        self.withdraw_invitations(id);
        self.lobby.rooms.touch(id);
        let reason = if is_unfinished { Departure::PutAside } else { Departure::PlayersLeft };
        for member in self.rooms.remove(&id).into_iter().flat_map(|room| room.members) {
            self.put_out(member, reason);
        }
        Ok(())
    }
}
