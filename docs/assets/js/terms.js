// A glossary term opens its definition by itself on a tap or a key. This adds hovering, and places it.
const DELAY = 250; // long enough to cross from a term to its definition
const MARGIN = 8;
let timer;

function show(term) {
  const definition = term.popoverTargetElement;
  if (!definition.matches(":popover-open")) definition.showPopover({ source: term });
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = definition;
  const x = Math.max(MARGIN, Math.min(left, document.documentElement.clientWidth - offsetWidth - MARGIN));
  const y = bottom + offsetHeight + MARGIN > innerHeight ? top - offsetHeight - 4 : bottom + 4;
  Object.assign(definition.style, { left: `${x + scrollX}px`, top: `${y + scrollY}px` });
}

document.addEventListener("click", ({ target }) => {
  const term = target.closest?.(".ex-term");
  if (term) show(term);
});

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse") return;
  clearTimeout(timer);
  if (target.closest(".ex-definition")) return;
  const term = target.closest(".ex-term");
  timer = setTimeout(() => {
    const open = document.querySelector(".ex-definition:popover-open");
    if (term?.isConnected) show(term);
    else if (open && open !== document.activeElement.popoverTargetElement) open.hidePopover();
  }, DELAY);
});
