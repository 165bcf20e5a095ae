// Sends a page's requests to the server. The site replaces this file with its own.

export const NO_ANSWER = "destrier didn't answer. Is it still running?";

/** A browser refuses to send a longer body for a page that has closed. */
const MOST_KEPT_ALIVE = 64_000;

/** The address of this screen. */
export const here = () => new URL(location.href);

/**
 * Asks for the parts of a screen.
 * @param {string | URL} url
 * @param {{ body?: URLSearchParams | File, signal?: AbortSignal }} [how] A body makes it a POST.
 */
export function ask(url, { body, signal } = {}) {
  // A hidden page may be closed at any moment, and what it has sent must still arrive.
  const keepalive = document.hidden && body instanceof URLSearchParams && String(body).length < MOST_KEPT_ALIVE;
  return fetch(url, { method: body ? "POST" : "GET", body, signal, keepalive, headers: { "x-parts": "1" } });
}

/**
 * Returns an address from which an image can load the picture at `route`.
 * @param {string} route
 */
export const pictureAt = async (route) => route;

/** @param {string} route */
export function go(route) {
  // "/" is the start screen only until there is a fight, and Back should still find it.
  if (here().pathname === "/" && document.querySelector("main.start")) rename(`/start${here().search}`);
  location.assign(route);
}

/**
 * Changes the address, so that a reload comes back to `route`.
 * @param {string} route
 */
export const rename = (route) => history.replaceState(null, "", route);
