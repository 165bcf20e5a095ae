// What the site asks of its host, and when.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { LAPTOP, PHONE, WHOLE_CHROMIUM, launch, table } from "../../harness.js";
import { Site } from "../../site.js";

const browser = await launch();
after(() => browser.close());

const cached = (tab) => tab.page.locator("html[data-cached]").waitFor();
const versionOf = (tab) => tab.page.evaluate(() => document.querySelector("script").src.split("/").at(-2));

test("after one visit it plays, works out odds and prints with no network, and has told its host nothing", async (t) => {
  const { server, tab, open } = await table(t, browser, [], PHONE);
  await tab.sees(".if-cached", "ready to work offline");
  server.host.stop();
  await tab.page.close();

  const later = await open();
  await later.follow(later.page.getByRole("button", { name: /^Marta's charge/ }));
  await later.pick("Spearman");
  await later.command("Marta charge Spearman");
  await later.tap("Roll the rest");
  await later.reload();
  await later.sees("#log", "Marta charges Spearman");
  await later.goto(server.url("/print"));
  await later.sees("main", "Ember");
  await later.goto(server.url("/start"));
  await later.follow(later.page.getByRole("button", { name: /^The lists Two/ }));
  await later.goto(server.url("/wins"));
  await later.sees(".chart", "Who wins");

  const asked = server.host.log.filter(({ method, url, status }) => method !== "GET" || status === 404 || /\?(?!seed=7$)/.test(url));
  assert.deepEqual(asked, []);
  assert.equal(server.host.log.filter(({ url, body }) => url.endsWith(".wasm") && body).length, 1);
});

test("a first visit downloads at most 3 MB, gzipped", async (t) => {
  const { server, tab } = await table(t, browser);
  await cached(tab);
  t.diagnostic(`${server.host.megabytes} MB`);
  assert.ok(server.host.megabytes <= 3, `it is ${server.host.megabytes} MB`);
});

test("a screen shows no button before its script has loaded", async (t) => {
  const { server } = await table(t, browser);
  const page = await (await browser.newContext()).newPage();
  t.after(() => page.context().close());
  const script = new Promise((resolve) => page.route("**/table.js", resolve));
  await page.goto(server.address.href);
  const held = await script;
  const example = page.locator("button", { hasText: "Marta's charge" });
  assert.deepEqual([await example.count(), await example.isVisible()], [1, false]);
  await held.continue();
  await example.waitFor();
});

test("a page that is slow to leave doesn't offer the next screen's buttons meanwhile", async (t) => {
  const { server, tab } = await table(t, browser, [], LAPTOP, new Site(browser, { serviceWorkers: "block" }));
  await tab.page.route(server.address.href, (route) => setTimeout(() => route.continue(), 1000));
  await tab.page.evaluate(() => addEventListener("pagehide", () => (sessionStorage.fields = document.querySelectorAll("#field").length)));
  await tab.follow(tab.page.getByRole("button", { name: /^Marta's charge/ }));
  assert.equal(await tab.page.evaluate(() => sessionStorage.fields), "0");
});

test("it can be installed", async (t) => {
  // The headless shell installs nothing, and so objects to nothing.
  const whole = await launch(WHOLE_CHROMIUM);
  const { tab } = await table(t, whole).finally(() => t.after(() => whole.close()));
  await cached(tab);
  const session = await tab.page.context().newCDPSession(tab.page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.equal(JSON.parse((await session.send("Page.getAppManifest")).data).display, "standalone");
});

/** The same site under another version's name. */
function nextVersion(t, folder, version) {
  const next = mkdtempSync(path.join(tmpdir(), "destrier-site-"));
  t.after(() => rmSync(next, { recursive: true }));
  cpSync(folder, next, { recursive: true });
  renameSync(path.join(next, version), path.join(next, "v-2"));
  for (const file of ["index.html", "cache.js"].map((name) => path.join(next, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(version, "v-2"));
  }
  return next;
}

const update = (tab) =>
  tab.page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const { installing } = registration;
    while (installing?.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
    return registration.waiting !== null;
  });

test("a new version waits until every window is closed, and one that is half uploaded is passed over", async (t) => {
  const { server, tab, open } = await table(t, browser);
  await cached(tab);
  await tab.follow(tab.page.getByRole("button", { name: /^Marta's charge/ }));
  await tab.tap("Next round");
  const old = await versionOf(tab);
  assert(readdirSync(server.host.folder).includes(old));

  const [half, whole] = [0, 1].map(() => nextVersion(t, server.host.folder, old));
  rmSync(path.join(half, "v-2", "engine.js"));
  server.host.folder = half;
  assert.equal(await update(tab), false);
  server.host.folder = whole;
  assert.equal(await update(tab), true);

  await tab.reload();
  await tab.follow("Start screen");
  await tab.sees(".site-note:visible", "A new version is ready");
  const second = await open(server.url("/wins"));
  await second.sees(".chart", "Who wins");
  assert.deepEqual([await versionOf(tab), await versionOf(second)], [old, old]);

  await Promise.all([tab, second].map(({ page }) => page.close()));
  // The browser lets go of a closed window in its own time.
  let later = await open();
  for (let tries = 0; tries < 10 && (await versionOf(later)) === old; tries++) {
    await later.page.close();
    await new Promise((resolve) => setTimeout(resolve, 500));
    later = await open();
  }
  assert.equal(await versionOf(later), "v-2");
  await later.sees(".round-count", "Round 2");
  assert.deepEqual((await later.page.evaluate(() => caches.keys())).map((name) => name.split("/").at(-2)), ["v-2"]);
});

test("the players' view opens in a second window, and seats are said to need the program", async (t) => {
  const { tab } = await table(t, browser, ["marta"]);
  await tab.tap("Players");
  await tab.sees("#dialog", "need the destrier program");
  const [players] = await Promise.all([tab.page.context().waitForEvent("page"), tab.page.getByRole("link", { name: "Open the players' view" }).click()]);
  await players.locator(".players").waitFor();
  await tab.page.keyboard.press("Escape");
  await tab.tap("Next round");
  await players.getByText("Round 2").first().waitFor();
});

test("slow odds fill in after the tap, and a search holds up no tap and can be stopped", async (t) => {
  const howdah = fileURLToPath(new URL("../../../crates/server/benches/howdah.toml", import.meta.url));
  const { server, tab } = await table(t, browser, [howdah]);
  await server.play("remove Crew 4\nremove Crew 5\nremove Crew 6");
  await tab.sees("#log", "Crew 6");
  await tab.pick("Champion");
  await tab.pick("War Elephant");
  await tab.panel.getByText("Working out the odds").first().waitFor({ state: "detached", timeout: 60_000 });
  await tab.sees("#plans", /Charge with Lance.*to hit/);

  const isWorker = tab.page.waitForEvent("worker");
  const search = await tab.page.evaluateHandle(async () => {
    const { ask } = await import(new URL("connection.js", document.querySelector("script").src));
    const stop = new AbortController();
    return { stop, end: ask("/wins", { body: new URLSearchParams({ trials: 2_000_000 }), signal: stop.signal }).catch(({ name }) => name) };
  });
  const worker = await isWorker;
  await tab.tap("Next round");
  await tab.sees(".round-count", "Round 2");
  const [end] = await Promise.all([search.evaluate((running) => (running.stop.abort(), running.end)), worker.waitForEvent("close")]);
  assert.equal(end, "AbortError");
});

test("back, forward and the contents of the rules work as on any site", async (t) => {
  const { tab } = await table(t, browser);
  await tab.follow("The rules");
  await tab.page.evaluate(() => addEventListener("click", () => (window.leftAt = scrollY), { capture: true }));
  await tab.page.getByRole("navigation", { name: "Contents" }).getByRole("link").last().click();
  await tab.page.waitForFunction(() => scrollY > window.leftAt + innerHeight);
  await tab.page.goBack();
  await tab.page.waitForFunction(() => scrollY === window.leftAt);
  await tab.page.goBack();
  await tab.sees("h2", "Backup");
  await tab.page.goForward();
  await tab.sees("article", "charge.rest");
});

test("back from a rule returns to the rules, and a rule that was closed leaves no step behind", async (t) => {
  const { tab } = await table(t, browser);
  await tab.follow("The rules");
  for (const close of [() => tab.page.goBack(), () => tab.tap("Close")]) {
    await tab.page.locator("article button.link").first().click();
    await tab.sees("#dialog", "All the rules of");
    await close();
    await tab.dialog.waitFor({ state: "hidden" });
    await tab.page.waitForFunction(() => history.state === null);
    await tab.sees("h1", "The rules");
  }
  await tab.page.goBack();
  await tab.sees("h2", "Backup");
});

const clearCaches = (tab) => tab.page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));

test("caches that another page has cleared are filled again at the next visit", async (t) => {
  const { server, tab } = await table(t, browser);
  await cached(tab);
  await clearCaches(tab);
  await tab.reload();
  await cached(tab);
  server.host.stop();
  await tab.reload();
  await tab.follow(tab.page.getByRole("button", { name: /^Marta's charge/ }));
  await tab.sees("#field", "Spearman");
});

test("it stops saying that it works offline while its caches are empty and can't be filled", async (t) => {
  const { server, tab } = await table(t, browser);
  await tab.sees(".if-cached", "ready to work");
  const { folder } = server.host;
  server.host.folder = path.join(folder, "nowhere");
  await clearCaches(tab);
  await tab.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await tab.page.locator(".if-cached").waitFor({ state: "hidden" });

  server.host.folder = folder;
  await tab.page.waitForFunction(() => (dispatchEvent(new Event("online")), document.documentElement.hasAttribute("data-cached")), null, { polling: 500 });
  server.host.stop();
  await tab.reload();
  await tab.sees(".if-cached", "ready to work");
});

test("the start screen links to the licences, which a first visit doesn't download", async (t) => {
  const { server, tab } = await table(t, browser);
  await cached(tab);
  assert.deepEqual(server.host.log.filter(({ url }) => url.includes("licences")), []);
  const [licences] = await Promise.all([tab.page.context().waitForEvent("page"), tab.page.getByRole("link", { name: "Licences" }).click()]);
  await licences.waitForLoadState();
  const text = await licences.locator("main").innerText();
  for (const notice of [/The destrier contributors/, /Apache License/, /idiomorph\s+Zero-Clause BSD/, /^maud \d/m, /^wasm-bindgen \d/m]) assert.match(text, notice);
  assert.doesNotMatch(text, /^axum \d/m);
});
