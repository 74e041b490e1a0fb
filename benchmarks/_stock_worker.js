// The usual way to work out dice odds in a browser: Pyodide as it comes, importing icepool.
import { loadPyodide } from "./pyodide.mjs";

const [pyodide, icepool] = await Promise.all([
  loadPyodide(),
  fetch("icepool.zip").then((response) => response.arrayBuffer()),
]);
pyodide.unpackArchive(icepool, "zip");
postMessage(pyodide.runPython("import icepool; str((10 @ icepool.Die([0] * 6 + [1] * 3 + [2])).mean())"));
