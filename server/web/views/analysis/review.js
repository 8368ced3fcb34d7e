// Reviewing the current line: its mistakes get a mark, and the better moves become variations.

import { ask } from "../../connection.js";
import { button, h } from "../../dom.js";
import { redraw } from "../../redraw.js";
import { skippedPlies } from "../../study/positions.js";
import { FAULTS, MARKS, graft, markOf, movesOf, pathTo, setMark } from "../../study/steps.js";
import { replay } from "../../study/study.js";
import { SIDES, sideName, t } from "../../words.js";

/** @import { Failure } from "../../connection.js" */
/** @import { Step } from "../../study/steps.js" */
/** @import { Judged, Side } from "../../wire.js" */
/** @import { Bench } from "./workbench.js" */

const BETTER_PLIES = 5;

/**
 * @param {Bench} bench
 * @param {{ restart: () => void, drawGraph: () => void, report: (error: Failure) => void }} engine
 * @returns {{ control: HTMLElement, summary: HTMLElement, draw: () => void, isRunning: () => boolean, abandon: () => void }}
 */
export function reviewer({ study, signal, go, edited }, engine) {
  const [control, summary] = [h("div", { class: "review" }), h("div", { class: "faults" })];
  /** @type {{ line: Step[], life: AbortController } | undefined} */
  let running;

  /** @type {(step: Step, judged: Judged) => Promise<void>} */
  const take = async (step, { score, best, glyph }) => {
    const parent = /** @type {Step} */ (step.parent);
    parent.score = best.score;
    step.score ??= score;
    step.isReviewed = true;
    engine.drawGraph();
    draw();
    if (!glyph) return;
    // An engine's line may run past the end of the game, which a tree must not.
    const moves = [...movesOf(pathTo(parent)), ...best.moves.slice(0, BETTER_PLIES).map((ply) => ply.move)];
    const checked = await replay(study.setup, moves, moves.length).catch(() => null);
    if (signal.aborted) return;
    graft(parent, checked?.moves.slice(parent.depth) ?? best.moves.slice(0, 1));
    if (!markOf(step)) setMark(step, glyph);
    edited();
  };

  const abandon = () => {
    running?.life.abort();
    running = undefined;
    draw();
  };

  /** @type {(step: Step) => boolean} */
  const isDue = (step) => !!step.ply && step.ply.move !== "pass" && !step.isReviewed;

  const start = () => {
    const [line, life] = [study.line(), new AbortController()];
    const [from, moves] = [line.findIndex(isDue) - 1, movesOf(line.slice(0, line.findLastIndex(isDue) + 1))];
    engine.restart();
    running = { line, life };
    draw();
    ask(
      { type: "review", setup: study.setup, moves, from },
      (notice) => notice.type === "judged" && take(line[notice.ply], notice),
      life.signal,
    )
      .catch(engine.report)
      .then(abandon);
  };

  /** Each count leads to the next such move. @type {(side: Side, line: Step[]) => HTMLElement} */
  const tally = (side, line) => {
    const own = line.filter((step) => SIDES[(step.depth + skippedPlies(study.setup) + 1) % 2] === side);
    const counts = FAULTS.map((glyph) => {
      const steps = own.filter((step) => markOf(step) === glyph);
      const next = steps.find((step) => step.depth > study.current.depth) ?? steps[0];
      const label = `${t(`mark.${glyph}`)}: ${steps.length}`;
      return button([h("b", { class: `mark-${glyph}` }, MARKS[glyph]), ` ${steps.length}`], () => go(next), {
        "data-key": glyph,
        "aria-label": label,
        title: label,
        disabled: !next,
      });
    });
    return h("div", { class: "row" }, h("span", { class: "grow" }, sideName(study.setup.game, side)), counts);
  };

  const draw = () => {
    const line = study.line();
    const isDone = line.length > 1 && !line.some(isDue);
    const done = running?.line.filter((step) => step.isReviewed).length;
    redraw(
      control,
      running
        ? button(t("stopReview", `${done}`, running.line.length - 1), engine.restart, { "data-key": "stop" })
        : button(t(isDone ? "reviewed" : "reviewGame"), start, { disabled: !line.some(isDue), title: t("reviewHelp") }),
    );
    const hasFaults = line.some((step) => FAULTS.some((glyph) => markOf(step) === glyph));
    redraw(summary, (isDone || hasFaults) && SIDES.map((side) => tally(side, line)));
  };

  return { control, summary, draw, abandon, isRunning: () => !!running };
}
