// A game's moves, two to a row.

import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { moveText, t } from "../words.js";

/** @import { Ply, Setup } from "../wire.js" */

/** @typedef {(setup: Setup, moves: Ply[], current: number, go?: (ply: number) => void, isNoted?: (ply: number) => boolean) => void} ShowMoves */

/** `current` and `ply` count the moves played. @type {() => { element: HTMLElement, show: ShowMoves }} */
export const moveList = () => {
  const element = h("div", { class: "moves", role: "group", "aria-label": t("moves") });
  /** @type {ShowMoves} */
  const show = (setup, moves, current, go, isNoted) => {
    const secondBegins =
      setup.game === "xiangqi" ? setup.fen?.split(" ")[1] === "b" : setup.game === "gomoku" && setup.white_begins;
    const skipped = secondBegins ? 1 : 0;
    const cells = moves.flatMap((move, index) => {
      const attributes = {
        class: `move ${isNoted?.(index + 1) ? "noted" : ""}`,
        "data-key": index,
        "aria-current": index + 1 === current && "step",
      };
      const text = moveText(setup.game, move);
      const cell = go ? button(text, () => go(index + 1), attributes) : h("span", attributes, text);
      const number = h("span", { class: "number" }, Math.floor((index + skipped) / 2) + 1);
      if (index === 0 && skipped) return [number, h("span", { class: "move" }, "…"), cell];
      return (index + skipped) % 2 ? [cell] : [number, cell];
    });
    redraw(element, cells);
    requestAnimationFrame(() => {
      const marked = /** @type {HTMLElement | null} */ (element.querySelector("[aria-current]"));
      element.scrollTop = (marked?.offsetTop ?? 0) - element.clientHeight / 2;
    });
  };
  return { element, show };
};
