// Writes a snapshot of Python's memory, taken once rehearsal.py has run.
// Usage: node snapshot.mjs ENGINE FOLDER ADDRESS   FOLDER has library.zip, and under lib/ the files for /lib/.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { take } from "../../docs/assets/js/python/snapshot.js";
import { packed } from "../../docs/assets/js/python/snapshot-file.js";

const [indexURL, folder, address] = process.argv.slice(2);

function rehearse(pyodide) {
  for (const name of readdirSync(`${folder}/lib`)) {
    pyodide.FS.writeFile(`/lib/${name}`, readFileSync(`${folder}/lib/${name}`));
  }
  pyodide.runPython(readFileSync(new URL("rehearsal.py", import.meta.url), "utf8"));
}

try {
  const lockFileURL = fileURLToPath(new URL("../../node_modules/pyodide/pyodide-lock.json", import.meta.url));
  const options = { indexURL, lockFileURL, stdLibURL: `${folder}/library.zip` };
  const [header, memory] = await take(loadPyodide, options, rehearse);
  const parts = packed(address, header, memory, readFileSync(`${indexURL}/pyodide.asm.wasm`));
  writeFileSync(`${folder}/snapshot.bin`, gzipSync(Buffer.concat(parts)));
} catch (error) {
  console.error(error.message); // uncaught, Node would print all of Pyodide's minified source
  process.exit(1);
}
