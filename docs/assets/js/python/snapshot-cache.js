// Keeps one snapshot on the device, inflated. It is only a cache: whatever goes wrong, Python starts without it.
// It is in the site's private file system, which a worker reads several times as fast as the browser's caches.
import { download, urlOf, wasmOf } from "./downloads.js";

const PLACE = `exrules ${new URL(urlOf("")).pathname}`;
const ROOM = 300e6; // bytes that must be free, so that a snapshot never crowds out the saves

/** Gives `attempt` this site's folder, the name in it of a manifest's snapshot, and that manifest. */
const inFolder = (attempt) => async (manifest) => {
  if (!manifest.snapshot) return null;
  try {
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle(encodeURIComponent(PLACE), { create: true });
    return await attempt(folder, encodeURIComponent(manifest.snapshot), manifest);
  } catch {
    return null;
  }
};

/**
 * If this device has the snapshot, gives a function that lends its file to another, which must not await.
 * Safari and Firefox let one tab have a file at a time, and a page frozen for the Back button would keep it.
 */
export const kept = inFolder(async (folder, name) => {
  const handle = await folder.getFileHandle(name);
  return async (read) => {
    const file = await handle.createSyncAccessHandle({ mode: "read-only" });
    try {
      return read(file);
    } finally {
      file.close();
    }
  };
});

/** Drops a damaged file, to be downloaded again. */
export const drop = inFolder((folder, name) => folder.removeEntry(name));

/** For a sound snapshot that this browser cannot start from. An empty folder takes its name, to keep it away. */
export const giveUpOn = inFolder(async (folder, name) => {
  await folder.removeEntry(name);
  await folder.getDirectoryHandle(name, { create: true });
});

async function append(file, stream) {
  const write = (chunk) => void file.write(chunk, { at: file.getSize() });
  await stream.pipeTo(new WritableStream({ write }));
}

/** Downloads the snapshot unless it is here, in place of any other. It is streamed, so it takes little memory. */
export const keep = inFolder(async (folder, name, manifest) => {
  const here = [];
  for await (const each of folder.keys()) here.push(each);
  if (here.includes(name)) return;
  for (const other of here) await folder.removeEntry(other);
  const { quota = Infinity, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
  if (quota - usage < ROOM) return;
  const { body } = await download(manifest.snapshot, { cache: "no-store", priority: "low" });
  const file = await (await folder.getFileHandle(name, { create: true })).createSyncAccessHandle();
  try {
    await append(file, body.pipeThrough(new DecompressionStream("gzip")));
    await append(file, (await download(wasmOf(manifest))).body);
  } finally {
    file.close();
  }
});
