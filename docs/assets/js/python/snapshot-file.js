// A snapshot's file is a block of JSON that lists its contents, then each block of memory that is not all zeros.
// A device adds its copy of the engine's WebAssembly to the end, so as to read that quickly too.

const BLOCK = 2 ** 18; // bytes
const blockOf = (bytes, number) => bytes.subarray(number * BLOCK, (number + 1) * BLOCK);
const blocksIn = ({ length }) => Array.from({ length: Math.ceil(length / BLOCK) }, (_, number) => number);
const roomFor = (length) => new Uint8Array(Math.ceil(length / BLOCK) * BLOCK);

/** The file is cut short or changed, or was made for another address. */
export class Damaged extends Error {
  message = "The snapshot is damaged.";
}

function total({ buffer, byteOffset, length }) {
  const words = new Int32Array(buffer, byteOffset, length / 4);
  let sum = 0;
  for (let at = 0; at < words.length; at += 4) {
    sum = (sum + words[at] + words[at + 1] + words[at + 2] + words[at + 3]) | 0;
  }
  return sum;
}

/** Quick to work out, and changed by any one damaged word of those blocks, or of the label. */
function checksum(bytes, blocks, label) {
  const mix = (sum, number) => (Math.imul(sum, 31) + number) | 0;
  const totals = blocks.map((number) => total(blockOf(bytes, number)));
  return totals.reduce(mix, new TextEncoder().encode(label).reduce(mix, 0));
}

/** The blocks of a file. `header` is what Pyodide needs besides the memory. */
export function packed(address, header, memory, wasm) {
  const blocks = blocksIn(memory).filter((number) => blockOf(memory, number).some(Boolean));
  const contents = { header: [...header], size: memory.length, blocks, wasmSize: wasm.length };
  const [label, engine] = [address + JSON.stringify(contents), roomFor(wasm.length)];
  engine.set(wasm);
  const sums = { wasm: checksum(engine, blocksIn(engine), label), memory: checksum(memory, blocks, label) };
  const listed = JSON.stringify([contents, sums]).padEnd(BLOCK);
  return [new TextEncoder().encode(listed), ...blocks.map((number) => blockOf(memory, number))];
}

function fill(bytes, file, place) {
  file.read(bytes, { at: place * BLOCK });
  return bytes;
}

/** Reads a file: at once its `contents` and the engine, and later the memory. `open` lends it to a function. */
export class Snapshot {
  static read = (open, address) => open((file) => new Snapshot(open, address, file));

  constructor(open, address, file) {
    this.open = open;
    try {
      [this.contents, this.sums] = JSON.parse(new TextDecoder().decode(fill(roomFor(BLOCK), file, 0)));
      this.label = address + JSON.stringify(this.contents);
      const { wasmSize, blocks } = this.contents;
      const engine = fill(roomFor(wasmSize), file, blocks.length + 1);
      this.check(engine, blocksIn(engine), this.sums.wasm);
      this.compiled = WebAssembly.compile(engine.subarray(0, wasmSize));
    } catch {
      throw new Damaged();
    }
  }

  check(bytes, blocks, sum) {
    if (checksum(bytes, blocks, this.label) !== sum) throw new Damaged();
  }

  /** Reads straight into Python's memory, so that no second copy is held. */
  async pourInto(memory) {
    const { blocks } = this.contents;
    await this.open((file) => blocks.map((number, place) => fill(blockOf(memory, number), file, place + 1)));
    this.check(memory, blocks, this.sums.memory);
  }
}
