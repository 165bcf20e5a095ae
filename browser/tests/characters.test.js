import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LAPTOP, PHONE, launch, table } from "../harness.js";
import { addTo, enlist, fill, mount, saved, tap } from "./preparing.js";

const browser = await launch();
after(() => browser.close());

async function characters(t, ruleset, device) {
  const { server, open } = await table(t, browser, [], device);
  const file = () => server.read(`catalogues/my-${ruleset}.toml`);
  return { server, file, tab: await open(server.url(`/characters?ruleset=${ruleset}`)) };
}

/** Taps a button or a link that leads to the screen with that title. */
async function go(tab, name, title) {
  const [button, link] = ["button", "link"].map((role) => tab.page.getByRole(role, { name, exact: true }));
  await button.or(link).first().waitFor();
  await tab.ready();
  await button.or(link).first().click();
  await tab.sees("h1", title);
  await tab.ready();
}

async function assertFits(tab) {
  assert(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await tab.assertAccessible();
}

function assertHas(text, lines) {
  for (const line of lines) assert(text.includes(line), `${line} isn't in ${text}`);
}

test("a character for The Stable goes from a paper sheet to a second fight, as in the tutorial", async (t) => {
  const { server, tab, file } = await characters(t, "stable", LAPTOP);
  const { page } = tab;
  await assertFits(tab);
  await go(tab, "New fighter", "New fighter");
  // The typing runs ahead of the answers.
  await page.route(/characters\/sheet/, (route) => setTimeout(() => route.continue(), 100));
  await fill(tab, page, { Name: "Ilse", Brawn: "3", Melee: "2", Riding: "3", Soak: "4", "Wound points": "13", "Strain points": "11" });
  await fill(tab, page, { "Add to skills": "Cool", "Rank of what is added to skills": "1" });
  await addTo(tab, page, "talents", "Parry 2");
  await addTo(tab, page, "weapons", "Bear spear");
  await tab.sees("#verdict", "Bear spear has no stats yet");
  await assertFits(tab);
  await go(tab, "Enter stats: Bear spear", "Bear spear");
  await fill(tab, page, { Damage: "+4", Critical: "2" });
  await page.getByLabel("Add to qualities").fill("pier");
  await page.getByRole("button", { name: /^Pierce/ }).click();
  await tap(tab, "They are right");
  await go(tab, "Done", "Ilse");
  await go(tab, "Done", "My characters");
  await page.getByRole("link", { name: "Mounts" }).click();
  await go(tab, "Copy Courser", "Courser 2");
  await page.locator("summary", { hasText: "Condition" }).click();
  await fill(tab, page, { Name: "Ash", Character: "Bites grooms", Wounds: "2" });
  await tab.reload();
  await go(tab, "Done", "My characters");
  assertHas(await file(), ["{ melee = 2, riding = 3, cool = 1 }", "strain_points = 11", '["Parry 2"]', '["Pierce 1"]', "Bites grooms"]);

  await go(tab, "Build a fight", "Build a fight");
  await fill(tab, page, { Title: "The causeway" });
  await mount(tab, await enlist(tab, 1, "Ilse"), "Ash");
  await enlist(tab, 2, "Spearman");
  await tab.tap("Start the fight");
  await tab.openCard("Ilse");
  await tab.sees(".fight .card", "Bear spear");
  const { Ilse, Ash } = (await server.fight()).state;
  assert.deepEqual([Ilse.rides, Ash.wounds], ["Ash", 2]);

  await server.play("set Ilse wounds 5\nend fight");
  await tab.tap("What the fight did");
  await tab.tap("Keep as a party: riders");
  await tab.follow(page.getByRole("button", { name: "Next fight with Ilse" }));
  await enlist(tab, 2, "Bandits");
  await go(tab, "Start the fight", "Ilse against Bandits");
  const { state } = await server.fight();
  assert.deepEqual([Object.keys(state).sort(), state.Ilse.wounds], [["Ash", "Bandits", "Ilse"], 5]);
});

test("a character for Dark Ages is typed in on a phone, with his own weapon", async (t) => {
  const { tab, file } = await characters(t, "dark-ages", PHONE);
  const { page } = tab;
  await go(tab, "New fighter", "New fighter");
  await page.getByLabel("Kind", { exact: true }).selectOption("vampire");
  await saved(tab);
  await page.getByText("By kind").click();
  await fill(tab, page, { Name: "Radu", Strength: "4", Ride: "3", "In general": "2", Aggravated: "0", Generation: "9" });
  await fill(tab, page, { "Add to abilities": "Animal Ken", "Rank of what is added to abilities": "2" });
  await fill(tab, page, { "Add to specialties": "archery", "Name for what is added to specialties": "Mounted" });
  await addTo(tab, page, "weapons", "Old falx");
  await assertFits(tab);
  await go(tab, "Enter stats: Old falx", "Old falx");
  await fill(tab, page, { Damage: "+3" });
  await go(tab, "Done", "Radu");
  assert.equal(await page.locator("#verdict").innerText(), "");
  await go(tab, "Done", "My characters");
  await assertFits(tab);
  assertHas(await file(), ['ride = 3, "animal ken" = 2', "bashing = 2, lethal = 2, aggravated = 0", 'archery = "Mounted"', '"+3"']);
  await go(tab, "Build a fight", "Build a fight");
  await enlist(tab, 1, "Radu");
  await assertFits(tab);
  await tab.follow(page.getByRole("button", { name: "Start the fight" }));
  await tab.openCard("Radu");
  await tab.sees(".fight .card", "Old falx");
});

test("a trait is written, found, deleted and brought back", async (t) => {
  const { tab, file } = await characters(t, "stable", LAPTOP);
  const { page } = tab;
  await page.getByRole("link", { name: "Traits" }).click();
  await go(tab, "New trait", "New trait");
  await page.keyboard.type("Keen eye");
  await page.getByLabel("Which of the owner's rolls does it change?", { exact: true }).first().fill("attack");
  await page.getByLabel("What changes? N is the trait's rank", { exact: true }).first().fill("+1 boon");
  await tap(tab, "Save the effects");
  await assertFits(tab);
  await tap(tab, "Undo");
  assert.doesNotMatch(await file(), /boon/);
  await tap(tab, "Redo");
  await go(tab, "Done", "My characters");
  await page.getByLabel("Search by name").fill("eye kee");
  await page.getByRole("region", { name: "Built in" }).waitFor({ state: "detached" });
  await saved(tab);
  await tap(tab, "Delete Keen eye");
  assert.doesNotMatch(await file(), /Keen/);
  await tap(tab, "Undo");
  assertHas(await file(), ["Keen eye", "+1 boon"]);
});

test("Enter goes on to the next of a list, and shows what the last one lacks", async (t) => {
  const { tab, file } = await characters(t, "stable", LAPTOP);
  await go(tab, "New fighter", "New fighter");
  await tab.page.getByLabel("Add to Weapons").focus();
  for (const name of ["Bear spear", "Dagger"]) {
    await tab.page.keyboard.type(name);
    await tab.page.keyboard.press("Enter");
  }
  await saved(tab);
  assert.match(await file(), /weapons = \["Bear spear", "Dagger"\]/);
  const [button, verdict] = await Promise.all([".carried button", "#verdict"].map((part) => tab.page.locator(part).boundingBox()));
  assert.ok(button.y + button.height <= verdict.y, "the verdict hides the button");
});

test("dots follow a finger and the keyboard, and the pools follow the dots", async (t) => {
  const { tab, file } = await characters(t, "dark-ages", PHONE);
  const { page } = tab;
  await go(tab, "New fighter", "New fighter");
  const [dexterity, ride] = [".control:has(#own-dexterity)", "[data-name=ride]"].map((row) => page.locator(row));
  await dexterity.locator("button").nth(3).tap();
  await ride.locator("button").nth(4).tap();
  await saved(tab);
  await ride.locator("button").nth(4).tap();
  await saved(tab);
  assertHas(await file(), ["dexterity = 4", "ride = 4"]);

  await page.getByLabel("Dexterity", { exact: true }).focus();
  await page.keyboard.type("3");
  assert.equal(await dexterity.locator(".filled").count(), 3);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("name"), "key.stamina");
  await saved(tab);
  await tab.sees("#pools tr:has-text('on foot')", "3 dice");

  await page.getByText("Riding Destrier").click();
  await page.getByRole("button", { name: "Palfrey" }).click();
  await tab.sees("#pools summary", "Riding Palfrey");
  await fill(tab, page, { Wits: "3" });
  await tab.sees("#pools summary", "Riding Palfrey");
  await assertFits(tab);
});

