// Opening a board: from a line, a file, a past game, the library, a saved study or an address.

import { api, refusal } from "../connection.js";
import { readFile, tidy, writeFile } from "./drafts.js";
import { readLink } from "./links.js";
import { find, keep, lastAddress, newKey } from "./shelf.js";
import { graft, promote, turnsTo } from "./steps.js";
import { Study, replay } from "./study.js";

/** @import { Failure } from "../connection.js" */
/** @import { RecordAnswer, SavedGame, Setup, StudyAnswer, Tree } from "../wire.js" */
/** @import { Origin } from "./study.js" */

const UPLOAD_BYTES = 4 << 20;

/** @type {{ id: string, bytes: ArrayBuffer } | undefined} Its games can be paged even with storage off. */
let lastFile;

/** @type {(code: Failure["code"], message: string) => Error} */
const missing = (code, message) => refusal({ code, message, details: [] });

/** @type {(tree: Tree, origin?: Origin, key?: string) => Study} */
const ofTree = (tree, origin = {}, key = newKey()) => new Study({ key, tree, origin });

/** @type {(setup: Setup, moves?: string[], ply?: number) => Promise<Study>} */
export const ofLine = async (setup, moves = [], ply = 0) => {
  const line = await replay(setup, moves);
  const study = ofTree({ setup: line.setup, tags: [], comment: "", moves: [] });
  graft(study.root, line.moves);
  study.line().forEach((step, depth) => (step.position = line.positions[depth]));
  await study.go(study.line()[ply] ?? study.root);
  return study;
};

/** @type {(id: number) => Promise<Study>} */
export const ofLibrary = async (id) => ofTree(await api(`library/${id}`));

/** With any work that this browser has done on it. @type {(id: number | string) => Promise<Study>} */
export const ofGame = async (id) => {
  if (!/^\d{1,15}$/.test(`${id}`)) throw missing("not_found", "there is no such game");
  /** @type {SavedGame} */
  const game = await api(`games/${id}`);
  // Another database may have used the number before.
  const key = `game-${game.id}-${game.started}`;
  const known = await find(key);
  if (known && `${known.origin.game?.moves}` === `${game.moves}`) return Object.assign(known, { origin: { game } });
  const study = known?.isChanged ? known : ofTree(await api(`games/${id}/record?format=json`), {}, key);
  // The moves get their notations, and those played since the work was done become its main line.
  const { moves } = await replay(game.setup, game.moves, game.moves.length);
  if (study !== known) study.root.children = [];
  turnsTo(graft(study.root, moves)).forEach(promote);
  return Object.assign(study, { origin: { game } });
};

/** @type {(id: number | string) => string} */
export const keyOfStored = (id) => `study-${id}`;

/** @type {(id: string) => Promise<Study>} */
const ofStored = async (id) => {
  if (!/^\d{1,15}$/.test(id)) throw missing("no_study", "there is no such study");
  const known = await find(keyOfStored(id));
  if (known?.isChanged) return known;
  /** @type {StudyAnswer} */
  const { study: stored, tree } = await api(`studies/${id}`);
  const { revision, updated } = known?.origin.stored ?? {};
  const isSame = known && revision === stored.revision && updated === stored.updated;
  return isSame ? known : ofTree(tree, { stored }, keyOfStored(id));
};

/** A game of a file that has been opened, with any work on it. @type {(file: string, number: number, rule: string) => Promise<Study>} */
export const ofUpload = async (file, number, rule) => {
  const key = [file, number, rule].filter(Boolean).join("-");
  const known = await find(key);
  if (known) return known;
  const bytes = lastFile?.id === file ? lastFile.bytes : await readFile(file);
  if (!bytes) throw missing("no_file", "this browser no longer has the file: open it again");
  /** @type {RecordAnswer} */
  const { games, problem, details, ...tree } = await api(`records?game=${number}${rule && `&rule=${rule}`}`, bytes);
  return ofTree(tree, { upload: { file, number, rule, games, problem, details } }, key);
};

/** @type {(file: Blob) => Promise<Study>} */
export const ofFile = async (file) => {
  if (file.size > UPLOAD_BYTES)
    throw refusal({
      code: "too_large",
      message: "an upload is at most 4 MiB",
      details: [{ code: "too_many_bytes", most: UPLOAD_BYTES }],
    });
  const { id, bytes } = (lastFile = { id: newKey(), bytes: await file.arrayBuffer() });
  const study = await ofUpload(id, 1, "");
  await tidy().catch(() => {});
  await Promise.all([keep(study), writeFile(id, bytes).catch(() => {})]);
  return study;
};

/** The same board without the work done on it, once that is discarded. @type {(study: Study) => Promise<Study>} */
export const afresh = ({ setup, origin: { stored, game, upload } }) => {
  if (stored) return ofStored(`${stored.id}`).catch(() => ofLine(setup));
  if (game) return ofGame(game.id);
  return upload ? ofUpload(upload.file, upload.number, upload.rule) : ofLine(setup);
};

/** @type {(address: string) => Promise<Study>} */
export const ofAddress = async (address) => {
  const [, page, id] = address.split("/");
  if (page === "games") return ofGame(id);
  if (page === "studies") return ofStored(id);
  const link = readLink(address);
  if (link) return ofLine(link.setup, link.moves, link.ply);
  if (id) return (await find(id)) ?? Promise.reject(missing("no_draft", "this browser does not have that board"));
  const last = lastAddress();
  /** @type {(failure?: Failure) => Promise<Study>} */
  const blank = (failure) => (failure?.code === "offline" ? Promise.reject(failure) : ofLine({ game: "xiangqi" }));
  return last ? ofAddress(last).catch(blank) : blank();
};
