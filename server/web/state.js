// What the server has said so far, and who wants to hear when it changes.

import { addLine, channelsIn, expectRepeats, forgetChannels, roomChannel } from "./channels.js";

/** @import { Channel } from "./channels.js" */
/** @import { ChatLine, Departure, Notice, OnlineUser, Person, Ply, Room, RoomSummary, Side } from "./wire.js" */
/** @typedef {"me" | "connection" | "lobby" | "room" | "chat" | "message" | "unread" | "page" | "invitations" | "prefs" | "drafts"} Topic */

export const state = {
  /** @type {Person | null} */
  me: null,
  isConnected: false,
  /** When the connection was lost, by `performance.now()`. */
  disconnected: 0,
  /** @type {Map<number, OnlineUser>} */
  users: new Map(),
  /** @type {Map<number, RoomSummary>} */
  rooms: new Map(),
  /** @type {Room | null} */
  room: null,
  /** When the room's clocks were read, by `performance.now()`. */
  clocksRead: 0,
  /** @type {Ply | null} */
  hint: null,
  /** @type {Map<number, { from: Person, room: RoomSummary }>} */
  invitations: new Map(),
  /** @type {{ line: ChatLine, channel: Channel } | null} What someone else has said just now. */
  message: null,
  /** @type {Departure | "unknown" | null} Why the player was put out of their room. */
  departure: null,
};

const changes = new EventTarget();

/** @type {(...topics: Topic[]) => void} */
export const announce = (...topics) => topics.forEach((topic) => changes.dispatchEvent(new Event(topic)));

/**
 * Calls `listener` now and after each change, until `signal` is aborted.
 * @type {(topics: Topic[], listener: () => void, signal?: AbortSignal) => void}
 */
export const follow = (topics, listener, signal) => {
  for (const topic of topics) changes.addEventListener(topic, listener, { signal });
  listener();
};

/** @type {(room: RoomSummary) => Side | null} */
export const mySide = ({ players }) =>
  players[0]?.user === state.me?.id ? "first" : players[1]?.user === state.me?.id ? "second" : null;

/** @type {(room: RoomSummary) => boolean} */
export const hasEngine = (room) => room.players.some((player) => player?.level);

/** @type {() => boolean} */
export const isMyMove = () => state.room?.stage === "playing" && state.room.turn === mySide(state.room);

/** Whether the chat that comes next is the past of a room just entered. */
let isRoomHistoryDue = false;

/** @type {(notice: Notice) => void} */
export const apply = (notice) => {
  switch (notice.type) {
    case "welcome":
      // The server repeats all of these after a welcome.
      for (const known of [state.users, state.rooms, state.invitations]) known.clear();
      if (state.me?.id !== notice.user.id) forgetChannels();
      expectRepeats(...channelsIn(state.room?.id));
      state.me = notice.user;
      return announce("me", "invitations");
    case "renamed":
      if (state.me) state.me = notice.user;
      return announce("me");
    case "lobby":
      for (const user of notice.users) state.users.set(user.id, user);
      for (const room of notice.rooms) state.rooms.set(room.id, room);
      for (const id of notice.gone) state.users.delete(id);
      for (const id of notice.closed) state.rooms.delete(id);
      return announce("lobby");
    case "room":
      if (notice.room && notice.room.id !== state.room?.id) {
        expectRepeats(roomChannel(notice.room.id));
        isRoomHistoryDue = true;
        state.departure = null;
      }
      if (notice.room?.game !== state.room?.game || notice.room?.moves.length !== state.room?.moves.length)
        state.hint = null;
      state.room = notice.room;
      state.clocksRead = performance.now();
      return announce("room", "chat");
    case "moved": {
      if (state.room?.id !== notice.room) return;
      const { board, turn, clocks, result } = notice;
      const moves = [...state.room.moves, notice.move];
      state.room = {
        ...state.room,
        board,
        turn,
        clocks,
        result,
        moves,
        offer: null,
        stage: result ? "over" : "playing",
      };
      state.clocksRead = performance.now();
      state.hint = null;
      return announce("room");
    }
    case "hint":
      state.hint = notice.move;
      return announce("room");
    case "invited":
      state.invitations.set(notice.room.id, notice);
      return announce("invitations");
    case "uninvited":
      state.invitations.delete(notice.room);
      return announce("invitations");
    case "chat":
      state.message = null;
      for (const line of notice.lines) {
        const channel = addLine(line, state.me?.id, state.room?.id);
        if (channel && state.isConnected && !isRoomHistoryDue) state.message = { line, channel };
      }
      isRoomHistoryDue = false;
      return announce("chat", "unread", "message");
  }
};
