// The lobby: the games, the rooms, the people and their chat.

import { createBoard } from "../boards/index.js";
import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { follow, mySide, state } from "../state.js";
import { KINDS, pairing, setupText, t } from "../words.js";
import { chatPanel } from "./chat.js";
import { enterRoom } from "./notices.js";
import { peoplePanel } from "./people.js";
import { openSetup } from "./setup.js";

/** @import { Board, Kind, RoomSummary } from "../wire.js" */

const LISTED = 100;
/** @type {Record<Kind, Board>} */
const COVERS = {
  xiangqi: {
    game: "xiangqi",
    fen: "r1bakab1r/9/1cn3nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R",
    legal: [],
    check: null,
  },
  gomoku: {
    game: "gomoku",
    rows: [".......", "...o...", "..xxo..", "..oxx..", "...o.x.", ".......", "......."],
    forbidden: [],
    line: [],
  },
  tictactoe: { game: "tictactoe", cells: "o..xxo..x", line: [] },
  nim: { game: "nim", heaps: [1, 3, 5, 7, 4], legal: [] },
};

/** @type {(kind: Kind) => HTMLElement} */
const gameCard = (kind) => {
  const cover = createBoard(kind, () => {});
  cover.show({ board: COVERS[kind], turn: "first" });
  return h(
    "section",
    { class: "card game", "data-game": kind },
    h("div", { class: "cover", inert: true }, cover.element),
    h("h2", {}, t(kind)),
    button(t("playEngine"), () => openSetup(kind, "engine"), { class: "primary" }),
    button(t("openRoom"), () => openSetup(kind, "anyone")),
  );
};

/** @type {(room: RoomSummary) => HTMLElement} */
const roomRow = (room) => {
  const isMine = mySide(room) !== null || state.room?.id === room.id;
  const canJoin = room.stage === "waiting" && room.open && mySide(room) === null;
  return h(
    "li",
    { class: "row", "data-key": room.id },
    h("span", { class: `badge ${room.stage}` }, t(room.stage)),
    h(
      "div",
      { class: "grow" },
      h("b", {}, pairing(room.players)),
      h("div", { class: "faint" }, setupText(room.setup, room.clock)),
    ),
    canJoin && button(t("join"), () => enterRoom({ type: "join", room: room.id }), { class: "primary" }),
    button(t(isMine ? "goBack" : "watch"), () => enterRoom({ type: "watch", room: room.id })),
  );
};

/** @type {(signal: AbortSignal) => HTMLElement} */
export const lobbyView = (signal) => {
  const [list, games] = [h("ul", { class: "list" }), h("div", { class: "game-cards" })];
  const order = ["waiting", "playing", "over"];
  follow(["prefs"], () => redraw(games, KINDS.map(gameCard)), signal);
  follow(
    ["lobby", "room"],
    () => {
      const rooms = [...state.rooms.values()].sort(
        (a, b) => order.indexOf(a.stage) - order.indexOf(b.stage) || a.id - b.id,
      );
      redraw(
        list,
        rooms.slice(0, LISTED).map(roomRow),
        rooms.length > LISTED && h("li", { class: "faint" }, t("andMore", rooms.length - LISTED)),
        rooms.length === 0 && h("li", { class: "faint" }, t("noRooms")),
      );
    },
    signal,
  );
  const verse = h(
    "figure",
    { class: "verse" },
    h("p", { class: "context" }, t("verse")),
    h("blockquote", { lang: "zh" }, "有约不来过夜半，", h("wbr"), "闲敲棋子落灯花。"),
    h("figcaption", {}, t("verseAuthor")),
  );
  return h(
    "div",
    { class: "lobby" },
    h("div", { class: "stack" }, verse, games, h("section", { class: "card rooms" }, h("h2", {}, t("rooms")), list)),
    h("aside", { class: "stack" }, peoplePanel(signal), chatPanel(signal)),
  );
};
