import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LAPTOP, PHONE, launch, table } from "../harness.js";

const browser = await launch();
after(() => browser.close());

const MORE_KNIGHTS = ["Ann", "Bea", "Cy"].map((name) => `add Knight as ${name} side guests riding Destrier`);

for (const [width, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`a tournament is begun, ridden and undone on a ${width}`, async (t) => {
    const { server, tab } = await table(t, browser, ["tourney"], device);
    await server.play(MORE_KNIGHTS.join("\n"));
    const tap = async (name) => {
      // A second tap on the same spot at once is ignored as a double tap.
      await tab.page.getByRole("button", { name, exact: true }).first().press("Enter");
      await tab.settle();
    };
    await tab.goto(server.url("/tournament"));
    await tab.page.getByLabel("Blunted lances").check();
    await tab.assertAccessible();
    await tap("Begin the tournament");
    await tab.sees("#bracket", "5 riders, 3 passes a bout, with blunted lances");
    await tab.sees("#findings", "Chance of being champion");
    await tab.assertAccessible();

    await tap("Ride the next bout");
    await tab.sees("#panel", "Bea");
    await tab.ready();
    await tap("Roll the rest");
    await tab.sees("#log", "goes on to the semi-finals");
    await tab.goto(server.url("/tournament"));
    await tap("All the rest");
    await tab.sees(".standing", "is champion");
    assert.equal(await tab.page.evaluate(() => globalThis.document.documentElement.scrollWidth), device.viewport.width);

    await tap("Undo");
    await tab.sees(".standing", "meets");
    await server.play("bout");
    await tab.sees(".standing", "is champion");
  });
}

test("an option is changed in mid-fight, and undone", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  await tab.tap("Menu");
  await tab.tap("Options");
  await tab.dialog.getByLabel("Spending").selectOption("full");
  await tab.dialog.getByRole("spinbutton", { name: "Story points of riders" }).fill("2");
  await tab.dialog.getByRole("spinbutton", { name: "Story points of foot" }).fill("1");
  await tab.assertAccessible();
  await tab.tap("Set", tab.dialog);
  await tab.sees("#log", /the option spending is now full/i);
  assert.deepEqual((await server.fight()).story_points, { riders: 2, foot: 1 });
  await tab.tap("Undo");
  assert.equal((await server.fight()).spending, undefined);
});
