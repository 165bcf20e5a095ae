import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { LAPTOP, PHONE, SERVER_ONLY, launch, table } from "../harness.js";

const browser = await launch();
after(() => browser.close());

async function charge(tab) {
  await tab.pick("Marta");
  await tab.pick("Spearman");
  await tab.panel.getByRole("button", { name: /^Charge with Sabre.*% to hit/ }).click();
  await tab.settle();
}

for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`Marta's charge with typed dice, on a ${name}`, async (t) => {
    const { server, tab } = await table(t, browser, ["marta", "--dice", "typed"], device);
    await charge(tab);
    await tab.tap("Rider");
    await tab.sees("#panel .ledger", "Brace 2");
    await tab.dice("success", "boon", "boon");
    const rule = tab.panel.getByRole("button", { name: "seat.war-saddle" });
    assert.equal(await rule.count(), 0);
    await tab.panel.locator(".why > summary").click();
    await rule.waitFor();
    await tab.dice("success", "success");
    await tab.dice("success", "success", "success", "failure");

    const { state, pending } = await server.fight();
    assert.equal(pending, null);
    assert.deepEqual([state.Marta.wounds, state.Marta.rides, state.Marta.at], [5, "Ember", 3]);
    assert(state.Spearman.wounds > 0);
    await tab.sees("#log", "Marta charges Spearman");
    await tab.sees("#announce", "Marta: attack against Spearman, 2 Successes");
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
  });
}

test("a Dark Ages fight: a changed pool, faces tapped in, and on to its end", async (t) => {
  const { server, tab } = await table(t, browser, ["green-knight"]);
  await tab.pick("Aldous");
  await tab.pick("Wat");
  await tab.panel.getByRole("button", { name: /^Charge/ }).click();
  await tab.tap("None");
  const { dice } = (await server.fight()).pending;
  await tab.panel.getByText("Change the pool").click();
  await tab.tap("+1 dice");
  assert.equal(await tab.panel.locator(".owed .die").count(), dice + 1);

  await tab.panel.getByText("Enter real dice").click();
  await tab.dice(8);
  await tab.sees("#notice", `1 face given for ${dice + 1} dice`);
  await tab.dice(...Array(dice).fill(9));
  await tab.sees("#log", `${dice + 1} successes`);
  await tab.tap("Roll the rest");

  for (const outlaw of ["Wat", "Hob"]) {
    await tab.tool("Damage");
    await tab.dialog.getByLabel("Who").selectOption(outlaw);
    await tab.dialog.getByRole("spinbutton").fill("20");
    await tab.tap("Damage", tab.dialog);
    if ((await server.fight()).pending) await tab.tap("Roll the rest");
  }
  await tab.openCard("Wat");
  await tab.sees(".card .box .marked", "X");
  await tab.tap("End the fight");
  await tab.sees("#panel", "The fight is over");
});

test("undo and redo work in mid-chain and on whole commands", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  const before = (await server.fight()).state;
  await charge(tab);
  await tab.tap("Mount");
  await tab.tap("Undo");
  await tab.sees("#panel", "Strike at the rider or the mount?");
  await tab.tap("Roll the rest");
  const later = (await server.fight()).state;
  await tab.tap("Undo");
  assert.deepEqual((await server.fight()).state, before);
  await tab.tap("Redo");
  assert.deepEqual((await server.fight()).state, later);
  await tab.tap("Change the last answer");
  assert.notEqual((await server.fight()).pending, null);
  await tab.tap("Roll the rest");
  assert.deepEqual((await server.fight()).state, later);
});

test("a reload and a restart in mid-chain come back to the same question", SERVER_ONLY, async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await charge(tab);
  await tab.tap("Rider");
  const question = await tab.panel.innerText();
  await tab.reload();
  assert.equal(await tab.panel.innerText(), question);

  await server.kill();
  await tab.page.locator("#offline").waitFor();
  await server.start(`${server.data}/fights/martas-charge-1.jsonl`);
  await tab.page.locator("#offline").waitFor({ state: "hidden" });
  assert.equal(await tab.panel.innerText(), question);

  await server.kill();
  await server.start();
  await tab.page.locator(".saved").click();
  await tab.panel.waitFor();
  assert.equal(await tab.panel.innerText(), question);
  await tab.tap("Roll");
  await tab.sees("#log", "Spearman: attack against Marta");
});

