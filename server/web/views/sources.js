// Where the analysis board's game comes from, and the ways to open another.

import { button, field, fill, form, h, openDialog, select } from "../dom.js";
import { Study } from "../study.js";
import { pairing, problemText, refusalText, resultText, setupText, t, tOr } from "../words.js";
import { dateText, downloads } from "./archive.js";
import { variantFields } from "./setup.js";

/** @import { Child } from "../dom.js" */
/** @import { Kind } from "../wire.js" */
/** @typedef {(study: Study | Promise<Study>) => unknown} Adopt */

const FEN = /^\w+(\/\w+){3,}(\s+\S{1,4}){0,5}$/;

/** @type {(title: string, body: Child | Child[], make: () => Promise<Study>, adopt: Adopt) => void} */
const askFor = (title, body, make, adopt) => {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = () =>
    make().then(
      (study) => [dialog.close(), adopt(study)],
      (error) => (problem.textContent = refusalText(error)),
    );
  const choices = h(
    "div",
    { class: "row end" },
    button(t("cancel"), () => dialog.close()),
    h("button", { class: "primary" }, t("open")),
  );
  const dialog = openDialog(title, form({}, submit, body, problem, choices));
};

/** @type {(adopt: Adopt) => void} */
const paste = (adopt) => {
  const text = h("textarea", { rows: 6, required: true, spellcheck: "false", "aria-label": t("pasteTitle") });
  const make = () =>
    FEN.test(text.value.trim())
      ? Study.ofLine({ game: "xiangqi", fen: text.value.trim() })
      : Study.ofFile(new Blob([text.value]));
  askFor(t("pasteTitle"), text, make, adopt);
};

/** @type {(adopt: Adopt) => void} */
const newBoard = (adopt) => {
  const game = select(
    "game",
    [
      ["xiangqi", t("xiangqi")],
      ["gomoku", t("gomoku")],
    ],
    "xiangqi",
  );
  const fields = h("div", { class: "contents" });
  let variant = variantFields("xiangqi");
  game.addEventListener("change", () =>
    fill(fields, (variant = variantFields(/** @type {Kind} */ (game.value))).fields),
  );
  askFor(
    t("newBoard"),
    h("div", { class: "fields" }, field(t("game"), game), fields),
    () => Study.ofLine(variant.read()),
    adopt,
  );
};

/** @type {(study: Study, adopt: Adopt) => Child[]} */
const origin = ({ setup, saved, upload }, adopt) => {
  if (saved) {
    const details = [resultText(setup.game, saved.result), setupText(setup, saved.clock), dateText(saved)].join(" · ");
    return [h("h2", {}, pairing(saved.players)), h("p", { class: "faint" }, details)];
  }
  if (!upload) return [h("h2", {}, setupText(setup))];
  const { file, number, record } = upload;
  const tags = new Map(record.tags);
  const names = (setup.game === "gomoku" ? ["Black", "White"] : ["Red", "Black"]).map((side) => tags.get(side) ?? "");
  /** @type {(label: string, title: string, to: number) => Child} */
  const turnTo = (label, title, to) =>
    button(label, () => adopt(Study.ofFile(file, to)), { "aria-label": title, disabled: to < 1 || to > record.games });
  // Many gomoku files do not say which rule they were played under.
  const rule =
    setup.game === "gomoku" &&
    select(
      "rule",
      [...new Set(["freestyle", "exact", "renju", "caro", `${setup.rule}`])].map((each) => [each, tOr(each)]),
      `${setup.rule}`,
    );
  if (rule) rule.addEventListener("change", () => adopt(Study.ofFile(file, number, rule.value)));
  return [
    h("h2", {}, names.every(Boolean) ? t("versus", ...names) : (tags.get("Title") ?? setupText(setup))),
    h("p", { class: "faint" }, ["Event", "Date", "Result"].flatMap((name) => tags.get(name) ?? []).join(" · ")),
    record.problem && h("p", { class: "problem" }, problemText(record)),
    rule && field(t("rule"), rule),
    record.games > 1 &&
      h(
        "div",
        { class: "row" },
        turnTo("‹", t("previousGame"), number - 1),
        t("gameOf", number, record.games),
        turnTo("›", t("nextGame"), number + 1),
      ),
  ];
};

/** @type {(study: Study, adopt: Adopt) => HTMLElement} */
export const sourcePanel = (study, adopt) => {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.length) adopt(Study.ofFile(picker.files[0]));
    picker.value = "";
  });
  const ways = [
    button(t("openFile"), () => picker.click()),
    button(t("paste"), () => paste(adopt)),
    button(t("newBoard"), () => newBoard(adopt)),
  ];
  const row = h("div", { class: "row wrap" }, study.saved ? downloads(study.saved.id, study.setup.game) : ways, picker);
  return h("section", { class: "card stack source" }, origin(study, adopt), row);
};
