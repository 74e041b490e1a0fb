// The sheet and each fight as Python last drew them, for the page to show while Python starts.
import { pageRuntime } from "../python/spawn.js";
import { NAME } from "./storage.js";

const KEPT = ["sheet", "tracker"];
const keyOf = ({ dataset }) => `${NAME} shown ${dataset.system ?? dataset.screen}`;

/** Keeps a screen's `html`, with its `view`, the `revision` of the saves that it shows, and if it is `wide`. */
export function keepShown(screen, drawing) {
  if (!KEPT.includes(screen.dataset.screen)) return;
  const kept = {
    ...drawing,
    address: screen.address,
    runtime: pageRuntime(),
    form: screen.page.inputs !== null,
  };
  setTimeout(() => {
    try {
      localStorage.removeItem(keyOf(screen)); // If there is no room, an older drawing must not stay.
      localStorage.setItem(keyOf(screen), JSON.stringify(kept));
    } catch {
      // The page will only wait for Python.
    }
  });
}

/** That drawing, if these rules drew it, and if it is what this tab is about to show. */
export function lastShown(screen, { view, inputs }) {
  try {
    const kept = JSON.parse(localStorage.getItem(keyOf(screen)));
    const isNewTab = inputs === undefined; // It takes up the view, unless that is another tab's form.
    const fits = isNewTab ? !kept.form : JSON.stringify(view) === JSON.stringify(kept.view);
    const isHere = kept.address === screen.address && !location.hash.includes("=");
    return fits && isHere && kept.runtime === pageRuntime() ? kept : null;
  } catch {
    return null;
  }
}
