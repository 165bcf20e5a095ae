// Asks the engine for the page that a server would have sent, and puts that in place of this one.

import { ask, go, here, request } from "./connection.js";
import { keepOffline } from "./offline.js";
import { askToPersist } from "./persistence.js";

/** The state of a history entry that stands for an open rule. */
const RULE = "rule";

const isRuleOpen = () => here().pathname === "/rules" && document.querySelector("dialog[open]") !== null;

async function draw() {
  // A reload has closed any rule.
  history.replaceState(null, "");
  const response = await request(here());
  if (response.headers.has("content-disposition")) {
    await save(response);
    return go("/");
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const named = (/** @type {string} */ selector, /** @type {string} */ attribute) =>
    [...page.querySelectorAll(selector)].map((element) => element.getAttribute(attribute) ?? "");
  document.adoptedStyleSheets = await Promise.all(named("link[rel=stylesheet]", "href").map(styles));
  const scripts = named("script", "src").map((route) => `./${route.split("/").pop()}`);
  for (const unwanted of page.querySelectorAll("script, noscript")) unwanted.remove();
  document.title = page.title;
  const loading = document.getElementById("loading");
  document.body = page.body;
  // It stays while the screen's scripts load, in case one is slow.
  if (loading) document.body.append(loading);
  await Promise.all(scripts.map((script) => import(script)));
  loading?.remove();
  document.documentElement.removeAttribute("data-loading");
  keepOffline();
  if (here().pathname !== "/players") askToPersist();
}

/** @param {string} link */
async function styles(link) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(await (await request(link.slice(1))).text());
  return sheet;
}

/** @param {Response} response */
async function save(response) {
  const name = response.headers.get("content-disposition")?.split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the file only once the user has allowed the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} route */
async function download(route) {
  const response = await ask(route);
  if (response.ok) await save(response);
  else (await import("./page.js")).show(await response.text());
}

/**
 * Follows a link within the screen. The address stays, since it holds the route, but Back returns.
 * @param {string} id
 */
function jumpTo(id) {
  history.pushState(null, "");
  document.getElementById(id)?.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!(link instanceof HTMLAnchorElement) || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const route = link.hash.slice(1);
  if (!route.startsWith("/")) jumpTo(decodeURIComponent(route));
  else if (link.hasAttribute("download")) download(route);
  else go(route);
});

// This follows Back, Forward, or an address that was typed.
addEventListener("hashchange", async () => {
  // Leaving a field saves it.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  while (document.body.hasAttribute("data-saving")) await new Promise((resolve) => setTimeout(resolve, 10));
  location.reload();
});

// A rule that opens over the rules is a place in the history, so Back returns to them.
document.addEventListener("shown", () =>
  // The dialog opens just after this event.
  queueMicrotask(() => {
    if (!isRuleOpen() || history.state === RULE) return;
    history.pushState(RULE, "");
    document.getElementById("dialog")?.addEventListener("close", () => history.state === RULE && history.back(), { once: true });
  }),
);

addEventListener("popstate", () => {
  if (isRuleOpen()) document.querySelector("dialog")?.close();
});

// check.js has stopped a browser that is too old, and shows any error that is thrown here.
if (!document.documentElement.hasAttribute("data-stopped")) draw().catch(reportError);
