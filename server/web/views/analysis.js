// The analysis board, which also replays past games.

import { playSound } from "../audio.js";
import { canFlip, createBoard } from "../boards/index.js";
import { button, h } from "../dom.js";
import { rebuild, redraw } from "../redraw.js";
import { follow } from "../state.js";
import { Study, pliesOf } from "../study.js";
import { moveText, resultText, t } from "../words.js";
import { enginePanel } from "./engine.js";
import { loader } from "./loading.js";
import { moveList } from "./moves.js";
import { complain } from "./notices.js";
import { sourcePanel } from "./sources.js";

/** @import { Step } from "../study.js" */
/** @import { Phrase } from "../words.js" */
/** @import { Adopt } from "./sources.js" */

/** @type {Study | undefined} The board that was open last, so that a visit elsewhere does not lose it. */
let kept;

/** @type {[string, Phrase, string, (line: Step[], at: number) => Step | undefined][]} */
const JUMPS = [
  ["⇤", "toStart", "Home", (line) => line[0]],
  ["←", "back", "ArrowLeft", (line, at) => line[at - 1]],
  ["→", "forward", "ArrowRight", (line, at) => line[at + 1]],
  ["⇥", "toEnd", "End", (line) => line.at(-1)],
];

/** @type {(study: Study, adopt: Adopt, signal: AbortSignal) => HTMLElement[]} */
const workbench = (study, adopt, signal) => {
  const kind = study.setup.game;
  let isFlipped = false;
  /** @type {(change: Promise<void>) => Promise<void>} */
  const after = (change) => change.then(() => (signal.aborted ? undefined : draw()), complain);
  /** @type {(step: Step | undefined) => unknown} */
  const go = (step) => step && step !== study.current && after(study.go(step));
  /** @type {(move: string) => unknown} */
  const play = (move) => after(study.play(move).then(() => playSound("move")));
  /** @type {(advice?: string) => void} */
  const advise = (advice) => {
    const { position, ply } = study.current;
    if (position)
      board.show({ ...position, last: ply?.move, advice, isFlipped, canMove: kind === "xiangqi" || !position.result });
  };

  const [board, moves, notes] = [createBoard(kind, play), moveList(), h("div", { class: "notes stack" })];
  const engine = kind === "xiangqi" || kind === "gomoku" ? enginePanel(study, { go, play, advise }, signal) : null;
  const draw = () => {
    const [line, { comment, children, position }] = [study.line(), study.current];
    advise();
    moves.show(
      study.setup,
      pliesOf(line),
      line.indexOf(study.current),
      (ply) => go(line[ply]),
      (ply) => !!line[ply].comment || line[ply - 1].children.length > 1,
    );
    const branches = children.map((child) => child.ply && button(moveText(kind, child.ply), () => go(child)));
    redraw(
      notes,
      position?.result && h("b", {}, resultText(kind, position.result)),
      comment !== "" && h("p", { class: "comment" }, comment),
      children.length > 1 && h("div", { class: "row wrap" }, h("span", { class: "faint" }, t("variations")), branches),
    );
    engine?.update();
  };
  follow(["prefs", "connection"], draw, signal);

  /** @type {(jump: (typeof JUMPS)[number]) => unknown} */
  const take = ([, , , target]) => go(target(study.line(), study.path().length - 1));
  window.addEventListener(
    "keydown",
    (event) => {
      const jump = JUMPS.find(([, , key]) => key === event.key);
      if (!jump || event.altKey || /** @type {Element} */ (event.target).closest("dialog, select")) return;
      event.preventDefault();
      take(jump);
    },
    { signal },
  );
  const flip = () => {
    isFlipped = !isFlipped;
    draw();
  };
  const jumps = JUMPS.map((jump) => button(jump[0], () => take(jump), { "aria-label": t(jump[1]), title: t(jump[1]) }));
  return [
    h(
      "div",
      { class: "stage" },
      board.element,
      h("div", { class: "row jumps" }, jumps, canFlip(kind) && button(t("flip"), flip)),
    ),
    h(
      "aside",
      { class: "stack" },
      sourcePanel(study, adopt),
      engine?.element,
      h("section", { class: "card grow" }, moves.element, notes),
    ),
  ];
};

/** @type {(signal: AbortSignal, savedId?: string) => HTMLElement} */
export const analysisView = (signal, savedId) => {
  const view = h("div", { class: "table analysis", ondragover: (event) => event.preventDefault() });
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());
  /** @type {(study: Study) => void} */
  const show = (study) => {
    if (signal.aborted) return;
    life.abort();
    life = new AbortController();
    if (!study.saved) kept = study;
    rebuild(view, workbench(study, adopt, life.signal));
  };
  /** @type {Adopt} */
  const adopt = (coming) => Promise.resolve(coming).then(show, complain);
  view.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) adopt(Study.ofFile(event.dataTransfer.files[0]));
  });
  const { element, load } = loader(signal);
  view.append(element);
  load(async () => show(await (savedId ? Study.ofSaved(savedId) : (kept ?? Study.ofLine({ game: "xiangqi" })))));
  return view;
};
