// Keeps the page up with the fight, whoever plays it, and across restarts of the server.
//
// A browser has only six connections to a server. So one of the tabs in view listens to the server,
// and tells the others what it hears.

import { part, playerToken } from "./page.js";
import { dismissNoAnswer, inTurn, refresh } from "./server.js";

const RETRY_MS = 1000;
const POLL_MS = 3000;
/** The server sends an event every ten seconds, so a longer silence means a dead connection. */
const SILENCE_MS = 25_000;

/**
 * @typedef {object} TabMessage
 * @property {number} tab The sender's number. If two tabs are listening, the one with the lower number stops.
 * @property {string} [stamp] The server's stamp. It is empty while the server isn't answering, and missing if the tab is leaving.
 */

const tabs = new BroadcastChannel("destrier-table");
const tab = Math.random();
/** @type {EventSource | undefined} */
let events;
let latest = "";
let retry = 0;

const isFollowing = () => !document.hidden && Boolean(part("app").dataset.stamp);

export function follow() {
  const wasListening = events !== undefined;
  stopListening();
  clearTimeout(retry);
  if (!isFollowing()) return wasListening ? tabs.postMessage({ tab }) : undefined;
  const source = (events = new EventSource(`/players/events${playerToken ? `?${new URLSearchParams({ token: playerToken })}` : ""}`));
  retry = setTimeout(poll, POLL_MS);
  source.addEventListener("message", ({ data }) => tell(data));
  source.addEventListener("error", () => {
    tell("");
    if (source.readyState !== EventSource.CLOSED) return;
    // The server may have refused a link that was taken back, and only a request can learn that.
    inTurn(() => refresh().catch(() => {}));
    tryAgain();
  });
}

/** Polls until the first event arrives, since a tunnel may hold events back for good. */
function poll() {
  retry = setTimeout(poll, POLL_MS);
  inTurn(() => refresh().catch(() => {}));
}

function stopListening() {
  events?.close();
  events = undefined;
}

/** @param {number} [after] */
function tryAgain(after = RETRY_MS) {
  clearTimeout(retry);
  retry = setTimeout(follow, after);
}

/** @param {string} stamp */
function tell(stamp) {
  hear(stamp);
  tabs.postMessage({ tab, stamp });
}

/** @param {string} stamp */
function hear(stamp) {
  latest = stamp;
  tryAgain(SILENCE_MS);
  if (stamp) inTurn(catchUp);
  else part("offline").hidden = false;
}

async function catchUp() {
  try {
    if (latest && part("app").dataset.stamp !== latest) await refresh();
    part("offline").hidden = Boolean(latest);
    if (latest) dismissNoAnswer();
  } catch {
    part("offline").hidden = false;
    tryAgain();
  }
}

tabs.addEventListener("message", (/** @type {MessageEvent<TabMessage>} */ { data }) => {
  if (!isFollowing()) return;
  if (data.stamp === undefined) return events ? undefined : follow();
  if (events && data.tab < tab) return tabs.postMessage({ tab, stamp: latest });
  stopListening();
  hear(data.stamp);
});

document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
