// Between fights: the list, the backup, the rules, and paper.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";

import { LAPTOP, PHONE, isSite, launch, table } from "../harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Nothing is cut off, and axe finds nothing. With `SHOTS` set to a folder, a picture goes there. */
async function assertFits(tab, name) {
  const { width } = tab.page.viewportSize();
  if (process.env.SHOTS) await tab.page.screenshot({ path: path.join(process.env.SHOTS, `${name}-${width}.png`) });
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), width);
  await tab.assertAccessible();
}

const rows = (tab) => tab.page.locator(".saved");

for (const [screen, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`fights are searched, renamed, deleted and brought back on a ${screen}`, async (t) => {
    const { server, tab } = await table(t, browser, ["border-patrol"], { ...device, timezoneId: "America/Denver" });
    await server.play("next\nadd Knight as Gawain side patrol");
    const [fight, evening] = [await server.read("fights/the-border-patrol-1.jsonl"), new Date("2025-03-02T03:30:00Z")];
    for (let number = 1; number < 9; number++) await server.write(`fights/old-${number}.jsonl`, fight, evening);
    await tab.goto(server.url("/start"));
    const dated = await rows(tab).last().locator("local-date").evaluate((date) => date.shadowRoot.textContent);
    assert.match(dated, /^Mar 1, 2025/);
    await assertFits(tab, "start");
    await tab.follow("Older fights");
    assert.equal(await rows(tab).count(), 3);

    await tab.tap("Rename The border patrol");
    await tab.dialog.getByRole("textbox", { name: "Name" }).fill("Ambush at the ford");
    await assertFits(tab, "rename");
    await tab.page.keyboard.press("Enter");
    await tab.sees(".saved", "Ambush at the ford");
    await tab.page.getByRole("searchbox").pressSequentially("ford gawain");
    await rows(tab).nth(1).waitFor({ state: "detached" });
    await tab.tap("Delete Ambush at the ford");
    await tab.sees("#findings", "No fight here");
    await assertFits(tab, "deleted");
    await tab.tap("Undo");
    await tab.tap("Delete Ambush at the ford");

    await tab.follow("The bin (1)");
    await tab.sees("h2", "The bin");
    await assertFits(tab, "bin");
    await tab.tap("Bring back Ambush at the ford");
    await tab.goto(server.url("/start?q=ford"));
    await rows(tab).locator(".tile").click();
    await tab.sees(".bar h1", "Ambush at the ford");
  });

  test(`the rules are searched and followed with no fight open on a ${screen}`, async (t) => {
    const { tab } = await table(t, browser, [], device);
    await tab.follow("The rules");
    await tab.page.getByRole("searchbox").fill("pinned calamity");
    await tab.page.locator("article").nth(1).waitFor({ state: "detached" });
    await tab.page.getByRole("searchbox").fill("collapse");
    await tab.sees("article", "collapse.fall");
    await assertFits(tab, "rules");
    await tab.tap("fall.table");
    await tab.sees("#dialog", "Hard");
    await assertFits(tab, "rule");
    await tab.tap("fall.senseless", tab.dialog);
    await tab.sees("#dialog-title", "fall.senseless");
    await tab.tap("Close");
    await tab.follow("Dark Ages");
    await tab.sees("article", "ride.cap");
  });
}

test("a backup is downloaded on one machine and restored on another", async (t) => {
  const [old, fresh] = [await table(t, browser, ["marta"]), await table(t, browser)];
  const { revision } = await old.server.play("next");
  await old.server.fetch(`/share?side=riders&shown=true&revision=${revision}`, "");
  await old.tab.goto(old.server.url("/start"));
  const file = await old.tab.download("Back up everything");

  await fresh.tab.page.getByLabel("Restore a backup").setInputFiles(file);
  await fresh.tab.sees("#notice", "a backup of 1 file");
  await assertFits(fresh.tab, "offer");
  await fresh.tab.tap("Restore it");
  await assertFits(fresh.tab, "restored");
  await fresh.tab.follow("See the fights");
  await rows(fresh.tab).locator(".tile").click();
  await fresh.tab.sees(".round-count", "Round 2");
  assert((await (await fresh.server.fetch("/players")).text()).includes("Wounds"));
});

const EVERY_OPTION = {
  stable: `out_at = "exceed", height_with_charge = true, universe_charge_damage = 4, brace_strike = "free",
    knees = "declared", joust_seat = "every-hit", spending = "full", critical_when_out = true,
    story_points = { riders = 2, foot = 1 }, house_rules = ["Finesse"]`,
  "dark-ages": `edition = "v20", tens = "again", multiple_actions = "rising", potence = "dice", celerity_dice = true,
    dodge_with = "dodge", wounded_initiative = true, ones_cancel_harm = false, at_speed_penalty = 2,
    seat_difficulty = "attack", armour_against_trample = false, horses_fear_vampires = 1`,
};

for (const [ruleset, options] of Object.entries(EVERY_OPTION)) {
  test(`the rules of ${ruleset} print on one sheet of A4 or Letter, with every option changed`, async (t) => {
    const { server, tab } = await table(t, browser);
    const body = `ruleset = "${ruleset}"\noptions = { ${options.replaceAll("\n", "")} }
      fighter = [{ name = "Ann", like = "Knight", side = "riders" }]`;
    // Only a server's redirect is followed.
    assert.equal((await server.fetch("/file?name=fight.toml", body)).status, isSite ? 303 : 200);
    await tab.goto(server.url("/print"));
    await assertFits(tab, `print-${ruleset}`);
    await tab.page.evaluate(() => (globalThis.print = () => (document.title = "printed")));
    await tab.page.getByRole("button", { name: "Print" }).click();
    assert.equal(await tab.page.title(), "printed");

    const file = path.join(tmpdir(), `destrier-cards-${process.pid}.html`);
    t.after(() => rmSync(file));
    writeFileSync(file, await (await server.fetch("/print.html")).text());
    for (const address of [server.url("/print"), `file://${file}`]) {
      await tab.goto(address);
      for (const format of ["A4", "Letter"]) {
        const pdf = (await tab.page.pdf({ format })).toString("latin1");
        assert.equal(pdf.match(/\/Type \/Page\b/g).length, 3, `${format} of ${address}`);
      }
    }
    await tab.page.setViewportSize(PHONE.viewport);
    await assertFits(tab, `print-${ruleset}`);
  });
}
