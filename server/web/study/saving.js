// Studies in the server's database.

import { api } from "../connection.js";
import { authorization } from "../session.js";
import { state } from "../state.js";
import { discard, find, keep } from "./shelf.js";
import { keyOfStored } from "./sources.js";

/** @import { Failure } from "../connection.js" */
/** @import { StudySummary } from "../wire.js" */
/** @import { Study } from "./study.js" */

/** @type {(stored?: StudySummary) => boolean} */
export const isMine = (stored) => !!stored && stored.owner.id === state.me?.id;

/** Replaces the study that it was opened from, if that is the player's and still there. @type {(study: Study, name: string, isCopy: boolean) => Promise<void>} */
export const save = async (study, name, isCopy) => {
  const [{ stored, upload }, tree] = [study.origin, study.bareTree()];
  const [body, headers] = [JSON.stringify({ name, revision: stored?.revision, tree }), authorization()];
  /** @type {(failure?: Failure) => Promise<StudySummary>} */
  const create = (failure) =>
    failure && failure.code !== "no_study" ? Promise.reject(failure) : api("studies", body, { headers });
  /** @type {StudySummary} */
  const summary = await (isMine(stored) && !isCopy
    ? api(`studies/${stored?.id}`, body, { method: "PUT", headers }).catch(create)
    : create());
  await discard(study.key);
  // A review may have gone on meanwhile.
  const isChanged = JSON.stringify(study.bareTree()) !== JSON.stringify(tree);
  await keep(Object.assign(study, { key: keyOfStored(summary.id), origin: { stored: summary, upload }, isChanged }));
};

/** Changes that were never saved to it stay, as a draft. @type {(stored: StudySummary) => Promise<void>} */
export const deleteStored = async ({ id }) => {
  await api(`studies/${id}`, undefined, { method: "DELETE", headers: authorization() });
  if (!(await find(keyOfStored(id)))?.isChanged) await discard(keyOfStored(id));
};
