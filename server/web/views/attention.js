// Telling a player who is looking elsewhere that it is their move, or that a message has come.

import { channelsIn } from "../channels.js";
import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { follow, hasEngine, isMyMove, mySide, state } from "../state.js";
import { offerText, t } from "../words.js";
import { isInSight, showChannel } from "./chat.js";
import { toast } from "./notices.js";

const TITLE = document.title;
const QUOTED_CHARS = 60;

/** The lobby's chat is meant for nobody in particular. @type {() => boolean} */
export const hasUnread = () => channelsIn(state.room?.id).some(({ scope, isUnread }) => isUnread && scope !== "lobby");

/** What the room waits for the player to do. @type {() => string} */
const callText = () => {
  const room = state.room;
  if (room?.offer && mySide(room) && room.offer.by !== mySide(room)) return offerText(room.offer, room.players);
  return isMyMove() ? t("yourMove") : "";
};

/** @type {() => void} */
export const startAttention = () => {
  const calls = h("div");
  document.getElementById("notices")?.append(calls);
  follow(["room", "page", "unread", "prefs"], () => {
    const [room, call] = [state.room, callText()];
    document.title = [call || (hasUnread() && t("newMessage")), TITLE].filter(Boolean).join(" · ");
    // An engine without a clock is patient, so the header is enough.
    const isUrgent = call !== "" && room && location.hash !== "#/room" && (room.clock || !hasEngine(room));
    redraw(
      calls,
      isUrgent &&
        h(
          "div",
          { class: "notice call row" },
          h("span", { class: "grow" }, call),
          button(t("toBoard"), () => (location.hash = "#/room"), { class: "primary" }),
        ),
    );
  });
  follow(["message"], () => {
    if (!state.message) return;
    const { line, channel } = state.message;
    if (channel.scope === "lobby" || isInSight(channel)) return;
    const letters = [...line.text];
    const quote = letters.length > QUOTED_CHARS ? `${letters.slice(0, QUOTED_CHARS).join("")}…` : line.text;
    toast(
      t("messageFrom", line.from.name, quote),
      "",
      button(t("read"), () => showChannel(channel)),
    );
  });
};
