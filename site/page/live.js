// Keeps the page up with the fight, whichever window plays it. It replaces the server's file
// of this name.

import { isLeaving } from "./connection.js";
import { part } from "./page.js";
import { inTurn, refresh } from "./server.js";

/** @param {string} [stamp] The latest stamp, which is left out if the page may have missed some. */
function catchUp(stamp) {
  inTurn(() => {
    const shown = part("app").dataset.stamp;
    // A page that is leaving would show the new fight for a moment, and lose any tap on it.
    return !isLeaving && !document.hidden && shown && shown !== stamp && refresh().catch(() => {});
  });
}

export function follow() {
  new BroadcastChannel("destrier-stamps").addEventListener("message", ({ data }) => catchUp(data));
  document.addEventListener("visibilitychange", () => catchUp());
  // Another window may have played while this one was loading.
  catchUp();
}
