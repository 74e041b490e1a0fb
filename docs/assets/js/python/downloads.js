// Fetches the runtime's files, by their addresses in its manifest. For workers only.

export const urlOf = (address) => new URL(`../runtime/${address}`, import.meta.url).href;
export const wasmOf = (manifest) => `${manifest.engine}pyodide.asm.wasm`;
export const usualFetch = fetch; // boot.js replaces it

export async function download(address, options) {
  const response = await usualFetch(urlOf(address), options);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response;
}

// An archive named .bin is gzipped whole, which makes it smaller and lets the browser inflate it.
export async function archive(address) {
  const { body } = await download(address);
  const inflated = address.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

// Python's `import` cannot wait for a promise, so this download blocks the worker.
export function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(address), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.responseURL} answered ${request.status}`);
  return new Uint8Array(request.response);
}
