// Being someone: greeting the server, and reacting to what it says unasked.

import { playSound } from "./audio.js";
import { ask, connect } from "./connection.js";
import { recall, remember } from "./prefs.js";
import { announce, apply, state } from "./state.js";
import { complain, toast } from "./views/notices.js";
import { t } from "./words.js";

/** @import { Board, Notice } from "./wire.js" */

/** A tab keeps its own player. A new tab is the browser's first player. */
let token = recall("sessionStorage", "token") ?? recall("localStorage", "token") ?? "";
let isGreeting = token !== "";

/** @type {() => boolean} */
export const needsName = () => !state.me && !isGreeting;

/** @type {(name?: string) => Promise<void>} */
export const greet = (name) => ask({ type: "hello", name, token: token || undefined });

/** @type {() => void} */
export const becomeAnother = () => {
  remember("sessionStorage", "token", "");
  location.replace(location.pathname);
};

/** @type {(board: Board | undefined) => number} */
const pieceCount = (board) => (board?.game === "xiangqi" ? board.fen.split(" ")[0].replace(/[^a-z]/gi, "").length : 0);

/** Called before the notice is applied. @type {(notice: Notice) => void} */
const react = (notice) => {
  switch (notice.type) {
    case "welcome":
      if ([null, token].includes(recall("localStorage", "token"))) remember("localStorage", "token", notice.token);
      token = notice.token;
      return remember("sessionStorage", "token", token);
    case "moved":
      if (notice.result) return playSound("end");
      if (notice.board.game === "xiangqi" && notice.board.check) return playSound("check");
      return playSound(pieceCount(notice.board) < pieceCount(state.room?.board) ? "capture" : "move");
    case "room":
      if (!state.room || notice.room?.id !== state.room.id || notice.room.stage === state.room.stage) return;
      if (notice.room.stage === "over") return playSound("end");
      // The game has begun, and its clock runs.
      location.hash = "#/room";
      return playSound("call");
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
        if (token) await greet();
      } catch (error) {
        const { code } = /** @type {{ code: string }} */ (error);
        if (code === "offline") return;
        if (code !== "no_name") complain(error);
        state.me = state.room = null;
      }
      isGreeting = false;
      state.isConnected = true;
      announce("connection", "me");
    },
    closed() {
      state.isConnected = false;
      announce("connection");
    },
    heard(notice) {
      react(notice);
      apply(notice);
    },
  });
