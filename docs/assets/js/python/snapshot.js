// Takes and restores a snapshot of Python's memory. Every use of Pyodide's private options is in this file.
// The build takes the snapshot under Node, so it holds nothing of any player's.

/** Starts Python and lets `prepare` work on it. Gives Pyodide's own header, and the memory. */
export async function take(loadPyodide, options, prepare) {
  const pyodide = await loadPyodide({ ...options, _makeSnapshot: true });
  prepare(pyodide);
  const whole = pyodide.makeMemorySnapshot();
  const start = new Uint32Array(whole.buffer)[1]; // where the header ends
  return [whole.subarray(0, start), whole.subarray(start)];
}

/** The options that make `loadPyodide` start from a `Snapshot`. `emscripten` promises pyodide.asm.mjs. */
export const restoring = (snapshot, emscripten) => ({
  _loadSnapshot: new Uint8Array(),
  async createPyodideModule(settings) {
    const module = await (await emscripten).default(settings);
    // Pyodide has just chosen how to call C in this browser, and an iPhone must not be given Node's choice.
    const place = (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
    const choice = module.HEAP32[place];
    module.growMemory(snapshot.contents.size);
    await snapshot.pourInto(module.HEAPU8);
    module.HEAP32[place] = choice;
    const { restoreSnapshot } = module.API;
    module.API.restoreSnapshot = () => restoreSnapshot(Uint8Array.from(snapshot.contents.header));
    return module;
  },
});
