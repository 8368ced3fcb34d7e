// The heaps of Nim, each on its own row or rows. A token takes itself and all after it; moves
// that split a heap are buttons, which appear when a token of that heap is chosen.

import { button, fill, h, svg } from "../dom.js";
import { moveText } from "../words.js";
import { stone } from "./gomoku.js";
import { CELL, Surface } from "./surface.js";

/** @import { NimBoard } from "../wire.js" */
/** @import { BoardView, Pair, Scene } from "./surface.js" */
/** @typedef {{ heap: number, taken: number, cell: Pair }} Token Its heap counts from 1. */

const WIDEST = 13;

/** @type {(play: (move: string) => void) => BoardView<NimBoard>} */
export const nimBoard = (play) => {
  /** @type {Scene<NimBoard>} */
  let scene;
  /** @type {Token[]} */
  let tokens = [];
  /** @type {Token | undefined} */
  let aimed;
  // The board never shrinks, so that nothing jumps as the heaps do.
  let [columns, rows] = [7, 3];
  const splits = h("div", { class: "splits" });

  /** @type {(cell: Pair | null) => Token | undefined} */
  const tokenAt = (cell) => tokens.find((token) => `${token.cell}` === `${cell}`);
  /** @type {(token: Token) => string} */
  const moveOf = (token) => `${token.heap}:${token.taken}`;
  /** @type {(token: Token) => boolean} */
  const isLegal = (token) => !!scene.canMove && scene.board.legal.includes(moveOf(token));

  /** @type {(cell: Pair | null) => void} */
  const aim = (cell) => {
    aimed = tokenAt(cell);
    const [advisedHeap, advised] = (scene.advice ?? "").split(":").map(Number);
    /** @type {(token: Token) => (string | false | undefined)[]} */
    const looks = (token) => [
      isLegal(token) && "movable",
      aimed && isLegal(aimed) && token.heap === aimed.heap && token.taken <= aimed.taken && "ghost",
      token.heap === advisedHeap && token.taken <= advised && "advised",
    ];
    fill(
      surface.figures,
      tokens.map((token) => stone(true, token.cell, looks(token).filter(Boolean).join(" "))),
    );
  };

  const surface = new Surface("nim", {
    hover: aim,
    describe(cell) {
      const token = tokenAt(cell);
      return token ? moveText("nim", { move: moveOf(token) }) : "";
    },
    choose(cell, isTouch) {
      const token = tokenAt(cell);
      if (!token || !scene.canMove) return;
      const moves = scene.board.legal.filter((move) => move.startsWith(`${token.heap}:`));
      if (moves.some((move) => move.split(":").length > 2)) {
        fill(
          splits,
          moves.map((move) => button(moveText("nim", { move }), () => play(move))),
        );
      } else if (isTouch && token !== aimed) aim(cell);
      else play(moveOf(token));
    },
  });
  surface.element.append(splits);

  return {
    element: surface.element,
    show(next) {
      if (`${next.board.heaps}` !== `${scene?.board.heaps}` || !next.canMove) fill(splits);
      scene = next;
      let row = 0;
      const trays = scene.board.heaps.map((size, index) => {
        const [top, lines] = [row, Math.max(1, Math.ceil(size / WIDEST))];
        row += lines;
        columns = Math.max(columns, Math.min(size, WIDEST));
        return { heap: index + 1, size, top, lines };
      });
      rows = Math.max(rows, row);
      tokens = trays.flatMap(({ heap, size, top }) =>
        Array.from({ length: size }, (_, at) => ({
          heap,
          taken: size - at,
          cell: /** @type {Pair} */ ([at % WIDEST, top + Math.floor(at / WIDEST)]),
        })),
      );
      surface.resize([columns, rows], [130, 85]);
      const lastHeap = Number.parseInt(scene.last ?? "");
      fill(
        surface.ground,
        trays.flatMap(({ heap, size, top, lines }) => [
          svg("rect", {
            class: heap === lastHeap ? "tray last" : "tray",
            x: -52,
            y: top * CELL - 46,
            width: columns * CELL + 4,
            height: lines * CELL - 8,
            rx: 46,
          }),
          svg("text", { class: "label", x: -90, y: top * CELL + 9 }, `${heap}.`),
          svg("text", { class: "label count", x: columns * CELL - 10, y: top * CELL + 12 }, size),
        ]),
      );
      aim(null);
    },
  };
};
