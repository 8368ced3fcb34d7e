// The saved studies, and the drafts that this browser holds.

import { api } from "../connection.js";
import { button, h } from "../dom.js";
import { redraw } from "../redraw.js";
import { follow, state } from "../state.js";
import { allDrafts } from "../study/drafts.js";
import { deleteStored, isMine } from "../study/saving.js";
import { discard } from "../study/shelf.js";
import { dateText, setupText, studyTitle, t } from "../words.js";
import { FORMATS, downloadLinks } from "./downloads.js";
import { loader } from "./loading.js";
import { complain, confirmThen } from "./notices.js";

/** @import { Child } from "../dom.js" */
/** @import { Draft } from "../study/study.js" */
/** @import { StudiesAnswer, StudySummary } from "../wire.js" */

/** @type {(address: string, name: string, details: (string | false)[], controls: Child[]) => HTMLElement} */
const row = (address, name, details, controls) =>
  h(
    "li",
    { class: "row wrap", "data-key": address },
    h("div", { class: "grow" }, h("b", {}, name), h("div", { class: "faint" }, details.filter(Boolean).join(" · "))),
    controls,
    h("a", { class: "button", href: address }, t("open")),
  );

/** @type {(signal: AbortSignal) => HTMLElement} */
const draftsCard = (signal) => {
  const list = h("ul", { class: "list" });
  const help = h("p", { class: "faint" }, t("draftsHelp"));
  const card = h("section", { class: "card stack drafts", hidden: true }, h("h2", {}, t("drafts")), help, list);
  /** @type {(draft: Draft) => HTMLElement} */
  const draftRow = ({ key, tree: { setup, tags, moves }, origin, updated = 0 }) => {
    const name = studyTitle(setup, tags, origin);
    const remove = () => confirmThen(t("discardNamed", name), t("discard"), () => discard(key).then(draw));
    const details = [
      name !== setupText(setup) && setupText(setup),
      t("moveCount", moves.length),
      dateText(updated / 1000),
    ];
    return row(`#/analysis/${key}`, name, details, [button(t("discard"), remove)]);
  };
  const draw = async () => {
    const drafts = (await allDrafts()).filter((draft) => draft.isChanged);
    card.hidden = drafts.length === 0;
    redraw(list, drafts.map(draftRow));
  };
  follow(["drafts"], draw, signal);
  return card;
};

/** @type {(signal: AbortSignal) => HTMLElement} */
const savedCard = (signal) => {
  const name = h("input", { type: "search", class: "grow", placeholder: t("findStudy"), "aria-label": t("findStudy") });
  const mine = h("input", { type: "checkbox" });
  const [list, older] = [h("ul", { class: "list" }), h("div")];
  const { element: failure, load } = loader(signal);
  let latest = 0;

  /** @type {(study: StudySummary) => HTMLElement} */
  const studyRow = (study) => {
    const remove = () =>
      confirmThen(t("deleteStudy", study.name), t("delete"), () => deleteStored(study).then(searchAnew, complain));
    const details = [study.owner.name, setupText(study.setup), t("moveCount", study.moves), dateText(study.updated)];
    return row(`#/studies/${study.id}`, study.name, details, [
      ...downloadLinks(`studies/${study.id}`, FORMATS[study.setup.game].study.slice(0, 1)),
      isMine(study) && button(t("delete"), remove),
    ]);
  };

  /** Lists the studies that come after `newer`. @type {(newer: StudySummary[]) => Promise<void>} */
  const search = async (newer) => {
    const query = new URLSearchParams({ name: name.value.trim(), skip: `${newer.length}` });
    if (mine.checked) query.set("user", `${state.me?.id}`);
    const turn = ++latest;
    /** @type {StudiesAnswer} */
    const { studies, more } = await api(`studies?${query}`);
    if (turn !== latest || signal.aborted) return;
    const all = [...newer, ...studies];
    const none = t(name.value || mine.checked ? "noStudyFits" : "noStudies");
    redraw(list, all.map(studyRow), all.length === 0 && h("li", { class: "faint" }, none));
    redraw(older, more && button(t("olderStudies"), () => load(() => search(all))));
  };
  const searchAnew = () => load(() => search([]));
  searchAnew();
  const onlyMine = h("label", { class: "row" }, mine, t("onlyMine"));
  const filters = h("div", { class: "row wrap", oninput: searchAnew }, name, onlyMine);
  return h("section", { class: "card stack studies" }, h("h2", {}, t("savedStudies")), filters, list, failure, older);
};

/** @type {(signal: AbortSignal) => HTMLElement} */
export const studiesView = (signal) => h("div", { class: "archive stack" }, draftsCard(signal), savedCard(signal));
