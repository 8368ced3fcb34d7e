// One study: its board, and the panels around it.

import { playSound } from "../../audio.js";
import { canFlip, createBoard } from "../../boards/index.js";
import { button, h } from "../../dom.js";
import { redraw } from "../../redraw.js";
import { follow } from "../../state.js";
import { keep, rememberPlace } from "../../study/shelf.js";
import { turnsTo } from "../../study/steps.js";
import { t } from "../../words.js";
import { complain } from "../notices.js";
import { enginePanel } from "./engine.js";
import { notesPanel } from "./notes.js";
import { referencePanel } from "./reference.js";
import { sourcePanel } from "./source.js";
import { treePanel } from "./tree.js";

/** @import { Step } from "../../study/steps.js" */
/** @import { Study } from "../../study/study.js" */
/** @import { Phrase } from "../../words.js" */
/** @import { Ways } from "./index.js" */
/**
 * @typedef {object} Bench What a panel works with.
 * @property {Study} study
 * @property {Ways} ways
 * @property {AbortSignal} signal
 * @property {HTMLElement} board
 * @property {(step?: Step | null) => unknown} go
 * @property {(move: string) => unknown} play
 * @property {(move?: string) => void} advise
 * @property {() => void} edited Stores and shows a change to the tree.
 */
/**
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {() => void} [draw] Called after each edit and each step.
 * @property {() => void} [arrive] Called after each step, before `draw`.
 */

/** @type {(step: Step, offset: number) => Step | undefined} */
const sibling = (step, offset) => step.parent?.children[step.parent.children.indexOf(step) + offset];

/** @type {Record<string, ((study: Study) => Step | null | undefined) | undefined>} Where each key leads. */
const KEYS = {
  Home: ({ root }) => root,
  ArrowLeft: ({ current }) => current.parent,
  ArrowRight: ({ current }) => current.children[0],
  End: (study) => study.line().at(-1),
  ArrowUp: ({ current }) => sibling(current, -1),
  ArrowDown: ({ current }) => sibling(current, 1),
  m: ({ current }) => turnsTo(current)[0]?.parent,
};

/** @type {[string, Phrase, string][]} */
const JUMPS = [
  ["⇤", "toStart", "Home"],
  ["←", "back", "ArrowLeft"],
  ["→", "forward", "ArrowRight"],
  ["⇥", "toEnd", "End"],
];

/** @type {(study: Study, ways: Ways, signal: AbortSignal) => HTMLElement} */
export const workbench = (study, ways, signal) => {
  const kind = study.setup.game;
  const [board, jumps] = [createBoard(kind, (move) => bench.play(move)), h("div", { class: "row jumps" })];
  /** @type {string | undefined} */
  let advice;

  const drawBoard = () => {
    const { position, ply, notes } = study.current;
    if (!position) return;
    const canMove = kind === "xiangqi" || !position.result;
    board.show({ ...position, last: ply?.move, labels: notes.labels, advice, isFlipped: study.isFlipped, canMove });
  };
  /** @type {(key: string) => unknown} */
  const take = (key) => bench.go(KEYS[key]?.(study));
  const flip = () => {
    study.isFlipped = !study.isFlipped;
    drawBoard();
    rememberPlace(study);
  };
  const draw = () => {
    rememberPlace(study);
    redraw(
      jumps,
      JUMPS.map(([sign, name, key]) => button(sign, () => take(key), { "aria-label": t(name), title: t(name) })),
      button(t("mainLine"), () => take("m"), { disabled: !KEYS.m?.(study), title: t("toMainLine"), class: "wordy" }),
      canFlip(kind) && button(t("flip"), flip, { class: "wordy" }),
    );
    panels.forEach((panel) => panel.draw?.());
  };
  const arrive = () => {
    if (signal.aborted) return;
    bench.advise();
    panels.forEach((panel) => panel.arrive?.());
    draw();
  };

  /** @type {Bench} */
  const bench = {
    study,
    ways,
    signal,
    board: board.element,
    go: (step) => step && step !== study.current && study.go(step).then(arrive, complain),
    play: (move) =>
      study.play(move).then((isNew) => {
        playSound("move");
        if (isNew) keep(Object.assign(study, { isChanged: true }));
        arrive();
      }, complain),
    advise(move) {
      advice = move;
      drawBoard();
    },
    edited() {
      keep(Object.assign(study, { isChanged: true }));
      draw();
    },
  };
  const [source, tree, notes] = [sourcePanel(bench), treePanel(bench), notesPanel(bench)];
  const engine = kind === "xiangqi" || kind === "gomoku" ? [enginePanel(bench)] : [];
  const columns =
    kind === "xiangqi"
      ? [
          [source, tree, notes],
          [...engine, referencePanel(bench)],
        ]
      : [[source, ...engine, tree, notes]];
  const panels = columns.flat();
  follow(["prefs", "connection"], arrive, signal);

  /** @type {(event: KeyboardEvent) => void} */
  const press = (event) => {
    const isElsewhere = /** @type {Element} */ (event.target).closest("dialog, select, textarea");
    if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey || isElsewhere) return;
    // Where there is no variation to turn to, these scroll the page.
    if (/Up|Down/.test(event.key) && !KEYS[event.key]?.(study)) return;
    event.preventDefault();
    take(event.key);
  };
  window.addEventListener("keydown", press, { signal });

  return h(
    "div",
    { class: `table analysis ${columns.length > 1 ? "wide" : ""}` },
    h("div", { class: "stage" }, board.element, jumps),
    columns.map((column) =>
      h(
        "aside",
        { class: "stack" },
        column.map((panel) => panel.element),
      ),
    ),
  );
};
