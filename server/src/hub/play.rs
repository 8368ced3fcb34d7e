//! Moves, clocks and the engine's turns.

use qipan::Level;
use qipan::search::{self, StopHandle};

use super::{Event, Hub, random};
use crate::games::{Effort, Ending, Ply, Reason, Side};
use crate::refusal::{Result, refuse};
use crate::wire::{Notice, RoomId, Stage, UserId};

/// What a search for a move or a hint has found.
pub struct Thought {
    room: RoomId,
    /// Stopped as soon as the room has no more use for it.
    stop: StopHandle,
    found: Result<Option<Ply>>,
}

impl Hub {
    pub(super) fn make_move(&mut self, user: UserId, text: &str, ply: Option<usize>) -> Result {
        let id = self.turn_of(user)?;
        if ply.is_some_and(|ply| ply != self.rooms[&id].game.plies.len()) {
            refuse!(StaleMove, "the position has changed");
        }
        self.play(id, text)
    }

    pub(super) fn resign(&mut self, user: UserId) -> Result {
        let (id, side) = self.seat_of(user, Stage::Playing)?;
        self.finish(id, Ending::new(Some(!side), Reason::Resignation))
    }

    pub(super) fn hint(&mut self, user: UserId) -> Result {
        let id = self.turn_of(user)?;
        if !self.rooms[&id].has_engine() {
            refuse!(NoHint, "hints are for games against the engine");
        }
        self.think(id, Level::FULL);
        Ok(())
    }

    pub(super) fn finish(&mut self, id: RoomId, result: Ending) -> Result {
        let game = &mut self.room_mut(id).game;
        game.move_on();
        game.result = Some(result);
        self.refresh(id);
        self.save(id)
    }

    pub(super) fn watch_clocks(&mut self) -> Result {
        let now = self.now;
        let due = self.rooms.values().filter(|room| {
            room.game.clock.as_ref().is_some_and(|clock| clock.out_of_time(now).is_some())
        });
        for id in due.map(|room| room.id).collect::<Vec<_>>() {
            self.end_on_time(id)?;
        }
        Ok(())
    }

    /// Runs the right clock and sets the engine to work. A game against the engine stands still
    /// while its player is away, and a resumed game until both players are back.
    pub(super) fn settle(&mut self, id: RoomId) {
        let (now, present) = (self.now, self.presence(&self.rooms[&id]));
        let room = self.room_mut(id);
        let turn = room.game.table.turn();
        room.game.is_held &= present != [true; 2];
        let is_paused = room.game.is_held || room.has_engine() && present != [true; 2];
        let is_running = room.stage() == Stage::Playing && !is_paused;
        if let Some(clock) = &mut room.game.clock {
            clock.run(is_running.then_some(turn), now);
        }
        if !is_running {
            room.game.thinking = None;
        } else if let Some(level) = room.level_at(turn).and_then(Level::new) {
            self.think(id, level);
        }
    }

    pub(super) fn use_thought(&mut self, thought: Thought) -> Result {
        if thought.stop.is_stopped() {
            return Ok(());
        }
        let id = thought.room;
        self.room_mut(id).game.thinking = None;
        match thought.found.and_then(|found| found.map_or(Ok(()), |best| self.use_move(id, best))) {
            Err(refusal) if !refusal.is_storage() => {
                let notice = Notice::Error { id: None, refusal: &refusal };
                self.links.tell(&self.rooms[&id].members, notice.encode());
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// The engine's move if it is its turn, and otherwise a hint.
    fn use_move(&mut self, id: RoomId, best: Ply) -> Result {
        if self.end_on_time(id)? {
            return Ok(());
        }
        let room = &self.rooms[&id];
        let Some(user) = room.user_at(room.game.table.turn()) else {
            return self.play(id, &best.text);
        };
        self.links.tell(&[user], Notice::Hint { ply: room.game.plies.len(), best }.encode());
        Ok(())
    }

    /// The room in which it is this user's turn.
    fn turn_of(&mut self, user: UserId) -> Result<RoomId> {
        let (id, side) = self.seat_of(user, Stage::Playing)?;
        if self.end_on_time(id)? {
            refuse!(GameOver, "the time has run out");
        }
        if self.rooms[&id].game.table.turn() != side {
            refuse!(NotYourTurn, "it is not your turn");
        }
        Ok(id)
    }

    fn end_on_time(&mut self, id: RoomId) -> Result<bool> {
        let late =
            self.rooms[&id].game.clock.as_ref().and_then(|clock| clock.out_of_time(self.now));
        let Some(loser) = late else { return Ok(false) };
        self.finish(id, Ending::new(Some(!loser), Reason::Time)).map(|()| true)
    }

    fn play(&mut self, id: RoomId, text: &str) -> Result {
        let room = self.room_mut(id);
        let (mover, game) = (room.game.table.turn(), &mut room.game);
        game.plies.push(game.table.play(text)?);
        if let Some((clock, control)) = game.clock.as_mut().zip(room.control) {
            clock.add(mover, control.increment());
        }
        game.move_on();
        game.result = game.table.ending();
        if game.result.is_some() {
            self.lobby.rooms.touch(id);
        }
        self.settle(id);

        let room = &self.rooms[&id];
        let moved = Notice::Moved {
            room: id,
            ply: room.game.plies.len(),
            played: &room.game.plies[room.game.plies.len() - 1],
            board: room.game.table.board(),
            turn: room.game.table.turn(),
            clocks: room.game.clocks(self.now),
            result: room.game.result.as_ref(),
        };
        self.links.tell(&room.members, moved.encode());
        self.save(id)
    }

    fn think(&mut self, id: RoomId, level: Level) {
        let room = &self.rooms[&id];
        if room.game.thinking.is_some() {
            return;
        }
        let turn: Side = room.game.table.turn();
        let left =
            room.game.clock.as_ref().map(|clock| clock.left(turn, self.now)).zip(room.control);
        let (setup, inbox, asked) = (room.setup.clone(), self.inbox.clone(), self.now);
        let moves: Vec<String> = room.game.moves().into_iter().map(String::from).collect();
        let ticket = self.pool.think(move |job| {
            let clock = left.map(|(left, control)| {
                search::Clock::new(left.saturating_sub(asked.elapsed()))
                    .increment(control.increment())
            });
            let seed = u64::from_le_bytes(random());
            let effort = Effort { level, seed, time: job.time, clock, stop: job.stop.clone() };
            let found = setup.after(&moves).and_then(|mut table| {
                table.choose(job.engines, effort)?.map(|text| table.play(&text)).transpose()
            });
            // The hub is gone only when the server is.
            let _ = inbox.send(Event::Thought(Thought { room: id, stop: job.stop, found }));
        });
        self.room_mut(id).game.thinking = Some(ticket);
    }
}
