import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, launch, table } from "../harness.js";

const browser = await launch();
after(() => browser.close());

const DEVICES = { laptop: { viewport: { width: 1366, height: 768 } }, phone: PHONE };

/** Fails unless all of `control` is on the screen without scrolling. */
async function assertInView(control, { viewport }) {
  const { x, y, width, height } = await control.boundingBox();
  assert(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, await control.innerText());
}

for (const [game, colorScheme] of [["The Stable", "light"], ["Dark Ages", "dark"]]) {
  for (const [name, device] of Object.entries(DEVICES)) {
    test(`a newcomer to ${game} on a ${name} has a map in one tap, a charge in five, and then a fight of their own`, async (t) => {
      const { server, tab } = await table(t, browser, [], { ...device, colorScheme });
      const help = tab.page.locator("#guide");
      const offer = tab.page.getByRole("button", { name: `Try ${game}` });
      await assertInView(offer, device);
      await tab.assertAccessible();
      await tab.follow(offer);
      await tab.page.locator("#field [data-creature]").first().waitFor();
      await tab.reload();
      await tab.assertAccessible();

      // The test knows no more than the newcomer, and taps whatever the line has in bold.
      let taps = 1;
      for (; !(await help.getByRole("link").count()); taps++) {
        assert(taps < 5, await help.innerText());
        await assertInView(help, device);
        const word = await help.locator("b").innerText();
        const control = (await tab.figure(word).count()) ? tab.figure(word) : tab.panel.getByRole("button", { name: word }).first();
        await assertInView(control, device);
        await control.click();
        await tab.settle();
      }
      assert.equal(taps, 5);
      assert.equal((await server.fight()).pending, null);
      await tab.sees("#log", "charges");
      await tab.assertAccessible();

      await tab.follow("Build a fight");
      for (const [step, entry] of [["Add a fighter to each side", /^Knight/], ["to the other side", /^Spearm/], ["on foot so far", /^Destrier/]]) {
        await tab.sees("#plot .status", step);
        const add = tab.page.locator("#plot .status .primary");
        await assertInView(add, device);
        await add.click();
        await tab.dialog.getByRole("button", { name: entry }).first().click();
        await tab.dialog.waitFor({ state: "hidden" });
      }
      await tab.sees("#plot .status", "and then tap Start");
      await tab.follow(tab.page.getByRole("button", { name: "Start the fight" }));
      await tab.sees("#panel", "Who acts?");
      assert.equal(await help.count(), 0);
    });
  }
}

test("the line of help can be dismissed for good", async (t) => {
  const { tab } = await table(t, browser);
  await tab.follow(tab.page.getByRole("button", { name: "Marta's charge" }));
  await tab.pick("Marta");
  await tab.tap("Dismiss this help");
  await tab.sees("#panel", "Tap a target");
  await tab.reload();
  await tab.sees("#panel", "Tap a target");
  assert.equal(await tab.page.locator("#guide").count(), 0);
});

test("back from the first fight reaches the start, and forward the fight", async (t) => {
  const { tab } = await table(t, browser);
  await tab.follow(tab.page.getByRole("button", { name: /^Marta's charge/ }));
  await tab.page.goBack();
  await tab.sees("main.start", "Back to the fight");
  await tab.page.goForward();
  await tab.sees("#field", "Spearman");
});
