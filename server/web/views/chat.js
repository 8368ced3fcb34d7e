// The chat panel, with a tab for the lobby, the room and each private conversation.

import { channelsIn, lobbyChannel, privateChannel, roomChannel } from "../channels.js";
import { button, form, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { announce, follow, state } from "../state.js";
import { t } from "../words.js";
import { attempt } from "./notices.js";

/** @import { Channel } from "../channels.js" */
/** @import { Person } from "../wire.js" */

/** @type {WeakMap<Channel, Channel>} The tab that was chosen in a view, by the view's own channel. */
const chosen = new WeakMap();

/** @type {() => Channel} */
const homeChannel = () => (state.room && location.hash === "#/room" ? roomChannel(state.room.id) : lobbyChannel());

/** @type {(channel: Channel) => void} */
const open = (channel) => {
  chosen.set(homeChannel(), channel);
  announce("chat");
};

/** Goes to a view that has a chat, if need be. @type {(channel: Channel) => void} */
export const showChannel = (channel) => {
  const panel = document.querySelector(".chat");
  if (!panel) location.hash = state.room ? "#/room" : "#/lobby";
  open(channel);
  requestAnimationFrame(() => document.querySelector(".chat")?.scrollIntoView({ block: "nearest" }));
};

/** @type {(partner: Person) => void} */
export const chatWith = (partner) => {
  open(privateChannel(partner));
  /** @type {HTMLElement | null} */ (document.querySelector(".chat input"))?.focus();
};

/** Whether a new line of `channel` appears on the screen. @type {(channel: Channel) => boolean} */
export const isInSight = (channel) => {
  const bottom = document.querySelector(".chat .log")?.getBoundingClientRect().bottom ?? 0;
  return !channel.isUnread && bottom > 0 && bottom <= window.innerHeight;
};

/** @type {(channel: Channel) => string} */
const titleOf = ({ partner, scope }) =>
  partner ? (state.users.get(partner.id) ?? partner).name : t(scope === "room" ? "room" : "lobby");

/** @type {(channel: Channel) => HTMLElement[]} */
const linesOf = (channel) => {
  const lines = channel.lines.map(({ from, text, at }) =>
    h(
      "p",
      { title: new Date(1000 * at).toLocaleTimeString() },
      h("bdi", { class: from.id === state.me?.id && "mine" }, from.name),
      text,
    ),
  );
  const hasLeft = channel.partner && state.isConnected && !state.users.has(channel.partner.id);
  if (hasLeft) return [...lines, h("p", { class: "faint" }, t("hasLeft", titleOf(channel)))];
  return lines.length ? lines : [h("p", { class: "faint" }, t("noChat"))];
};

/** @type {(signal: AbortSignal) => HTMLElement} */
export const chatPanel = (signal) => {
  const home = homeChannel();
  /** The channel whose draft is in the box, and so the only one that it can be sent to. */
  let shown = home;
  /** @type {unknown[]} */
  let scrolledFor = [];
  const tabs = h("div", { class: "tabs" });
  const log = h("div", { class: "log", role: "log" });
  const input = h("input", {
    class: "grow",
    maxlength: 500,
    "aria-label": t("say"),
    autocomplete: "off",
    oninput: () => (shown.draft = input.value),
  });

  const send = async () => {
    const [channel, text] = [shown, input.value];
    if (!text.trim()) return;
    channel.draft = input.value = "";
    if (await attempt({ type: "chat", scope: channel.scope, user: channel.partner?.id, text })) return;
    channel.draft = [text, channel.draft].filter(Boolean).join(" ");
    announce("chat");
  };

  const draw = () => {
    const channels = channelsIn(state.room?.id);
    const wanted = channels.find((channel) => channel === chosen.get(home)) ?? home;
    if (wanted !== chosen.get(home) && wanted !== shown) {
      // The tab has gone from under the player, who may type on without looking.
      input.blur();
      chosen.delete(home);
    }
    shown = wanted;
    // Setting the same text again would break off a character that is being composed.
    if (input.value !== shown.draft) input.value = shown.draft;
    input.placeholder = shown.partner ? t("sayTo", titleOf(shown)) : t("say");
    shown.isUnread = false;
    redraw(
      tabs,
      channels.map((channel) =>
        button(titleOf(channel), () => open(channel), {
          "data-key": channel.key,
          class: channel.isUnread && "unread",
          "aria-pressed": `${channel === shown}`,
        }),
      ),
    );
    redraw(log, linesOf(shown));
    const content = [shown.lines, log.childElementCount];
    if (content.some((part, place) => part !== scrolledFor[place]))
      requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
    scrolledFor = content;
    announce("unread");
  };
  follow(["chat", "lobby", "connection"], draw, signal);
  return h(
    "section",
    { class: "card chat" },
    tabs,
    log,
    form({ class: "row" }, send, input, h("button", {}, t("send"))),
  );
};
