// Answers requests with the package's own code. python.js is the other end.
import { boot } from "./python/boot.js";
import { keep } from "./python/snapshot-cache.js";

const manifest = JSON.parse(self.name);
const wanted = new Set();
const pause = () => new Promise((resume) => setTimeout(resume));
const giveUp = (error) => postMessage({ broken: error.message ?? String(error) });

const loading = boot(manifest).then((pyodide) => pyodide.pyimport("exrules.browser").handle);
loading.catch(() => {}); // The page may not be listening yet. It is told when it asks.
addEventListener("message", () => loading.then(() => postMessage({ ready: true }), giveUp), { once: true });

async function answer(id, request, file) {
  const handle = await loading;
  const bytes = file && new Uint8Array(await file.arrayBuffer().catch(() => [])); // gone, so as if empty
  await pause(); // lets in any cancellation that is already waiting
  if (!wanted.has(id)) return;
  const replies = handle(request, bytes);
  try {
    while (wanted.has(id)) {
      const { done, value } = replies.next();
      if (done) return postMessage({ id, error: "Python ended without an answer." });
      const reply = JSON.parse(value);
      postMessage({ id, reply });
      if (!reply?.partial) return replies.next(); // Python may get ready for the next request.
      await pause();
    }
  } finally {
    replies.destroy();
  }
}

self.onmessage = async ({ data: { id, request, file, keepSnapshot } }) => {
  if (keepSnapshot) return keep(manifest);
  if (request === undefined) return wanted.delete(id);
  wanted.add(id);
  try {
    await answer(id, request, file);
  } catch (error) {
    if (error.name === "PythonError") postMessage({ id, error: error.message });
    else giveUp(error); // Pyodide cannot go on after any other error
  }
  wanted.delete(id);
};
