// The engine's panel on the analysis board: its best lines, the graph and the review.

import { ask } from "../../connection.js";
import { button, h } from "../../dom.js";
import { prefs, setPref } from "../../prefs.js";
import { redraw } from "../../redraw.js";
import { movesOf } from "../../study/steps.js";
import { moveText, t } from "../../words.js";
import { complain } from "../notices.js";
import { evaluationGraph } from "./graph.js";
import { reviewer } from "./review.js";

/** @import { Failure } from "../../connection.js" */
/** @import { Step } from "../../study/steps.js" */
/** @import { EngineLine, Ply, Score } from "../../wire.js" */
/** @import { Bench, Panel } from "./workbench.js" */

/** Stepping quickly through a game starts no search. */
const SETTLE_MS = 150;
const SHOWN_MOVES = 10;

/** @type {(score: Score) => string} */
const scoreText = ({ points, win_in: plies }) =>
  plies === null
    ? `${(points ?? 0) > 0 ? "+" : ""}${points}`.replace("-", "−")
    : `${plies < 0 ? "−" : "+"}M${Math.ceil(Math.abs(plies) / 2)}`;

/** A lost connection has its own notice. @type {(error: Failure) => void} */
const report = (error) => {
  if (error.code !== "offline") complain(error);
};

/** @type {(bench: Bench) => Panel} */
export const enginePanel = (bench) => {
  const { study, signal } = bench;
  const [depth, list] = [h("span", { class: "faint" }), h("div", { class: "engine-lines" })];
  const bans = h("div", { class: "bans row wrap" });
  const toggle = h("input", { type: "checkbox", checked: prefs.engine === "on" });
  const graph = evaluationGraph(bench.go);
  let [analysing, graphing] = [new AbortController(), new AbortController()];
  /** @type {Step | undefined} The end of the line being graphed. */
  let graphed;

  const drawGraph = () => graph.show(study.line(), study.current);
  /** @type {(ply: Ply) => string} */
  const textOf = (ply) => moveText(study.setup.game, ply);
  /** @type {(banned: Ply[]) => void} */
  const ban = (banned) => {
    study.current.banned = banned;
    arrive();
  };

  /** @type {(line: EngineLine) => HTMLElement} */
  const row = ({ score, moves }) => {
    const text = [h("b", {}, scoreText(score)), h("span", {}, moves.slice(0, SHOWN_MOVES).map(textOf).join(" "))];
    const label = t("ruleOut", textOf(moves[0]));
    return h(
      "div",
      { class: "row", "data-key": `${study.current.id} ${moves[0].move}` },
      button(text, () => bench.play(moves[0].move), { class: "line", "data-key": "line" }),
      button("✕", () => ban([...study.current.banned, moves[0]]), {
        class: "quiet",
        "aria-label": label,
        title: label,
      }),
    );
  };

  /** @type {(lines: EngineLine[], reached?: number) => void} */
  const show = (lines, reached) => {
    depth.textContent = reached ? t("depth", reached) : "";
    redraw(list, lines.filter(({ moves }) => moves.length).map(row));
    drawGraph();
  };

  const search = () => {
    const step = study.current;
    ask(
      { type: "analyse", setup: study.setup, moves: study.moves(), ban: step.banned.map((ply) => ply.move) },
      (notice) => {
        if (notice.type !== "analysis") return;
        const [best] = notice.lines;
        const isOver = step.position?.result && step.children.length === 0;
        if (best && !isOver && step.banned.length === 0) step.score = best.score;
        show(notice.lines, notice.depth);
        bench.advise(best?.moves[0]?.move);
      },
      analysing.signal,
    ).catch(report);
  };

  /** Asks only for the stretch of the line that lacks scores. */
  const fillGraph = () => {
    const line = study.line();
    const [from, last] = [line.findIndex((step) => !step.score), line.findLastIndex((step) => !step.score)];
    if (review.isRunning() || graphed === line.at(-1) || from < 0) return;
    graphed = line.at(-1);
    graphing.abort();
    graphing = new AbortController();
    ask(
      { type: "graph", setup: study.setup, moves: movesOf(line.slice(0, last + 2)), from },
      (notice) => {
        if (notice.type !== "graph") return;
        line[notice.ply].score ??= notice.score;
        drawGraph();
      },
      graphing.signal,
    ).catch(() => (graphed = undefined));
  };

  const stop = () => {
    [analysing, graphing].forEach((each) => each.abort());
    review.abandon();
    graphed = undefined;
    ask({ type: "stop" }).catch(report);
  };

  const arrive = () => {
    analysing.abort();
    analysing = new AbortController();
    show([]);
    bench.advise();
    list.hidden = bans.hidden = !toggle.checked;
    const { banned } = study.current;
    /** @type {(ply: Ply) => HTMLElement} */
    const chip = (ply) =>
      button(h("s", {}, textOf(ply)), () => ban(banned.filter((other) => other !== ply)), {
        "aria-label": t("allow", textOf(ply)),
        title: t("allow", textOf(ply)),
      });
    redraw(bans, banned.length > 0 && [h("span", { class: "faint" }, t("ruledOut")), ...banned.map(chip)]);
    const wanted = analysing.signal;
    setTimeout(() => toggle.checked && !wanted.aborted && [search(), fillGraph()], SETTLE_MS);
  };

  const restart = () => {
    stop();
    arrive();
  };
  const review = reviewer(bench, { restart, drawGraph, report });
  toggle.addEventListener("change", () => {
    setPref("engine", toggle.checked ? "on" : "off");
    restart();
  });
  signal.addEventListener("abort", stop);

  const name = h("label", { class: "row" }, toggle, h("b", {}, t("engine")));
  const title = h("div", { class: "row" }, name, depth, review.control);
  return {
    element: h("section", { class: "card stack engine" }, title, list, bans, graph.element, review.summary),
    arrive,
    draw() {
      drawGraph();
      review.draw();
    },
  };
};
