// The site's fights are in the browser's storage, which may be shared, full, refused or cleared.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LAPTOP, PHONE, launch, table } from "../../harness.js";
import { Server } from "../../server.js";
import { Site } from "../../site.js";

const browser = await launch();
after(() => browser.close());

const FILE = "fights/martas-charge-1.jsonl";

test("a reload, or a new window, in mid-chain comes back to the same question", async (t) => {
  const { tab, open } = await table(t, browser, ["marta"]);
  await tab.command("Marta charge Spearman");
  await tab.tap("Rider");
  const question = await tab.panel.innerText();
  await tab.reload();
  assert.equal(await tab.panel.innerText(), question);
  await tab.page.close();
  const later = await open();
  assert.equal(await later.panel.innerText(), question);
  await later.tap("Roll");
  await later.sees("#log", "Spearman: attack against Marta");
});

test("two windows follow each other, and of two taps at once only one counts", async (t) => {
  const { server, tab, open } = await table(t, browser, ["marta"]);
  const other = await open();
  for (let round = 2; round < 10; round++) {
    const at = Date.now() + 200;
    const tapThen = (time) => new Promise((resolve) => setTimeout(() => resolve(document.getElementById("next").click()), time - Date.now()));
    // Neither hears of the other's tap before its own.
    for (const { page } of [tab, other]) await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
    await Promise.all([tab, other].map(async (each) => (await each.page.evaluate(tapThen, at), each.settle())));
    const notices = await Promise.all([tab, other].map(({ page }) => page.locator("#notice").innerText()));
    assert.equal(notices.filter((notice) => notice.includes("had moved on")).length, 1);
    assert.equal((await server.fight()).round, round);
  }
  await other.page.evaluate(() => delete document.hidden);
  await tab.tap("Undo");
  await other.sees(".round-count", "Round 8");
});

/** Chromium remembers how much room it has found, so the quota is set before the first visit. */
class CrampedSite extends Site {
  async start(...options) {
    await super.start();
    const session = await (await this.contextFor()).newCDPSession(await (await this.contextFor()).newPage());
    await session.send("Storage.overrideQuotaForOrigin", { origin: this.address.origin, quotaSize: 20e6 });
    await this.begin(...options);
    return this;
  }
}

/** In ever smaller pieces, until not a kilobyte is left. */
async function fillStorage() {
  const opening = indexedDB.open("junk");
  opening.onupgradeneeded = () => opening.result.createObjectStore("junk", { autoIncrement: true });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const noise = (size) => new Uint8Array(size).map(() => Math.random() * 256);
  for (let size = 1 << 21; size > 500; ) {
    const adding = opening.result.transaction("junk", "readwrite");
    adding.objectStore("junk").add(noise(size));
    await new Promise((resolve) => (adding.oncomplete = adding.onabort = resolve));
    if (adding.error) size >>= 1;
  }
  opening.result.close();
}

test("with the storage full a step doesn't count, the page says why, and a backup can be had", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"], LAPTOP, new CrampedSite(browser, LAPTOP));
  await tab.tap("Next round");
  const kept = await server.read(FILE);
  await tab.page.locator("html[data-cached]").waitFor();
  await tab.page.evaluate(fillStorage);
  await tab.command("note a horn sounds");
  await tab.sees("#notice", /didn't count.*storage is full/);
  assert.doesNotMatch(await tab.page.locator("#log").innerText(), /horn/);
  assert.equal(await server.read(FILE), kept);
  assert.equal(await tab.page.locator("#command").inputValue(), "note a horn sounds");

  await tab.follow("Start screen");
  assert.match(String((await tab.download("Back up everything")).buffer), /martas-charge-1/);
  await tab.follow("Back to the fight");
  await tab.page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("junk").onsuccess = () => resolve())));
  await tab.command("note a bell rings");
  await tab.reload();
  assert.deepEqual((await tab.page.locator("#log").innerText()).match(/horn|bell/g), ["bell"]);
});

test("with the storage refused the rules can be read, and no fight begins", async (t) => {
  const { server, open } = await table(t, browser, [], { ...LAPTOP, serviceWorkers: "block" });
  const refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };";
  await (await server.contextFor()).route("**/storage.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: refusal + (await response.text()) });
  });
  const tab = await open();
  await tab.sees(".site-note:visible", "won't let destrier save anything");
  await tab.page.getByRole("button", { name: /^Marta's charge/ }).click();
  await tab.sees("#notice", /didn't count.*blocked destrier's storage/);
  await tab.follow("The rules");
  await tab.sees("article", "charge.rest");
});

test("storage that is cleared under an open table is written again", async (t) => {
  const { tab } = await table(t, browser, ["marta"]);
  await tab.tap("Next round");
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(tab.page.url()).origin, storageTypes: "indexeddb" });
  await tab.command("note a horn sounds");
  await tab.reload();
  await tab.sees("#log", "A horn sounds");
  await tab.sees(".round-count", "Round 2");
});

