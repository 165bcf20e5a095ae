// The builder's map, by mouse, by touch and by keyboard, and the picture under a fight.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LAPTOP, PHONE, SERVER_ONLY, launch, table } from "../harness.js";
import { enlist, fill, saved, tap } from "./preparing.js";

const browser = await launch();
after(() => browser.close());

async function builder(t, ruleset, device = LAPTOP) {
  const { server, open } = await table(t, browser, [], device);
  const tab = await open(server.url(`/build?ruleset=${ruleset}`));
  await enlist(tab, 1, "Knight");
  const toml = async () => (await server.fetch("/build/download")).text();
  return { server, open, tab, toml, panel: tab.page.locator("#plot-panel") };
}

/** Where a spot of the map is on the screen. */
async function pixel(tab, [x, y]) {
  await tab.page.locator("#field").evaluate((map) => map.scrollIntoView({ block: "nearest" }));
  return tab.page.locator("#field .world").evaluate((world, spot) => {
    const point = new DOMPoint(...spot).matrixTransform(world.getScreenCTM());
    return [point.x, point.y];
  }, [x, -y]);
}

async function middle(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(tab, from, to) {
  await tab.page.mouse.move(...from);
  await tab.page.mouse.down();
  await tab.page.mouse.move(...to, { steps: 4 });
  await tab.page.mouse.up();
  await saved(tab);
}

async function touch(tab, at) {
  await tab.page.touchscreen.tap(...at);
  await saved(tab);
}

async function press(tab, ...keys) {
  for (const key of keys) await tab.page.keyboard.press(key);
  await saved(tab);
}

const handle = (tab, name) => tab.page.getByRole("button", { name, exact: true });
const figure = (tab, name) => tab.page.locator(`#field [data-name="${name}"]`);

test("terrain is dragged out, reshaped and moved by mouse, and a fighter is dragged", async (t) => {
  const { tab, toml, panel } = await builder(t, "dark-ages");
  await tap(tab, "Water", panel);
  await drag(tab, await pixel(tab, [10, -5]), await pixel(tab, [20, 5]));
  await drag(tab, await middle(handle(tab, "Corner 3")), await pixel(tab, [24, 8]));
  await drag(tab, await middle(handle(tab, "A new corner after corner 1")), await pixel(tab, [15, -9]));
  await drag(tab, await pixel(tab, [12, -3]), await pixel(tab, [13, -3]));
  await fill(tab, panel, { Name: "The Mere" });
  assert.match(await toml(), /"The Mere"/);
  assert.match(await toml(), /area = \[\[11, -5\], \[16, -9\], \[21, -5\], \[25, 8\], \[11, 5\]\]/);
  await tab.assertAccessible();

  await drag(tab, await middle(figure(tab, "Knight")), await pixel(tab, [16, 0]));
  await tab.sees("#notice", "The Mere");
  await tap(tab, "Dismiss");
  await drag(tab, await middle(figure(tab, "Knight")), await pixel(tab, [-10, 6]));
  assert.match(await toml(), /at = \[-10, 6\]/);
  await tap(tab, "Undo");
  assert.doesNotMatch(await toml(), /at = /);
});

test("on a phone all is done by taps, and a shape that is refused is kept to be put right", async (t) => {
  const { tab, toml, panel } = await builder(t, "dark-ages", PHONE);
  await tap(tab, "Wood", panel);
  for (const corner of [[8, -8], [24, 10], [24, -8], [8, 10]]) await touch(tab, await pixel(tab, corner));
  await tap(tab, "Finish");
  await tab.sees("#notice", "crosses itself");
  await tap(tab, "Dismiss");
  await touch(tab, await middle(handle(tab, "Corner 2")));
  await tap(tab, "Remove this corner");
  await tap(tab, "Finish");
  await touch(tab, await middle(handle(tab, "Corner 3")));
  await touch(tab, await pixel(tab, [16, 12]));
  assert.match(await toml(), /area = \[\[8, -8\], \[24, -8\], \[16, 12\]\]/);

  await touch(tab, await middle(figure(tab, "Knight")));
  await touch(tab, await pixel(tab, [16, -2]));
  await panel.getByRole("switch", { name: "Hidden, in ambush" }).click();
  await saved(tab);
  assert.match(await toml(), /at = \[16, -2\][^]*hidden = true/);
  assert(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await tab.assertAccessible();
});

test("terrain is drawn and a fighter placed by keyboard alone", async (t) => {
  const { tab, toml, panel } = await builder(t, "dark-ages");
  await panel.getByRole("button", { name: "Hedge" }).focus();
  await press(tab, "Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowUp", "Shift+ArrowUp", "Enter", "Enter");
  await press(tab, "ArrowRight", "Tab");
  await press(tab, "ArrowDown", "ArrowDown", "Escape");
  // The keyboard starts in the middle of the map, and that depends on the map's size.
  const [[fromX, fromY], [toX, toY]] = JSON.parse((await toml()).match(/^line = (.*)$/m)[1]);
  assert.deepEqual([toX - fromX, toY - fromY], [0, 12]);
  await panel.getByRole("button", { name: "Knight" }).focus();
  await press(tab, "Enter");
  await press(tab, "Shift+ArrowLeft", "ArrowUp", "Tab");
  assert.match(await toml(), /at = \[-5, 1\]/);
  await press(tab, "Control+z");
  assert.doesNotMatch(await toml(), /at = /);
});

test("zones are named, dragged, joined and given terrain, and a fighter is dragged to one", async (t) => {
  const { tab, toml, panel } = await builder(t, "stable");
  const sign = (zone) => middle(tab.page.locator(`#field [data-place="${zone}"]`));
  for (const zone of ["road", "ford, deep", "mill"]) {
    await panel.getByLabel(/^A new zone/).fill(zone);
    await press(tab, "Enter");
  }
  await drag(tab, await sign("mill"), await pixel(tab, [5, 12]));
  await drag(tab, await middle(handle(tab, "Join mill to another zone")), await sign("road"));
  await tap(tab, "ford, deep", panel);
  await tap(tab, "Rough", panel);
  await panel.getByLabel("Cover").selectOption("heavy");
  await fill(tab, panel, { Name: "weir" });
  await tab.assertAccessible();
  await drag(tab, await middle(figure(tab, "Knight")), await sign("weir"));
  const text = await toml();
  for (const line of ['links = [["road", "ford, deep"], ["weir", "road"]]', 'rough = ["weir"]', 'weir = "heavy"', "layout = {", 'at = "weir"']) {
    assert(text.includes(line), `${line} isn't in ${text}`);
  }
});

/** Drops a picture of 80 by 40 pixels on the page. */
async function dropPicture(tab) {
  const dataTransfer = await tab.page.evaluateHandle(async () => {
    const [canvas, dragged] = [new OffscreenCanvas(80, 40), new DataTransfer()];
    canvas.getContext("2d").fillRect(0, 0, 80, 40);
    dragged.items.add(new File([await canvas.convertToBlob({ type: "image/jpeg" })], "moor.jpg"));
    return dragged;
  });
  await tab.page.dispatchEvent("#field", "drop", { dataTransfer });
  await tab.sees("#notice", "100 yards wide");
  await tap(tab, "Dismiss");
}

/** The width of the picture that the map has loaded. */
const loadedWidth = (tab) =>
  tab.page.locator("#field image[href]").evaluate(async (image) => {
    const copy = Object.assign(new Image(), { src: image.getAttribute("href") });
    await copy.decode();
    return copy.naturalWidth;
  });

test("a battle map is dropped in, scaled, and comes back with its downloaded fight", async (t) => {
  const { tab, toml } = await builder(t, "dark-ages");
  await dropPicture(tab);
  assert.equal(await loadedWidth(tab), 80);
  await drag(tab, await middle(handle(tab, "The battle map's width")), await pixel(tab, [60, 0]));
  assert.match(await toml(), /picture_yards = 60/);
  await tab.assertAccessible();
  await tab.follow(handle(tab, "Start the fight"));
  assert.equal(await loadedWidth(tab), 80);
  await tab.page.locator("[data-get='/menu']").click();
  const file = await tab.download("Save this fight, to continue on another device");

  const { tab: elsewhere } = await table(t, browser);
  await elsewhere.page.getByLabel("Open a file").setInputFiles(file);
  assert.equal(await loadedWidth(elsewhere), 80);
});

test("a player's phone loads the picture once, however many steps are played", SERVER_ONLY, async (t) => {
  const { server, open, tab } = await builder(t, "dark-ages");
  await dropPicture(tab);
  await tab.follow(handle(tab, "Start the fight"));
  const seat = await server.fetch("/api/seats", JSON.stringify({ name: "Pat", fighters: ["Knight"] }));
  const phone = await open((await seat.json()).url, PHONE);
  assert.equal(await loadedWidth(phone), 80);
  const requests = [];
  phone.page.on("request", (request) => requests.push(request.url()));
  await tab.command("Knight move to 3");
  await phone.page.locator('#field .piece[data-at="3,0"]').waitFor();
  assert.deepEqual(requests.filter((url) => url.includes("/picture/")), []);
});
