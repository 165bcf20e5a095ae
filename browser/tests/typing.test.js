import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { launch, table } from "../harness.js";

const browser = await launch();
after(() => browser.close());

/** A tab on the sheet of a new entry, and a way to wait until its file has some text. */
async function sheet(t, kind) {
  const { server, tab } = await table(t, browser);
  await server.fetch(`/characters?change=new&kind=${kind}&name=Ilse`, "");
  await tab.goto(server.url(`/characters/sheet?kind=${kind}&name=Ilse`));
  const file = () => server.read("catalogues/my-stable.toml");
  const saved = async (pattern) => {
    while (!pattern.test(await file())) await pause(50);
    await tab.page.locator("body:not([data-saving])").waitFor();
  };
  return { tab, file, saved };
}

const PATIENT = { timeout: 120_000 };

test("typing is saved after a pause, and goes on undisturbed", PATIENT, async (t) => {
  const { tab, saved } = await sheet(t, "fighter");
  const notes = tab.page.locator("[name='key.notes']");
  await notes.pressSequentially("Owes ");
  await saved(/notes = "Owes"/);
  await tab.page.keyboard.type("a horse");
  await saved(/notes = "Owes a horse"/);
  await notes.fill("");
  await notes.blur();
  await saved(/^(?![^]*Owes)/);

  await tab.page.locator("[data-rows]:has([name='key.weapons']) [data-cell]").last().pressSequentially("Short ");
  await saved(/"Short"/);
  await tab.page.keyboard.type("Spear");
  await saved(/weapons = \["Short Spear"\]/);
  await tab.reload();
  assert.deepEqual(tab.confirmations, []);
});

test("a name waits until its field is left or the page is hidden", PATIENT, async (t) => {
  const { tab, saved } = await sheet(t, "fighter");
  await tab.page.locator("[name='key.name']").fill("Ilse the Bold");
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await saved(/name = "Ilse the Bold"/);
  await tab.reload();
  await tab.sees("h1", "Ilse the Bold");
});

test("a trait's effect is saved by Done, which waits while it is wrong", PATIENT, async (t) => {
  const { tab, file } = await sheet(t, "trait");
  const change = tab.page.locator("#effects [name$='.change']").first();
  await tab.page.locator("#effects [name$='.on']").first().fill("attack");
  await change.fill("+1 bnoo");
  await tab.page.getByRole("link", { name: "Done" }).click();
  await tab.sees("#notice", "bnoo");
  await change.fill("+1 boon");
  await tab.follow("Done");
  assert.match(await file(), /\+1 boon/);
  assert.deepEqual(tab.confirmations, []);
});

test("a dialog complains only of what was entered and never sent", PATIENT, async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  const notice = async () => {
    await tab.dialog.waitFor({ state: "hidden" });
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    await tab.page.locator("body:not([data-saving])").waitFor();
    return tab.page.locator("#notice").innerText();
  };
  await tab.tap("Damage Marta");
  await tab.page.keyboard.press("Escape");
  assert.equal(await notice(), "");

  await tab.tap("Damage Marta");
  await tab.dialog.getByRole("checkbox").first().check();
  await tab.page.keyboard.press("Escape");
  await tab.sees("#notice", "Some of what you typed");
  await tab.page.getByRole("button", { name: "Go back to it" }).press("Enter");
  await tab.dialog.getByRole("spinbutton").first().fill("7");
  const before = (await server.fight()).revision;
  await tab.tap("Damage", tab.dialog);
  assert.equal(await notice(), "");
  assert.notEqual((await server.fight()).revision, before);
});
