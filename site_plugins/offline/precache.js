// The service worker. The build puts Workbox and FILES, the list of the whole site, above this.
// Workbox installs all of the files or none, and checks each against its hash, so builds never mix.
const { getCacheKeyForURL, precacheAndRoute } = workbox.precaching;

precacheAndRoute(FILES, { ignoreURLParametersMatching: [/.*/] });
workbox.core.clientsClaim();

// A host adds the slash that a page's address lacks. With no network, that is left to us.
workbox.routing.registerRoute(
  ({ url, sameOrigin }) => sameOrigin && Boolean(getCacheKeyForURL(`${url.pathname}/index.html`)),
  async ({ url }) => Response.redirect(`${url.origin}${url.pathname}/${url.search}${url.hash}`),
);

// If a file was cleared and the host has moved on to another build, its hash no longer matches.
workbox.routing.setCatchHandler(({ request }) => fetch(request));

// The browser may clear the files and keep the worker.
async function repair(asker) {
  const cache = await caches.open(workbox.core.cacheNames.precache);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = FILES.filter(({ url }) => !kept.has(getCacheKeyForURL(url)));
  if (missing.length > 0) asker.postMessage("saving");
  for (const { url, revision, integrity } of missing) {
    const response = await fetch(url, { integrity, cache: revision ? "reload" : "default" });
    // Some hosts redirect index.html, and a browser will not open a page from a redirected response.
    await cache.put(getCacheKeyForURL(url), await workbox.core.copyResponse(response));
  }
}

let repairs = Promise.resolve(); // one at a time, so that nothing is downloaded twice

function check(asker) {
  repairs = repairs
    .then(() => repair(asker))
    .then(
      () => asker.postMessage("whole"),
      () => asker.postMessage("partial"),
    );
  return repairs;
}

// A new version takes over when every tab has closed, or when the only one asks. Any other may be mid-fight.
async function takeOver(asker) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.some((tab) => tab.id !== asker.id && tab.url.startsWith(registration.scope))) {
    asker.postMessage("other-tabs");
  } else {
    await skipWaiting();
  }
}

self.onmessage = (event) => event.waitUntil((event.data === "check" ? check : takeOver)(event.source));

// Releases up to 0.2.1 kept their snapshot of Python's memory here.
self.onactivate = (event) =>
  event.waitUntil(caches.delete(`exrules ${new URL("assets/runtime/", registration.scope).pathname}`));
