// The boards and the opened files that the browser keeps, in IndexedDB.

/** @import { Draft } from "./study.js" */

const VERSION = 1;
/** Boards that were only looked at are kept too, so that a reload or Back finds them. */
const UNCHANGED_KEPT = 20;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @type {() => Promise<IDBDatabase>} */
const open = async () => {
  const request = indexedDB.open("qipan", VERSION);
  request.onupgradeneeded = () => ["drafts", "files"].forEach((name) => request.result.createObjectStore(name));
  return answerTo(request);
};

/** @type {<T>(store: "drafts" | "files", act: (store: IDBObjectStore) => IDBRequest<T>, mode?: IDBTransactionMode) => Promise<T>} */
const transact = async (store, act, mode) => {
  const transaction = (await (opened ??= open())).transaction(store, mode);
  const request = act(transaction.objectStore(store));
  // It then completes even if the page is closed.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
};

// Storage can be switched off. A failed read then finds nothing, and only a failed write is reported.

/** @type {(key: string) => Promise<Draft | undefined>} */
export const readDraft = (key) => transact("drafts", (store) => store.get(key)).catch(() => undefined);

/** The latest first. @type {() => Promise<Draft[]>} */
export const allDrafts = async () => {
  const drafts = await transact("drafts", (store) => store.getAll()).catch(() => []);
  return drafts.sort((a, b) => b.updated - a.updated);
};

/** @type {(draft: Draft) => Promise<unknown>} */
export const writeDraft = (draft) => transact("drafts", (store) => store.put(draft, draft.key), "readwrite");

/** @type {(key: string) => Promise<void>} */
export const deleteDraft = (key) => transact("drafts", (store) => store.delete(key), "readwrite").catch(() => {});

/** @type {(id: string) => Promise<ArrayBuffer | undefined>} */
export const readFile = (id) => transact("files", (store) => store.get(id)).catch(() => undefined);

/** @type {(id: string, bytes: ArrayBuffer) => Promise<unknown>} */
export const writeFile = (id, bytes) => transact("files", (store) => store.put(bytes, id), "readwrite");

/** Drops the older boards that hold no work, and the files that no board is from. @type {() => Promise<void>} */
export const tidy = async () => {
  const files = await transact("files", (store) => store.getAllKeys());
  const drafts = await allDrafts();
  const stale = drafts.filter((draft) => !draft.isChanged).slice(UNCHANGED_KEPT);
  await Promise.all(stale.map((draft) => deleteDraft(draft.key)));
  const used = drafts.filter((draft) => !stale.includes(draft)).map((draft) => draft.origin.upload?.file);
  for (const id of files)
    if (!used.includes(`${id}`)) await transact("files", (store) => store.delete(id), "readwrite");
};
