// <ex-calculator>: sends a form's inputs to Python, shows the reply, and keeps the inputs in the link.

import { ask, cancel, isReady } from "../python/python.js";
import { Kept } from "../saves/kept.js";
import { offerSaves, offerSystem } from "../saves/saved.js";
import { flush, search, setSearch } from "./address.js";
import { create, fill, isSecondTap, morph, root, showErrors, unfold } from "./controls.js";
import { askAboutSaves } from "./screen.js";

const HISTORY_LENGTH = 8;
const FADE_AFTER = 200; // milliseconds, so that typing does not flicker
const DICE = ["roll", "seed"]; // inputs that the buttons set
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) if (isIntersecting) target.rehearse();
  },
  { rootMargin: "600px" },
);

class Calculator extends HTMLElement {
  edited = new Set(); // the inputs changed since the last reply, the latest last

  connectedCallback() {
    nearing.observe(this);
    if (this.form) return;
    this.form = this.querySelector("form");
    this.answer = this.querySelector(".ex-answer");
    this.status = this.querySelector(".ex-status");
    this.scope = this.dataset.key ? `${this.dataset.key}.` : "";
    this.page = location.pathname;
    this.inputs = new URLSearchParams(this.dataset.inputs);
    this.answered = this.dataset.inputs; // the last inputs that had an answer
    this.rolled = "rolled" in this.dataset;

    this.form.addEventListener("input", ({ target }) => this.typed(target));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("keydown", ({ key, target, repeat }) => {
      if (key === "Enter" && target.type === "text" && !repeat)
        this.answer.querySelector(".ex-main")?.click();
    });
    this.addEventListener("click", (click) => this.clicked(click));
    if ("keeps" in this.dataset) this.kept = new Kept(this.page + this.scope);
    this.readLink();
    if (!this.linked) this.resume();
    offerSaves(this);
  }

  disconnectedCallback() {
    nearing.unobserve(this);
    cancel(this);
  }

  /** Take the inputs in the link, if it has any for this calculator. */
  readLink() {
    const linked = [...new URLSearchParams(search())]
      .filter(([name]) => this.owns(name))
      .map(([name, text]) => [name.slice(this.scope.length), text]);
    const inputs = `${new URLSearchParams(linked)}`;
    if (!inputs || inputs === this.written) return;
    this.load(inputs);
    if (!this.kept)
      unfold(
        this.form,
        linked.map(([name]) => name).filter((name) => !DICE.includes(name)),
      );
  }

  /** Take the inputs that this device has kept, if it has. */
  resume() {
    if (this.kept?.latest !== undefined) this.load(this.kept.latest);
  }

  load(inputs) {
    [this.inputs, this.linked, this.written] = [new URLSearchParams(inputs), true, inputs];
    [this.change, this.answered] = [null, undefined];
    for (const name of this.inputs.keys()) fill(this.form, name, this.inputs.getAll(name));
    this.update();
  }

  /** Whether a name in the link is one of this calculator's. Search adds `h` and `q`. */
  owns(name) {
    return this.scope ? name.startsWith(this.scope) : !name.includes(".") && !["h", "q"].includes(name);
  }

  clicked(click) {
    if (isSecondTap(click, this.lastTap)) return click.preventDefault();
    const button = click.target.closest("[data-set], [data-undo]");
    if (!button || (this.change?.pressed && this.ariaBusy === "true")) return; // aimed at an old answer
    this.lastTap = click;
    if ("undo" in button.dataset) return this.load(this.kept.undo(this.answered));
    const changes = JSON.parse(button.dataset.set);
    if (this.rolled && button.matches(".ex-main")) changes.seed = []; // Only this rolls new dice.
    this.change = { pressed: true };
    this.set(changes);
  }

  typed(control) {
    const { field, none } = control.closest("[data-field]")?.dataset ?? {};
    if (!field) return;
    const texts = new FormData(this.form).getAll(field);
    this.keep(field, texts.length === 0 && none ? [none] : texts);
    this.edited.delete(field);
    this.edited.add(field);
    [this.change, this.lastTap] = [{ field }, null];
    this.writeLink({ canWait: true });
    this.update();
  }

  /** Change some inputs, each to a list of texts, and answer again. */
  set(changes) {
    for (const [name, texts] of Object.entries(changes)) {
      this.keep(name, texts);
      fill(this.form, name, texts);
    }
    this.writeLink({ canWait: true });
    this.update();
  }

  keep(name, texts) {
    this.inputs.delete(name);
    for (const text of texts) this.inputs.append(name, text);
  }

  pickers() {
    return this.dataset.people?.split(" ") ?? [];
  }

  writeLink(haste) {
    if (location.pathname !== this.page) return;
    const others = [...new URLSearchParams(search())].filter(([name]) => !this.owns(name));
    const ours = [...this.inputs].map(([name, text]) => [this.scope + name, text]);
    setSearch(new URLSearchParams([...others, ...ours]), haste);
    [this.linked, this.written] = [true, `${this.inputs}`];
    const ownPage = this.querySelector("[data-own-page]");
    if (ownPage) ownPage.search = this.inputs;
  }

  /** Python needs the roster only if someone is picked, or was until now. */
  ask(onProgress) {
    const calculator = this.getAttribute("name");
    const question = {
      calculator,
      root,
      inputs: `${this.inputs}`,
      ident: this.dataset.key ?? calculator,
      edited: [...this.edited],
      last: this.kept && (this.answered ?? this.kept.latest),
      ask: this.dataset.ask,
      show: this.dataset.show,
    };
    const someone =
      this.people || this.pickers().some((name) => this.inputs.get(name) || this.edited.has(name));
    return (someone ? askAboutSaves : ask)(this, question, onProgress);
  }

