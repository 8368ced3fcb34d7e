// A game's moves, two to a row.

import { h } from "../dom.js";
import { redraw } from "../redraw.js";
import { skippedPlies } from "../study/positions.js";
import { moveText, t } from "../words.js";

/** @import { Ply, Setup } from "../wire.js" */

/** Scrolls the list, but never the page, to its current move. @type {(list: HTMLElement) => void} */
export const revealCurrent = (list) => {
  requestAnimationFrame(() => {
    const marked = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
    const top = (marked?.offsetTop ?? 0) - list.scrollTop;
    if (top < 30 || top > list.clientHeight - 60) list.scrollTop += top - list.clientHeight / 2;
  });
};

/** @type {() => { element: HTMLElement, show: (setup: Setup, moves: Ply[]) => void }} */
export const moveList = () => {
  const element = h("div", { class: "moves", role: "group", "aria-label": t("moves") });
  return {
    element,
    show(setup, moves) {
      const skipped = skippedPlies(setup);
      const cells = moves.flatMap((move, index) => {
        const attributes = { class: "move", "data-key": index, "aria-current": index + 1 === moves.length && "step" };
        const cell = h("span", attributes, moveText(setup.game, move));
        const number = h("span", { class: "number" }, Math.floor((index + skipped) / 2) + 1);
        if (index === 0 && skipped) return [number, h("span", { class: "gap" }, "…"), cell];
        return (index + skipped) % 2 ? [cell] : [number, cell];
      });
      redraw(element, cells);
      revealCurrent(element);
    },
  };
};
