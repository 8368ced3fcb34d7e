// The analysis board's questions: what to paste, which new board, and what to call a study.

import { button, field, fill, form, h, openDialog, select } from "../../dom.js";
import { readLink } from "../../study/links.js";
import { isMine, save } from "../../study/saving.js";
import { ofFile, ofLine } from "../../study/sources.js";
import { KINDS, refusalText, studyTitle, t } from "../../words.js";
import { variantFields } from "../setup.js";

/** @import { Child } from "../../dom.js" */
/** @import { Study } from "../../study/study.js" */
/** @import { Kind } from "../../wire.js" */
/** @import { Ways } from "./index.js" */

const FEN = /^\w+(\/\w+){3,}(\s+\S{1,4}){0,5}$/;
const NAME_CHARACTERS = 100;

/**
 * The dialog stays, with the reason, until one of the `choices` has made a study. Enter takes the last.
 * @type {(title: string, body: Child | Child[], choices: [string, () => Promise<Study>][], then: (study: Study) => unknown) => void}
 */
const askFor = (title, body, choices, then) => {
  const problem = h("p", { class: "problem", role: "alert" });
  let isBusy = false;
  /** @type {(make: () => Promise<Study>) => Promise<void>} */
  const attempt = async (make) => {
    if (isBusy) return;
    isBusy = true;
    await make().then(
      (study) => [dialog.close(), then(study)],
      (error) => (problem.textContent = refusalText(error)),
    );
    isBusy = false;
  };
  const [label, make] = choices[choices.length - 1];
  const buttons = h(
    "div",
    { class: "row end" },
    button(t("cancel"), () => dialog.close()),
    choices.slice(0, -1).map(([other, makeOther]) => button(other, () => attempt(makeOther))),
    h("button", { class: "primary" }, label),
  );
  const dialog = openDialog(
    title,
    form({}, () => attempt(make), body, problem, buttons),
  );
};

/** @type {(text: string) => Promise<Study>} */
const ofText = (text) => {
  const link = readLink(text.trim().replace(/^\S*?#/, "#"));
  if (link) return ofLine(link.setup, link.moves, link.ply);
  return FEN.test(text.trim()) ? ofLine({ game: "xiangqi", fen: text.trim() }) : ofFile(new Blob([text]));
};

/** @type {(ways: Ways) => void} */
export const askForText = (ways) => {
  const text = h("textarea", { rows: 6, required: true, spellcheck: "false", "aria-label": t("pasteTitle") });
  askFor(t("pasteTitle"), text, [[t("open"), () => ofText(text.value)]], ways.adopt);
};

/** @type {(ways: Ways) => void} */
export const askForBoard = (ways) => {
  const game = select(
    "game",
    KINDS.map((kind) => [kind, t(kind)]),
    "xiangqi",
  );
  let variant = variantFields("xiangqi");
  const fields = h("div", { class: "contents" }, variant.fields);
  game.addEventListener("change", () =>
    fill(fields, (variant = variantFields(/** @type {Kind} */ (game.value))).fields),
  );
  const body = h("div", { class: "fields" }, field(t("game"), game), fields);
  askFor(t("newBoard"), body, [[t("open"), () => ofLine(variant.read())]], ways.adopt);
};

/** @type {(study: Study, ways: Ways) => void} */
export const askForName = (study, ways) => {
  const value = [...studyTitle(study.setup, study.tags, study.origin)].slice(0, NAME_CHARACTERS).join("");
  const name = h("input", { name: "name", value, required: true, maxlength: NAME_CHARACTERS });
  /** @type {(label: string, isCopy: boolean) => [string, () => Promise<Study>]} */
  const choice = (label, isCopy) => [label, () => save(study, name.value, isCopy).then(() => study)];
  askFor(
    t("saveTitle"),
    [field(t("studyName"), name), h("p", { class: "faint note" }, t("studiesArePublic"))],
    [...(isMine(study.origin.stored) ? [choice(t("saveCopy"), true)] : []), choice(t("save"), false)],
    ways.become,
  );
  name.select();
};
