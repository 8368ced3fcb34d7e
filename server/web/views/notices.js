// What floats over every view: short messages, invitations, and a lost connection.

import { ask } from "../connection.js";
import { button, fill, h, openDialog, redraw } from "../dom.js";
import { follow, state } from "../state.js";
import { refusalText, setupText, t } from "../words.js";

/** @import { Request } from "../wire.js" */

const TOAST_MS = 4500;
const toasts = h("div");

/** @type {(text: string, kind?: string) => void} */
export const toast = (text, kind = "") => {
  const note = h("p", { class: `notice toast ${kind}` }, text);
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

/** @type {(question: string, verb: string, request: Request) => void} */
export const confirmThen = (question, verb, request) => {
  const agree = () => {
    dialog.close();
    attempt(request);
  };
  const choices = [button(t("cancel"), () => dialog.close()), button(verb, agree, { class: "primary" })];
  const dialog = openDialog(question, h("div", { class: "row end" }, choices));
};

/** @type {() => void} */
export const startNotices = () => {
  const [connection, invitations] = [h("div"), h("div")];
  fill(/** @type {HTMLElement} */ (document.getElementById("notices")), connection, invitations, toasts);
  let hasTried = false;
  follow(["connection"], () => {
    fill(connection, hasTried && !state.isConnected && h("p", { class: "notice error" }, t("offline")));
    hasTried = true;
  });
  follow(["invitations", "prefs"], () =>
    redraw(
      invitations,
      [...state.invitations.values()].slice(-3).map(({ from, room }) =>
        h(
          "div",
          { class: "notice invitation row" },
          h("span", { class: "grow" }, t("invitation", from.name, setupText(room.setup, room.clock))),
          button(t("accept"), () => enterRoom({ type: "reply", room: room.id, accept: true }), { class: "primary" }),
          button(t("decline"), () => attempt({ type: "reply", room: room.id, accept: false })),
        ),
      ),
    ),
  );
};
