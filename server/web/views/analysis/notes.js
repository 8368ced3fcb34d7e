// The current move's comment and mark, and the ways to change its line.

import { button, h } from "../../dom.js";
import { redraw } from "../../redraw.js";
import { MARKS, cutOff, markOf, promote, setMark, subtree, turnsTo } from "../../study/steps.js";
import { moveText, resultText, t } from "../../words.js";
import { confirmThen } from "../notices.js";

/** @import { Bench, Panel } from "./workbench.js" */

/** From the best to the worst. */
const GLYPHS = /** @type {const} */ ([3, 1, 5, 6, 2, 4]);

/** @type {(bench: Bench) => Panel} */
export const notesPanel = ({ study, go, edited }) => {
  const kind = study.setup.game;
  const [status, tools] = [h("div", { class: "standing row wrap" }), h("div", { class: "stack edits" })];
  const comment = h("textarea", { class: "comment", rows: 2, "aria-label": t("comment") });
  comment.addEventListener("input", () => {
    study.current.notes.comment = comment.value;
    edited();
  });
  comment.addEventListener("keydown", (event) => event.key === "Escape" && comment.blur());

  /** @type {(glyph: (typeof GLYPHS)[number]) => HTMLElement} */
  const markButton = (glyph) => {
    const [step, name] = [study.current, t(`mark.${glyph}`)];
    const isSet = markOf(step) === glyph;
    const toggle = () => {
      setMark(step, isSet ? 0 : glyph);
      edited();
    };
    const attributes = { "aria-label": name, title: name, "aria-pressed": `${isSet}`, disabled: !step.ply };
    return button(MARKS[glyph], toggle, { ...attributes, class: `mark-${glyph}` });
  };

  /** @type {(count: number) => void} */
  const promoteLast = (count) => {
    turnsTo(study.current).slice(-count).forEach(promote);
    edited();
  };

  const remove = () => {
    const step = study.current;
    const cut = async () => {
      await go(step.parent);
      if (study.current === step) return;
      cutOff(step);
      edited();
    };
    const count = subtree(step).length;
    if (count === 1 && !step.notes.comment) cut();
    else confirmThen(count > 1 ? t("deleteMoves", count) : t("deleteCommented"), t("delete"), cut);
  };

  return {
    element: h("section", { class: "card stack notes" }, comment, status, tools),
    arrive() {
      const { notes, ply } = study.current;
      if (comment.value !== notes.comment) comment.value = notes.comment;
      comment.placeholder = ply ? t("commentOn", moveText(kind, ply)) : t("commentOnStart");
    },
    draw() {
      const { children, position, ply } = study.current;
      const turns = turnsTo(study.current).length;
      const branches = children.map((child) => child.ply && button(moveText(kind, child.ply), () => go(child)));
      redraw(
        status,
        // A game that went on had not ended there, whatever our rules say.
        children.length === 0 && position?.result && h("b", { class: "result" }, resultText(kind, position.result)),
        children.length > 1 && [h("span", { class: "faint" }, t("variations")), ...branches],
      );
      redraw(
        tools,
        h("div", { class: "row actions marks" }, GLYPHS.map(markButton)),
        h(
          "div",
          { class: "row actions" },
          button(t("promote"), () => promoteLast(1), { disabled: turns === 0 }),
          button(t("makeMain"), () => promoteLast(turns), { disabled: turns === 0 }),
          button(t("deleteHere"), remove, { disabled: !ply }),
        ),
      );
    },
  };
};
