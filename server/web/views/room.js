// A room: the board between its players, and what they can do.

import { canFlip, createBoard } from "../boards/index.js";
import { button, fill, h, redraw } from "../dom.js";
import { follow, mySide, state } from "../state.js";
import { SIDES, moveText, playerName, resultText, setupText, sideName, t } from "../words.js";
import { chatPanel } from "./chat.js";
import { moveList } from "./moves.js";
import { attempt, confirmThen } from "./notices.js";
import { peoplePanel } from "./people.js";

/** @import { Child } from "../dom.js" */
/** @import { Kind, OfferKind, Room, Side } from "../wire.js" */

const LOW_MS = 20_000;

/** @type {(milliseconds: number) => string} */
const clockText = (milliseconds) => {
  if (milliseconds < 10_000) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
};

/** @type {(room: Room) => boolean} */
const hasEngine = (room) => room.players.some((player) => player?.level);

/** @type {(room: Room) => string} */
const statusText = (room) => {
  if (room.stage === "waiting") return t("waitingFor");
  if (room.result) return resultText(room.setup.game, room.result);
  const check = room.board.game === "xiangqi" && room.board.check ? `${t("check")} ` : "";
  if (room.turn === mySide(room)) return check + t("yourMove");
  return (
    check +
    (room.players[SIDES.indexOf(room.turn)]?.level ? t("thinking") : t("toMove", sideName(room.setup.game, room.turn)))
  );
};

/** @type {(room: Room) => Child} */
const offerBox = (room) => {
  if (!room.offer || !mySide(room)) return null;
  const { kind, by } = room.offer;
  if (by === mySide(room)) return h("p", { class: "faint" }, t("asked"));
  return h(
    "div",
    { class: "offer row" },
    h("span", { class: "grow" }, t(`asks.${kind}`, playerName(room.players[SIDES.indexOf(by)]))),
    button(t("accept"), () => attempt({ type: "answer", kind, accept: true }), { class: "primary" }),
    button(t("decline"), () => attempt({ type: "answer", kind, accept: false })),
  );
};

/** @type {(room: Room, flip: () => void) => Child[]} */
const actions = (room, flip) => {
  const side = mySide(room);
  const [isPlaying, isOver] = [side && room.stage === "playing", room.stage === "over"];
  /** @type {(kind: OfferKind, isPossible: boolean) => Child} */
  const offer = (kind, isPossible) =>
    button(t(kind), () => attempt({ type: "offer", kind }), {
      disabled: !isPossible || room.offer !== null,
      class: kind === "rematch" && "primary",
    });
  const wouldLose = isPlaying && !hasEngine(room) && room.moves.length > 0 && room.present.every(Boolean);
  return [
    isPlaying &&
      hasEngine(room) &&
      button(t("hint"), () => attempt({ type: "hint" }), { disabled: room.turn !== side }),
    isPlaying && offer("undo", room.moves.length >= (room.turn === side ? 2 : 1)),
    isPlaying && !hasEngine(room) && offer("draw", true),
    isPlaying && button(t("resign"), () => confirmThen(t("resignQuestion"), t("resign"), { type: "resign" })),
    side && isOver && offer("rematch", room.present.every(Boolean)),
    isOver && h("a", { class: "button", href: `#/games/${room.game}` }, t("review")),
    canFlip(room.setup.game) && button(t("flip"), flip),
    button(t("leave"), () =>
      wouldLose ? confirmThen(t("leaveQuestion"), t("leave"), { type: "leave" }) : attempt({ type: "leave" }),
    ),
  ];
};

/** @type {(signal: AbortSignal, kind: Kind) => HTMLElement} */
export const roomView = (signal, kind) => {
  let isTurned = false;
  const board = createBoard(kind, (move) => attempt({ type: "move", move, ply: state.room?.moves.length }));
  const [far, near, summary] = [
    h("div", { class: "seat row" }),
    h("div", { class: "seat row" }),
    h("div", { class: "stack" }),
  ];
  const faces = { first: h("span", { role: "timer" }), second: h("span", { role: "timer" }) };
  const status = h("h2", { class: "status", role: "status" });
  const [moves, people] = [moveList(), peoplePanel(signal)];
  const movesCard = h("section", { class: "card grow" }, moves.element);

  const tick = () => {
    const clocks = state.room?.clocks;
    if (!clocks) return;
    for (const side of SIDES) {
      const isRunning = clocks.running === side && state.isConnected;
      const left = Math.max(0, clocks[side] - (isRunning ? performance.now() - state.clocksRead : 0));
      faces[side].className = `clock ${isRunning ? "running" : ""} ${left < LOW_MS ? "low" : ""}`;
      faces[side].textContent = clockText(left);
    }
  };

  /** @type {(element: HTMLElement, room: Room, side: Side) => void} */
  const drawSeat = (element, room, side) => {
    const [player, isPresent] = [room.players[SIDES.indexOf(side)], room.present[SIDES.indexOf(side)]];
    element.classList.toggle("to-move", room.stage === "playing" && room.turn === side);
    fill(
      element,
      h("span", { class: `colour ${kind} ${side}` }),
      h("bdi", { class: player ? "name" : "name faint" }, playerName(player)),
      h("span", { class: "faint grow" }, sideName(kind, side), player && !isPresent && ` · ${t("away")}`),
      room.clocks && faces[side],
    );
  };

  const draw = () => {
    const room = state.room;
    if (room?.setup.game !== kind) return;
    const isSecondNear = (mySide(room) === "second") !== isTurned;
    board.show({
      board: room.board,
      turn: room.turn,
      last: room.moves.at(-1)?.move,
      advice: state.hint?.move,
      isFlipped: kind === "xiangqi" ? isSecondNear : isTurned,
      canMove: room.stage === "playing" && room.turn === mySide(room),
    });
    drawSeat(far, room, isSecondNear ? "first" : "second");
    drawSeat(near, room, isSecondNear ? "second" : "first");
    tick();
    status.textContent = statusText(room);
    status.classList.toggle("over", room.stage === "over");
    const flip = () => {
      isTurned = !isTurned;
      draw();
    };
    redraw(
      summary,
      h("p", { class: "faint" }, setupText(room.setup, room.clock)),
      state.hint && h("p", { class: "hint" }, t("hintIs", moveText(kind, state.hint))),
      offerBox(room),
      h("div", { class: "row wrap actions" }, actions(room, flip)),
      room.watchers.length > 0 &&
        h("p", { class: "faint" }, t("watchers", room.watchers.map(({ name }) => name).join(", "))),
    );
    moves.show(room.setup, room.moves, room.moves.length);
    people.hidden = !(movesCard.hidden = room.stage === "waiting");
  };
  follow(["room", "prefs"], draw, signal);
  const ticker = setInterval(tick, 100);
  signal.addEventListener("abort", () => clearInterval(ticker));

  return h(
    "div",
    { class: "table" },
    h("div", { class: "stage" }, far, board.element, near),
    h(
      "aside",
      { class: "stack" },
      h("section", { class: "card" }, status, summary),
      movesCard,
      people,
      chatPanel(signal, "room"),
    ),
  );
};
