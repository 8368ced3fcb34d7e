// The gomoku board.

import { fill, svg } from "../dom.js";
import { gomokuPoint } from "../study/positions.js";
import { sideName } from "../words.js";
import { CELL, Surface, placed } from "./surface.js";

/** @import { GomokuBoard } from "../wire.js" */
/** @import { BoardView, Pair, Scene } from "./surface.js" */

/** @type {(isBlack: boolean, cell: Pair, extra?: string) => SVGElement} */
export const stone = (isBlack, cell, extra = "") =>
  svg(
    "g",
    { class: `stone ${isBlack ? "black" : "white"} ${extra}`, transform: placed(cell) },
    svg("circle", { class: "shadow", r: 46, cx: 3, cy: 5 }),
    svg("circle", { class: "face", r: 45 }),
    svg("ellipse", { class: "gleam", cx: -13, cy: -18, rx: 17, ry: 12, transform: "rotate(-12)" }),
  );

/** @type {(surface: Surface, size: Pair, isFlipped: boolean) => void} */
export const gomokuGround = (surface, [width, height], isFlipped) => {
  const [columns, rows] = [[...Array(width).keys()], [...Array(height).keys()]];
  const [right, bottom] = [(width - 1) * CELL, (height - 1) * CELL];
  const lines = [...columns.map((at) => `M${at * CELL} 0V${bottom}`), ...rows.map((at) => `M0 ${at * CELL}H${right}`)];
  const corners =
    Math.min(width, height) >= 11
      ? [3, width - 4].flatMap((column) => [
          [column, 3],
          [column, height - 4],
        ])
      : [];
  const stars = [...corners, ...(width % 2 && height % 2 ? [[(width - 1) / 2, (height - 1) / 2]] : [])];
  /** @type {(column: number, row: number) => string} */
  const pointAt = (column, row) =>
    isFlipped ? gomokuPoint(width - 1 - column, height - 1 - row, height) : gomokuPoint(column, row, height);
  surface.resize([width, height], [100, 100]);
  fill(surface.ground, [
    svg("path", { class: "lines", d: lines.join("") }),
    svg("rect", { class: "lines frame", width: right, height: bottom }),
    ...stars.map(([column, row]) => svg("circle", { class: "star", r: 10, transform: placed([column, row]) })),
    ...columns.map((at) => svg("text", { class: "label", x: at * CELL, y: bottom + 80 }, pointAt(at, 0)[0])),
    ...rows.map((at) => svg("text", { class: "label", x: -72, y: at * CELL + 12 }, pointAt(0, at).slice(1))),
  ]);
};

/** @type {(play: (move: string) => void) => BoardView<GomokuBoard>} */
export const gomokuBoard = (play) => {
  /** @type {Scene<GomokuBoard>} */
  let scene;
  let [width, height] = [0, 0];
  let aimed = "";
  const preview = svg("g");

  /** Turning the board twice is no turn. @type {(cell: Pair) => Pair} */
  const turned = ([column, row]) => (scene.isFlipped ? [width - 1 - column, height - 1 - row] : [column, row]);
  /** @type {(cell: Pair) => string} */
  const pointAt = (cell) => gomokuPoint(...turned(cell), height);
  /** @type {(point: string) => Pair} */
  const cellOf = (point) => turned([point.charCodeAt(0) - 97, height - +point.slice(1)]);
  /** @type {(cell: Pair) => string} */
  const letterAt = (cell) => scene.board.rows[turned(cell)[1]][turned(cell)[0]];

  /** @type {(cell: Pair | null) => void} */
  const aim = (cell) => {
    const isFree = cell && scene.canMove && letterAt(cell) === ".";
    aimed = isFree ? pointAt(cell) : "";
    fill(preview, isFree && stone(scene.turn === "first", cell, "ghost"));
  };

  const surface = new Surface("gomoku", {
    hover: aim,
    describe: (cell) =>
      `${pointAt(cell)} ${letterAt(cell) === "." ? "" : sideName("gomoku", letterAt(cell) === "x" ? "first" : "second")}`,
    choose(cell, isTouch) {
      // A finger is wider than a point, so its first tap only aims.
      if (isTouch && aimed !== pointAt(cell)) aim(cell);
      else if (scene.canMove) play(pointAt(cell));
    },
  });

  return {
    element: surface.element,
    show(next) {
      scene = next;
      const { board, last, advice, labels = [] } = scene;
      [width, height] = [board.rows[0].length, board.rows.length];
      gomokuGround(surface, [width, height], !!scene.isFlipped);
      const stones = board.rows.flatMap((letters, row) =>
        [...letters].map((letter, column) => letter !== "." && stone(letter === "x", turned([column, row]))),
      );
      fill(
        surface.figures,
        board.forbidden.map((point) =>
          svg("path", { class: "forbidden", d: "M-20-20L20 20M20-20L-20 20", transform: placed(cellOf(point)) }),
        ),
        stones,
        board.line.map((point) => svg("circle", { class: "winning", r: 45, transform: placed(cellOf(point)) })),
        last && last !== "pass" && svg("circle", { class: "latest", r: 13, transform: placed(cellOf(last)) }),
        advice && svg("circle", { class: "advice", r: 38, transform: placed(cellOf(advice)) }),
        labels.map(([point, text]) => svg("text", { class: "tag", y: 20, transform: placed(cellOf(point)) }, text)),
        preview,
      );
      aim(aimed ? cellOf(aimed) : null);
    },
  };
};
