import assert from "node:assert/strict";
import { after, test } from "node:test";

import { SERVER_ONLY, launch, table } from "../harness.js";
import { addTo, enlist, fill, mount, saved, tap } from "./preparing.js";

const browser = await launch();
after(() => browser.close());

const SHEET = "name,brawn,agility,soak,wound points\nMarsh Ox,5,1,4,16\nReed Cutter,2,3,2,9\nSmudge,many,1,1,1\n";
const MARKUP = "<img src=x onerror=alert(1)> & </b>'co'";

test("the builder makes, downloads and starts a fight", async (t) => {
  const { server, tab } = await table(t, browser);
  await tab.page.getByRole("link", { name: "Build a fight" }).first().click();
  const knight = await enlist(tab, 1, "Knight");
  await mount(tab, knight, "Courser");
  await knight.getByLabel("Name").fill("Ysolde");
  await knight.getByLabel("Add to weapons").fill("mac");
  await knight.getByRole("button", { name: /^Mace/ }).click();
  await tab.tap("Raise at", knight);
  await tab.tap("Stats", knight);
  await tab.dialog.getByLabel("Soak", { exact: true }).fill("7");
  await tap(tab, "Done");
  await enlist(tab, 2, "Spearman");
  await tab.page.getByText("Options", { exact: true }).click();
  await tab.page.getByLabel("Height with charge").selectOption("yes");
  await saved(tab);
  await tab.reload();
  await tab.sees("#field", "Ysolde");

  const text = String((await tab.download("Download as a file")).buffer);
  for (const line of ["height_with_charge = true", "soak = 7", 'weapons = ["Lance", "Sword", "Mace"]']) {
    assert(text.includes(line), `${line} isn't in ${text}`);
  }
  await tab.tap("Start the fight");
  await tab.sees("#panel", "Who acts?");
  const { Ysolde } = (await server.fight()).state;
  assert.deepEqual([Ysolde.rides, Ysolde.at], ["Courser", 1]);
});

test("the builder seats crew in a howdah, and they go where it goes", async (t) => {
  const { server, open } = await table(t, browser);
  const tab = await open(server.url("/build"));
  await enlist(tab, 1, "Mahout");
  const mahout = tab.page.getByRole("form", { name: "Mahout" });
  await mount(tab, mahout, "War Elephant");
  await (await enlist(tab, 1, "Archer")).getByLabel("Aboard").selectOption("War Elephant");
  await tab.tap("Raise at", mahout);
  await tab.tap("Start the fight");
  await tab.sees("#field", "Archer");
  const { Archer } = (await server.fight()).state;
  assert.deepEqual([Archer.aboard, Archer.at], ["War Elephant", 1]);
});

const toml = async (server) => (await server.fetch("/build/download")).text();

/** Makes every answer come late, as over a poor connection. */
const slowDown = (tab) => tab.page.route(/\/(build|characters)/, (route) => setTimeout(() => route.continue(), 150));

async function builder(t, ruleset = "stable") {
  const { server, open } = await table(t, browser);
  const tab = await open(server.url(`/build?ruleset=${ruleset}`));
  return { server, open, tab, knight: await enlist(tab, 1, "Knight") };
}

test("quick taps all count, and a download has what was typed just before it", async (t) => {
  const { tab, knight } = await builder(t);
  await slowDown(tab);
  for (let taps = 0; taps < 10; taps += 1) await knight.getByRole("button", { name: "Raise at" }).click();
  await tab.page.getByLabel("Title").fill("Ten zones out");
  assert.match(String((await tab.download("Download as a file")).buffer), /Ten zones out[^]*at = 10/);
});

