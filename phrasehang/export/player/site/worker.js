/** The service worker, which keeps the site for use offline. `export` puts `SITE` before it. */

const worker = /** @type {any} */ (self);
/** @type {{version: string, files: string[]}} */
const { version, files } = worker.SITE;
// Other sites on this host share the caches.
const OURS = `phrasehang ${worker.registration.scope} `;

async function keepAll() {
  const cache = await caches.open(OURS + version);
  await cache.addAll(files.map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderVersions() {
  for (const name of await caches.keys())
    if (name.startsWith(OURS) && name !== OURS + version) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function keptOrFetched(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: OURS + version })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderVersions());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(keptOrFetched(event.request));
