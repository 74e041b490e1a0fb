// Starts Pyodide with the package installed. For workers only.

const RUNTIME = new URL("../runtime/", import.meta.url);

async function download(address) {
  const response = await fetch(new URL(address, RUNTIME));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response;
}

function save(pyodide, address, buffer) {
  const path = `/lib/${address.replace("/", "-")}`;
  pyodide.FS.writeFile(path, new Uint8Array(buffer));
  return path;
}

// Python's `import` cannot wait for a promise, so this download blocks the worker.
function saveNow(pyodide, address) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(address, RUNTIME), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.responseURL} answered ${request.status}`);
  return save(pyodide, address, request.response);
}

// When a download fails, Pyodide rejects a promise that nobody awaits. When its .wasm file is missing,
// cut short or of the wrong type, it only logs that, and waits for ever.
function silentFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    self.onunhandledrejection = (event) => {
      event.preventDefault();
      reject(event.reason);
    };
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
}

// No download waits for another.
async function start(manifest) {
  const engine = new URL(manifest.engine, RUNTIME).href;
  const emscripten = import(`${engine}pyodide.asm.mjs`);
  const index = download(manifest.index).then((response) => response.json());
  const [pyodide, wheel, { onDemand }] = await Promise.all([
    import(`${engine}pyodide.mjs`).then(({ loadPyodide }) =>
      loadPyodide({
        indexURL: engine,
        stdLibURL: new URL(manifest.library, RUNTIME).href,
        lockFileContents: index.then(({ lock }) => lock),
        createPyodideModule: async (settings) => (await emscripten).default(settings),
      }),
    ),
    download(manifest.wheel).then((response) => response.arrayBuffer()),
    index,
  ]);
  // Imported straight from the wheel, a module costs nothing until it is used.
  pyodide.pyimport("sys").path.append(save(pyodide, manifest.wheel, wheel));
  for (const [address, modules] of Object.entries(onDemand)) {
    pyodide.pyimport("on_demand").offer(modules, () => saveNow(pyodide, address));
  }
  self.onunhandledrejection = null;
  return pyodide;
}

export const boot = () => Promise.race([silentFailure(), start(JSON.parse(self.name))]);
