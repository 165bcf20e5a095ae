import assert from "node:assert/strict";
import { after, test } from "node:test";

import { SERVER_ONLY, launch, table } from "../harness.js";

const browser = await launch();
after(() => browser.close());

test("the players' view follows the fight, with the stats of only the sides shown", async (t) => {
  const { server, tab, open } = await table(t, browser, ["marta"]);
  await tab.command("set Spearman wound_points 777");
  const players = await open(server.url("/players"));
  await tab.tap("Players");
  await tab.dialog.getByRole("switch", { name: /riders/ }).click();
  for (const name of ["Marta", "Spearman"]) {
    await players.page.locator("#roster summary.line", { hasText: name }).click();
    await players.sees("#roster [open] .card", name === "Marta" ? "Strain" : "Holds");
  }
  await server.play("Marta charge Spearman");
  await players.sees("#log", "attack against");
  assert.doesNotMatch(await players.page.locator("#app").innerText(), /777|damage/);

  await tab.dialog.getByRole("switch", { name: /foot/ }).click();
  await players.sees(".card", "777");
  await tab.dialog.getByRole("switch", { name: /foot/ }).click();
  await players.page.getByText("777").waitFor({ state: "detached" });
});

test("the GM's link plays across a restart, and the players' only watches, until it is taken back", SERVER_ONLY, async (t) => {
  const { server, tab, open } = await table(t, browser, ["marta", "--host", "table.example"]);
  assert.doesNotMatch(tab.page.url(), /token/);
  await tab.tap("Players");
  await tab.dialog.getByRole("img", { name: "QR code of the players' link" }).waitFor();
  const link = async () => server.url(await tab.dialog.getByRole("link", { name: "Open the players' view" }).getAttribute("href"));
  const players = await open(await link());
  await tab.page.keyboard.press("Escape");

  await tab.command("note before the restart");
  await server.kill();
  await server.start(`${server.data}/fights/martas-charge-1.jsonl`);
  await tab.page.locator("#next").press("Enter");
  await players.sees(".round-count", "Round 2");

  await tab.tap("Players");
  await tab.tap("Take the link back");
  await players.sees("h1", "ask the GM for a new one");
  await players.goto(await link());
  await players.sees(".round-count", "Round 2");
  assert.equal((await players.page.goto(server.url("/"))).status(), 401);
});

test("a bookmark and a link from another site both open the GM's table, whatever other cookies there are", SERVER_ONLY, async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.page.evaluate(() => (document.cookie = "name=Zoë"));
  await server.kill();
  await server.start("marta");
  await tab.goto(server.url("/"));
  await tab.sees("#field", "Spearman");

  const wiki = "http://wiki.localhost/";
  await tab.page.route(wiki, (route) => route.fulfill({ contentType: "text/html", body: `<a href="${server.url("/")}">Our table</a>` }));
  await tab.goto(wiki);
  await tab.follow("Our table");
  await tab.sees("#field", "Spearman");
});
