// Starts Pyodide with the package installed. For workers only.
import { archive, download, downloadNow, urlOf, usualFetch, wasmOf } from "./downloads.js";
import { restoring } from "./snapshot.js";
import * as snapshots from "./snapshot-cache.js";
import { Damaged, Snapshot } from "./snapshot-file.js";

const pathOf = (address) => `/lib/${address.replace("/", "-")}`;

/** Pyodide's own files. No download waits for another. */
class Engine {
  constructor(manifest) {
    this.folder = urlOf(manifest.engine);
    this.loader = import(`${this.folder}pyodide.mjs`);
    this.emscripten = import(`${this.folder}pyodide.asm.mjs`);
    this.index = download(manifest.index).then((response) => response.json());
  }

  // Left to itself, Pyodide compiles its WebAssembly only once its JavaScript has run, and inflates each
  // library module in Python. So its requests for both are met with work that the browser has already begun.
  async load(compiled, library, options = {}) {
    const stdLibURL = `${this.folder}library`;
    self.fetch = async (address, more) => {
      if (`${address}` === `${this.folder}pyodide.asm.wasm`) return new Response();
      return `${address}` === stdLibURL ? new Response(await library) : usualFetch(address, more);
    };
    const instantiated = new Promise((resolve) => {
      WebAssembly.instantiateStreaming = (_, imports) => {
        const attempt = compiled.then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }));
        resolve(attempt);
        return attempt;
      };
    });
    const lockFileContents = this.index.then(({ lock }) => lock);
    const loaded = this.loader.then(({ loadPyodide }) =>
      loadPyodide({ indexURL: this.folder, stdLibURL, lockFileContents, ...options }),
    );
    // Pyodide would only log the failure of any of the others, and wait for ever.
    const [pyodide] = await Promise.all([loaded, library, instantiated, compiled, this.emscripten]);
    return pyodide;
  }
}

async function afresh(engine, manifest) {
  const { library, wheel, first = [] } = manifest;
  const compiled = WebAssembly.compileStreaming(download(wasmOf(manifest)));
  const [pyodide, archives] = await Promise.all([
    // attrs puts hashes in the code that it writes, which must match what the build compiled ahead.
    engine.load(compiled, archive(library), { env: { PYTHONHASHSEED: "0" } }),
    Promise.all([wheel, ...first].map(async (address) => [pathOf(address), await archive(address)])),
  ]);
  for (const [path, content] of archives) pyodide.FS.writeFile(path, content);
  // Imported straight from the wheel, a module costs nothing until it is used.
  pyodide.pyimport("sys").path.append(pathOf(wheel));
  return pyodide;
}

async function soonest(engine, manifest) {
  const open = await snapshots.kept(manifest);
  if (!open) return afresh(engine, manifest);
  try {
    const snapshot = await Snapshot.read(open, manifest.snapshot);
    const pyodide = await engine.load(snapshot.compiled, "", restoring(snapshot, engine.emscripten));
    pyodide.pyimport("asleep").wake();
    return pyodide;
  } catch (error) {
    const pyodide = await afresh(engine, manifest);
    console.warn(error); // Since that worked, the fault was the snapshot's.
    if (error instanceof Damaged) await snapshots.drop(manifest);
    else if (!(error instanceof DOMException)) await snapshots.giveUpOn(manifest); // not merely in use
    return pyodide;
  }
}

// When a download fails, Pyodide rejects a promise that nobody awaits.
const silentFailure = () =>
  new Promise((_, reject) => {
    self.onunhandledrejection = (event) => {
      event.preventDefault();
      reject(event.reason);
    };
  });

async function start(manifest) {
  const engine = new Engine(manifest);
  const pyodide = await soonest(engine, manifest);
  for (const [address, modules] of Object.entries((await engine.index).onDemand)) {
    pyodide.pyimport("on_demand").offer(modules, pathOf(address), () => downloadNow(address));
  }
  self.onunhandledrejection = null;
  return pyodide;
}

/** The manifest says where the runtime's files are. With `first`, it names archives to fetch at once. */
export const boot = (manifest) => Promise.race([silentFailure(), start(manifest)]);
