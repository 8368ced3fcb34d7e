// Fetching what a view shows, through outages.

import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { follow, state } from "../state.js";
import { refusalText, t } from "../words.js";

/** @import { Failure } from "../connection.js" */

/** @type {Failure["code"][]} */
const PASSING = ["offline", "busy", "storage"];

/**
 * `element` says why the latest `load` failed. It is tried again when the connection returns.
 * @type {(signal: AbortSignal) => { element: HTMLElement, load: (work: () => Promise<unknown>) => void }}
 */
export const loader = (signal) => {
  const element = h("div", { class: "failure row", role: "alert" });
  /** @type {(() => Promise<unknown>) | undefined} */
  let unfinished;
  /** @type {(work: () => Promise<unknown>) => Promise<void>} */
  const load = async (work) => {
    unfinished = work;
    const failure = await work().then(
      () => null,
      (/** @type {Failure} */ error) => error,
    );
    if (unfinished !== work) return;
    const mayPass = !!failure && PASSING.includes(failure.code);
    if (!mayPass) unfinished = undefined;
    redraw(
      element,
      failure && h("p", { class: "problem" }, refusalText(failure)),
      mayPass && button(t("retry"), () => load(work)),
    );
  };
  follow(["connection"], () => state.isConnected && unfinished && load(unfinished), signal);
  return { element, load };
};
