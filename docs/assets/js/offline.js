// Saves the site for use with no network once Python has been used, and offers newer versions.
import { announce, dismiss, setStatus } from "./notices.js";
import { pageRuntime } from "./spawn.js";

const SCRIPT = new URL("../../service-worker.js", import.meta.url);
const READY = "Ready to use offline.";
const workers = navigator.serviceWorker; // missing without HTTPS
const inFight = () => document.querySelector("ex-fight") !== null;
let registration = null;
let reloadWanted = () => false;

// During a fight nothing pops up: the footer alone tells.
function tell(text, action) {
  setStatus(text, action);
  if (!inFight()) announce(text, action);
}

function update(wanted) {
  reloadWanted = wanted;
  if (registration.waiting) registration.waiting.postMessage("take-over");
  else if (wanted()) location.reload();
}

const UPDATE = { label: "Update", run: () => update(() => true) };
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
  workers.oncontrollerchange = () => reloadWanted() && location.reload();
  workers.onmessage = () => {
    reloadWanted = () => false;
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
  if (!found.waiting) return checkForUpdate();
  offerUpdate();
  if (!inFight()) update(() => !inFight()); // the page has only just loaded, so nothing is lost
}

if (workers && document.querySelector("link[rel=manifest]")) startOffline();

// A page that stayed open across a deployment asks for a package that is gone. Retrying cannot help it.
addEventListener("python-failed", async () => {
  const response = await fetch(location.href, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) return;
  const latest = new DOMParser().parseFromString(await response.text(), "text/html");
  if (pageRuntime(latest) === pageRuntime()) return;
  announce("This page is out of date.", { label: "Reload", run: () => location.reload() });
});
