// A board for any of the games.

import { gomokuBoard } from "./gomoku.js";
import { nimBoard } from "./nim.js";
import { tictactoeBoard } from "./tictactoe.js";
import { xiangqiBoard } from "./xiangqi.js";

/** @import { Board, Kind } from "../wire.js" */
/** @import { BoardView } from "./surface.js" */

const MAKERS = { xiangqi: xiangqiBoard, gomoku: gomokuBoard, tictactoe: tictactoeBoard, nim: nimBoard };

/** The caller shows it only boards of that kind. @type {(kind: Kind, play: (move: string) => void) => BoardView<Board>} */
export const createBoard = (kind, play) => /** @type {BoardView<Board>} */ (MAKERS[kind](play));

/** @type {(kind: Kind) => boolean} */
export const canFlip = (kind) => kind === "xiangqi" || kind === "gomoku";
