// Sends requests to the server. They go one at a time, so that answers are shown in order.

import { NO_ANSWER, ask, here } from "./connection.js";
import { complain, dismissNotice, part, playerToken, selection, show } from "./page.js";

/**
 * @typedef {object} Sending
 * @property {string} url
 * @property {URLSearchParams | File} [body] A body makes the request a POST.
 * @property {boolean} [leads] Whether the focus should follow the panel.
 * @property {Element} [findings] The element that the results go in, since the page and a dialog may each have one.
 * @property {boolean} [isQuiet] Whether to say nothing if the server refuses what is sent.
 * @property {() => void} [accepted] Called on success, before the answer is shown.
 */

const TOO_LARGE = "That file is too large to send over this connection. Open it on the computer that runs destrier.";

/** @type {Promise<unknown>} */
let last = Promise.resolve();
/** The requests on their way, so that none is sent twice. */
const underway = new Set();
/** @type {AbortController | undefined} */
let study;
/** The odds that are being fetched to fill in a list of plans. */
let rest = { url: "", request: new AbortController() };

/**
 * Sends a request with the revision that the page shows now, so that it can't act on another.
 * @param {Sending} sending
 */
export function send(sending) {
  const url = addressed(sending.url, sending.body !== undefined);
  const identity = `${url} ${sending.body}`;
  if (underway.has(identity)) return last;
  underway.add(identity);
  document.body.toggleAttribute("data-busy", true);
  return inTurn(() => deliver({ ...sending, url })).finally(() => {
    underway.delete(identity);
    document.body.toggleAttribute("data-busy", underway.size > 0);
  });
}

/**
 * Runs `task` once the requests before it have been answered.
 * @param {() => unknown} task
 */
export function inTurn(task) {
  last = last.then(task, task);
  return last;
}

/**
 * Sends a request that may take long. It holds up no other, and takes the place of the last such.
 * @param {Sending} sending
 */
export async function sendSlow(sending) {
  stopSlow();
  const own = (study = new AbortController());
  const findings = document.querySelector("dialog[open] #findings") ?? part("findings");
  findings.setAttribute("aria-busy", "true");
  await deliver({ ...sending, url: addressed(sending.url, false), findings }, own.signal);
  if (study === own) stopSlow();
}

export function stopSlow() {
  study?.abort();
  study = undefined;
  for (const findings of document.querySelectorAll("#findings")) findings.removeAttribute("aria-busy");
}

/** Draws the screen again as it now is. The revision lets the server say if it has another fight. */
export async function refresh() {
  const response = await ask(addressed(here().href, true));
  // A link that has been taken back keeps nothing on its screen.
  if (response.status === 401) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  dismissNoAnswer();
  show(html);
  fillIn();
}

/** Takes down the notice that the server didn't answer, and leaves any other. */
export function dismissNoAnswer() {
  if (part("notice").querySelector("p")?.textContent === NO_ANSWER) dismissNotice();
}

/** Fetches the odds that the plans in view still lack, and gives up on any others. */
export async function fillIn() {
  const plans = document.querySelector("dialog[open] [data-rest]") ?? document.querySelector(":is(#panel, #findings) [data-rest]");
  const url = plans?.getAttribute("data-rest") ?? "";
  if (url === rest.url) return;
  rest.request.abort();
  const { request } = (rest = { url, request: new AbortController() });
  if (!url) return;
  const response = await ask(addressed(url, false), { signal: request.signal }).catch(() => {});
  const html = await response?.text().catch(() => {});
  if (request.signal.aborted) return;
  rest.url = "";
  if (html) show(html);
  if (response?.ok) fillIn();
}

/**
 * Asks for elements that a script places itself. There are none if the server refuses or doesn't answer.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export async function fetchPart(url, signal) {
  const template = document.createElement("template");
  const response = await ask(addressed(url, false), { signal }).catch(() => {});
  if (response?.ok) template.innerHTML = await response.text().catch(() => "");
  return [...template.content.children];
}

/**
 * @param {string} path
 * @param {boolean} withRevision
 */
function addressed(path, withRevision) {
  const url = new URL(path, here());
  const { revision = "" } = withRevision ? part("app").dataset : {};
  const { led, owed, alone } = document.getElementById("panel")?.dataset ?? {};
  const { chosen } = document.getElementById("plot")?.dataset ?? {};
  for (const [name, value] of Object.entries({ ...selection(), led, owed, alone, chosen, revision, token: playerToken })) {
    if (value && !url.searchParams.has(name)) url.searchParams.set(name, value);
  }
  return url.href;
}

/**
 * @param {Sending} sending
 * @param {AbortSignal} [signal]
 */
async function deliver({ url, body, leads, findings, isQuiet, accepted }, signal) {
  try {
    const response = await ask(url, { body, signal });
    const html = await response.text();
    // Each of destrier's own refusals has a notice, so any other is a proxy's.
    if (!response.ok && !html.includes('id="notice"')) return complain(response.status === 413 ? TOO_LARGE : NO_ANSWER);
    if (isQuiet && response.status === 422) return dismissNoAnswer();
    dismissNotice();
    if (response.ok) accepted?.();
    show(html, { leads, findings, closesDialog: response.ok && body !== undefined && !signal });
    fillIn();
  } catch {
    if (!signal?.aborted) complain(NO_ANSWER);
  }
}
