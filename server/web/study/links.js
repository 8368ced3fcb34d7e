// Addresses that hold a whole line of play, and so open in any browser.

/** @import { Setup } from "../wire.js" */

const PREFIX = "#/analysis/line?";
/** @type {Record<string, (text: string) => unknown>} The settings that are not text. */
const READERS = {
  size: Number,
  height: Number,
  occurrence: Number,
  heaps: (text) => text.split(",").map(Number),
  misere: (text) => text === "true",
  white_begins: (text) => text === "true",
};

/** @type {(setup: Setup, moves: string[], ply: number) => string} */
export const writeLink = (setup, moves, ply) => {
  const fields = Object.entries({ ...setup, moves: moves.join(" "), ply }).filter(([, value]) => value);
  return PREFIX + new URLSearchParams(fields.map(([name, value]) => [name, `${value}`]));
};

/** The server checks what it says. @type {(address: string) => { setup: Setup, moves: string[], ply: number } | null} */
export const readLink = (address) => {
  if (!address.startsWith(PREFIX)) return null;
  const { moves = "", ply, ...settings } = Object.fromEntries(new URLSearchParams(address.slice(PREFIX.length)));
  const read = Object.entries(settings).map(([name, text]) => [
    name,
    Object.hasOwn(READERS, name) ? READERS[name](text) : text,
  ]);
  return { setup: Object.fromEntries(read), moves: moves.split(" ").filter(Boolean), ply: +ply || 0 };
};
