// What the boards share: an SVG whose cells are chosen by mouse, finger or keyboard.

import { h, svg } from "../dom.js";
import { t } from "../words.js";

/** @import { Board, Kind, Side } from "../wire.js" */
/** @typedef {[number, number]} Pair Column and row on the screen, or x and y in the SVG. */
/**
 * @template {Board} B
 * @typedef {object} Scene
 * @property {B} board
 * @property {Side} turn
 * @property {string} [last] The move that led here.
 * @property {string} [advice] A move to point out.
 * @property {[string, string][]} [labels] Points, and the texts on them.
 * @property {boolean} [isFlipped]
 * @property {boolean} [canMove]
 */
/**
 * @template {Board} B
 * @typedef {{ element: HTMLElement, show: (scene: Scene<B>) => void }} BoardView
 */
/**
 * @typedef {object} Gestures
 * @property {(cell: Pair, isTouch: boolean) => void} choose A click, a tap, or Enter.
 * @property {(cell: Pair) => string} describe What a screen reader says under the cursor.
 * @property {(cell: Pair, key: string) => boolean} [type] Takes any other key, and says whether it meant something.
 * @property {(cell: Pair | null) => void} [hover]
 * @property {(cell: Pair) => boolean} [grab] Whether a drag may start here.
 * @property {(point: Pair) => void} [drag]
 * @property {(cell: Pair | null) => void} [drop]
 */

export const CELL = 100;
const DRAG_DISTANCE = 25;
/** @type {Record<string, Pair | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(cell: Pair) => string} */
export const placed = ([column, row]) => `translate(${column * CELL} ${row * CELL})`;

/** @type {(from: Pair, to: Pair) => SVGElement} */
export const arrow = (from, to) => {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const tip = Math.hypot(across, down) * CELL - 8;
  const transform = `${placed(from)} rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  return svg("path", { class: "arrow", transform, d: `M16-8H${tip - 38}V-25L${tip} 0L${tip - 38} 25V8H16Z` });
};

/** Cell (0, 0) is centred on the SVG's origin. */
export class Surface {
  /** @type {Pair} */
  #size = [1, 1];
  /** @type {Pair | undefined} */
  #cursor;
  /** @type {{ cell: Pair, point: Pair, canDrag: boolean, isDragging: boolean } | undefined} */
  #press;
  #gestures;
  #wood = svg("rect", { class: "wood" });
  #mark = svg("rect", { class: "cursor", x: -48, y: -48, width: 96, height: 96, rx: 14 });
  #speech = h("div", { class: "unseen", "aria-live": "polite" });
  /** What never changes during a game, and what does. */
  ground = svg("g");
  figures = svg("g");

  /**
   * @param {Kind} kind
   * @param {Gestures} gestures
   */
  constructor(kind, gestures) {
    this.#gestures = gestures;
    const attributes = { tabindex: 0, role: "application", "aria-label": t("boardHelp", t(kind)) };
    this.svg = svg("svg", attributes, this.#wood, this.ground, this.figures, this.#mark);
    this.element = h("div", { class: `board ${kind}` }, this.svg, this.#speech);
    // A click must not take the arrow keys from the page.
    this.svg.addEventListener("mousedown", (event) => event.preventDefault());
    this.svg.addEventListener("pointerdown", (event) => this.#pointerDown(event));
    this.svg.addEventListener("pointermove", (event) => this.#pointerMove(event));
    this.svg.addEventListener("pointerup", (event) => this.#pointerUp(event));
    this.svg.addEventListener("pointercancel", () => this.#release(this.#press?.cell ?? null));
    this.svg.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && gestures.hover?.(null));
    this.svg.addEventListener("keydown", (event) => this.#keyDown(event));
    this.svg.addEventListener("focus", () => this.#step([0, 0]));
  }

  /**
   * @param {Pair} size Columns and rows.
   * @param {Pair} margin From the outer cells' centres to the edge.
   * @returns {void}
   */
  resize(size, margin) {
    this.#size = size;
    const [width, height] = size.map((cells, axis) => (cells - 1) * CELL + 2 * margin[axis]);
    this.svg.setAttribute("viewBox", `${-margin[0]} ${-margin[1]} ${width} ${height}`);
    const box = { x: -margin[0], y: -margin[1], width, height };
    for (const [name, value] of Object.entries(box)) this.#wood.setAttribute(name, `${value}`);
    this.element.style.setProperty("--aspect", `${width / height}`);
  }

  /** @type {(event: PointerEvent) => { point: Pair, cell: Pair | null }} */
  #locate = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    /** @type {Pair} */
    const cell = [Math.round(x / CELL) + 0, Math.round(y / CELL) + 0];
    return { point: [x, y], cell: cell.every((at, axis) => at >= 0 && at < this.#size[axis]) ? cell : null };
  };

  /** @type {(event: PointerEvent) => void} */
  #pointerDown = (event) => {
    const { point, cell } = this.#locate(event);
    if (!cell || event.button !== 0) return;
    this.#press = { cell, point, canDrag: this.#gestures.grab?.(cell) ?? false, isDragging: false };
    this.svg.setPointerCapture(event.pointerId);
  };

  /** @type {(event: PointerEvent) => void} */
  #pointerMove = (event) => {
    const { point, cell } = this.#locate(event);
    const press = this.#press;
    if (press?.canDrag)
      press.isDragging ||= Math.hypot(point[0] - press.point[0], point[1] - press.point[1]) > DRAG_DISTANCE;
    if (press?.isDragging) this.#gestures.drag?.(point);
    else if (event.pointerType !== "touch") this.#gestures.hover?.(cell);
  };

  /** @type {(event: PointerEvent) => void} */
  #pointerUp = (event) => {
    const { cell } = this.#locate(event);
    const isClick = this.#press && !this.#press.isDragging && `${cell}` === `${this.#press.cell}`;
    this.#release(cell);
    if (isClick && cell) this.#gestures.choose(cell, event.pointerType === "touch");
  };

  /** @type {(cell: Pair | null) => void} */
  #release = (cell) => {
    if (this.#press?.isDragging) this.#gestures.drop?.(cell);
    this.#press = undefined;
  };

  /** @type {(step: Pair) => void} */
  #step = (step) => {
    const from = this.#cursor ?? this.#size.map((cells) => Math.floor(cells / 2));
    const [column, row] = from.map((at, axis) => Math.max(0, Math.min(this.#size[axis] - 1, at + step[axis])));
    this.#cursor = [column, row];
    this.#mark.setAttribute("transform", placed(this.#cursor));
    this.#speech.textContent = this.#gestures.describe(this.#cursor);
    this.#gestures.hover?.(this.#cursor);
  };

  /** @type {(event: KeyboardEvent) => void} */
  #keyDown = (event) => {
    const step = STEPS[event.key];
    if (step) this.#step(step);
    else if (this.#cursor && ["Enter", " "].includes(event.key)) this.#gestures.choose(this.#cursor, false);
    else if (event.ctrlKey || event.metaKey || !this.#cursor || !this.#gestures.type?.(this.#cursor, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
