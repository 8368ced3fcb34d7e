// The chats: the lobby's, each room's and each private one, with what is being typed in them.

/** @import { ChatLine, Person, Scope } from "./wire.js" */
/**
 * @typedef {object} Channel
 * @property {string} key
 * @property {Scope} scope
 * @property {Person | null} partner
 * @property {ChatLine[]} lines
 * @property {string[]} repeats Lines that the server may send again.
 * @property {string} draft
 * @property {boolean} isUnread
 */

const CHAT_LINES = 200;

/** @type {Map<string, Channel>} They outlast the connection. */
const channels = new Map();

/** @type {(scope: Scope, id?: number) => Channel} */
const channel = (scope, id) => {
  const key = `${scope} ${id}`;
  const found = channels.get(key) ?? { key, scope, partner: null, lines: [], repeats: [], draft: "", isUnread: false };
  channels.set(key, found);
  return found;
};

/** @type {() => Channel} */
export const lobbyChannel = () => channel("lobby");
/** @type {(room: number) => Channel} */
export const roomChannel = (room) => channel("room", room);
/** @type {(partner: Person) => Channel} */
export const privateChannel = (partner) => Object.assign(channel("private", partner.id), { partner });

/** Those that have a tab for someone in this room, or in none. @type {(room?: number) => Channel[]} */
export const channelsIn = (room) => [
  ...(room ? [roomChannel(room)] : []),
  lobbyChannel(),
  ...[...channels.values()].filter(({ partner }) => partner),
];

/** @type {() => void} */
export const forgetChannels = () => channels.clear();

/** The server sends recent lines again after a greeting, and on entering a room. @type {(...repeated: Channel[]) => void} */
export const expectRepeats = (...repeated) =>
  repeated.forEach((each) => (each.repeats = each.lines.map((line) => JSON.stringify(line))));

/** Gives the line's channel if it is news from someone else. @type {(line: ChatLine, me?: number, room?: number) => Channel | null} */
export const addLine = (line, me, room = 0) => {
  const isMine = line.from.id === me;
  const partner = line.to && (isMine ? line.to : line.from);
  const target = partner ? privateChannel(partner) : line.scope === "room" ? roomChannel(room) : lobbyChannel();
  const repeat = target.repeats.indexOf(JSON.stringify(line));
  target.repeats = repeat < 0 ? [] : target.repeats.slice(repeat + 1);
  if (repeat >= 0) return null;
  target.lines = [...target.lines.slice(1 - CHAT_LINES), line];
  target.isUnread = !isMine;
  return isMine ? null : target;
};
