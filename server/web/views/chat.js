// The chat panel, with a tab for the lobby, the room and each private conversation.

import { button, fill, form, h, redraw } from "../dom.js";
import { announce, channel, follow, state } from "../state.js";
import { t } from "../words.js";
import { attempt } from "./notices.js";

/** @import { Person } from "../wire.js" */

/** @type {(key: string) => void} */
const openChannel = (key) => {
  state.openChannel = key;
  announce("chat");
};

/** @type {(partner: Person) => void} */
export const chatWith = (partner) => {
  channel(`${partner.id}`).partner = partner;
  openChannel(`${partner.id}`);
  /** @type {HTMLElement | null} */ (document.querySelector(".chat input"))?.focus();
};

/** @type {(signal: AbortSignal, home: "lobby" | "room") => HTMLElement} */
export const chatPanel = (signal, home) => {
  const tabs = h("div", { class: "tabs" });
  const log = h("div", { class: "log", role: "log" });
  const input = h("input", {
    class: "grow",
    maxlength: 500,
    placeholder: t("say"),
    "aria-label": t("say"),
    autocomplete: "off",
  });
  const send = async () => {
    const [text, key] = [input.value, state.openChannel];
    if (!text.trim()) return;
    input.value = "";
    const isSent = await attempt(
      key === "lobby" || key === "room"
        ? { type: "chat", scope: key, text }
        : { type: "chat", scope: "private", user: +key, text },
    );
    if (!isSent) input.value ||= text;
  };

  state.openChannel = home;
  /** @type {unknown} */
  let shownLines;
  follow(
    ["chat"],
    () => {
      const privates = [...state.channels].filter(([, { partner }]) => partner).map(([key]) => key);
      const keys = [...(state.room ? ["room"] : []), "lobby", ...privates];
      if (!keys.includes(state.openChannel)) state.openChannel = keys[0];
      const open = channel(state.openChannel);
      open.isUnread = false;
      redraw(
        tabs,
        keys.map((key) => {
          const { partner, isUnread } = channel(key);
          const label = partner ? (state.users.get(partner.id) ?? partner).name : t(key === "room" ? "room" : "lobby");
          return button(label, () => openChannel(key), {
            class: isUnread && "unread",
            "aria-pressed": `${key === state.openChannel}`,
          });
        }),
      );
      if (shownLines === open.lines) return;
      shownLines = open.lines;
      const lines = open.lines.map(({ from, text, at }) =>
        h(
          "p",
          { title: new Date(1000 * at).toLocaleTimeString() },
          h("bdi", { class: from.id === state.me?.id && "mine" }, from.name),
          text,
        ),
      );
      fill(log, lines.length ? lines : h("p", { class: "faint" }, t("noChat")));
      requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
    },
    signal,
  );
  return h(
    "section",
    { class: "card chat" },
    tabs,
    log,
    form({ class: "row" }, send, input, h("button", {}, t("send"))),
  );
};
