// <ex-screen> and <ex-fight>: what Python draws from what is stored. An event is saved before it is shown.

import { ask, isReady, prepare } from "../python/python.js";
import { device } from "../saves/device.js";
import { saveFile } from "../saves/files.js";
import { Local } from "../saves/kept.js";
import { keepShown, lastShown } from "../saves/last-shown.js";
import * as storage from "../saves/storage.js";
import { create, isSecondTap, morph, root, showErrors } from "./controls.js";

const WIDE = 760; // pixels, as in tracker.css
const HEADER = 60; // pixels
// What the page around a screen needs to know. With `:has`, every tap would restyle the whole page.
const PAGE_CLASSES = {
  "ex-playing": ".ex-character",
  "ex-filling-in": ':is([data-screen="roster"], [data-screen="sheet"]) .ex-at-hand',
};
const OVERTAKEN =
  "Another tab changed this first, so your last tap was not applied. This is how it stands now.";
const CHANGED =
  "This had changed since it was last shown, so your tap was not applied. This is how it stands now.";
const NOT_SAVED =
  "That was not saved: this device's storage is full or failing. Export your work and free some space.";
const DENIED =
  "This browser denies storage, so nothing here will outlast the page. Export to keep your work.";

/** Ask Python about what is stored. It is sent only what its copy lacks, when it says what that is. */
export async function askAboutSaves(owner, question, onProgress, file) {
  const first = isReady()
    ? storage.revision().then((revision) => ({ revision }))
    : storage.toStartWith(question.system);
  let saves = await prepare(owner, first);
  while (saves) {
    const reply = await ask(
      owner,
      { ...question, root, ...saves },
      onProgress,
      saves.rest?.length ? undefined : file,
    );
    if (!reply?.resend) return reply && { ...reply, revision: saves.revision };
    saves = await prepare(owner, storage.asWanted(reply.resend, saves.revision));
  }
  return null;
}

class PythonScreen extends HTMLElement {
  queue = [];

  connectedCallback() {
    this.screen = this.querySelector(".ex-screen");
    this.status = this.querySelector(".ex-status");
    this.listening = new AbortController();
    const { signal } = this.listening;
    const on = (type, listener) => this.addEventListener(type, listener, { signal });

    on("click", (click) => this.clicked(click));
    on("input", ({ target }) => target.form && this.edited());
    on("change", ({ target }) => target.type === "file" && this.picked(target));
    on("submit", (event) => event.preventDefault());
    on("keydown", ({ key, target }) => {
      if (key === "Enter" && target.type === "text") this.querySelector(".ex-main")?.click();
    });
    storage.watch(async () => this.seen !== (await storage.revision()) && this.refresh(), signal);
    addEventListener("hashchange", () => this.refresh(), { signal });
    this.address = location.pathname + location.search;
    this.page = this.recall();
    this.drafts = new Local(`drafts ${this.address}`, {});
    if (!isReady()) this.showAsBefore();
    this.refresh();
  }

  disconnectedCallback() {
    this.listening.abort();
    document.body.classList.remove(...Object.keys(PAGE_CLASSES));
  }

