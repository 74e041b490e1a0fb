// What this device keeps: texts by key in IndexedDB, with a revision that changes on every write.
import { openDB } from "./vendor/idb.js";

const REVISION = "revision";
const channel = new BroadcastChannel("exrules-storage");
const opening = (async () =>
  openDB("exrules", 1, { upgrade: (db) => db.createObjectStore("saves") }))().catch(() => null);
const unsaved = new Map(); // stands in where the browser denies storage, until the page closes

export const isDenied = async () => !(await opening);

export async function get(key) {
  const db = await opening;
  return db ? db.get("saves", key) : unsaved.get(key);
}

export const revision = async () => (await get(REVISION)) ?? "";

/** Everything, as of one revision. */
export async function snapshot() {
  const saves = (await opening)?.transaction("saves").store;
  const [keys, texts] = await Promise.all(
    saves ? [saves.getAllKeys(), saves.getAll()] : [[...unsaved.keys()], [...unsaved.values()]],
  );
  const { [REVISION]: revision = "", ...stored } = Object.fromEntries(
    keys.map((key, at) => [key, texts[at]]),
  );
  return { revision, stored };
}

/** Make every write or none; null deletes. Resolves false if another tab has written since `from`. */
export async function write(writes, from, to) {
  const entries = Object.entries({ ...writes, [REVISION]: to });
  const db = await opening;
  if (!db) {
    for (const [key, text] of entries) text === null ? unsaved.delete(key) : unsaved.set(key, text);
    return true;
  }
  const transaction = db.transaction("saves", "readwrite");
  const { store, done } = transaction;
  done.catch(() => {}); // reported below
  if (((await store.get(REVISION)) ?? "") !== from) return false;
  const change = async ([key, text]) => (text === null ? store.delete(key) : store.put(text, key));
  try {
    await Promise.all([...entries.map(change), done]);
  } catch (error) {
    if (!transaction.error) transaction.abort(); // a write that throws does not undo the others by itself
    throw error;
  }
  channel.postMessage(to);
  if (!from) navigator.storage?.persist?.();
  return true;
}

/** Call back whenever another tab may have written, until the signal aborts. */
export function watch(callback, signal) {
  channel.addEventListener("message", callback, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || callback(), { signal });
}
