// <ex-catalog>: filters and sorts entries that are already on the page, by their data attributes.
const words = (text) =>
  text
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\d]+/gu) ?? [];
const order = (a, b) => Number(a) - Number(b) || (Number.isNaN(Number(a)) ? a.localeCompare(b) : 0);

class Catalog extends HTMLElement {
  connectedCallback() {
    if (this.form) return;
    this.form = this.querySelector("form");
    this.entries = [...this.querySelectorAll("[data-entry]")];
    this.form.addEventListener("input", () => this.arrange());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", () => this.arrange(new FormData()));
    this.addEventListener("click", ({ target }) => {
      const anchor = target.closest("a")?.hash.slice(1);
      if (anchor && document.getElementById(anchor)?.closest("[data-entry]")?.hidden) this.form.reset();
    });
  }

  arrange(inputs = new FormData(this.form)) {
    const sought = words(inputs.get("find") ?? "");
    const facets = [...inputs].filter(([name, value]) => name.startsWith("has-") && value);
    for (const entry of this.entries) {
      const text = words(entry.textContent).join("");
      const has = ([name, value]) => entry.getAttribute(`data-${name}`).split("|").includes(value);
      entry.hidden = !(facets.every(has) && sought.every((word) => text.includes(word)));
    }
    const key = (entry) => entry.getAttribute(`data-${inputs.get("sort") || "entry"}`);
    const sorted = [...this.entries].sort((a, b) => order(key(a), key(b)));
    this.entries[0].parentElement.append(...sorted);
    this.querySelector("output").textContent = this.entries.filter((entry) => !entry.hidden).length;
  }
}

customElements.define("ex-catalog", Catalog);