  /** What this tab last showed at this address: the view, how it was opened, and the form's inputs. */
  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.address)) ?? { view: {} };
    } catch {
      return { view: {} }; // The browser denies storage, which the screen says.
    }
  }

  remember() {
    const form = this.screen.querySelector("form");
    this.page.inputs = form && `${new URLSearchParams(new FormData(form))}`;
    try {
      sessionStorage.setItem(this.address, JSON.stringify(this.page));
    } catch (error) {
      console.warn(error);
    }
  }

  /** Until Python starts, show what was last drawn here. It can be read, and a tap on it waits its turn. */
  showAsBefore() {
    this.before = lastShown(this, this.page);
    if (!this.before) return;
    this.page.view = this.before.view;
    this.screen.innerHTML = this.before.html;
    this.markPage();
  }

  markPage() {
    if (!this.isConnected) return;
    for (const [name, selector] of Object.entries(PAGE_CLASSES)) {
      document.body.classList.toggle(name, this.querySelector(selector) !== null);
    }
  }

  /** A tap on that old drawing stands if nothing has been saved since, or if Python draws the same again. */
  earlyTapStands({ revision, html }) {
    const same = this.before.revision === revision || this.before.html === html;
    const tap = this.queue.find((job) => job.active);
    this.before = null;
    if (tap && same) tap.seen = revision;
    return same || !tap;
  }

  refresh() {
    this.send({ do: "show" }, { active: false });
  }

  edited() {
    this.lastTap = null;
    this.remember();
    this.send({ do: "edit" }, { active: false });
  }

  clicked(click) {
    if (isSecondTap(click, this.lastTap)) return click.preventDefault();
    const button = click.target.closest("button");
    const { do: event, confirm: question, copy } = button?.dataset ?? {};
    if (copy) navigator.clipboard?.writeText(copy).then(() => button.replaceChildren("Copied"));
    if (!event || (question && !confirm(question))) return;
    this.lastTap = click;
    this.send(JSON.parse(event), { stay: button.matches(".ex-stay") });
  }

  picked(picker) {
    const [file] = picker.files;
    if (!file) return;
    const content = file.size > picker.dataset.largest ? new Blob() : file;
    this.send({ do: "import", size: file.size }, { file: content });
    picker.value = "";
  }

  /** Events run one at a time. A second tap before the first is shown was aimed at the old screen. */
  async send(event, { active = true, stay = false, file } = {}) {
    if (active && this.queue.some((job) => job.active)) return;
    if (!active && this.isWaiting(event.do)) return;
    const waiting = this.queue.push({ event, active, stay, file, seen: this.seen ?? this.before?.revision });
    if (!isReady()) this.sayStarting();
    if (waiting > 1) return;
    this.ariaBusy = "true";
    try {
      for (; this.queue.length > 0; this.queue.shift()) await this.run(this.queue[0]);
      this.ariaBusy = "false";
    } catch (error) {
      console.error(error);
      this.queue = [];
      const onclick = () => this.refresh();
      this.say(
        isReady() ? "That could not be done." : "This page could not load.",
        "Nothing saved was changed.",
      );
      this.status.append(create("button", { type: "button", className: "ex-button", onclick }, "Retry"));
    }
  }

  sayStarting() {
    const words = this.queue.some((job) => job.active) ? "Starting… Your tap is kept." : "Starting…";
    const className = this.before ? "ex-loading ex-afloat" : "ex-loading";
    this.status.replaceChildren(create("p", { className }, words));
  }

  isWaiting(name) {
    return this.queue.slice(1).some(({ event }) => event.do === name);
  }

  async run(job, trouble = null) {
    if (this.seen !== undefined) this.remember();
    const next = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const question = {
      ...this.dataset,
      ...this.page,
      drafts: this.drafts.value,
      event: job.event,
      link: location.search.slice(1),
      fragment: location.hash.slice(1),
      wide: this.before?.wide ?? this.clientWidth >= WIDE, // An old drawing is compared at its own width.
      device: await device(),
      next,
    };
    const pieces = [];
    const gather = ({ writes, text = "" }) => pieces.push({ writes, blob: new Blob([text]) });
    const reply = await askAboutSaves(this, question, gather, job.file);
    if (!reply) return;
    Object.assign(reply.writes, ...pieces.map(({ writes }) => writes));
    if (reply.download)
      reply.download.text = new Blob([...pieces.map(({ blob }) => blob), reply.download.text]);
    if (this.before && !this.earlyTapStands(reply)) {
      if (job.active) return this.run({ event: { do: "show" } }, CHANGED);
      [this.queue, trouble] = [this.queue.filter(({ active }) => !active), CHANGED];
    }
    if (reply.download) saveFile(reply.download, reply.revision).then(() => this.refresh());
    if (Object.keys(reply.writes).length > 0) {
      const problem = await this.save(job, reply, next);
      if (problem) return this.run({ event: { do: "show" } }, problem);
    } else this.seen = reply.revision;

    if (reply.bug) reportError(new Error(reply.bug));
    if (job.active) this.queue.length = 1; // edits made meanwhile were to a form that is gone
    this.page.opened = reply.opened;
    if (JSON.stringify(reply.drafts) !== JSON.stringify(question.drafts)) this.drafts.value = reply.drafts;
    if (this.isWaiting("edit")) return; // Drawing would undo what has just been typed.
    this.draw({ ...reply, wide: question.wide }, job);
    if (reply.again && this.isConnected) this.send({ do: reply.again }, { active: false });
    this.say(trouble, (await storage.isDenied()) && DENIED);
  }

  /** Resolves with what went wrong, if anything did. */
  async save(job, reply, next) {
    if (job.active && job.seen !== undefined && job.seen !== reply.revision) {
      return OVERTAKEN;
    }
    try {
      if (!(await storage.write({ ...reply.writes, size: `${reply.size}` }, reply.revision, next)))
        return OVERTAKEN;
    } catch (error) {
      console.warn(error);
      return NOT_SAVED;
    }
    for (const waiting of this.queue) if (waiting.seen === reply.revision) waiting.seen = next;
    this.seen = next;
  }

  draw(reply, job) {
    this.page.view = reply.view;
    const latest = () => this.screen.querySelector(".ex-latest")?.textContent;
    const alreadyRead = latest();
    morph(this.screen, reply.html);
    this.markPage();
    showErrors(this.screen, reply.errors);
    this.remember();
    keepShown(this, { html: reply.html, view: reply.view, revision: this.seen, wide: reply.wide });
    this.querySelector(":scope > [role=status]").textContent = reply.announcement;
    const acting = this.screen.querySelector(".ex-order :is([aria-current], [data-deciding])");
    acting?.closest(".ex-order").scrollTo({ top: acting.offsetTop });
    if (job.active && !job.stay) this.lead({ hasNews: latest() !== alreadyRead });
  }

  /** Bring the keyboard and the eye to what needs them. What led to it scrolls away only if it is not news. */
  lead({ hasNews }) {
    const next = this.screen.querySelector("[aria-invalid]") ?? this.screen.querySelector("[data-focus]");
    if (!next) return;
    if (!next.contains(document.activeElement))
      (next.querySelector("input") ?? next).focus({ preventScroll: true });
    const covered = HEADER + (this.screen.querySelector(".ex-toolbar")?.offsetHeight ?? 0);
    const top = (element) => element.getBoundingClientRect().top;
    const whole = next.closest(".ex-play") ?? next;
    const lowest = innerHeight * 0.55;
    const start = hasNews ? top(whole) : Math.max(top(whole), top(next) - (lowest - covered));
    if (start < covered || top(next) > lowest) scrollBy({ top: start - covered });
  }

  say(...sentences) {
    const words = sentences.filter(Boolean).join(" ");
    if (words === this.status.textContent) return;
    this.status.replaceChildren(words && create("p", { className: "ex-error", role: "alert" }, words));
    if (words) this.status.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("ex-screen", PythonScreen);
customElements.define("ex-fight", class extends PythonScreen {});
