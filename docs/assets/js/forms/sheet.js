// What the character sheet and its forms need of the browser.

// A tap on a rating's last dot clears that dot, as an eraser would.
let wasChecked = null;
document.addEventListener("pointerdown", ({ target }) => {
  wasChecked = target.matches?.(".ex-dots :checked") ? target : null;
});
document.addEventListener("click", ({ target }) => {
  const lower = target === wasChecked && target.previousElementSibling;
  wasChecked = null;
  if (!lower) return;
  lower.checked = true;
  lower.dispatchEvent(new Event("input", { bubbles: true }));
});

// An empty figure steps from the usual one, which shows through it.
document.addEventListener(
  "click",
  ({ target }) => {
    const box = target.closest?.(".ex-editor [data-step]")?.parentElement.querySelector("input");
    if (box && !box.value) box.value = box.placeholder;
  },
  { capture: true },
);

document.documentElement.classList.toggle("ex-can-share", "share" in navigator);
document.addEventListener("click", ({ target }) => {
  if (target.matches?.("[data-print]")) print();
  const url = target.dataset?.share;
  if (url) navigator.share({ url }).catch(() => {}); // The player changed their mind.
});

// A panel over the sheet. Escape, Android's Back or a tap outside closes it.
// The keyboard then goes back to where it was.
let opener = null;
document.addEventListener("click", ({ target }) => {
  if (target.matches?.("ex-dialog")) target.querySelector(".ex-close").click();
  else opener = target.closest?.(".ex-character button") ?? opener;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !window.CloseWatcher) document.querySelector("ex-dialog .ex-close")?.click();
});
customElements.define(
  "ex-dialog",
  class extends HTMLElement {
    connectedCallback() {
      queueMicrotask(() => this.querySelector("h2")?.focus({ preventScroll: true }));
      if (window.CloseWatcher) this.watch();
    }

    /** A watcher hears both Escape and Back, but only once. */
    watch() {
      this.watcher = new CloseWatcher();
      this.watcher.onclose = () => {
        this.querySelector(".ex-close").click();
        setTimeout(() => this.isConnected && this.watch());
      };
    }

    disconnectedCallback() {
      this.watcher?.destroy();
      queueMicrotask(() => opener?.focus({ preventScroll: true }));
    }
  },
);

// A link's character leaves the address once it has been read, so that a bookmark does not offer it again.
customElements.define(
  "ex-link-read",
  class extends HTMLElement {
    connectedCallback() {
      history.replaceState(history.state, "", location.pathname + location.search);
      queueMicrotask(() => this.remove());
    }
  },
);