test("a tab whose fight has left the table in a restart is offered it", SERVER_ONLY, async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.tap("Next round");
  await server.kill();
  await server.start("marta");
  await tab.sees("#notice", "Another fight is open now");
  await tab.page.getByRole("button", { name: "Go back to Marta's charge" }).click();
  await tab.sees(".round-count", "Round 2");
});

test("two tabs follow each other, and a stale one catches up without acting", SERVER_ONLY, async (t) => {
  const { server, tab, open } = await table(t, browser, ["marta"]);
  const other = await open();
  await tab.tap("Next round");
  await other.sees(".round-count", "Round 2");

  await other.page.route("**/events", (route) => route.abort());
  await other.reload();
  await tab.tap("Next round");
  await other.page.locator("#next").press("Enter");
  await other.sees("#notice", "had moved on");
  await other.sees(".round-count", "Round 3");
  assert.equal((await server.fight()).round, 3);
});

test("the main button enters the dice that are tapped in", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await charge(tab);
  await tab.tap("Rider");
  await tab.panel.getByText("Enter real dice").click();
  for (const key of ["failure", "failure", "bane"]) await tab.panel.locator(`[data-key="${key}"]`).click();
  const buttons = tab.panel.locator(".panel-actions button:visible");
  assert.deepEqual(await buttons.allInnerTexts(), ["Enter", "Cancel"]);
  await buttons.first().click();
  await tab.settle();
  assert.match((await server.fight()).so_far.checks[0].result, /2 Failures/);
  assert.deepEqual(await buttons.allInnerTexts(), ["Roll", "Roll the rest", "Cancel"]);
});

test("an edit doesn't overwrite what changed while it was open", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.page.locator(".card .meter").first().click();
  await tab.dialog.getByLabel("Strain", { exact: true }).waitFor({ state: "attached" });
  await server.play("set Marta wounds 5");
  await tab.sees("#log", "wounds");
  await tab.tap("Raise wounds");
  await tab.tap("Set");
  await tab.sees("#notice", "changed to 5");
  await tab.tap("Raise wounds");
  await tab.tap("Set");
  assert.equal((await server.fight()).state.Marta.wounds, 6);
});

test("a double tap acts once, however fast the answer comes", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.page.locator("#next").evaluate((button) => [button.click(), button.click()]);
  await tab.settle();
  await tab.page.locator("#next").dblclick();
  await tab.settle();
  assert.equal((await server.fight()).round, 3);
});

test("a forbidden plan shows its rule, which opens, and can be forced", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.command("set Ember resting yes");
  await tab.pick("Marta");
  await tab.pick("Spearman");
  await tab.tap("why", tab.panel.locator(".forbidden", { hasText: "Charge with Sabre" }));
  await tab.sees("#dialog", "can't");
  await tab.page.keyboard.press("Escape");
  await tab.tap("Do it anyway: Charge with Sabre");
  await tab.tap("Roll the rest");
  await tab.sees("#log", "Allowed by the GM: Ember");
  assert.equal((await server.fight()).state.Marta.at, 3);
});

test("taps move a fighter, change a figure, add someone and tend a horse", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.pick("Marta");
  await tab.tap(/^Move to Zone 2/);
  await tab.page.locator(".card .meter").first().click();
  await tab.tap("Raise wounds");
  await tab.tap("Raise wounds");
  await tab.tap("Set");
  await tab.tap("Add");
  await tab.dialog.getByLabel("Riding").selectOption("Courser");
  await tab.tap("Add", tab.dialog);
  const { state } = await server.fight();
  assert.deepEqual([state.Marta.at, state.Marta.wounds, state.Knight.rides], [2, 2, "Knight's Courser"]);

  await tab.tap("Clear the selection");
  await server.play("damage Ember 30\n  Marta reflexes: 1 success\nend fight");
  await tab.sees("#panel", "The fight is over");
  await tab.pick("Marta");
  await tab.pick("Ember");
  await tab.panel.getByText("Something else").click();
  await tab.tap("Tend");
  await tab.dialog.getByLabel("Treatment").selectOption("magic");
  await tab.tap("Tend", tab.dialog);
  assert(!(await server.fight()).state.Ember.conditions.includes("collapsed"));
});

