// The engine's panel on the analysis board: its best lines, and the graph.

import { ask } from "../connection.js";
import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { movesOf } from "../study.js";
import { moveText, t } from "../words.js";
import { evaluationGraph } from "./graph.js";
import { complain } from "./notices.js";

/** @import { Step, Study } from "../study.js" */
/** @import { EngineLine, Score } from "../wire.js" */

/** Stepping quickly through a game starts no search. */
const SETTLE_MS = 150;
const SHOWN_MOVES = 10;
let isOn = true;

/** @type {(score: Score) => string} */
const scoreText = ({ points, win_in: plies }) =>
  plies === null
    ? `${(points ?? 0) > 0 ? "+" : ""}${points}`.replace("-", "−")
    : `${plies < 0 ? "−" : "+"}M${Math.ceil(Math.abs(plies) / 2)}`;

/** A lost connection has its own notice. @type {(error: { code: string }) => void} */
const report = (error) => {
  if (error.code !== "offline") complain(error);
};

/**
 * @param {Study} study
 * @param {{ go: (step: Step) => void, play: (move: string) => void, advise: (move?: string) => void }} board
 * @param {AbortSignal} signal
 * @returns {{ element: HTMLElement, update: () => void }}
 */
export function enginePanel(study, board, signal) {
  const [depth, list] = [h("span", { class: "faint" }), h("div", { class: "engine-lines" })];
  const toggle = h("input", { type: "checkbox", checked: isOn });
  const graph = evaluationGraph(board.go);
  let [analysing, graphing] = [new AbortController(), new AbortController()];
  /** @type {Step | undefined} The end of the line being graphed. */
  let graphed;

  /** @type {(lines: EngineLine[], reached?: number) => void} */
  const show = (lines, reached) => {
    depth.textContent = reached ? t("depth", reached) : "";
    redraw(
      list,
      lines.map(({ score, moves }) => {
        const text = moves
          .slice(0, SHOWN_MOVES)
          .map((ply) => moveText(study.setup.game, ply))
          .join(" ");
        return button([h("b", {}, scoreText(score)), h("span", {}, text)], () => board.play(moves[0].move), {
          "data-key": `${study.path().length} ${moves[0].move}`,
        });
      }),
    );
    graph.show(study.line(), study.current);
  };

  const search = () => {
    const [step, line, setup] = [study.current, study.line(), study.setup];
    ask(
      { type: "analyse", setup, moves: movesOf(study.path()) },
      (notice) => {
        if (notice.type !== "analysis") return;
        step.score = notice.lines[0]?.score ?? step.score;
        show(notice.lines, notice.depth);
        board.advise(notice.lines[0]?.moves[0]?.move);
      },
      analysing.signal,
    ).catch(report);

    if (graphed === line.at(-1) || line.every((each) => each.score || each === step)) return;
    graphed = line.at(-1);
    graphing.abort();
    graphing = new AbortController();
    ask(
      { type: "graph", setup, moves: movesOf(line) },
      (notice) => {
        if (notice.type !== "graph") return;
        line[notice.ply].score ??= notice.score;
        graph.show(study.line(), study.current);
      },
      graphing.signal,
    ).catch(() => (graphed = undefined));
  };

  const stop = () => {
    [analysing, graphing].forEach((each) => each.abort());
    graphed = undefined;
    ask({ type: "stop" }).catch(report);
  };

  const update = () => {
    analysing.abort();
    analysing = new AbortController();
    show([]);
    board.advise();
    list.hidden = !isOn;
    const wanted = analysing.signal;
    setTimeout(() => isOn && !wanted.aborted && search(), SETTLE_MS);
  };

  toggle.addEventListener("change", () => {
    isOn = toggle.checked;
    stop();
    update();
  });
  signal.addEventListener("abort", stop);
  const title = h("div", { class: "row" }, h("label", { class: "row grow" }, toggle, h("b", {}, t("engine"))), depth);
  return { element: h("section", { class: "card stack engine" }, title, list, graph.element), update };
}
