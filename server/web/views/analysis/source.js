// What the board's game is, and the ways to save it, share it and open another.

import { button, field, h, select } from "../../dom.js";
import { redraw } from "../../redraw.js";
import { layoutOf, setupOf } from "../../study/positions.js";
import { isMine } from "../../study/saving.js";
import { discard } from "../../study/shelf.js";
import { afresh, ofFile, ofUpload } from "../../study/sources.js";
import { dateText, problemText, resultText, setupText, studyTitle, t, tOr } from "../../words.js";
import { complain, confirmThen } from "../notices.js";
import { GOMOKU_RULES, openSetup } from "../setup.js";
import { askForBoard, askForName, askForText } from "./dialogs.js";
import { editPosition } from "./position.js";
import { openExport } from "./export.js";

/** @import { Child } from "../../dom.js" */
/** @import { Study, Upload } from "../../study/study.js" */
/** @import { Bench, Panel } from "./workbench.js" */

/** @type {(study: Study) => string} */
const details = ({ setup, tags, origin: { game, stored } }) => {
  if (stored) return [!isMine(stored) && stored.owner.name, setupText(setup)].filter(Boolean).join(" · ");
  if (game)
    return [resultText(setup.game, game.result), setupText(setup, game.clock), dateText(game.started)].join(" · ");
  const named = new Map(tags);
  const facts = ["Event", "Date", "Result"].flatMap((name) => named.get(name) ?? []);
  const isTitled = studyTitle(setup, tags, {}) !== setupText(setup);
  return [...facts, ...(isTitled ? [setupText(setup)] : [])].join(" · ");
};

/** @type {(bench: Bench, upload: Upload) => Child[]} */
const fileControls = ({ study: { setup, origin }, ways }, upload) => {
  const { file, number, games } = upload;
  /** @type {(label: string, title: string, to: number) => Child} */
  const turnTo = (label, title, to) =>
    button(label, () => ways.visit(ofUpload(file, to, upload.rule)), {
      "aria-label": title,
      disabled: to < 1 || to > games,
    });
  // Many gomoku files do not say which rule they were played under.
  const rule =
    setup.game === "gomoku" &&
    !origin.stored &&
    select(
      "rule",
      [...new Set([...GOMOKU_RULES, `${setup.rule}`])].map((each) => [each, tOr(each)]),
      `${setup.rule}`,
    );
  if (rule)
    rule.addEventListener("change", () => {
      const chosen = rule.value;
      // The menu goes on naming this board's rule, if the other is not opened after all.
      if (setup.game === "gomoku") rule.value = `${setup.rule}`;
      ways.adopt(ofUpload(file, number, chosen));
    });
  return [
    upload.problem && h("p", { class: "problem" }, problemText(upload)),
    rule && field(t("rule"), rule),
    games > 1 &&
      h(
        "div",
        { class: "row pager" },
        turnTo("‹", t("previousGame"), number - 1),
        t("gameOf", number, games),
        turnTo("›", t("nextGame"), number + 1),
      ),
  ];
};

/** @type {(bench: Bench) => Panel} */
export const sourcePanel = (bench) => {
  const { study, ways } = bench;
  const [title, actions] = [h("div", { class: "title" }), h("div", { class: "stack" })];
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.length) ways.adopt(ofFile(picker.files[0]));
    picker.value = "";
  });
  const revert = () =>
    confirmThen(t("discardQuestion"), t("discard"), () =>
      discard(study.key)
        .then(() => afresh(study))
        .then(ways.become, complain),
    );
  const { upload } = study.origin;

  return {
    element: h(
      "section",
      { class: "card stack source" },
      title,
      upload && fileControls(bench, upload),
      actions,
      picker,
    ),
    draw() {
      const { setup, tags, origin, isChanged, current } = study;
      const layout = layoutOf(setup, current.position);
      redraw(
        title,
        h(
          "div",
          { class: "row" },
          h("h2", { class: "grow" }, studyTitle(setup, tags, origin)),
          (isChanged || origin.stored) &&
            h("span", { class: `badge ${isChanged ? "playing" : "waiting"}` }, t(isChanged ? "unsaved" : "saved")),
        ),
        h("p", { class: "faint" }, details(study)),
      );
      redraw(
        actions,
        h(
          "div",
          { class: "row actions" },
          button(t("save"), () => askForName(study, ways), { class: isChanged && "primary" }),
          button(t("export"), () => openExport(study, bench.board)),
          button(t("discard"), revert, { disabled: !isChanged }),
          layout && button(t("playOut"), () => openSetup(setup.game, "either", setupOf(layout))),
        ),
        h(
          "div",
          { class: "row actions" },
          button(t("openFile"), () => picker.click()),
          button(t("paste"), () => askForText(ways)),
          button(t("newBoard"), () => askForBoard(ways)),
          layout && button(t("setUp"), () => editPosition(layout, study.isFlipped)),
        ),
      );
    },
  };
};
