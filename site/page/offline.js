// Has the site cached, and marks the page while it is, or once a newer version waits.

const root = document.documentElement;

/** @type {Promise<unknown> | undefined} */
let handedOver;

/**
 * Gives the service worker a file that is too large to fetch twice.
 * @param {Response} response
 */
export function handOver(response) {
  if (!navigator.serviceWorker || navigator.serviceWorker.controller) return;
  const copy = response.clone();
  handedOver = caches.open(new URL(".", copy.url).href).then((cache) => cache.put(copy.url, copy)).catch(() => {});
}

/** Plain HTTP and some private windows allow no service worker. The site then needs its host to load. */
export async function keepOffline() {
  if (!navigator.serviceWorker) return;
  await handedOver;
  navigator.serviceWorker.onmessage = ({ data: isCached }) => root.toggleAttribute("data-cached", isCached);
  // Any other page on this host can clear the caches, or remove the service worker, at any time.
  document.addEventListener("visibilitychange", () => document.hidden || register());
  addEventListener("online", register);
  await register();
}

async function register() {
  const registration = await navigator.serviceWorker.register("cache.js").catch(() => {});
  if (!registration?.active) root.removeAttribute("data-cached");
  if (!registration) return;
  const check = () => {
    const { installing, waiting, active } = registration;
    active?.postMessage("refill");
    root.toggleAttribute("data-outdated", Boolean(active && waiting));
    installing?.addEventListener("statechange", check);
  };
  registration.onupdatefound = check;
  check();
}
