//! A room and its game.

use std::time::Instant;

use super::Hub;
use super::chat::History;
use crate::clock::{Clock, Reading, TimeControl};
use crate::games::{Ending, Ply, Setup, Side, Table};
use crate::pool::Ticket;
use crate::refusal::{Result, refuse};
use crate::store::SavedGame;
use crate::wire::{GameId, Notice, Offer, Player, RoomId, RoomSummary, RoomView, Stage, UserId};

pub struct Room {
    pub id: RoomId,
    pub setup: Setup,
    pub control: Option<TimeControl>,
    pub players: [Option<Player>; 2],
    pub is_open: bool,
    /// The players and watchers who are in it, online or not.
    pub members: Vec<UserId>,
    pub invited: Vec<UserId>,
    pub chat: History,
    pub game: Game,
}

pub struct Game {
    /// None until both seats are taken.
    pub id: Option<GameId>,
    pub table: Box<dyn Table>,
    pub plies: Vec<Ply>,
    pub clock: Option<Clock>,
    /// After a resumption, no clock runs until both players are at the board.
    pub is_held: bool,
    pub result: Option<Ending>,
    pub offer: Option<Offer>,
    /// The search for the engine's move or for a hint.
    pub thinking: Option<Ticket>,
}

impl Game {
    pub fn new(setup: &Setup, control: Option<TimeControl>) -> Result<Game> {
        Ok(Game {
            id: None,
            table: setup.start()?,
            plies: Vec::new(),
            clock: control.map(Clock::new),
            is_held: false,
            result: None,
            offer: None,
            thinking: None,
        })
    }

    pub fn moves(&self) -> Vec<&str> {
        self.plies.iter().map(|ply| ply.text.as_str()).collect()
    }

    pub fn clocks(&self, now: Instant) -> Option<Reading> {
        self.clock.as_ref().map(|clock| clock.reading(now))
    }

    /// Drops what was meant for the position that has just gone.
    pub fn move_on(&mut self) {
        (self.offer, self.thinking) = (None, None);
    }
}

impl Room {
    pub fn new(id: RoomId, setup: Setup, control: Option<TimeControl>) -> Result<Room> {
        Ok(Room {
            id,
            game: Game::new(&setup, control)?,
            setup,
            control,
            players: [None, None],
            is_open: false,
            members: Vec::new(),
            invited: Vec::new(),
            chat: History::default(),
        })
    }

    pub fn restored(saved: SavedGame) -> Result<Room> {
        let mut room = Room::new(saved.room, saved.setup, saved.clock)?;
        room.players = saved.players.map(Some);
        let game = &mut room.game;
        game.table = room.setup.replay(&saved.moves, |ply, _| game.plies.push(ply))?;
        game.clock = saved.milliseconds_left.map(Clock::stopped_at);
        (game.id, game.is_held) = (Some(saved.id), true);
        Ok(room)
    }

    pub fn stage(&self) -> Stage {
        match (self.game.id, &self.game.result) {
            (None, _) => Stage::Waiting,
            (_, None) => Stage::Playing,
            _ => Stage::Over,
        }
    }

    pub fn user_at(&self, side: Side) -> Option<UserId> {
        self.players[side].as_ref()?.user
    }

    pub fn level_at(&self, side: Side) -> Option<u8> {
        self.players[side].as_ref()?.level
    }

    pub fn side_of(&self, user: UserId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.user_at(side) == Some(user))
    }

    pub fn has_engine(&self) -> bool {
        Side::ALL.iter().any(|&side| self.level_at(side).is_some())
    }

    /// Whether `user` has a game here that they cannot walk away from.
    pub fn binds(&self, user: UserId) -> bool {
        self.stage() == Stage::Playing && self.side_of(user).is_some() && !self.has_engine()
    }

    pub fn watchers(&self) -> impl Iterator<Item = UserId> {
        self.members.iter().copied().filter(|&member| self.side_of(member).is_none())
    }

    pub fn summary(&self) -> RoomSummary<'_> {
        RoomSummary {
            id: self.id,
            setup: &self.setup,
            clock: self.control,
            players: &self.players,
            stage: self.stage(),
            open: self.is_open,
        }
    }
}

impl Hub {
    pub(super) fn room(&self, id: RoomId) -> Result<&Room> {
        let Some(room) = self.rooms.get(&id) else { refuse!(NoRoom, "room {id} has closed") };
        Ok(room)
    }

    pub(super) fn room_mut(&mut self, id: RoomId) -> &mut Room {
        self.rooms.get_mut(&id).expect("a room is looked up before it is changed")
    }

    pub(super) fn room_of(&self, user: UserId) -> Result<&Room> {
        let Some(id) = self.users[&user].room else { refuse!(NotInRoom, "you are in no room") };
        self.room(id)
    }

    /// Where `user` sits, if the room is at that `stage`.
    pub(super) fn seat_of(&self, user: UserId, stage: Stage) -> Result<(RoomId, Side)> {
        let room = self.room_of(user)?;
        let Some(side) = room.side_of(user) else { refuse!(NotSeated, "you are only watching") };
        match room.stage() {
            actual if actual == stage => Ok((room.id, side)),
            Stage::Waiting => refuse!(NotStarted, "the game has not begun"),
            Stage::Playing => refuse!(UnderWay, "the game is under way"),
            Stage::Over => refuse!(GameOver, "the game is over"),
        }
    }

    /// Whether that player is in the room and online. The engine always is.
    pub(super) fn presence(&self, room: &Room) -> [bool; 2] {
        let is_here = |user| room.members.contains(&user) && self.links.is_online(user);
        Side::ALL
            .map(|side| room.level_at(side).is_some() || room.user_at(side).is_some_and(is_here))
    }

    /// Brings the clock and the engine in line with a change, and shows the whole room to its members.
    pub(super) fn refresh(&mut self, id: RoomId) {
        self.settle(id);
        self.lobby.rooms.touch(id);
        let room = &self.rooms[&id];
        let watchers = room.watchers().filter(|&user| self.links.is_online(user));
        let view = RoomView {
            summary: room.summary(),
            game: room.game.id,
            present: self.presence(room),
            held: room.game.is_held,
            watchers: watchers.map(|user| self.person(user)).collect(),
            invited: &room.invited,
            moves: &room.game.plies,
            board: room.game.table.board(),
            turn: room.game.table.turn(),
            clocks: room.game.clocks(self.now),
            result: room.game.result.as_ref(),
            offer: room.game.offer,
        };
        self.links.tell(
            &room.members,
            Notice::Room { room: Some(Box::new(view)), reason: None }.encode(),
        );
    }

    pub(super) fn save(&self, id: RoomId) -> Result {
        let game = &self.rooms[&id].game;
        let Some(id) = game.id else { return Ok(()) };
        self.store.save_game(id, &game.moves(), game.clocks(self.now), game.result.as_ref())
    }
}
