// The xiangqi board.

import { fill, svg } from "../dom.js";
import { rowsOf } from "../study/positions.js";
import { CHARACTERS, piece } from "./pieces.js";
import { CELL, Surface, arrow, placed } from "./surface.js";

/** @import { XiangqiBoard } from "../wire.js" */
/** @import { BoardView, Pair, Scene } from "./surface.js" */

const FILES = "abcdefghi";

/** The corners that mark where cannons and soldiers start. @type {(cell: number[]) => string} */
const station = ([column, row]) =>
  [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ]
    .filter(([across]) => column + across >= 0 && column + across <= 8)
    .map(([across, down]) => `M${column * CELL + across * 22} ${row * CELL + down * 7}h${-across * 15}v${down * 15}`)
    .join("");

/** @type {(surface: Surface, isFlipped: boolean) => void} */
export const xiangqiGround = (surface, isFlipped) => {
  const ranks = Array.from({ length: 10 }, (_, row) => `M0 ${row * CELL}h800`);
  const files = Array.from(
    { length: 9 },
    (_, column) => `M${column * CELL} 0${column % 8 ? "v400m0 100v400" : "v900"}`,
  );
  const palaces = "M300 0l200 200m0-200l-200 200M300 700l200 200m0-200l-200 200";
  const stations = [
    [1, 2],
    [7, 2],
    [0, 3],
    [2, 3],
    [4, 3],
    [6, 3],
    [8, 3],
  ].flatMap(([column, row]) => [
    [column, row],
    [column, 9 - row],
  ]);
  // Each player counts the files from their own right.
  const [far, near] = isFlipped ? ["一二三四五六七八九", "987654321"] : ["123456789", "九八七六五四三二一"];
  /** @type {(labels: string, y: number) => SVGElement[]} */
  const numbers = (labels, y) =>
    [...labels].map((label, column) => svg("text", { class: "label", x: column * CELL, y }, label));
  surface.resize([9, 10], [62, 90]);
  fill(surface.ground, [
    svg("rect", { class: "river", y: 400, width: 800, height: 100 }),
    svg("path", { class: "lines", d: [...ranks, ...files, palaces, ...stations.map(station)].join("") }),
    svg("rect", { class: "lines frame", x: -9, y: -9, width: 818, height: 918 }),
    svg("text", { class: "river-name", x: 200, y: 470 }, "楚\u3000河"),
    svg("text", { class: "river-name", x: 600, y: 470 }, "漢\u3000界"),
    ...numbers(far, -56),
    ...numbers(near, 975),
  ]);
};

/** @type {(fen: string) => Map<string, string>} Pieces by square. */
const piecesOf = (fen) => {
  const squares = rowsOf(fen).flatMap((letters, row) =>
    [...letters].map((letter, file) => [`${FILES[file]}${9 - row}`, letter]),
  );
  return new Map(/** @type {[string, string][]} */ (squares.filter(([, letter]) => letter !== ".")));
};

/** @type {(play: (move: string) => void) => BoardView<XiangqiBoard>} */
export const xiangqiBoard = (play) => {
  /** @type {Scene<XiangqiBoard>} */
  let scene;
  /** @type {Map<string, string>} */
  let pieces = new Map();
  /** @type {Map<string, SVGGElement>} */
  let figures = new Map();
  let [selected, dropped] = ["", ""];

  /** @type {(cell: Pair) => string} */
  const squareAt = ([column, row]) => (scene.isFlipped ? `${FILES[8 - column]}${row}` : `${FILES[column]}${9 - row}`);
  /** @type {(square: string) => Pair} */
  const cellOf = ([file, rank]) =>
    scene.isFlipped ? [8 - FILES.indexOf(file), +rank] : [FILES.indexOf(file), 9 - +rank];
  /** @type {(square: string) => boolean} */
  const isOwn = (square) =>
    !!scene.canMove && (scene.turn === "first" ? /[A-Z]/ : /[a-z]/).test(pieces.get(square) ?? "");
  /** @type {(name: string, square: string, r: number) => SVGElement} */
  const spot = (name, square, r) => svg("circle", { class: name, r, transform: placed(cellOf(square)) });

  const draw = () => {
    const { board, last, advice } = scene;
    const targets = selected
      ? board.legal.filter((move) => move.startsWith(selected)).map((move) => move.slice(2))
      : [];
    figures = new Map(
      [...pieces].map(([square, letter]) => [
        square,
        svg(
          "g",
          { transform: placed(cellOf(square)), "data-square": square, class: isOwn(square) && "movable" },
          piece(letter),
        ),
      ]),
    );
    fill(
      surface.figures,
      last && [spot("origin", last.slice(0, 2), 17), spot("last", last.slice(2), 52)],
      board.check && spot("check", board.check, 55),
      selected && spot("selected", selected, 52),
      [...figures.values()],
      targets.map((square) => (pieces.has(square) ? spot("capture", square, 47) : spot("target", square, 14))),
      advice && arrow(cellOf(advice.slice(0, 2)), cellOf(advice.slice(2))),
    );
  };

  /** An illegal try goes to the server too, which says what is wrong with it. @type {(square: string) => void} */
  const moveTo = (square) => {
    if (selected && !isOwn(square)) play(selected + square);
    selected = "";
  };

  let grabbed = "";
  const surface = new Surface("xiangqi", {
    describe: (cell) => `${squareAt(cell)} ${CHARACTERS[pieces.get(squareAt(cell)) ?? ""] ?? ""}`,
    choose(cell) {
      const square = squareAt(cell);
      if (isOwn(square) && square !== selected) selected = square;
      else moveTo(square);
      draw();
    },
    grab: (cell) => isOwn((grabbed = squareAt(cell))),
    drag([x, y]) {
      if (!isOwn(grabbed)) return;
      if (selected !== grabbed) {
        selected = grabbed;
        draw();
      }
      const figure = /** @type {SVGGElement} */ (figures.get(grabbed));
      figure.setAttribute("transform", `translate(${x} ${y}) scale(1.1)`);
      if (figure.nextSibling) surface.figures.append(figure);
    },
    drop(cell) {
      const square = cell ? squareAt(cell) : grabbed;
      dropped = selected + square;
      if (square !== grabbed) moveTo(square);
      draw();
    },
  });

  /** @type {(move: string) => void} */
  const slide = (move) => {
    const [from, to] = [cellOf(move.slice(0, 2)), cellOf(move.slice(2))];
    const start = `translate(${(from[0] - to[0]) * CELL}px, ${(from[1] - to[1]) * CELL}px)`;
    figures
      .get(move.slice(2))
      ?.firstElementChild?.animate({ transform: [start, "none"] }, { duration: 170, easing: "ease-out" });
  };

  return {
    element: surface.element,
    show(next) {
      const isNew = next.board.fen !== scene?.board.fen;
      const isStep = isNew && next.last && next.last !== dropped && pieces.has(next.last.slice(0, 2));
      scene = next;
      pieces = piecesOf(scene.board.fen);
      if (isNew || !scene.canMove) selected = dropped = "";
      xiangqiGround(surface, !!scene.isFlipped);
      draw();
      if (isStep && next.last && !matchMedia("(prefers-reduced-motion)").matches) slide(next.last);
    },
  };
};
