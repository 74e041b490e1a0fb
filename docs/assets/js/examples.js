// Gives every Python example a Run button and an editor. Only a press of Run runs anything.
import { create } from "./controls.js";
import { run, stop } from "./sandbox.js";
import { examplesIn, typedLines } from "./transcripts.js";

const CONTROLS = `
  <textarea aria-label="Python code" spellcheck="false" autocapitalize="off" autocomplete="off"
    autocorrect="off" wrap="off" hidden></textarea>
  <div class="ex-example-bar">
    <button type="button" class="ex-button" name="run">Run</button>
    <button type="button" class="ex-button" name="edit">Edit</button>
    <span role="status"></span>
  </div>
  <div class="ex-example-output" aria-live="polite"></div>`;

const line = (className, textContent) => create("div", { className, textContent });

function printed({ code, output, error }) {
  if (!output && !error) return [];
  const typed = code && `>>> ${code.replaceAll("\n", "\n... ")}`;
  return [line("ex-typed", typed), line("ex-printed", output), line("ex-raised", error)];
}

class Example {
  running = false;

  constructor({ block, transcript, module }, earlier) {
    Object.assign(this, { block, module, earlier, original: typedLines(transcript) });
    const frame = create("div", { className: "ex-example", innerHTML: CONTROLS });
    block.replaceWith(frame);
    frame.prepend(block);
    this.editor = frame.querySelector("textarea");
    this.runButton = frame.querySelector("[name=run]");
    this.editButton = frame.querySelector("[name=edit]");
    this.status = frame.querySelector("[role=status]");
    this.output = frame.querySelector(".ex-example-output");

    this.runButton.onclick = () => (this.running ? stop() : this.run());
    this.editButton.onclick = () => (this.editor.hidden ? this.edit() : this.reset());
    this.editor.oninput = () => this.fitEditor();
    this.editor.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !this.running) this.run();
    };
  }

  get code() {
    const text = this.editor.hidden ? this.original : this.editor.value;
    return text.startsWith(">>> ") ? typedLines(text) : text; // pasted with its prompts
  }

  fitEditor() {
    this.editor.rows = this.editor.value.split("\n").length + 1;
  }

  showEditor(shown) {
    this.editor.hidden = !shown;
    this.block.hidden = shown;
    this.editButton.textContent = shown ? "Reset" : "Edit";
  }

  edit() {
    this.editor.value = this.original;
    this.fitEditor();
    this.showEditor(true);
    this.editor.focus();
  }

  reset() {
    stop(); // edited code may have changed the package
    this.showEditor(false);
    this.output.replaceChildren();
    this.status.textContent = "";
  }

  async run() {
    const say = (text) => {
      this.status.textContent = text;
    };
    this.running = true;
    this.runButton.textContent = "Stop";
    this.output.replaceChildren();
    say("Starting Python…");
    try {
      const codes = [...this.earlier, this].map((example) => example.code);
      const results = await run(this.module, codes, () => say("Running…"));
      this.output.append(...(results?.at(-1).flatMap(printed) ?? []));
      this.output.tabIndex = this.output.scrollHeight > this.output.clientHeight ? 0 : -1; // to scroll by key
      if (!results) say("Stopped.");
      else say(this.output.hasChildNodes() ? "Ran in your browser." : "Ran, and printed nothing.");
    } catch (error) {
      say("Python did not load, or gave up. Press Run to try again.");
      this.output.append(line("ex-raised", error.message));
    }
    this.running = false;
    this.runButton.textContent = "Run";
  }
}

document$.subscribe(() => {
  stop(); // a page's runs end with it
  const made = [];
  for (const found of examplesIn(document)) {
    const earlier = made.filter(({ module }) => module === found.module);
    made.push(new Example(found, earlier));
  }
});
