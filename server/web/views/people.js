// Who is online.

import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { follow, mySide, state } from "../state.js";
import { t } from "../words.js";
import { chatWith } from "./chat.js";
import { attempt } from "./notices.js";
import { openSetup } from "./setup.js";

/** @import { OnlineUser } from "../wire.js" */

const LISTED = 100;
const WORTH_A_SEARCH = 10;

/** @type {(user: OnlineUser) => HTMLElement} */
const row = (user) => {
  const isMe = user.id === state.me?.id;
  const theirs = state.rooms.get(user.room ?? 0);
  const isPlaying = theirs?.stage === "playing" && theirs.players.some((player) => player?.user === user.id);
  const mine = state.room?.stage === "waiting" && mySide(state.room) ? state.room : null;
  const isInvited = mine?.invited.includes(user.id);
  const invite = () => (mine ? attempt({ type: "invite", user: user.id }) : openSetup("xiangqi", user));
  return h(
    "li",
    { class: "row", "data-key": user.id },
    h("span", { class: `dot ${isPlaying ? "playing" : ""}`, title: isPlaying && t("playing") }),
    h("bdi", { class: "grow" }, user.name),
    isMe
      ? h("span", { class: "faint" }, t("you"))
      : [
          button(t("message"), () => chatWith(user), { class: "quiet" }),
          button(t(isInvited ? "invited" : "invite"), invite, { disabled: isInvited, "data-key": "invite" }),
        ],
  );
};

/** @type {(signal: AbortSignal) => HTMLElement} */
export const peoplePanel = (signal) => {
  const [title, list] = [h("h2"), h("ul", { class: "list" })];
  const search = h("input", { type: "search", placeholder: t("find"), "aria-label": t("find"), oninput: () => draw() });
  const draw = () => {
    const users = [...state.users.values()].filter(({ name }) =>
      name.toLowerCase().includes(search.value.toLowerCase()),
    );
    title.textContent = `${t("online")} · ${state.users.size}`;
    search.hidden = state.users.size < WORTH_A_SEARCH && !search.value;
    redraw(
      list,
      users.slice(0, LISTED).map(row),
      users.length > LISTED && h("li", { class: "faint" }, t("andMore", users.length - LISTED)),
      state.users.size === 1 && h("li", { class: "faint" }, t("nobodyFree")),
    );
  };
  follow(["lobby", "room"], draw, signal);
  return h("section", { class: "card people" }, title, search, list);
};
