// A player's name and clock, beside the board.

import { h } from "../dom.js";
import { redraw } from "../redraw.js";
import { hasEngine, mySide, state } from "../state.js";
import { SIDES, playerName, sideName, t } from "../words.js";

/** @import { Clocks, Room, Side } from "../wire.js" */

const LOW_MS = 20_000;

/** @type {(milliseconds: number) => string} */
const clockText = (milliseconds) => {
  if (milliseconds < 10_000) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
};

/** @type {(room: Room, clocks: Clocks, side: Side) => HTMLElement} */
const clock = (room, clocks, side) => {
  // The server's clocks run on without us, unless we play its engine.
  const isPaused = !state.isConnected && hasEngine(room) && mySide(room) !== null;
  const elapsed = Math.max(0, (isPaused ? state.disconnected : performance.now()) - state.clocksRead);
  const left = Math.max(0, clocks[side] - (clocks.running === side ? elapsed : 0));
  const isRunning = clocks.running === side && !isPaused;
  return h(
    "span",
    { role: "timer", class: `clock ${isRunning ? "running" : ""} ${left < LOW_MS ? "low" : ""}` },
    clockText(left),
  );
};

/** @type {(element: HTMLElement, room: Room, side: Side) => void} */
export const drawSeat = (element, room, side) => {
  const [player, isPresent] = [room.players[SIDES.indexOf(side)], room.present[SIDES.indexOf(side)]];
  const kind = room.setup.game;
  element.classList.toggle("to-move", room.stage === "playing" && room.turn === side);
  redraw(
    element,
    h("span", { class: `colour ${kind} ${side}` }),
    h("bdi", { class: player ? "name" : "name faint" }, playerName(player)),
    h("span", { class: "faint grow" }, sideName(kind, side), player && !isPresent && ` · ${t("away")}`),
    room.clocks && clock(room, room.clocks, side),
  );
};
