// Xiangqi pieces, with a character or a picture. A piece is its FEN letter.

import { svg } from "../dom.js";
import { prefs } from "../prefs.js";

/** @type {Record<string, string>} */
export const CHARACTERS = {
  K: "帥",
  A: "仕",
  B: "相",
  N: "傌",
  R: "俥",
  C: "炮",
  P: "兵",
  k: "將",
  a: "士",
  b: "象",
  n: "馬",
  r: "車",
  c: "砲",
  p: "卒",
};

/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;

/** @type {(eighth: number) => string} */
const gapBetweenSpokes = (eighth) => {
  /** @type {(radius: number, turn: number) => string} */
  const at = (radius, turn) =>
    [Math.cos, Math.sin].map((part) => (radius * part(((eighth + turn) * Math.PI) / 4)).toFixed(1)).join(" ");
  return `M${at(8, 0.3)}L${at(20, 0.12)}A20 20 0 0 1 ${at(20, 0.88)}L${at(8, 0.7)}Z`;
};

/** @type {Record<string, string>} A crown, a shield, an elephant, a horse, a wheel, a cannon and a soldier. */
const PICTURES = {
  k: `M-19 11L-25-13L-11-3L0-20L11-3L25-13L19 11ZM-19 15H19V21H-19Z${disc(0, -24, 3.5)}`,
  a: "M0-25Q10-18 20-18C21 5 14 18 0 26C-14 18-21 5-20-18Q-10-18 0-25ZM0-12L-9 0L0 12L9 0Z",
  b: `M-14-17C-5-21 2-17 4-16C18-19 26-9 25 4L23 21H15L14 10H4L3 21H-5L-6 4Q-11 5-15 0C-20 5-19 12-16 16L-21 19C-29 9-28-11-14-17Z${disc(-16, -8, 2)}M-3-14Q6-5-4 0Q1-6-3-14Z`,
  n: `M-13 23C-13 12-3 8-2-1Q-8 2-12 3L-17 8L-24 2L-22-4L-10-17L-8-26L-2-20C17-19 21 3 19 23Z${disc(-10, -10, 2)}`,
  r: `${disc(0, 0, 25)}${[0, 1, 2, 3, 4, 5, 6, 7].map(gapBetweenSpokes).join("")}${disc(0, 0, 3)}`,
  c: `M-24 5C-28-3-22-7-17-9L17-21L18-23L22-24L27-10L23-9L21-10L7-3A15 15 0 0 0-17 8Q-22 9-24 5Z${disc(-2, 10, 12)}${disc(-2, 10, 7.5)}${disc(-2, 10, 3)}`,
  p: `${disc(0, -14, 9)}M-10-4H10V1H5Q6 12 16 17V23H-16V17Q-6 12-5 1H-10Z`,
};

/** @type {(letter: string) => SVGGElement} */
export const piece = (letter) =>
  svg(
    "g",
    { class: `piece ${letter === letter.toUpperCase() ? "red" : "black"}` },
    svg("circle", { class: "shadow", r: 45, cx: 2, cy: 6 }),
    svg("circle", { class: "rim", r: 44, cy: 3 }),
    svg("circle", { class: "face", r: 44, cy: -1 }),
    svg("circle", { class: "ring", r: 37.5, cy: -1 }),
    prefs.pieces === "pictures"
      ? svg("path", { class: "picture", d: PICTURES[letter.toLowerCase()] })
      : svg("text", { y: 17, lang: "zh-Hant" }, CHARACTERS[letter]),
  );