for (const isGranted of [false, true]) {
  test(`persistence is asked for, and ${isGranted ? "nothing is said once it is granted" : "its lack is said, with a backup"}`, async (t) => {
    const { tab } = await table(t, browser, [], PHONE);
    await tab.page.addInitScript((answer) => {
      sessionStorage.clear();
      navigator.storage.persisted = async () => localStorage.answer === "true";
      navigator.storage.persist = async () => (localStorage.answer = answer);
    }, isGranted);
    await tab.follow(tab.page.getByRole("button", { name: /^Marta's charge/ }));
    assert.equal(await tab.page.locator("#notice .slip").count(), 0, "it waits for a newcomer's line of help");
    await tab.tap("Dismiss this help");
    if (!isGranted) {
      await tab.sees("#notice", "may delete your fights");
      const [slip, field] = await Promise.all(["#notice .slip", "#field"].map((part) => tab.page.locator(part).boundingBox()));
      assert.ok(slip.y >= field.y + field.height, "the notice hides the field");
      await tab.tap("Dismiss");
      assert.equal(await tab.page.locator("#notice .slip").count(), 0);
    }
    await tab.follow("Start screen");
    assert.equal(await tab.page.evaluate(() => localStorage.answer), String(isGranted));
    if (isGranted) return assert.equal(await tab.page.locator(".site-note:visible").count(), 0);
    await tab.sees(".site-note:visible", "may delete your fights");
    assert.equal((await tab.download("Save a backup")).name, "destrier-backup.jsonl");
  });
}

test("the warning about storage gives way to a question, and waits until it is answered", async (t) => {
  const { tab, open } = await table(t, browser, ["marta"], PHONE);
  await tab.page.addInitScript(() => {
    sessionStorage.clear();
    navigator.storage.persisted = navigator.storage.persist = async () => false;
  });
  await tab.reload();
  await tab.sees("#notice", "may delete your fights");
  await (await open()).command("Marta charge Spearman");
  await tab.page.locator("#panel[data-asks]").waitFor();
  await tab.page.locator("#notice .slip").waitFor({ state: "detached" });

  await tab.reload();
  await tab.page.locator("html[data-evictable]").waitFor();
  await tab.tap("Rider");
  assert.equal(await tab.page.locator("#notice .slip").count(), 0);
  await tab.tap("Roll the rest");
  await tab.sees("#notice", "may delete your fights");
});

test("the same taps give the same file as the program's, which moves there and back", async (t) => {
  const [site, program] = [await table(t, browser, ["pike-block"]), await table(t, browser, ["pike-block"], LAPTOP, new Server())];
  for (const { server } of [site, program]) await server.play("auto riders best\nauto foot quick\nnext");
  const saved = await Promise.all([site, program].map(async ({ server }) => (await server.fetch("/fight.jsonl")).text()));
  assert.equal(saved[0], saved[1]);

  for (const [round, from, to] of [[3, site, program], [4, program, site]]) {
    await from.server.play("next");
    await from.tab.reload();
    await from.tab.tap("Menu");
    const fight = await from.tab.download("Save this fight, to continue on another device");
    await to.tab.goto(to.server.url("/start"));
    await to.tab.page.getByLabel("Open a file").setInputFiles(fight);
    await to.tab.sees(".round-count", `Round ${round}`);
    assert.deepEqual((await to.server.fight()).state, (await from.server.fight()).state);
  }
});

test("a backup moves from the site to the program, and back with more in it", async (t) => {
  const [site, program] = [await table(t, browser, ["marta"]), await table(t, browser, [], LAPTOP, new Server())];
  await site.server.play("next");
  for (const [from, to] of [[site, program], [program, site]]) {
    await from.tab.goto(from.server.url("/start"));
    await to.tab.goto(to.server.url("/start"));
    await to.tab.page.getByLabel("Restore a backup").setInputFiles(await from.tab.download("Back up everything"));
    await to.tab.tap("Restore it");
    assert.equal(await to.server.read(FILE), await from.server.read(FILE));
    await to.server.fetch("/start/resume?file=martas-charge-1.jsonl", "");
    await to.server.play("next");
  }
  assert.equal((await site.server.fight()).round, 4);
});

test("going back saves the field that is being typed in", async (t) => {
  const { server, tab } = await table(t, browser);
  await tab.follow("My characters");
  await tab.follow(tab.page.getByRole("button", { name: "New fighter" }));
  await tab.page.getByLabel("Name", { exact: true }).fill("Ilse");
  await Promise.all([tab.page.waitForEvent("load"), tab.page.evaluate(() => history.back())]);
  await tab.sees("#findings", "Ilse");
  assert.match(await server.read("catalogues/my-stable.toml"), /Ilse/);
  assert.deepEqual(tab.confirmations, []);
});
