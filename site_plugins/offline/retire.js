// What `make serve` has for a service worker. It removes one that a built site left at the same address.

self.oninstall = () => skipWaiting();

async function retire() {
  await registration.unregister();
  for (const tab of await clients.matchAll({ type: "window" })) tab.navigate(tab.url);
}

self.onactivate = (event) => event.waitUntil(retire());
