// A xiangqi or gomoku board on which anything may be put anywhere.

import { fill, svg } from "../dom.js";
import { gomokuPoint } from "../study/positions.js";
import { t } from "../words.js";
import { gomokuGround, stone } from "./gomoku.js";
import { piece } from "./pieces.js";
import { Surface, placed } from "./surface.js";
import { xiangqiGround } from "./xiangqi.js";

/** @import { Phrase } from "../words.js" */
/** @import { Pair } from "./surface.js" */
/**
 * @typedef {object} Worktop
 * @property {string[]} rows
 * @property {string} tool A letter to put down, "." to erase, or `HAND` to move what is there.
 * @property {boolean} isFlipped
 * @property {string} [fault] The point to blame.
 */

export const HAND = "hand";
export const LETTERS = { xiangqi: "KABNRCPkabnrcp", gomoku: "xo" };

/** @type {(letter: string, cell?: Pair) => SVGElement} */
export const figure = (letter, cell = [0, 0]) =>
  LETTERS.gomoku.includes(letter) ? stone(letter === "x", cell) : svg("g", { transform: placed(cell) }, piece(letter));

/** @type {(letter: string) => string} */
export const figureName = (letter) => {
  if (LETTERS.gomoku.includes(letter)) return t(letter === "x" ? "blackStone" : "whiteStone");
  return t(/** @type {Phrase} */ (`piece.${letter}`));
};

/** @type {(kind: "xiangqi" | "gomoku", change: (rows: string[]) => void) => { element: HTMLElement, show: (top: Worktop) => void }} */
export const editorBoard = (kind, change) => {
  /** @type {Worktop} */
  let top;
  /** @type {Pair | null} The cell whose piece is in the hand. */
  let held = null;
  /** @type {Pair} */
  let grabbed = [0, 0];
  /** @type {Map<string, SVGElement>} */
  let figures = new Map();

  /** From the screen to the rows, or back. @type {(cell: Pair) => Pair} */
  const turned = ([column, row]) =>
    top.isFlipped ? [top.rows[0].length - 1 - column, top.rows.length - 1 - row] : [column, row];
  /** @type {(cell: Pair) => string} */
  const letterAt = (cell) => top.rows[turned(cell)[1]][turned(cell)[0]];
  /** Xiangqi counts its ranks from 0. @type {(cell: Pair) => string} */
  const nameOf = (cell) => gomokuPoint(...turned(cell), top.rows.length - +(kind === "xiangqi"));

  /** @type {(...changes: [Pair | null, string][]) => void} */
  const put = (...changes) => {
    const rows = top.rows.map((letters) => [...letters]);
    for (const [cell, letter] of changes) if (cell) rows[turned(cell)[1]][turned(cell)[0]] = letter;
    held = null;
    change(rows.map((letters) => letters.join("")));
  };

  /** A side has one king, so placing it moves it. @type {(cell: Pair, letter: string) => void} */
  const place = (cell, letter) => {
    const row = /k/i.test(letter) ? top.rows.findIndex((letters) => letters.includes(letter)) : -1;
    put([row < 0 ? null : turned([top.rows[row].indexOf(letter), row]), "."], [cell, letter]);
  };

  const draw = () => {
    const cells = top.rows.flatMap((letters, row) => [...letters].map((_, column) => turned([column, row])));
    const taken = cells.filter((cell) => letterAt(cell) !== ".");
    figures = new Map(taken.map((cell) => [`${cell}`, figure(letterAt(cell), cell)]));
    if (kind === "xiangqi") figures.forEach((each) => each.classList.add("movable"));
    const fault = cells.find((cell) => nameOf(cell) === top.fault);
    fill(
      surface.figures,
      fault && svg("circle", { class: "check", r: 58, transform: placed(fault) }),
      held && svg("circle", { class: "selected", r: 52, transform: placed(held) }),
      [...figures.values()],
    );
  };

  const surface = new Surface(kind, {
    describe: (cell) => `${nameOf(cell)} ${letterAt(cell) === "." ? "" : figureName(letterAt(cell))}`,
    choose(cell) {
      if (top.tool !== HAND) return place(cell, letterAt(cell) === top.tool ? "." : top.tool);
      if (held) return put([held, "."], [cell, letterAt(held)]);
      held = letterAt(cell) === "." ? null : cell;
      draw();
    },
    type(cell, key) {
      const letter = ["Delete", "Backspace"].includes(key) ? "." : [...LETTERS[kind]].find((each) => each === key);
      if (letter) place(cell, letter);
      return !!letter;
    },
    grab: (cell) => kind === "xiangqi" && letterAt((grabbed = cell)) !== ".",
    drag([x, y]) {
      const dragged = /** @type {SVGElement} */ (figures.get(`${grabbed}`));
      dragged.setAttribute("transform", `translate(${x} ${y}) scale(1.1)`);
      if (dragged.nextSibling) surface.figures.append(dragged);
    },
    drop: (cell) => put([grabbed, "."], [cell, letterAt(grabbed)]),
  });

  return {
    element: surface.element,
    show(next) {
      if (`${[next.rows, next.tool, next.isFlipped]}` !== `${[top?.rows, top?.tool, top?.isFlipped]}`) held = null;
      top = next;
      const { rows, isFlipped } = top;
      if (kind === "xiangqi") xiangqiGround(surface, isFlipped);
      else gomokuGround(surface, [rows[0].length, rows.length], isFlipped);
      draw();
    },
  };
};
