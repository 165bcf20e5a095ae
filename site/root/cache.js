// The service worker: keeps one whole version of the site, and answers from that alone.
//
// It never skips its wait, so a new version takes over only when no window of the old one is open.

const VERSION = "%VERSION%";
const FILES = "%FILES%".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** The address of this version's folder, since one host may have several copies of the site. */
const CACHE = `${scope}${VERSION}/`;

/** Returns the addresses of this version's files that aren't in the cache. */
async function missing() {
  const cached = (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  return ["", ...FILES].map((file) => new URL(file, scope).href).filter((url) => !cached.includes(url));
}

async function fill() {
  const index = await fetch(scope, { cache: "no-cache" });
  if (!(await index.clone().text()).includes(VERSION)) throw new Error("the host has another version");
  const cache = await caches.open(CACHE);
  await cache.addAll((await missing()).filter((url) => url !== scope).map((url) => new Request(url, { cache: "no-cache" })));
  await cache.put(scope, index);
}

/** @type {Promise<unknown> | undefined} */
let refilling;

/**
 * Tells a page whether the whole site is cached. If not, fetches what is missing and tells it again.
 * @param {ExtendableMessageEvent["source"]} page
 */
async function refill(page) {
  const isWhole = (await missing()).length === 0;
  page?.postMessage(isWhole);
  if (isWhole) return;
  await (refilling ??= fill().catch(() => {}).finally(() => (refilling = undefined)));
  page?.postMessage((await missing()).length === 0);
}

async function dropOlderVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${scope}v-`) && name !== CACHE);
  const { installing, waiting } = worker.registration;
  if (!installing && !waiting) await Promise.all(others.map((name) => caches.delete(name)));
  // The first visit's page may yet lose its network.
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("message", (event) => event.waitUntil(refill(event.source)));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
