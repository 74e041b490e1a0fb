// The service worker. The build puts Workbox and FILES, the list of the whole site, above this.
// Workbox installs all of the files or none, and checks each against its hash, so builds never mix.

workbox.precaching.precacheAndRoute(FILES, { ignoreURLParametersMatching: [/.*/] });
workbox.core.clientsClaim();

// A new version takes over when every tab has closed, or when the only one asks. Any other may be mid-fight.
async function takeOver(asker) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.some((tab) => tab.id !== asker.id && tab.url.startsWith(registration.scope))) {
    asker.postMessage("other-tabs");
  } else {
    await skipWaiting();
  }
}

self.onmessage = (event) => event.waitUntil(takeOver(event.source));
