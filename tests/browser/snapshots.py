"""The snapshot of Python's memory, as a device keeps it."""

import time

FOLDER = "(await (await navigator.storage.getDirectory()).values().next()).value"
# Each kept snapshot's address and state. One that is being written or dropped is not yet whole.
KEPT = """async () => {
  const state = async (entry) => {
    if (entry.kind === "directory") return "given up";
    const file = await entry.getFile();
    const [{ blocks, wasmSize }] = JSON.parse(await file.slice(0, 2 ** 18).text());
    return file.size === (blocks.length + 1) * 2 ** 18 + wasmSize ? "whole" : "partial";
  };
  const found = [];
  for await (const entry of FOLDER?.values() ?? []) {
    found.push([decodeURIComponent(entry.name), await state(entry).catch(() => "partial")]);
  }
  return found;
}""".replace("FOLDER", FOLDER)
DROP = f"async (address) => {FOLDER}.removeEntry(encodeURIComponent(address))"
PATIENCE = 60  # seconds


def wait_for_snapshot(page, state="whole"):
    """Waits until the device keeps this page's snapshot and no other, and returns its address."""
    wanted = page.evaluate("JSON.parse(document.querySelector('[name=python-runtime]').content).snapshot")
    deadline = time.monotonic() + PATIENCE
    while page.evaluate(KEPT) != [[wanted, state]]:
        assert time.monotonic() < deadline, page.evaluate(KEPT)
        page.wait_for_timeout(100)
    return wanted


# Starts a Python as the page would, after any JavaScript, and gives the value of some code.
IN_A_NEW_PYTHON = """(root, code, first = "") => new Promise((resolve) => {
  const script = `import { boot } from "${root}assets/js/boot.js";
    ${first}
    boot(JSON.parse(self.name))
      .then((pyodide) => pyodide.runPython(${JSON.stringify(code)}))
      .then(postMessage, (error) => postMessage(String(error)));`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const name = document.querySelector("[name=python-runtime]").content;
  const worker = new Worker(address, { type: "module", name });
  worker.onmessage = ({ data }) => resolve(data, worker.terminate());
})"""
# Only a restored Python has the rules before anything has asked for them.
IS_RESTORED = "import sys; 'exrules.stances' in sys.modules"
ASSERT_RESTORED = IS_RESTORED.replace("; ", "; assert ")
