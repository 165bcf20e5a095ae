// Sends a page's requests to the engine in a worker. It replaces the server's
// file of this name. A screen's route follows the `#` of the address, so no host ever sees it.

import { Engine } from "./engines.js";
import { noteStorage } from "./persistence.js";

export const NO_ANSWER = "Something went wrong, and that didn't count. Try again, or reload the page.";

let current = location.hash.startsWith("#/") ? location.hash.slice(1) : "/";

/** Whether `go` has been called. A later request clears it, since the user has then chosen to stay. */
export let isLeaving = false;

export const here = () => new URL(location.origin + current);

/**
 * Asks for the parts of a screen.
 * @param {string | URL} url
 * @param {{ body?: URLSearchParams | File, signal?: AbortSignal }} [how] A body makes it a POST.
 */
export const ask = (url, how = {}) => request(url, { ...how, headers: { "x-parts": "1" } });

/**
 * Asks the engine, as `fetch` would ask a server.
 * @param {string | URL} url
 * @param {{ body?: BodyInit, signal?: AbortSignal, headers?: HeadersInit }} [how]
 */
export async function request(url, { body, signal, headers } = {}) {
  isLeaving = false;
  const { pathname, search } = new URL(url, here());
  const sent = new Response(body, { headers });
  const bytes = body === undefined ? undefined : await sent.arrayBuffer();
  const query = { route: pathname + search, headers: [...sent.headers].flat(), body: bytes };
  signal?.throwIfAborted();
  let answer = await Engine.for("play").answer(query);
  if ("study" in answer) answer = await Engine.for(answer.study).answer({ ...query, isStudy: true }, signal);
  signal?.throwIfAborted();
  if ("study" in answer) throw new Error("no engine took the request");
  noteStorage(answer.storage);
  const { status, kind, disposition } = answer;
  return new Response(answer.bytes, { status, headers: { "content-type": kind, ...(disposition && { "content-disposition": disposition }) } });
}

/**
 * Returns an address from which an image can load the picture at `route`.
 * @param {string} route
 */
export const pictureAt = async (route) => URL.createObjectURL(await (await request(route)).blob());

/** @param {string} route */
export function go(route) {
  const hash = route.replace(/^#?/, "#");
  // "/" is the start screen only until there is a fight, and Back should still find it.
  if (here().pathname === "/" && document.querySelector("main.start")) rename(`/start${here().search}`);
  if (hash !== location.hash) history.pushState(null, "", hash);
  isLeaving = true;
  scrollTo(0, 0);
  location.reload();
}

/**
 * Changes the address, so that a reload comes back to `route`.
 * @param {string} route
 */
export function rename(route) {
  // The page may be on its way to another.
  if (location.hash.slice(1) === current || !location.hash) history.replaceState(null, "", `#${route}`);
  current = route;
}
