// The tic-tac-toe board.

import { fill, svg } from "../dom.js";
import { Surface, placed } from "./surface.js";

/** @import { TictactoeBoard } from "../wire.js" */
/** @import { BoardView, Pair, Scene } from "./surface.js" */

/** @type {(index: number) => Pair} */
const cellOf = (index) => [index % 3, Math.floor(index / 3)];
/** @type {(cell: Pair) => number} */
const indexOf = ([column, row]) => 3 * row + column;

/** @type {(letter: string, cell: Pair, extra?: string) => SVGElement} */
const mark = (letter, cell, extra = "") =>
  letter === "x"
    ? svg("path", { class: `mark cross ${extra}`, d: "M-24-24L24 24M24-24L-24 24", transform: placed(cell) })
    : svg("circle", { class: `mark nought ${extra}`, r: 26, transform: placed(cell) });

/** @type {(name: string, index: number) => SVGElement} */
const tile = (name, index) =>
  svg("rect", { class: name, x: -43, y: -43, width: 86, height: 86, rx: 10, transform: placed(cellOf(index)) });

/** @type {(play: (move: string) => void) => BoardView<TictactoeBoard>} */
export const tictactoeBoard = (play) => {
  /** @type {Scene<TictactoeBoard>} */
  let scene;
  const preview = svg("g");
  const surface = new Surface("tictactoe", {
    describe: (cell) => `${"abc"[cell[0]]}${3 - cell[1]} ${scene.board.cells[indexOf(cell)].replace(".", "")}`,
    choose: (cell) => scene.canMove && play(`${indexOf(cell)}`),
    hover(cell) {
      const isFree = cell && scene.canMove && scene.board.cells[indexOf(cell)] === ".";
      fill(preview, isFree && mark(scene.turn === "first" ? "x" : "o", cell, "ghost"));
    },
  });
  surface.resize([3, 3], [70, 70]);
  fill(
    surface.ground,
    svg("path", { class: "lines", d: "M50-45V245M150-45V245M-45 50H245M-45 150H245" }),
    [0, 1, 2].flatMap((at) => [
      svg("text", { class: "label", x: 100 * at, y: 262 }, "abc"[at]),
      svg("text", { class: "label", x: -58, y: 100 * at + 3 }, 3 - at),
    ]),
  );

  return {
    element: surface.element,
    show(next) {
      scene = next;
      const { board, last, advice } = scene;
      fill(
        surface.figures,
        last && tile("last", +last),
        board.line.map((index) => tile("winning", index)),
        advice && tile("advice", +advice),
        [...board.cells].map((letter, index) => letter !== "." && mark(letter, cellOf(index))),
        fill(preview),
      );
    },
  };
};
