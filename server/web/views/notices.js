// What floats over every view: short messages, invitations, and a lost connection.

import { ask } from "../connection.js";
import { button, fill, h, openDialog } from "../dom.js";
import { redraw } from "../redraw.js";
import { announce, follow, state } from "../state.js";
import { refusalText, setupText, t } from "../words.js";

/** @import { Person, Request, RoomSummary } from "../wire.js" */

const TOAST_MS = 4500;
const toasts = h("div");

/** @type {(text: string, kind?: string, action?: HTMLElement) => void} */
export const toast = (text, kind = "", action) => {
  const note = h("p", { class: `notice toast row ${kind}` }, h("span", { class: "grow" }, text), action);
  fill(toasts, note);
  setTimeout(() => note.remove(), TOAST_MS + 30 * text.length);
};

/** @type {(error: unknown) => void} */
export const complain = (error) => toast(refusalText(error), "error");

/** Sends a request, and shows its refusal. @type {(request: Request) => Promise<boolean>} */
export const attempt = (request) =>
  ask(request).then(
    () => true,
    (error) => {
      complain(error);
      return false;
    },
  );

/** @type {(request: Request) => Promise<void>} */
export const enterRoom = async (request) => {
  if (await attempt(request)) location.hash = "#/room";
};

/** @type {(question: string, verb: string, action: () => unknown) => void} */
export const confirmThen = (question, verb, action) => {
  const agree = () => {
    dialog.close();
    action();
  };
  const choices = [button(t("cancel"), () => dialog.close()), button(verb, agree, { class: "primary" })];
  const dialog = openDialog(question, h("div", { class: "row end" }, choices));
};

/** To a new game, or back to one that the opponent has resumed. @type {(invited: { from: Person, room: RoomSummary }) => HTMLElement} */
const invitation = ({ from, room }) => {
  const isNew = room.stage === "waiting";
  return h(
    "div",
    { class: "notice invitation row", "data-key": room.id },
    h("span", { class: "grow" }, t(isNew ? "invitation" : "recall", from.name, setupText(room.setup, room.clock))),
    button(t(isNew ? "accept" : "resume"), () => enterRoom({ type: "reply", room: room.id, accept: true }), {
      class: "primary",
    }),
    button(t(isNew ? "decline" : "notNow"), () => attempt({ type: "reply", room: room.id, accept: false })),
  );
};

/** @type {() => void} */
export const startNotices = () => {
  const [connection, departure, invitations] = [h("div"), h("div"), h("div")];
  // The notices pile up from the bottom, so those that pass by themselves go on top and move none.
  document.getElementById("notices")?.append(toasts, connection, departure, invitations);
  let hasTried = false;
  follow(["connection"], () => {
    fill(connection, hasTried && !state.isConnected && h("p", { class: "notice error" }, t("offline")));
    hasTried = true;
  });
  const dismiss = () => {
    state.departure = null;
    announce("room");
  };
  follow(["room", "prefs"], () =>
    redraw(
      departure,
      state.departure &&
        h(
          "div",
          { class: "notice departure row" },
          h("span", { class: "grow" }, t(`departure.${state.departure}`)),
          button(t("close"), dismiss),
        ),
    ),
  );
  follow(["invitations", "prefs"], () =>
    redraw(invitations, [...state.invitations.values()].slice(-3).map(invitation)),
  );
};
