// What the server has said so far, and who wants to hear when it changes.

/** @import { ChatLine, Notice, OnlineUser, Person, Ply, Room, RoomSummary, Side } from "./wire.js" */
/** @typedef {"me" | "connection" | "lobby" | "room" | "chat" | "invitations" | "prefs"} Topic */
/** @typedef {{ lines: ChatLine[], partner: Person | null, isUnread: boolean }} Channel */

const CHAT_LINES = 200;

export const state = {
  /** @type {Person | null} */
  me: null,
  isConnected: false,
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
  /** @type {Map<string, Channel>} By "lobby", "room", or the other user's id. */
  channels: new Map(),
  openChannel: "lobby",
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

/** @type {(key: string) => Channel} */
export const channel = (key) => {
  const found = state.channels.get(key) ?? { lines: [], partner: null, isUnread: false };
  state.channels.set(key, found);
  return found;
};

/** @type {(line: ChatLine) => void} */
const addChat = (line) => {
  const isMine = line.from.id === state.me?.id;
  const partner = line.to && (isMine ? line.to : line.from);
  const target = channel(partner ? `${partner.id}` : line.scope);
  target.lines = [...target.lines.slice(1 - CHAT_LINES), line];
  target.partner = partner;
  target.isUnread = !isMine;
};

/** @type {(notice: Notice) => void} */
export const apply = (notice) => {
  switch (notice.type) {
    case "welcome":
      // The server repeats all of these after a welcome.
      for (const known of [state.users, state.rooms, state.invitations, state.channels]) known.clear();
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
      if (notice.room?.id !== state.room?.id) state.channels.delete("room");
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
      notice.lines.forEach(addChat);
      return announce("chat");
  }
};