test("a tap on a card changes what is left, and the stats are behind a button", async (t) => {
  const { server, tab } = await table(t, browser, ["border-patrol"], PHONE);
  await tab.openCard("Tamsin");
  await tab.page.getByRole("button", { name: /^Luck/ }).click();
  await tab.dialog.getByLabel("Luck, out of 2", { exact: true }).fill("1");
  await tab.tap("Set");
  await tab.sees(".fight", "Luck 1 / 2");
  await tab.tap("Edit Tamsin");
  await tab.dialog.getByRole("button", { name: "Dead" }).waitFor();
  await tab.assertAccessible();
  await tab.tap("Change stats");
  await tab.dialog.getByLabel("Brawn", { exact: true }).fill("4");
  await tab.assertAccessible();
  await tab.tap("Save the stats");
  await tab.sees("#log", "brawn");
  const text = await (await server.fetch("/export.toml")).text();
  assert.match(text, /name = "Tamsin"[^[]*brawn = 4[^]*counters = { luck = 2 }[^]*counters_left = { luck = 1 }/);
});

test("a number after a new Ability is its rank", async (t) => {
  const { tab, file } = await characters(t, "dark-ages", PHONE);
  await go(tab, "New fighter", "New fighter");
  await addTo(tab, tab.page, "abilities", "Alertness 3");
  await saved(tab);
  assertHas(await file(), ["alertness = 3"]);
});

test("a Critical Injury is named on the sheet, and its cross heals it", async (t) => {
  const { tab, file } = await characters(t, "stable", PHONE);
  await go(tab, "New fighter", "New fighter");
  await tab.page.locator(".sheet-condition > summary").click();
  for (const roll of ["45", "96"]) await addTo(tab, tab.page, "critical injuries", roll);
  await tab.sees(".rows:has(.injury)", "A limb crippled");
  await assertFits(tab);
  await tab.tap("Heal Knocked flat");
  await saved(tab);
  assertHas(await file(), ["criticals = [96]"]);
  assert.deepEqual(await tab.page.locator(".injury:visible > span").allTextContents(), ["A limb crippled"]);
});