test("slow odds fill in after the tap, and are given up for another tap", SERVER_ONLY, async (t) => {
  const howdah = fileURLToPath(new URL("../../crates/server/benches/howdah.toml", import.meta.url));
  const { server, tab } = await table(t, browser, [howdah]);
  await server.play("remove Crew 4\nremove Crew 5\nremove Crew 6");
  await tab.sees("#log", "Crew 6");
  const held = [];
  await tab.page.route("**/plans?*", (route) => held.push(route));
  await tab.pick("Champion");
  await tab.pick("War Elephant");
  await tab.sees("#plans", "Working out the odds");
  const givenUp = tab.page.waitForEvent("requestfailed", (request) => request.url().includes("/plans?"));
  await tab.tap("Clear the selection");
  assert.equal(await givenUp, held[0].request());

  await tab.page.unroute("**/plans?*");
  const filledIn = tab.page.waitForResponse("**/plans?*");
  await tab.pick("Champion");
  await tab.pick("War Elephant");
  await filledIn;
  await tab.panel.getByText("Working out the odds").first().waitFor({ state: "detached" });
  await tab.sees("#plans", /Charge with Lance.*to hit/);
});

test("the keyboard alone plays an attack", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  const { keyboard } = tab.page;
  const focused = () => tab.page.evaluate(() => document.activeElement.dataset.pick);
  for (let tabs = 0; tabs < 40 && (await focused()) !== "Marta"; tabs++) await keyboard.press("Tab");
  // The focus goes on to the likeliest target, the best plan, and each question's first answer.
  for (const next of ["Tap a target", "to hit", "Strike at the rider or the mount?", "to pass"]) {
    await keyboard.press("Enter");
    await tab.sees("#panel", next);
  }
  await keyboard.press("Enter");
  await tab.sees("#announce", "Spearman: attack against Marta");
  await keyboard.press("/");
  await keyboard.type("roll all\n");
  await tab.settle();
  assert.equal((await server.fight()).pending, null);
  assert.equal(await tab.page.locator("#command:focus").inputValue(), "");
});

test("who wins, the joust, and the story as Markdown", async (t) => {
  const { tab } = await table(t, browser, ["joust"]);
  await tab.follow("Who wins?");
  await tab.sees(".chart", "Who wins");
  await tab.follow("Back to the fight");
  await tab.tap("Joust");
  await tab.dialog.getByLabel("Number of passes", { exact: true }).fill("1");
  await tab.dialog.getByLabel("Blunted").check();
  await tab.tap("Show the odds");
  await tab.sees("#dialog .findings", "Gervase");
  await tab.tap("Joust", tab.dialog);
  await tab.tap("Roll the rest");

  assert.match(String((await tab.download("Save the story")).buffer), /Isaude (hits|misses) Gervase/);
});

test("with every side left to the program, the GM watches the fight through", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.tap("Who plays each side?");
  for (const side of ["riders", "foot"]) await tab.dialog.getByLabel(side).selectOption("best");
  await tab.assertAccessible();
  await tab.tap("Play on");
  await tab.panel.getByRole("button", { name: "End the fight" }).waitFor({ timeout: 90_000 });
  await tab.assertAccessible();
  const { state } = await server.fight();
  assert([state.Marta, state.Spearman].some(({ conditions }) => conditions.includes("out")));
});

test("advice fills in the chance of winning, and nothing moves meanwhile", async (t) => {
  const { tab } = await table(t, browser, ["pike-block"], PHONE);
  await tab.pick("Isaude");
  await tab.tap("Advise me");
  const first = tab.dialog.locator("#advice .plan").first();
  const [before, label] = [await first.boundingBox(), await first.locator(".what").innerText()];
  await tab.sees("#ahead .best", /Wins \d+%/);
  assert.equal((await first.boundingBox()).y, before.y);
  assert.equal(await first.locator(".what").innerText(), label);
  await tab.assertAccessible();
});

