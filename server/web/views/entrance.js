// Picking a name.

import { button, field, form, h } from "../dom.js";
import { become, enterAs, otherPlayers } from "../session.js";
import { refusalText, t } from "../words.js";

const OFFERED_PLAYERS = 8;

/** @type {() => HTMLElement[]} */
export const otherPlayerButtons = () =>
  otherPlayers()
    .slice(0, OFFERED_PLAYERS)
    .map((player) => button(t("continueAs", player.name), () => become(player), { class: "known" }));

/** @type {() => HTMLElement} */
export const entranceView = () => {
  const name = h("input", { name: "name", maxlength: 40, required: true, autofocus: true, autocomplete: "nickname" });
  const problem = h("p", { class: "problem", role: "alert" });
  return form(
    { class: "card entrance" },
    () => enterAs(name.value).catch((error) => (problem.textContent = refusalText(error))),
    h("h1", { lang: "zh" }, "棋盘"),
    h("p", {}, t("welcome")),
    field(t("name"), name),
    problem,
    h("button", { class: "primary" }, t("enter")),
    otherPlayerButtons(),
    h("p", { class: "faint" }, t("noPassword")),
  );
};
