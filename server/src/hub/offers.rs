//! What needs both players: an undo, a draw and a rematch.

use super::Hub;
use super::room::Room;
use crate::games::{Ending, Reason, Side};
use crate::refusal::{Result, refuse};
use crate::wire::{Notice, Offer, OfferKind, RoomId, Stage, UserId};

fn stage_for(kind: OfferKind) -> Stage {
    if kind == OfferKind::Rematch { Stage::Over } else { Stage::Playing }
}

/// Against the engine, even the move that ended the game can be taken back.
fn can_reopen(room: &Room) -> bool {
    room.has_engine() && room.game.table.ending().is_some()
}

/// The moves that remain when the last one of `side` is taken back.
fn before_last_move(room: &Room, side: Side) -> Result<usize> {
    let undone = if room.game.table.turn() == side { 2 } else { 1 };
    let Some(kept) = room.game.plies.len().checked_sub(undone) else {
        refuse!(NothingToUndo, "you have made no move");
    };
    Ok(kept)
}

impl Hub {
    /// The engine grants every undo and rematch, and no draw.
    pub(super) fn offer(&mut self, user: UserId, kind: OfferKind) -> Result {
        let is_reopening = kind == OfferKind::Undo && can_reopen(self.room_of(user)?);
        let (id, by) =
            self.seat_of(user, if is_reopening { Stage::Over } else { stage_for(kind) })?;
        let room = &self.rooms[&id];
        match kind {
            OfferKind::Undo => drop(before_last_move(room, by)?),
            OfferKind::Rematch if !self.presence(room)[!by] => {
                refuse!(UserAway, "your opponent has left")
            }
            _ => {}
        }
        let offer = Offer { kind, by };
        if room.has_engine() {
            return self.decide(id, offer, kind != OfferKind::Draw);
        }
        match room.game.offer {
            Some(other) if other.by != by && other.kind == kind && kind != OfferKind::Undo => {
                self.decide(id, other, true)
            }
            Some(other) if other.by != by => refuse!(OfferPending, "answer your opponent first"),
            _ => {
                self.room_mut(id).game.offer = Some(offer);
                self.refresh(id);
                Ok(())
            }
        }
    }

    pub(super) fn answer(&mut self, user: UserId, kind: OfferKind, accept: bool) -> Result {
        let (id, side) = self.seat_of(user, stage_for(kind))?;
        match self.rooms[&id].game.offer {
            Some(offer) if offer.by != side && offer.kind == kind => self.decide(id, offer, accept),
            _ => refuse!(NoOffer, "there is no such offer to answer"),
        }
    }

    fn decide(&mut self, id: RoomId, Offer { kind, by }: Offer, accept: bool) -> Result {
        let room = self.room_mut(id);
        room.game.offer = None;
        match kind {
            _ if !accept => {
                let asker = room.user_at(by);
                self.links.tell(asker.as_slice(), Notice::Declined { kind }.encode());
            }
            OfferKind::Draw => return self.finish(id, Ending::new(None, Reason::Agreement)),
            OfferKind::Undo => {
                let kept = before_last_move(room, by)?;
                room.game.table = room.setup.after(&room.game.moves()[..kept])?;
                room.game.plies.truncate(kept);
                room.game.result = None;
                room.game.move_on();
                self.save(id)?;
            }
            OfferKind::Rematch => {
                room.players.reverse();
                self.begin(id)?;
            }
        }
        self.refresh(id);
        Ok(())
    }
}
