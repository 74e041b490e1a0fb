// Writes the page's query string. Safari throws after 100 changes in 10 s, and then no link works either.
const WINDOW = 10_000; // milliseconds
const AT_ONCE = 70; // changes in that time; any more wait their turn
const WAIT = 500;
const FOR_AN_ANSWER = 50; // too short for anyone to reload or go back

let recent = [];
let waiting = null; // { path, search }
let timer;

/** The query string, as it is about to be. */
export const search = () => (waiting?.path === location.pathname ? waiting.search : location.search);

/** A change keeps the browser busy for a moment, so one that `canWait` leaves the way clear for an answer. */
export function setSearch(params, { canWait = false } = {}) {
  waiting = { path: location.pathname, search: `${params}` };
  recent = recent.filter((time) => performance.now() - time < WINDOW);
  if (recent.length >= AT_ONCE) timer ??= setTimeout(flush, WAIT);
  else if (canWait) timer ??= setTimeout(flush, FOR_AN_ANSWER);
  else flush();
}

export function flush() {
  clearTimeout(timer);
  timer = undefined;
  const address = new URL(location);
  if (waiting?.path === address.pathname) address.search = waiting.search;
  try {
    if (address.href !== location.href) {
      recent.push(performance.now());
      history.replaceState(history.state, "", address);
    }
    waiting = null;
  } catch {
    timer = setTimeout(flush, 4 * WAIT); // An older Safari allows less.
  }
}

// Back must find the page as it was left.
addEventListener("click", ({ target }) => target.closest?.("a") && flush(), { capture: true });
addEventListener("blur", flush);
