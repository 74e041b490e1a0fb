// Answers requests with the package's own code. python.js is the other end.
import { boot } from "./boot.js";

const wanted = new Set();
const pause = () => new Promise((resume) => setTimeout(resume));
const giveUp = (error) => postMessage({ broken: error.message ?? String(error) });

const loading = boot().then((pyodide) => pyodide.pyimport("exrules.browser").handle);
loading.then(() => postMessage({ ready: true }), giveUp);

async function answer(id, request) {
  const handle = await loading;
  await pause(); // lets in any cancellation that is already waiting
  if (!wanted.has(id)) return;
  const replies = handle(request);
  try {
    while (wanted.has(id)) {
      const { done, value } = replies.next();
      if (done) return postMessage({ id, error: "Python ended without an answer." });
      const reply = JSON.parse(value);
      postMessage({ id, reply });
      if (!reply?.partial) return;
      await pause();
    }
  } finally {
    replies.destroy();
  }
}

self.onmessage = async ({ data: { id, request } }) => {
  if (request === undefined) return wanted.delete(id);
  wanted.add(id);
  try {
    await answer(id, request);
  } catch (error) {
    if (error.name === "PythonError") postMessage({ id, error: error.message });
    else giveUp(error); // Pyodide cannot go on after any other error
  }
  wanted.delete(id);
};
