// Units and the chase, as the GM plays them on the map.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { PHONE, launch, table } from "../harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("a round of twelve knights against thirty foot takes at most six taps", async (t) => {
  const { tab, server } = await table(t, browser, ["hill-battle"]);
  await tab.tap("Roll initiative");
  await tab.page.evaluate(() => {
    globalThis.taps = 0;
    document.addEventListener("click", () => globalThis.taps++);
  });
  for (const round of [1, 2, 3]) {
    while ((await server.fight()).round === round) {
      if (await tab.panel.locator(".selected h2").filter({ hasText: "Knights" }).count()) {
        await tab.panel.locator("[data-pick]").first().press("Enter");
        await tab.settle();
      }
      await tab.panel.locator("[data-focus]").first().press("Enter");
      await tab.settle();
    }
    const taps = await tab.page.evaluate(() => globalThis.taps);
    assert(taps <= 6 * round, `${taps} taps in ${round} rounds`);
  }
  assert.equal(await tab.page.locator("#roster li.unit").count(), 3);
  await tab.assertAccessible();
});

test("a battle opens with everyone in view on a phone, however its melees stand", async (t) => {
  const { tab, server } = await table(t, browser, ["hill-battle"], PHONE);
  for (let round = 2; round <= 7; round++) {
    await server.play("auto knights\nauto foot\nnext");
    await tab.reload();
    await tab.page.locator(".piece[style*=translate]").first().waitFor();
    const outside = await tab.page.$$eval("#field .piece", (pieces) => {
      const view = document.querySelector("#field .viewport").getBoundingClientRect();
      const isInView = ({ left, top, right, bottom }) => left >= view.left && top >= view.top && right <= view.right && bottom <= view.bottom;
      return pieces.filter((piece) => !isInView(piece.getBoundingClientRect())).map((piece) => piece.dataset.name);
    });
    assert.deepEqual(outside, [], `round ${round}`);
  }
});

test("the panel has each pursuer's chance, and the map follows the chase", async (t) => {
  const { tab, server } = await table(t, browser, ["abbey-chase"], PHONE);
  await tab.sees("#chase", "to catch up");
  const [{ fugitive, pursuers }] = (await server.fight()).chases;
  const start = await tab.spot(0, 0);
  await tab.command(`"${fugitive}" move to 56,2`);
  for (const [nth, { name }] of pursuers.entries()) await tab.command(`set "${name}" at 10,${3 * nth}`);
  assert.notDeepEqual(await tab.spot(0, 0), start);
  const [figure, map] = await Promise.all([tab.figure(fugitive), tab.page.locator("#field")].map((one) => one.boundingBox()));
  assert(figure.x >= map.x && figure.x + figure.width <= map.x + map.width);
  await tab.assertAccessible();
});
