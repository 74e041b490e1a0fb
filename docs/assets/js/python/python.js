// The page's door to Python. One worker serves every element, and outlives instant navigation.

import { pageRuntime, spawn, takeEarlyWorker } from "./spawn.js";

const LULL = 500; // milliseconds
const jobs = new Map(); // by id: { owner, resolve, reject, onProgress }
const turns = new WeakMap(); // by owner: how often it has asked or cancelled
let worker = null;
let runtime = null;
let ready = false;
let answered = false;
let lull = null;
let lastId = 0;

function stop() {
  worker?.terminate();
  worker = null;
  [ready, answered] = [false, false];
}

function fail(message) {
  stop();
  for (const job of jobs.values()) job.reject(new Error(message));
  jobs.clear();
  dispatchEvent(new Event("python-failed"));
}

// Once Python has answered and has nothing more to do, whatever would have delayed it can begin.
function awaitLull() {
  clearTimeout(lull);
  lull = setTimeout(() => {
    if (!ready || jobs.size > 0) return;
    answered = true;
    dispatchEvent(new Event("python-answered"));
    if (!navigator.connection?.saveData) worker.postMessage({ keepSnapshot: true });
  }, LULL);
}

function receive({ data }) {
  if ("broken" in data) return fail(data.broken);
  if (data.ready) {
    ready = true;
    return;
  }
  const job = jobs.get(data.id);
  if (!job) return;
  if (!answered) awaitLull();
  if (data.reply?.partial) return job.onProgress?.(data.reply);
  jobs.delete(data.id);
  if ("error" in data) job.reject(new Error(data.error));
  else job.resolve(data.reply);
}

function start() {
  if (document.documentElement.matches(".ex-no-python")) throw new Error("This browser cannot run Python.");
  if (worker && runtime === pageRuntime()) return;
  // Instant navigation may have brought in a page from a newer deployment, which needs its own package.
  for (const { owner } of jobs.values()) cancel(owner);
  stop();
  runtime = pageRuntime();
  worker = takeEarlyWorker() ?? spawn("worker.js");
  worker.onmessage = receive;
  worker.onerror = (event) => fail(event.message ?? "The worker's script did not load.");
}

/**
 * Sends a JSON value to `exrules.browser.handle`, and resolves with its last reply.
 * Earlier replies go to `onProgress`. Resolves with null if the same owner cancels or asks again.
 * The bytes of a `file` go beside the request.
 * Rejects if Python raises or cannot load; after a failed load, asking again starts afresh.
 */
export function ask(owner, request, onProgress, file) {
  cancel(owner);
  return new Promise((resolve, reject) => {
    start();
    worker.postMessage({ id: ++lastId, request: JSON.stringify(request), file });
    jobs.set(lastId, { owner, resolve, reject, onProgress });
  });
}

/** Awaits what the owner's next request needs. Resolves with null if it cancels or asks again meanwhile. */
export async function prepare(owner, needed) {
  cancel(owner);
  const turn = turns.get(owner);
  const value = await needed;
  return turn === turns.get(owner) ? value : null;
}

/** Drops the owner's request, whether it is being prepared, is waiting or is part-way. */
export function cancel(owner) {
  turns.set(owner, (turns.get(owner) ?? 0) + 1);
  for (const [id, job] of jobs) {
    if (job.owner !== owner) continue;
    jobs.delete(id);
    worker.postMessage({ id });
    job.resolve(null);
  }
}

export const isReady = () => ready;
