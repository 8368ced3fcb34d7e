// The bar at the top, and the settings.

import { button, field, form, h, openDialog, select, svg } from "../dom.js";
import { redraw } from "../redraw.js";
import { ask } from "../connection.js";
import { prefs, setPref } from "../prefs.js";
import { become } from "../session.js";
import { announce, isMyMove, state } from "../state.js";
import { refusalText, t } from "../words.js";
import { hasUnread } from "./attention.js";
import { otherPlayerButtons } from "./entrance.js";

/** @import { Phrase } from "../words.js" */

const ICONS = {
  sounds: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11",
  music: "M9 17V6l10-2v11M9 17a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0M19 15a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0",
};

/** @type {(key: keyof typeof prefs, value: string) => void} */
const choose = (key, value) => {
  setPref(key, value);
  announce("prefs");
};

/** @type {(key: "pieces" | "notation", values: Phrase[]) => HTMLElement} */
const choice = (key, values) => {
  const menu = select(
    key,
    values.map((value) => [value, t(value)]),
    prefs[key],
  );
  menu.addEventListener("change", () => choose(key, menu.value));
  return field(t(key), menu);
};

/** @type {() => void} */
const openSettings = () => {
  const name = h("input", { name: "name", value: state.me?.name, maxlength: 40, required: true });
  const problem = h("p", { class: "problem", role: "alert" });
  const rename = () =>
    ask({ type: "rename", name: name.value }).then(
      () => dialog.close(),
      (error) => (problem.textContent = refusalText(error)),
    );
  const dialog = openDialog(
    t("settings"),
    form({ class: "row bottom" }, rename, field(t("name"), name), h("button", {}, t("rename"))),
    problem,
    h(
      "div",
      { class: "fields" },
      choice("pieces", ["characters", "pictures"]),
      choice("notation", ["byLanguage", "chinese", "wxf"]),
    ),
    h("div", { class: "row end" }, otherPlayerButtons()),
    h(
      "div",
      { class: "row end" },
      button(t("otherPlayer"), () => become(), { class: "quiet" }),
      button(t("close"), () => dialog.close(), { class: "primary" }),
    ),
  );
};

/** @type {(key: "sounds" | "music") => HTMLElement} */
const audioSwitch = (key) => {
  const isOn = prefs[key] === "on";
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", class: "icon" },
    svg("path", { d: ICONS[key] + (isOn ? "" : "M3 3l18 18") }),
  );
  return button(icon, () => choose(key, isOn ? "off" : "on"), {
    "data-key": key,
    "aria-pressed": `${isOn}`,
    "aria-label": t(key),
    title: t(key),
  });
};

/** @type {() => void} */
export const drawHeader = () => {
  /** @type {Phrase[]} */
  const pages = ["lobby", ...(state.room ? /** @type {const} */ (["room"]) : []), "games", "analysis", "studies"];
  const current = pages.find((page) => location.hash.startsWith(`#/${page}`)) ?? "lobby";
  const chatPage = state.room ? "room" : "lobby";
  /** @type {(page: Phrase) => HTMLElement} */
  const link = (page) => {
    const isDue = page === "room" && current !== "room" && isMyMove();
    const hasMessage = page === chatPage && hasUnread();
    const attributes = { href: `#/${page}`, "data-key": page, "aria-current": page === current && "page" };
    return h(
      "a",
      { ...attributes, class: (isDue || hasMessage) && "unread", title: hasMessage && t("newMessage") },
      t(isDue ? "yourMove" : page),
    );
  };
  const [otherLanguage, itsName] = prefs.language === "zh" ? ["en", "English"] : ["zh", "中文"];
  redraw(
    /** @type {HTMLElement} */ (document.querySelector("header")),
    h("a", { class: "brand", href: "#/lobby" }, h("img", { src: "icon.svg", alt: "" }), "qipan"),
    state.me && h("nav", {}, pages.map(link)),
    h(
      "div",
      { class: "tools" },
      audioSwitch("sounds"),
      audioSwitch("music"),
      button(itsName, () => choose("language", otherLanguage), { lang: otherLanguage, "data-key": "language" }),
      state.me && button(state.me.name, openSettings, { class: "me", "data-key": "me", title: t("settings") }),
    ),
  );
};
