// Picking a name.

import { field, form, h } from "../dom.js";
import { greet } from "../session.js";
import { refusalText, t } from "../words.js";

/** @type {() => HTMLElement} */
export const entranceView = () => {
  const name = h("input", { name: "name", maxlength: 40, required: true, autofocus: true, autocomplete: "nickname" });
  const problem = h("p", { class: "problem", role: "alert" });
  return form(
    { class: "card entrance" },
    () => greet(name.value).catch((error) => (problem.textContent = refusalText(error))),
    h("h1", { lang: "zh" }, "棋盘"),
    h("p", {}, t("welcome")),
    field(t("name"), name),
    problem,
    h("button", { class: "primary" }, t("enter")),
    h("p", { class: "faint" }, t("noPassword")),
  );
};