  /** Work out the answer already shown, so that the first keystroke does not wait for Python's imports. */
  rehearse() {
    if (this.asked || navigator.connection?.saveData) return;
    this.asked = true;
    this.ask().catch(console.error); // Typing asks again, and reports any failure.
  }

  async update() {
    this.asked = true;
    this.ariaBusy = "true";
    this.fading ??= setTimeout(() => this.answer.classList.add("ex-stale"), FADE_AFTER);
    this.status.replaceChildren(
      isReady() ? "" : create("p", { className: "ex-loading" }, "Starting the calculator…"),
    );
    try {
      const picked = this.pickers().some((name) => this.edited.has(name));
      const reply = await this.ask((partial) => this.showProgress(partial));
      if (reply) this.show(reply);
      if (reply && picked) await offerSystem(this);
    } catch (error) {
      console.error(error);
      const cause = isReady() ? "The calculator failed on these inputs." : "The calculator could not load.";
      this.offer(
        create("p", { className: "ex-error", role: "alert" }, `${cause} The rules still read.`),
        "Retry",
      );
    }
  }

  /** Say why there is no answer, beside a button that asks again. */
  offer(message, label) {
    this.status.replaceChildren(
      message,
      this.button(label, () => this.update()),
    );
  }

  button(label, onclick = null) {
    return create("button", { type: "button", className: "ex-button", onclick }, label);
  }

  showProgress(reply) {
    const { progress, html } = reply;
    if ("inputs" in reply) this.showInputs(reply);
    if (!this.status.querySelector("progress")) {
      const stop = () => {
        cancel(this);
        this.offer(create("p", {}, "Stopped before the end."), "Run again");
      };
      this.status.replaceChildren(create("progress", { ariaLabel: "Progress" }), this.button("Stop", stop));
    }
    this.status.querySelector("progress").value = progress;
    if (html) morph(this.answer, html);
    this.answer.classList.toggle("ex-partial", Boolean(html));
  }

  showInputs(reply) {
    this.inputs = new URLSearchParams(reply.inputs);
    this.people = reply.people.length > 0;
    this.edited.clear();
    if (reply.form) morph(this.form, reply.form);
    for (const [name, texts] of Object.entries(reply.shown)) fill(this.form, name, texts);
    showErrors(this.form, reply.errors ?? {});
  }

  show(reply) {
    this.showInputs(reply);
    if (!reply.refused) this.accept(reply);
    this.writeLink();
    for (const field of this.form.querySelectorAll("[data-field]")) {
      if (!reply.refused) field.hidden = reply.unused.includes(field.dataset.field);
      else if (field.dataset.field in reply.errors) field.hidden = false;
    }
    // A half-typed number must not make the page jump.
    this.answer.style.minHeight = reply.refused ? `${Math.min(this.answer.offsetHeight, 400)}px` : "";
    clearTimeout(this.fading);
    this.fading = null;
    this.answer.classList.remove("ex-partial", "ex-stale");
    morph(this.answer, reply.html);
    this.status.replaceChildren();
    if (this.kept) this.offerUndo(reply.refused);
    this.querySelector(":scope > [role=status]").textContent = reply.memo ?? reply.summary;
    this.ariaBusy = "false";
  }

  /** Note what follows from inputs that were answered. */
  accept({ memo }) {
    if (this.rolled && !memo && this.change?.pressed) this.inputs.delete("seed"); // The dice were put away.
    if (memo && this.change?.pressed) this.remember(memo);
    const before = this.answered ?? this.kept?.latest ?? this.dataset.inputs;
    if (this.change) this.kept?.add(before, `${this.inputs}`, this.change.field);
    [this.rolled, this.answered, this.change] = [Boolean(memo), `${this.inputs}`, null];
  }

  offerUndo(refused) {
    this.undo ??= this.answer.parentElement.appendChild(this.button(""));
    this.undo.dataset.undo = "";
    this.undo.hidden = refused || this.kept.before(this.answered) === undefined;
    this.undo.textContent = this.answered === this.kept.latest ? "Undo" : "Back to what this device has kept";
  }

  remember(memo) {
    if (!this.history) {
      this.history = create("ol", { className: "ex-history", ariaLabel: "History, newest first" });
      this.answer.after(this.history);
    }
    this.history.prepend(create("li", {}, memo));
    this.history.children[HISTORY_LENGTH]?.remove();
  }
}

customElements.define("ex-calculator", Calculator);

const onThisPage = () =>
  [...document.querySelectorAll("ex-calculator")].filter(({ page }) => page === location.pathname);

function followLink() {
  for (const calculator of onThisPage()) calculator.readLink();
  for (const calculator of onThisPage()) if (calculator.linked) calculator.writeLink();
}

// Another tab has changed what a calculator keeps.
addEventListener("storage", ({ key }) => {
  for (const calculator of onThisPage()) if (calculator.kept?.local.key === key) calculator.resume();
});

// Material does not load a page again for a link that changes only its query or its anchor. It also
// drops the new query, and ties each anchor to the query that the page arrived with.
window.location$?.subscribe(() => setTimeout(followLink));
addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("a");
    if (link?.origin !== origin || link.pathname !== location.pathname) return;
    if (link.hash) link.search = location.search;
    else if (link.search && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      event.stopPropagation();
      setSearch(link.search);
      flush();
      followLink();
    }
  },
  { capture: true },
);
