// Setting a position up, to analyse it or play it out.

import { HAND, LETTERS, editorBoard, figure, figureName } from "../../boards/editor.js";
import { button, field, h, select, svg } from "../../dom.js";
import { recall, remember } from "../../prefs.js";
import { redraw } from "../../redraw.js";
import { follow } from "../../state.js";
import { START_FEN, rowsOf, setupOf } from "../../study/positions.js";
import { ofLine } from "../../study/sources.js";
import { replay } from "../../study/study.js";
import { SIDES, causeText, resultText, setupText, sideName, t } from "../../words.js";
import { openSetup } from "../setup.js";

/** @import { Failure } from "../../connection.js" */
/** @import { Layout } from "../../study/positions.js" */
/** @import { Ending, Side } from "../../wire.js" */
/** @import { Ways } from "./index.js" */
/** @typedef {Layout & { isFlipped: boolean }} Work */

export const POSITION_ADDRESS = "#/analysis/position";
const KINGS = "4k4/9/9/9/9/9/9/9/9/3K5";

/** @type {Work | undefined} */
let kept;

/** @type {(work: Work) => void} */
const keepWork = (work) => remember("sessionStorage", "position", JSON.stringify((kept = work)));

/** @type {() => Work} */
const keptWork = () =>
  kept ??
  JSON.parse(recall("sessionStorage", "position") ?? "null") ?? {
    setup: { game: "xiangqi" },
    rows: rowsOf(START_FEN),
    turn: "first",
    isFlipped: false,
  };

/** @type {(layout: Layout, isFlipped: boolean) => void} */
export const editPosition = (layout, isFlipped) => {
  keepWork({ ...layout, isFlipped });
  location.hash = POSITION_ADDRESS;
};

/** @type {(ways: Ways, signal: AbortSignal) => HTMLElement} */
export const positionEditor = (ways, signal) => {
  let work = keptWork();
  const kind = work.setup.game;
  let tool = kind === "xiangqi" ? HAND : "x";
  /** @type {{ failure?: Failure, result?: Ending | null }} What the server says of the position. */
  let verdict = {};
  /** @type {Promise<unknown>} */
  let checking = Promise.resolve();
  const board = editorBoard(kind, (rows) => change({ rows }));
  const [palette, actions] = [h("div", { class: `palette ${kind}` }), h("div", { class: "stack" })];
  const status = h("p", { role: "status" });
  const turn = select(
    "turn",
    SIDES.map((side) => [side, sideName(kind, side)]),
    work.turn,
  );
  turn.addEventListener("change", () => change({ turn: /** @type {Side} */ (turn.value) }));

  /** @type {(changes: Partial<Work>) => void} */
  const change = (changes) => {
    const asked = (work = { ...work, ...changes });
    keepWork(work);
    turn.value = work.turn;
    draw();
    checking = replay(setupOf(work), [])
      .then(
        ({ positions }) => ({ result: positions[0].result }),
        (failure) => ({ failure }),
      )
      .then((answer) => {
        if (asked !== work) return;
        const isNews = JSON.stringify(answer) !== JSON.stringify(verdict);
        verdict = answer;
        if (isNews) draw();
      });
  };

  /** @type {(name: string, label: string, face?: Node) => HTMLElement} */
  const toolButton = (name, label, face) =>
    button(face ?? label, () => [(tool = name), draw()], {
      "aria-label": label,
      "aria-pressed": `${name === tool}`,
      title: face && label,
      class: face ? "board" : "wordy",
    });

  const analyse = async () => {
    await checking;
    const flipped = { isFlipped: work.isFlipped };
    if (!verdict.failure) await ways.visit(ofLine(setupOf(work)).then((study) => Object.assign(study, flipped)));
  };

  const draw = () => {
    const { failure, result } = verdict;
    const [fault] = failure?.details.flatMap((detail) => ("square" in detail ? detail.square : [])) ?? [];
    board.show({ ...work, tool, fault });
    redraw(
      palette,
      [...LETTERS[kind]].map((letter) =>
        toolButton(letter, figureName(letter), svg("svg", { viewBox: "-50 -50 100 104" }, figure(letter))),
      ),
      kind === "xiangqi" && toolButton(HAND, t("moveTool")),
      toolButton(".", t("erase")),
    );
    status.className = `legality ${failure || result ? "problem" : "hint"}`;
    redraw(status, failure ? causeText(failure) : result ? t("alreadyOver", resultText(kind, result)) : t("legal"));
    const empty = kind === "xiangqi" ? rowsOf(KINGS) : work.rows.map((letters) => ".".repeat(letters.length));
    redraw(
      actions,
      h(
        "div",
        { class: "row actions" },
        button(t("clear"), () => change({ rows: empty })),
        kind === "xiangqi" && button(t("startPosition"), () => change({ rows: rowsOf(START_FEN), turn: "first" })),
        button(t("flip"), () => change({ isFlipped: !work.isFlipped })),
      ),
      h(
        "div",
        { class: "row actions" },
        h("a", { class: "button", href: "#/analysis" }, t("cancel")),
        button(t("playOut"), () => openSetup(kind, "either", setupOf(work)), { disabled: !!(failure || result) }),
        button(t("analyse"), analyse, { class: "primary", disabled: !!failure }),
      ),
    );
  };
  follow(["prefs", "connection"], () => change({}), signal);

  const rules = { ...work.setup, fen: null, black: null, white: null };
  return h(
    "div",
    { class: "table analysis position" },
    h("div", { class: "stage" }, board.element),
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "title" }, h("h2", {}, t("setUpTitle")), h("p", { class: "faint" }, setupText(rules))),
      palette,
      status,
      field(t("sideToMove"), turn),
      actions,
      h("p", { class: "faint help" }, t(`setUpHelp.${kind}`)),
    ),
  );
};
