// Positions as rows of letters, top row first, with "." for an empty point.

/** @import { GomokuSetup, Position, Setup, Side, XiangqiSetup } from "../wire.js" */
/** @typedef {({ game: "xiangqi" } & XiangqiSetup) | ({ game: "gomoku" } & GomokuSetup)} BoardSetup */
/** @typedef {{ setup: BoardSetup, rows: string[], turn: Side }} Layout The setup gives only the rules. */

export const START_FEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/** @type {(fen: string) => string[]} */
export const rowsOf = (fen) =>
  fen
    .split(" ")[0]
    .replace(/\d/g, (gap) => ".".repeat(+gap))
    .split("/");

/** Only xiangqi and gomoku have one. @type {(setup: Setup, position?: Position) => Layout | null} */
export const layoutOf = (setup, position) => {
  if (!position) return null;
  const { board, turn } = position;
  if (setup.game === "xiangqi" && board.game === "xiangqi") return { setup, rows: rowsOf(board.fen), turn };
  return setup.game === "gomoku" && board.game === "gomoku" ? { setup, rows: board.rows, turn } : null;
};

/** @type {(column: number, row: number, height: number) => string} */
export const gomokuPoint = (column, row, height) => `${String.fromCharCode(97 + column)}${height - row}`;

/** A game that begins there. @type {(layout: Layout) => BoardSetup} */
export const setupOf = ({ setup, rows, turn }) => {
  if (setup.game === "xiangqi") {
    const pieces = rows.join("/").replace(/\.+/g, (gap) => `${gap.length}`);
    return { ...setup, fen: `${pieces} ${turn === "first" ? "w" : "b"} - - 0 1` };
  }
  const [black, white] = ["x", "o"].map((stone) =>
    rows
      .flatMap((letters, row) =>
        [...letters].flatMap((letter, column) => (letter === stone ? gomokuPoint(column, row, rows.length) : [])),
      )
      .join(""),
  );
  return { ...setup, size: rows[0].length, height: rows.length, black, white, white_begins: turn === "second" };
};

/** @type {(setup: Setup) => boolean} */
export const isSetUp = (setup) =>
  setup.game === "xiangqi"
    ? !!setup.fen && setup.fen !== START_FEN
    : setup.game === "gomoku" && !!(setup.black || setup.white);

/** 1 if the second player begins, so that move numbers count from the first player's turn. @type {(setup: Setup) => number} */
export const skippedPlies = (setup) =>
  +(setup.game === "xiangqi" ? setup.fen?.split(" ")[1] === "b" : setup.game === "gomoku" && !!setup.white_begins);
