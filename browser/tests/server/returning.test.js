// The server comes back after a lost request.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch, table } from "../../harness.js";

const browser = await launch();
after(() => browser.close());

test("the notice that destrier didn't answer goes once it does, and a refusal stays", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.page.route(({ pathname }) => pathname.startsWith("/play") && !pathname.startsWith("/players"), (route) => route.abort(), { times: 1 });
  // The next event could take the notice down before the test has looked, so the page records it.
  await tab.page.evaluate(() => new MutationObserver(() => (window.said ||= document.getElementById("notice").innerText)).observe(document.body, { subtree: true, childList: true }));
  await tab.tap("Next round");
  assert.match(await tab.page.evaluate(() => window.said), /didn't answer/);
  // The fight hasn't changed, so only the stream of events shows that the server is there.
  await tab.page.evaluate(() => dispatchEvent(new Event("online")));
  await tab.page.locator("#notice .slip").waitFor({ state: "detached" });

  await tab.command("Marta frobnicate");
  await server.play("next");
  await tab.sees(".round-count", "Round 2");
  await tab.sees("#notice", "frobnicate");
});
