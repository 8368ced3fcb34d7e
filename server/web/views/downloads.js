// The files that each game is downloaded as.

import { h } from "../dom.js";
import { tOr } from "../words.js";

/** @import { Kind } from "../wire.js" */

/** @type {Record<Kind, { game: string[], study: string[] }>} A study's formats hold variations and comments. */
export const FORMATS = {
  xiangqi: { game: ["pgn", "gbk", "xqf"], study: ["pgn", "gbk", "xqf", "json"] },
  gomoku: { game: ["sgf", "psq"], study: ["sgf", "lib", "json"] },
  tictactoe: { game: ["json"], study: ["json"] },
  nim: { game: ["json"], study: ["json"] },
};

/** @type {(format: string) => string} */
export const formatQuery = (format) => `format=${format === "gbk" ? "pgn&encoding=gbk" : format}`;

/** @type {(format: string) => string | false} */
export const formatTitle = (format) => tOr(`format.${format}`, "") || false;

/** @type {(route: string, formats: string[]) => HTMLElement[]} */
export const downloadLinks = (route, formats) =>
  formats.map((format) => {
    const href = `api/${route}/record?${formatQuery(format)}`;
    const attributes = { class: "button quiet", href, title: formatTitle(format), download: true };
    return h("a", attributes, `↓ ${format.toUpperCase()}`);
  });
