// Starts Pyodide with the package installed. For workers only.

const RUNTIME = new URL("../runtime/", import.meta.url);

async function download(address, options) {
  const response = await fetch(new URL(address, RUNTIME), options);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response;
}

// Python's `import` cannot wait for a promise, so this download blocks the worker.
function saveNow(pyodide, address) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(address, RUNTIME), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.responseURL} answered ${request.status}`);
  const path = `/lib/${address.replace("/", "-")}`;
  pyodide.FS.writeFile(path, new Uint8Array(request.response));
  return path;
}

// When its .wasm file is missing, cut short or of the wrong type, Pyodide logs it and waits for ever.
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
}

async function start() {
  const manifest = await (await download("runtime.json", { cache: "no-cache" })).json();
  const engine = new URL(manifest.engine, RUNTIME).href;
  const [pyodide, wheel] = await Promise.all([
    import(`${engine}pyodide.mjs`).then(({ loadPyodide }) =>
      loadPyodide({
        indexURL: engine,
        stdLibURL: new URL(manifest.library, RUNTIME).href,
        lockFileContents: manifest.lock,
      }),
    ),
    download(manifest.wheel).then((response) => response.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(wheel, "zip", { extractDir });
  for (const [address, modules] of Object.entries(manifest.onDemand)) {
    pyodide.pyimport("on_demand").offer(modules, () => saveNow(pyodide, address));
  }
  return pyodide;
}

export const boot = () => Promise.race([wasmFailure(), start()]);
