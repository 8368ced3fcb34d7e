// Being someone: greeting the server, and reacting to what it says unasked.

import { playSound } from "./audio.js";
import { ask, connect, isAsking } from "./connection.js";
import { forgetPlayer, knownPlayers, rememberPlayer } from "./players.js";
import { recall, remember } from "./prefs.js";
import { announce, apply, state } from "./state.js";
import { complain, toast } from "./views/notices.js";
import { resultText, t } from "./words.js";

/** @import { Failure } from "./connection.js" */
/** @import { KnownPlayer } from "./players.js" */
/** @import { Board, Ending, Notice, Room } from "./wire.js" */

/** A tab keeps its own player. A new tab is the browser's first player. */
let token = recall("sessionStorage", "token") ?? recall("localStorage", "token") ?? "";
let isGreeting = token !== "";

/** @type {() => boolean} */
export const needsName = () => !state.me && !isGreeting;

/** The header that a change to a study needs. @type {() => HeadersInit} */
export const authorization = () => ({ authorization: `Bearer ${token}` });

/** A name that this browser has used means that player again. @type {(name: string) => Promise<void>} */
export const enterAs = (name) => {
  const known = knownPlayers().find((player) => player.name.toLowerCase() === name.trim().toLowerCase());
  token = known?.token ?? token;
  return ask({ type: "hello", name, token: token || undefined });
};

/** @type {() => KnownPlayer[]} */
export const otherPlayers = () => knownPlayers().filter((player) => player.token !== token);

/** Without a `player`, the tab asks for a name. @type {(player?: KnownPlayer) => void} */
export const become = (player) => {
  remember("sessionStorage", "token", player?.token ?? "");
  location.replace(location.pathname);
};

/** @type {(board: Board | undefined) => number} */
const pieceCount = (board) => (board?.game === "xiangqi" ? board.fen.split(" ")[0].replace(/[^a-z]/gi, "").length : 0);

/** @type {(result: Ending) => void} */
const noticeEnd = (result) => {
  if (state.room && location.hash !== "#/room") toast(resultText(state.room.setup.game, result));
  playSound("end");
};

/** @type {(room: Room) => void} */
const noticeChange = (room) => {
  const before = state.room;
  if (room.id !== before?.id) return;
  if (room.result) return before.result ? undefined : noticeEnd(room.result);
  if (room.stage === before.stage && (room.held || !before.held)) return;
  // The game has begun or goes on, and its clock runs.
  location.hash = "#/room";
  playSound("call");
};

/** Called before the notice is applied. @type {(notice: Notice) => void} */
const react = (notice) => {
  switch (notice.type) {
    case "welcome":
      if ([null, token].includes(recall("localStorage", "token"))) remember("localStorage", "token", notice.token);
      token = notice.token;
      remember("sessionStorage", "token", token);
      return rememberPlayer({ token, name: notice.user.name });
    case "renamed":
      return state.me ? rememberPlayer({ token, name: notice.user.name }) : undefined;
    case "moved":
      if (notice.result) return noticeEnd(notice.result);
      if (notice.board.game === "xiangqi" && notice.board.check) return playSound("check");
      return playSound(pieceCount(notice.board) < pieceCount(state.room?.board) ? "capture" : "move");
    case "room":
      if (notice.room) return noticeChange(notice.room);
      if (isAsking("leave", "create", "join", "watch", "resume", "reply")) return;
      // The server has no reason to give after a restart or a long absence.
      state.departure = notice.reason ?? (state.room || location.hash === "#/room" ? "unknown" : state.departure);
      return;
    case "invited":
      return playSound("call");
    case "declined":
      return toast(t("declined"));
    case "refused":
      return toast(t("refused", notice.user.name));
    case "error":
      return complain(notice);
  }
};

/** @type {() => void} */
export const startSession = () =>
  connect({
    async opened() {
      try {
        if (token) await ask({ type: "hello", token });
      } catch (error) {
        const { code } = /** @type {Failure} */ (error);
        if (code === "offline") return;
        if (code === "no_name") forgetPlayer(token);
        if (code !== "no_name") complain(error);
        else if (state.me) toast(t("forgotten"));
        state.me = state.room = null;
      }
      isGreeting = false;
      state.isConnected = true;
      announce("connection", "me", "room");
    },
    closed() {
      if (state.isConnected) state.disconnected = performance.now();
      state.isConnected = false;
      announce("connection");
    },
    heard(notice) {
      react(notice);
      apply(notice);
    },
  });
