// <ex-fight> and <ex-desk>: screens that Python draws from what is stored. An event is saved before it is shown.
import { create, morph, root, showErrors } from "./controls.js";
import { ask, isReady } from "./python.js";
import * as storage from "./storage.js";

const PASSIVE = ["show", "edit"];
const OVERTAKEN =
  "Another tab changed this first, so your last tap was not applied. This is how it stands now.";
const NOT_SAVED =
  "That was not saved: this device's storage is full or failing. Export your work and free some space.";
const DENIED =
  "This browser denies storage, so nothing here will outlast the page. Export to keep your work.";

/** Ask Python about what is stored. The whole store is sent only if the worker's copy is out of date. */
export async function askAboutSaves(owner, question) {
  let request = { ...question, root, revision: await storage.revision() };
  let reply = await ask(owner, request);
  if (reply?.resend) {
    request = { ...request, ...(await storage.snapshot()) };
    reply = await ask(owner, request);
  }
  return reply && { ...reply, revision: request.revision };
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  create("a", { href, download: `${name}-${new Date().toISOString().slice(0, 10)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

class Desk extends HTMLElement {
  queue = [];
  view = {};

  connectedCallback() {
    this.screen = this.querySelector(".ex-screen");
    this.status = this.querySelector(".ex-status");
    this.listening = new AbortController();
    const { signal } = this.listening;
    const on = (type, listener) => this.addEventListener(type, listener, { signal });

    on("click", ({ target }) => this.clicked(target.closest("button")));
    on("input", ({ target }) => target.form && this.send({ do: "edit" }));
    on("change", ({ target }) => target.type === "file" && this.picked(target));
    on("submit", (event) => event.preventDefault());
    on("keydown", ({ key, target }) => {
      if (key === "Enter" && target.type === "text") this.querySelector(".ex-main")?.click();
    });
    storage.watch(async () => this.seen !== (await storage.revision()) && this.send({ do: "show" }), signal);
    this.send({ do: "show" });
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  clicked(button) {
    const { do: event, confirm: question, copy } = button?.dataset ?? {};
    if (copy) navigator.clipboard?.writeText(copy).then(() => button.replaceChildren("Copied"));
    if (event && (!question || confirm(question))) this.send(JSON.parse(event), button.matches(".ex-stay"));
  }

  async picked(picker) {
    const [file] = picker.files;
    if (!file) return;
    const content = file.size > picker.dataset.largest ? "" : await base64(file);
    picker.value = "";
    this.send({ do: "import", size: file.size, content });
  }

  /** Events run one at a time. A second tap before the first is shown was aimed at the old screen. */
  async send(event, stay = false) {
    const active = !PASSIVE.includes(event.do);
    if (active && this.queue.some((job) => job.active)) return;
    if (event.do === "edit" && this.queue.slice(1).some((job) => job.event.do === "edit")) return;
    if (this.queue.push({ event, active, stay, seen: this.seen }) > 1) return;
    this.ariaBusy = "true";
    if (!isReady()) this.status.replaceChildren(create("p", { className: "ex-loading" }, "Starting…"));
    try {
      for (; this.queue.length > 0; this.queue.shift()) await this.run(this.queue[0]);
      this.ariaBusy = "false";
    } catch (error) {
      console.error(error);
      this.queue = [];
      const onclick = () => this.send({ do: "show" });
      this.say(
        isReady() ? "That could not be done." : "This page could not load.",
        "Nothing saved was changed.",
      );
      this.status.append(create("button", { type: "button", className: "ex-button", onclick }, "Retry"));
    }
  }

  async run(job, trouble = null) {
    const form = this.screen.querySelector("form");
    const next = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const reply = await askAboutSaves(this, {
      ...this.dataset,
      event: job.event,
      view: this.view,
      inputs: form && `${new URLSearchParams(new FormData(form))}`,
      link: location.search.slice(1),
      next,
    });
    if (!reply) return;
    if (reply.download) download(reply.download);
    if (Object.keys(reply.writes).length > 0) {
      const problem = await this.save(job, reply, next);
      if (problem) return this.run({ event: { do: "show" } }, problem);
    } else this.seen = reply.revision;

    if (job.active) this.queue.length = 1; // edits made meanwhile were to a form that is gone
    if (this.queue.slice(1).some(({ event }) => event.do !== "show") && job.event.do === "edit") return;
    this.draw(reply, job);
    this.say(trouble, (await storage.isDenied()) && DENIED);
  }

  /** Resolves with what went wrong, if anything did. */
  async save(job, reply, next) {
    if (job.active && job.seen !== undefined && job.seen !== reply.revision) {
      return OVERTAKEN;
    }
    try {
      if (!(await storage.write(reply.writes, reply.revision, next))) return OVERTAKEN;
    } catch (error) {
      console.warn(error);
      return NOT_SAVED;
    }
    this.seen = next;
  }

  draw(reply, job) {
    this.view = reply.view;
    morph(this.screen, reply.html);
    showErrors(this.screen, reply.errors);
    this.querySelector(":scope > [role=status]").textContent = reply.announcement;
    if (!job.active || job.stay) return;
    const next = this.screen.querySelector("[aria-invalid]") ?? this.screen.querySelector("[data-focus]");
    next?.focus({ preventScroll: true });
    const lead = next?.matches("h2") ? (next.closest(".ex-play") ?? next) : next;
    const top = lead?.getBoundingClientRect().top;
    if (top < 60 || top > innerHeight * 0.6) lead.scrollIntoView({ block: "start" });
  }

  say(...sentences) {
    const words = sentences.filter(Boolean).join(" ");
    if (words === this.status.textContent) return;
    this.status.replaceChildren(words && create("p", { className: "ex-error", role: "alert" }, words));
    if (words) this.status.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("ex-desk", Desk);
customElements.define("ex-fight", class extends Desk {});
