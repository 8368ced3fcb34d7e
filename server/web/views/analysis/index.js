// The analysis board: it shows what the address names, and asks before unsaved work is left.

import { button, fill, h, openDialog } from "../../dom.js";
import { rebuild } from "../../redraw.js";
import { announce, follow } from "../../state.js";
import { tidy } from "../../study/drafts.js";
import { addressOf, discard, isLatest, keep, returnToPlace } from "../../study/shelf.js";
import { ofAddress, ofFile } from "../../study/sources.js";
import { t } from "../../words.js";
import { loader } from "../loading.js";
import { complain } from "../notices.js";
import { POSITION_ADDRESS, positionEditor } from "./position.js";
import { workbench } from "./workbench.js";

/** @import { Study } from "../../study/study.js" */
/**
 * @typedef {object} Ways
 * @property {(study: Study | Promise<Study>) => Promise<void>} visit Turns to a board from which there is a way back.
 * @property {(study: Study) => Promise<void>} become Shows what this board has turned into.
 * @property {(study: Study | Promise<Study>) => Promise<void>} adopt Opens one in place of this, asking about its work.
 */

/** @type {(address: string) => boolean} */
export const isBoardAddress = (address) => /^#\/(analysis|(games|studies)\/.)/.test(address);

/** @type {(study: Study, leave: () => unknown) => void} */
const askToLeave = (study, leave) => {
  /** @type {(isKept: boolean) => Promise<void>} */
  const choose = async (isKept) => {
    dialog.close();
    await leave();
    if (!isKept) await discard(study.key);
  };
  const dialog = openDialog(
    t("unsavedTitle"),
    h("p", {}, t("unsavedText")),
    h(
      "div",
      { class: "row end" },
      button(t("cancel"), () => dialog.close()),
      button(t("discard"), () => choose(false)),
      button(t("keepDraft"), () => choose(true), { class: "primary", autofocus: true }),
    ),
  );
};

/** @type {(signal: AbortSignal) => HTMLElement} */
export const analysisView = (signal) => {
  const body = h("div", { class: "contents" });
  const { element: failure, load } = loader(signal);
  let life = new AbortController();
  /** @type {Study | undefined} */
  let shown;

  /** @type {(study?: Study) => AbortSignal} */
  const replace = (study) => {
    life.abort();
    shown = study;
    return (life = new AbortController()).signal;
  };

  /** @type {(study: Study, method: "pushState" | "replaceState") => Promise<void>} */
  const show = async (study, method) => {
    const address = location.hash;
    await returnToPlace(study);
    if (!isLatest(study)) await keep(study);
    if (signal.aborted || location.hash !== address) return;
    if (address !== addressOf(study)) history[method](null, "", addressOf(study));
    rebuild(body, workbench(study, ways, replace(study)));
    announce("page");
  };

  /** @type {Ways} */
  const ways = {
    visit: (coming) =>
      Promise.resolve(coming)
        .then((study) => show(study, "pushState"))
        .then(() => load(async () => {}), complain),
    become: (study) => show(study, "replaceState").catch(complain),
    adopt: (coming) =>
      Promise.resolve(coming).then(
        (study) => (shown?.isChanged ? askToLeave(shown, () => ways.visit(study)) : ways.visit(study)),
        complain,
      ),
  };

  const open = () => {
    const address = location.hash;
    if (!isBoardAddress(address)) return;
    replace();
    fill(body);
    load(async () => {
      if (address === POSITION_ADDRESS) return fill(body, positionEditor(ways, replace()));
      const study = await ofAddress(address);
      if (location.hash === address) await show(study, "replaceState");
    });
  };
  open();
  tidy().catch(() => {});
  window.addEventListener("hashchange", open, { signal });
  follow(["drafts"], () => shown && !isLatest(shown) && open(), signal);
  signal.addEventListener("abort", () => replace());

  const view = h("div", { ondragover: (event) => event.preventDefault() }, failure, body);
  view.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    ways.adopt(ofFile(event.dataTransfer.files[0]));
  });
  return view;
};
