// Starts a worker for the runtime that the page was built with.

export const pageRuntime = (page = document) => page.querySelector("meta[name=python-runtime]")?.content;

// The manifest travels as the worker's name, so boot.js has it from its first line.
export const spawn = (script) =>
  new Worker(new URL(script, import.meta.url), { type: "module", name: pageRuntime() });
