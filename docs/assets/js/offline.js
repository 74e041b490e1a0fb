// Saves the site for use with no network once Python has been used, and offers newer versions.
import { announce, dismiss, setStatus } from "./notices.js";
import { pageRuntime } from "./spawn.js";

const SCRIPT = new URL("../../service-worker.js", import.meta.url);
const READY = "Ready to use offline.";
const workers = navigator.serviceWorker; // missing without HTTPS
const inFight = () => document.querySelector("ex-fight") !== null;
let registration = null;
let updatingAt = null; // the page on which the reader pressed Update

// During a fight nothing pops up: the footer alone tells.
function tell(text, action) {
  setStatus(text, action);
  if (!inFight()) announce(text, action);
}

function update() {
  if (!registration.waiting) return location.reload();
  updatingAt = location.pathname;
  tell("Updating…");
  registration.waiting.postMessage("take-over");
}

// The browser may take a while over it, and by then the reader may have moved on to a fight.
function updated() {
  if (!updatingAt) return;
  if (updatingAt === location.pathname || !inFight()) location.reload();
  else setStatus("This page is out of date.", RELOAD);
}

const UPDATE = { label: "Update", run: update };
const RELOAD = { label: "Reload", run: () => location.reload() };
const offerUpdate = () => tell(`${READY} A newer version is waiting.`, UPDATE);

function follow(installing) {
  if (!installing) return;
  const first = !registration.active;
  if (first) setStatus("Saving for offline use…");
  installing.onstatechange = () => {
    const { state } = installing;
    if (!first && state === "installed") offerUpdate();
    if (first && state === "activated") {
      installing.onstatechange = null;
      tell(READY);
    }
    if (first && state === "redundant")
      setStatus("Not saved for offline use.", { label: "Try again", run: save });
  };
}

function watch(found) {
  registration = found;
  registration.onupdatefound = () => follow(registration.installing);
  if (registration.active) setStatus(READY);
  follow(registration.installing);
}

async function save() {
  dismiss();
  try {
    watch(await workers.register(SCRIPT));
  } catch {
    setStatus("Not saved for offline use.", { label: "Try again", run: save });
  }
}

const checkForUpdate = () => registration?.update().catch(() => {}); // fails while offline

async function startOffline() {
  workers.oncontrollerchange = updated;
  workers.onmessage = () => {
    updatingAt = null;
    tell(`${READY} To get the newer version, close this site’s other tabs first.`, UPDATE);
  };
  addEventListener("python-ready", () => {
    if (registration?.active) return;
    if (navigator.connection?.saveData) setStatus("Not saved for offline use.", { label: "Save", run: save });
    else save();
  });
  addEventListener("online", checkForUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || checkForUpdate());

  const found = await workers.getRegistration();
  if (found?.scope !== new URL(".", SCRIPT).href) return;
  watch(found);
  if (found.waiting) offerUpdate();
  else checkForUpdate();
}

if (workers && document.querySelector("link[rel=manifest]")) startOffline();

// A page that stayed open across a deployment asks for a package that is gone. Retrying cannot help it.
addEventListener("python-failed", async () => {
  const response = await fetch(location.href, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) return;
  const latest = new DOMParser().parseFromString(await response.text(), "text/html");
  if (pageRuntime(latest) === pageRuntime()) return;
  announce("This page is out of date.", RELOAD);
});
