// The move list: the main line two to a row, and each variation under the move that it replaces.

import { button, h } from "../../dom.js";
import { redraw } from "../../redraw.js";
import { skippedPlies } from "../../study/positions.js";
import { MARKS, markOf, subtree } from "../../study/steps.js";
import { moveText, t } from "../../words.js";
import { revealCurrent } from "../moves.js";

/** @import { Step } from "../../study/steps.js" */
/** @import { Bench, Panel } from "./workbench.js" */

/** In a larger tree, only the current line is written out, with the first move of each alternative. */
const UNFOLDED_MOVES = 1000;
const DEEPEST_INDENT = 4;
const QUOTED_CHARACTERS = 60;

/** @type {(step: Step) => Step[]} */
const alternatives = (step) => (step.parent?.children[0] === step ? step.parent.children.slice(1) : []);

/**
 * The steps that are written without a break, in the order of reading. `level` is 0 for the main line.
 * @type {(root: Step, isOpen: (step: Step) => boolean) => { steps: Step[], level: number, isFolded: boolean }[]}
 */
const runsOf = (root, isOpen) => {
  const runs = [];
  const pending = root.children.slice(0, 1).map((first) => ({ first, level: 0 }));
  for (let next; (next = pending.pop());) {
    const { first, level } = next;
    /** @type {(step: Step) => boolean} */
    const isLast = (step) => alternatives(step).length > 0 || (level > 0 ? !isOpen(step) : !!step.notes.comment);
    const steps = [first];
    let last = first;
    while (last.children[0] && !isLast(last)) steps.push((last = last.children[0]));
    const isCut = level > 0 && !isOpen(last);
    runs.push({ steps, level, isFolded: isCut && last.children.length > 0 });
    if (!isCut && last.children[0]) pending.push({ first: last.children[0], level });
    pending.push(
      ...alternatives(last)
        .map((other) => ({ first: other, level: level + 1 }))
        .reverse(),
    );
  }
  return runs;
};

/** @type {(comment: string) => HTMLElement | false} */
const quote = (comment) => {
  const text = comment.slice(0, 2 * QUOTED_CHARACTERS).trim();
  const shown = [...text].slice(0, QUOTED_CHARACTERS).join("");
  return !!text && h("span", { class: "quote" }, shown, shown.length < text.length && "…");
};

/** @type {(bench: Bench) => Panel} */
export const treePanel = ({ study, go }) => {
  const list = h("div", { class: "moves", role: "group", "aria-label": t("moves") });
  const skipped = skippedPlies(study.setup);
  /** @type {(step: Step) => boolean} */
  const isFirstPlayers = (step) => (step.depth + skipped) % 2 === 1;
  /** @type {(step: Step) => number} */
  const number = (step) => Math.ceil((step.depth + skipped) / 2);

  /** @type {(step: Step, prefix?: string) => HTMLElement} */
  const move = (step, prefix) =>
    button(
      [
        prefix && h("span", { class: "faint" }, prefix),
        step.ply && moveText(study.setup.game, step.ply),
        markOf(step) > 0 && h("b", { class: `mark-${markOf(step)}` }, MARKS[markOf(step)]),
      ],
      () => go(step),
      { class: "move", "data-key": step.id, "aria-current": step === study.current && "step" },
    );

  /** @type {(steps: Step[]) => (HTMLElement | false)[]} */
  const mainRun = (steps) =>
    steps.flatMap((step, place) => [
      (isFirstPlayers(step) || place === 0) && h("span", { class: "number" }, number(step)),
      !isFirstPlayers(step) && place === 0 && h("span", { class: "gap" }, "…"),
      move(step),
      quote(step.notes.comment),
    ]);

  /** @type {(run: ReturnType<typeof runsOf>[number]) => HTMLElement} */
  const variation = ({ steps, level, isFolded }) =>
    h(
      "div",
      { class: `variation level-${Math.min(level, DEEPEST_INDENT)}`, "data-key": steps[0].id },
      steps.flatMap((step, place) => [
        move(step, isFirstPlayers(step) ? `${number(step)}. ` : place === 0 ? `${number(step)}… ` : undefined),
        quote(step.notes.comment),
      ]),
      isFolded && "…",
    );

  return {
    element: h("section", { class: "card grow record" }, list),
    draw() {
      const [line, isSmall] = [new Set(study.line()), subtree(study.root).length <= UNFOLDED_MOVES];
      const runs = runsOf(study.root, (step) => isSmall || line.has(step));
      redraw(
        list,
        quote(study.root.notes.comment),
        runs.flatMap((run) => (run.level ? variation(run) : mainRun(run.steps))),
        runs.length === 0 && h("p", { class: "quote" }, t("noMoves")),
      );
      revealCurrent(list);
    },
  };
};
