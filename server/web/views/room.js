// A room: the board between its players, and what they can do.

import { canFlip, createBoard } from "../boards/index.js";
import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { follow, hasEngine, isMyMove, mySide, state } from "../state.js";
import { SIDES, moveText, offerText, playerName, resultText, setupText, sideName, t } from "../words.js";
import { chatPanel } from "./chat.js";
import { moveList } from "./moves.js";
import { attempt, confirmThen } from "./notices.js";
import { peoplePanel } from "./people.js";
import { drawSeat } from "./seat.js";

/** @import { Child } from "../dom.js" */
/** @import { Kind, OfferKind, Reason, Room } from "../wire.js" */

/** @type {(Reason | undefined)[]} Endings that no move has caused, and so no undo reverses. */
const OFF_THE_BOARD = ["time", "resignation", "left", "agreement", "aborted"];

/** @type {(room: Room) => string} */
const statusText = (room) => {
  if (room.stage === "waiting") return t("waitingFor");
  if (room.result) return resultText(room.setup.game, room.result);
  const absent = room.players.filter((_, place) => !room.present[place]);
  if (room.held) return t("awaiting", absent.map(playerName).join(", "));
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
    { class: "offer row", "data-key": kind },
    h("span", { class: "grow" }, offerText(room.offer, room.players)),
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
  const canReopen = side && isOver && hasEngine(room) && !OFF_THE_BOARD.includes(room.result?.reason);
  const wouldLose = isPlaying && !hasEngine(room) && room.moves.length > 0 && room.present.every(Boolean);
  const leave = () => attempt({ type: "leave" });
  return [
    isPlaying &&
      hasEngine(room) &&
      button(t("hint"), () => attempt({ type: "hint" }), { disabled: room.turn !== side }),
    (isPlaying || canReopen) && offer("undo", room.moves.length >= (room.turn === side ? 2 : 1)),
    isPlaying && !hasEngine(room) && offer("draw", true),
    isPlaying &&
      button(t("resign"), () => confirmThen(t("resignQuestion"), t("resign"), () => attempt({ type: "resign" }))),
    side && isOver && offer("rematch", room.present.every(Boolean)),
    isOver && h("a", { class: "button", href: `#/games/${room.game}` }, t("review")),
    canFlip(room.setup.game) && button(t("flip"), flip),
    button(t("leave"), () => (wouldLose ? confirmThen(t("leaveQuestion"), t("leave"), leave) : leave())),
  ];
};

/** @type {(signal: AbortSignal, kind: Kind) => HTMLElement} */
export const roomView = (signal, kind) => {
  let isTurned = false;
  const board = createBoard(kind, (move) => attempt({ type: "move", move, ply: state.room?.moves.length }));
  const [far, near] = [h("div", { class: "seat row" }), h("div", { class: "seat row" })];
  const [offer, summary] = [h("div", { class: "offers" }), h("div", { class: "stack" })];
  const status = h("h2", { class: "status", role: "status" });
  const [moves, people] = [moveList(), peoplePanel(signal)];
  const movesCard = h("section", { class: "card grow" }, moves.element);

  /** @type {(room: Room) => boolean} */
  const isSecondNear = (room) => (mySide(room) === "second") !== isTurned;
  const drawSeats = () => {
    if (!state.room) return;
    drawSeat(far, state.room, isSecondNear(state.room) ? "first" : "second");
    drawSeat(near, state.room, isSecondNear(state.room) ? "second" : "first");
  };

  const draw = () => {
    const room = state.room;
    if (room?.setup.game !== kind) return;
    board.show({
      board: room.board,
      turn: room.turn,
      last: room.moves.at(-1)?.move,
      advice: state.hint?.move,
      isFlipped: kind === "xiangqi" ? isSecondNear(room) : isTurned,
      canMove: isMyMove(),
    });
    drawSeats();
    redraw(status, statusText(room));
    status.classList.toggle("over", room.stage === "over");
    const flip = () => {
      isTurned = !isTurned;
      draw();
    };
    redraw(offer, offerBox(room));
    redraw(
      summary,
      h("p", { class: "faint" }, setupText(room.setup, room.clock)),
      h("div", { class: "row wrap actions" }, actions(room, flip)),
      // What comes and goes is below the buttons, so that it never moves them.
      state.hint && h("p", { class: "hint" }, t("hintIs", moveText(kind, state.hint))),
      room.held && room.clock && h("p", { class: "faint" }, t("clocksHeld")),
      room.watchers.length > 0 &&
        h("p", { class: "faint" }, t("watchers", room.watchers.map(({ name }) => name).join(", "))),
    );
    moves.show(room.setup, room.moves);
    people.hidden = !(movesCard.hidden = room.stage === "waiting");
  };
  follow(["room", "prefs"], draw, signal);
  const ticker = setInterval(drawSeats, 100);
  signal.addEventListener("abort", () => clearInterval(ticker));

  return h(
    "div",
    { class: "table" },
    h("div", { class: "stage" }, far, board.element, near),
    h(
      "aside",
      { class: "stack" },
      h("section", { class: "card desk" }, h("div", { class: "headline" }, status, offer), summary),
      movesCard,
      people,
      chatPanel(signal),
    ),
  );
};