test("an edit that was refused or never arrived is marked, and holds up only the start", SERVER_ONLY, async (t) => {
  const { server, tab, knight } = await builder(t);
  await enlist(tab, 2, "Spearman");
  const marks = tab.page.locator(".control:has(:invalid)");
  await fill(tab, knight, { Name: "Spearman", At: "2" });
  assert.match(await toml(server), /name = "Knight"[^[]*(.|\n)*at = 2/);
  assert.equal(await marks.count(), 1);
  await tap(tab, "Start the fight");
  await tab.sees("#notice", "already someone called Spearman");

  await tab.page.route("**/build?*", (route) => route.abort());
  await fill(tab, knight, { Name: "Ysolde" });
  assert.equal(await marks.count(), 1);
  await tab.page.unroute("**/build?*");
  await tab.tap("Start the fight");
  await tab.sees(".fight #field", "Ysolde");
});

test("nothing typed is lost by closing a sheet, changing a mount or starting afresh", async (t) => {
  const { server, tab, knight } = await builder(t);
  await mount(tab, knight, "Courser");
  await tap(tab, "Mount's stats");
  await tab.dialog.getByLabel("Character").fill("Bites grooms");
  await tab.page.mouse.click(5, 400);
  await tap(tab, "Mount's stats");
  await tab.dialog.getByLabel("Name", { exact: true }).fill("Wren");
  await tab.page.keyboard.press("Escape");
  await tab.sees(".riding", "Wren");
  await saved(tab);
  assert(await tab.dialog.isHidden());
  const typed = await toml(server);
  assert.match(typed, /Bites grooms/);
  for (const lose of [() => mount(tab, knight, "Destrier"), () => tap(tab, "Remove Knight"), () => tap(tab, "Start afresh")]) {
    await lose();
    await tap(tab, "Put back");
    assert.equal(await toml(server), typed);
  }

  await tab.page.getByText("Traits of your own").click();
  await tap(tab, "Add a trait");
  await tab.dialog.getByLabel("Name", { exact: true }).fill("Mud");
  await tab.page.keyboard.press("Escape");
  await tap(tab, "Go back to it");
  await tap(tab, "Keep");
  assert.match(await toml(server), /name = "Mud"/);
  assert.equal(await tab.page.locator("#notice").innerText(), "");
});

test("a second tab keeps up with the draft, and drafts are switched, deleted and opened", async (t) => {
  const { server, open, tab } = await builder(t);
  const other = await open(server.url("/build"));
  await enlist(tab, 2, "Archer");
  await other.sees(".card", "Agility");
  await other.sees("#field", "Archer");

  await tap(tab, "Drafts and examples");
  await tab.tap("Marta's charge");
  await tab.sees("#field", "Marta");
  await tap(tab, "Drafts and examples");
  await tap(tab, "Delete Knight against Archer");
  await tab.assertAccessible();
  await tap(tab, "Bring back Knight against Archer");
  const text = "ruleset = 'dark-ages'\n[[fighter]]\nname = 'Odo'\nlike = 'Knight'\nside = 'castle'";
  await tab.page.getByLabel("Open an encounter file").setInputFiles({ name: "a.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab.sees("#field", "Odo");
  await other.reload();
  await other.sees("#field", "Archer");
  await tap(tab, "Drafts and examples");
  await tab.dialog.getByRole("link", { name: /^Knight against Archer/ }).click();
  await tab.sees("#field", "Archer");
});

test("talents and a weapon with a comma are made in real controls", async (t) => {
  const { server, tab, knight } = await builder(t);
  await tap(tab, "Remove Lance");
  await addTo(tab, knight, "weapons", "Axe, bearded");
  await tap(tab, "Enter stats: Axe, bearded");
  await fill(tab, tab.dialog, { Damage: "+5" });
  await tap(tab, "Done");
  await addTo(tab, knight, "talents", "Thunder");
  await tap(tab, "Stats");
  await tab.dialog.getByText("Charge damage and charge boons").click();
  await fill(tab, tab.dialog, { "Charge damage": "2" });
  await tab.assertAccessible();
  await tap(tab, "Done");
  await tab.assertAccessible();
  const text = await toml(server);
  for (const line of ['["Sword", "Axe, bearded"]', '"+5"', '"Thunder", charge_damage = 2']) {
    assert(text.includes(line), `${line} isn't in ${text}`);
  }
  assert.equal(await tab.page.locator(".fault:visible").count(), 0);
});

test("a fight's editor takes several rows in one step", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.tap("Edit Marta");
  await tab.tap("Change stats");
  await tab.dialog.getByLabel("Add to weapons").last().fill("lan");
  await tab.dialog.getByRole("button", { name: /^Lance/ }).click();
  await tab.dialog.getByLabel("Add to weapons").last().fill("Mace");
  await tab.dialog.locator("[data-name=riding] button").nth(2).click();
  await tab.tap("Save the stats");
  const text = await (await server.fetch("/export.toml")).text();
  assert.match(text, /riding = 3[^]*\["Sabre", "Lance", "Mace"\]/);
});

test("stat blocks dropped on a fight join it at once, a beast as a mount", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  const dataTransfer = await tab.page.evaluateHandle((text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "fen.csv"));
    return dragged;
  }, SHEET);
  await tab.page.dispatchEvent("#field", "drop", { dataTransfer });
  await tab.sees("#dialog .fold", "Smudge");
  await tab.tap("As a mount: Marsh Ox");
  await tab.sees("#dialog li", /Marsh Ox.*Assumed.*speed/);
  await tab.assertAccessible();
  await tab.tap("Add Reed Cutter");
  await tab.dialog.getByLabel("Riding").selectOption("Marsh Ox");
  await tab.tap("Add", tab.dialog);
  assert.equal((await server.fight()).state["Reed Cutter"].rides, "Reed Cutter's Marsh Ox");
});

test("stat blocks chosen as a file are in the builder at once", async (t) => {
  const { server, open } = await table(t, browser);
  const tab = await open(server.url("/build"));
  const file = { name: "fen.csv", mimeType: "text/csv", buffer: Buffer.from(SHEET) };
  await tab.page.getByLabel("Import stat blocks").setInputFiles(file);
  await tab.tap("Done");
  await enlist(tab, 1, "Reed Cutter");
  await tab.sees("#field", "Reed Cutter");
});

test("a name full of markup stays text, and can be played", async (t) => {
  const { server, tab, open } = await table(t, browser, ["marta"]);
  await tab.tap("Edit Marta");
  await tab.tap("Change stats");
  await tab.dialog.getByLabel("Name", { exact: true }).fill(MARKUP);
  await tab.tap("Save the stats");
  await tab.command(`note ${MARKUP}`);
  await tab.pick(MARKUP);
  await tab.pick("Spearman");
  await tab.panel.locator(".best").click();
  await tab.tap("Roll the rest");
  assert.equal((await server.fight()).state[MARKUP].at, 3);
  for (const each of [tab, await open(server.url("/players"))]) {
    await each.sees("#roster", MARKUP);
    await each.sees("#log", MARKUP);
    assert.equal(await each.page.locator("img").count(), 0);
  }
});