test("typing in a form that is closed can be gone back to", async (t) => {
  const { tab } = await table(t, browser, ["marta"]);
  await tab.tap("Note");
  await tab.dialog.getByLabel("Note", { exact: true }).fill("a horn sounds");
  await tab.page.keyboard.press("Escape");
  await tab.tap("Go back to it");
  await tab.tap("Note", tab.dialog);
  await tab.sees("#log", "A horn sounds");
  await tab.page.locator("body:not([data-saving])").waitFor();
  assert.equal(await tab.page.locator("#notice .slip").count(), 0);
});

test("two taps that both wait for an earlier answer choose a fighter and a target", async (t) => {
  const { tab } = await table(t, browser, ["marta"]);
  await tab.page.evaluate(async () => {
    const { inTurn } = await import(new URL("server.js", document.querySelector("script").src));
    inTurn(() => new Promise((resolve) => setTimeout(resolve, 100)));
    for (const name of ["Marta", "Spearman"]) document.querySelector(`#field [data-pick="${name}"]`).click();
  });
  await tab.sees("#plans", "Charge with Sabre");
});

// Each is added by himself, since copies are a unit and share a line.
const arrivals = (count, entry, rest) => Array.from({ length: count }, (_, nth) => `add ${entry} as "${entry} ${nth + 1}" ${rest}\n`).join("");
const BATTLE = `${arrivals(12, "Knight", "side vampires riding Destrier")}${arrivals(20, "Spearman", "side escort")}initiative`;

for (const [name, device] of Object.entries({ laptop: { viewport: { width: 1366, height: 768 } }, phone: PHONE })) {
  test(`the roster keeps the current line in sight and cuts no name, on a ${name}`, async (t) => {
    const { server, tab } = await table(t, browser, ["night-ambush"], device);
    const longName = "Isabeau de Montfort-l'Amaury the Younger";
    await server.play(`set Radu name "${longName}"\n${BATTLE}`);
    await tab.sees("#log", "Initiative");
    await tab.show("Roster");
    const names = await tab.page.$$eval("#roster .slot + [data-pick]", (all) => all.map((one) => one.dataset.pick));
    await server.play(names.slice(0, 25).map((who) => `"${who}" pass`).join("\n"));
    await tab.sees("#roster [aria-current]", names[25]);
    const [line, list] = await Promise.all(["#roster [aria-current]", "#roster .scroll"].map((part) => tab.page.locator(part).boundingBox()));
    const next = await tab.page.locator("#roster [aria-current] + li").boundingBox();
    assert(line.y >= list.y && line.y < next.y && next.y + next.height <= list.y + list.height);

    for (const who of [longName, longName]) await tab.openCard(who);
    const isCut = (all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent);
    assert.deepEqual(await tab.page.$$eval(":is(#roster, #selected, #panel) .name", isCut), []);
    await tab.assertAccessible();

    const map = await tab.page.locator("#field").boundingBox();
    assert(map.width * map.height > device.viewport.width * device.viewport.height * (name === "phone" ? 0.35 : 0.5));
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollHeight), device.viewport.height);
  });
}

test("a short screen tucks the log away, and the slash brings it back", async (t) => {
  const { tab } = await table(t, browser, ["marta"], { viewport: { width: 1366, height: 768 } });
  assert(await tab.page.locator("#command").isHidden());
  await tab.page.keyboard.type("/note a horn sounds\n");
  await tab.page.locator("#log").getByText("A horn sounds").waitFor();
  await tab.tap("Log", tab.page.locator("#log"));
  assert(await tab.page.locator("#command").isHidden());
});

test("Boons to spend count down", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await server.play("set option spending full\nset Marta at 3\nset Marta engaged Spearman");
  await server.play("Marta attack Spearman\n  Marta attack: 1 success 4 boons", true);
  await tab.sees(".budget", "4 Boons to spend");
  await tab.panel.locator("[data-most][data-points='1']").first().click();
  await tab.sees(".budget", "3 Boons to spend");
  await tab.tap("Remove the last choice");
  await tab.sees(".budget", "4 Boons to spend");
});
