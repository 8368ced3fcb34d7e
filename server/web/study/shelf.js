// The boards of this browser. Each has a key of its own, so that opening one never replaces another.

import { recall, remember } from "../prefs.js";
import { announce } from "../state.js";
import { toast } from "../views/notices.js";
import { t } from "../words.js";
import { deleteDraft, readDraft, writeDraft } from "./drafts.js";
import { subtree } from "./steps.js";
import { Study } from "./study.js";

/** A larger tree takes long enough to store that it waits for a pause in the work. */
const LARGE_TREE = 2000;
const PAUSE_MS = 700;

/** @type {Map<string, Study>} Those that this tab has opened. */
const opened = new Map();
/** @type {Map<string, number>} The latest write of each board whose work is not yet stored. */
const unstored = new Map();
let [writes, hasWarned] = [0, false];

const otherTabs = new BroadcastChannel("qipan.drafts");
otherTabs.onmessage = (/** @type {MessageEvent<string>} */ { data: key }) => {
  opened.delete(key);
  announce("drafts");
};
window.addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

/** @type {() => string} */
export const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {(study: Study) => string} */
export const addressOf = ({ key, origin: { stored, game } }) =>
  stored ? `#/studies/${stored.id}` : game ? `#/games/${game.id}` : `#/analysis/${key}`;

/** False once another tab has changed or discarded it. @type {(study: Study) => boolean} */
export const isLatest = (study) => opened.get(study.key) === study;

/** @type {(key: string) => Promise<Study | undefined>} */
export const find = async (key) => {
  const draft = !opened.has(key) && (await readDraft(key));
  if (draft) opened.set(key, new Study(draft));
  return opened.get(key);
};

/** Stores it as it is now. @type {(study: Study) => Promise<void>} */
export const keep = async (study) => {
  const [{ key, isChanged }, write] = [study, ++writes];
  opened.set(key, study);
  if (isChanged) unstored.set(key, write);
  if (isChanged && subtree(study.root).length > LARGE_TREE) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (unstored.get(key) !== write) return;
  }
  try {
    await writeDraft(study.draft());
    if (unstored.get(key) === write) unstored.delete(key);
    if (isChanged) otherTabs.postMessage(key);
  } catch {
    if (isChanged && !hasWarned) toast(t("noStorage"), "error");
    hasWarned ||= isChanged;
  }
};

/** @type {(key: string) => Promise<void>} */
export const discard = async (key) => {
  opened.delete(key);
  unstored.delete(key);
  await deleteDraft(key);
  otherTabs.postMessage(key);
};

/** Notes where this tab is on the board. @type {(study: Study) => void} */
export const rememberPlace = (study) => {
  remember("sessionStorage", `moves.${study.key}`, study.moves().join(" "));
  remember("sessionStorage", `flipped.${study.key}`, `${study.isFlipped}`);
  // A look at a past game leaves the Analysis tab as it was.
  if (study.origin.game && !study.isChanged) return;
  for (const area of /** @type {const} */ (["sessionStorage", "localStorage"]))
    remember(area, "board", addressOf(study));
};

/** @type {(study: Study) => Promise<void>} */
export const returnToPlace = async (study) => {
  if (study.current.position) return;
  study.isFlipped = recall("sessionStorage", `flipped.${study.key}`) === "true";
  await study.follow(recall("sessionStorage", `moves.${study.key}`)?.split(" ") ?? []);
};

/** @type {() => string | null} */
export const lastAddress = () => recall("sessionStorage", "board") ?? recall("localStorage", "board");
