// What the site says when it can't start.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, launch } from "../../harness.js";
import { Host } from "../../host.js";

const browser = await launch();
after(() => browser.close());

/** Opens the site in a new browser, once `prepare` has had its context. */
async function visit(t, prepare) {
  const [host, context] = [await new Host().start(), await browser.newContext({ ...PHONE, serviceWorkers: "block" })];
  t.after(() => context.close().finally(() => host.stop()));
  await prepare(context);
  const page = await context.newPage();
  await page.goto(host.address, { waitUntil: "commit" });
  return page;
}

const example = (page) => page.getByRole("button", { name: /^Marta's charge/ });

for (const file of ["boot.js", "engines.js", "worker.js", "engine.js", "engine_bg.wasm", "page.js"]) {
  test(`it says so if ${file} doesn't arrive, and trying again starts it`, async (t) => {
    const page = await visit(t, (context) => context.route(`**/${file}`, (route) => route.abort()));
    assert.match(await page.locator("#loading[role=alert]").innerText(), /couldn't start.*check your connection/);
    await page.context().unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await example(page).waitFor();
  });
}

test("it starts without check.js", async (t) => {
  const page = await visit(t, (context) => context.route("**/check.js", (route) => route.abort()));
  await example(page).waitFor();
  assert.equal(await page.locator("#loading").count(), 0);
});

for (const [trouble, files, handle, reached] of [
  ["no script arrives", "**/*.js", (route) => route.abort(), "#loading"],
  ["a script is held up for good", "**/table.js", () => {}, "#app"],
]) {
  test(`after a while it says what to do if ${trouble}`, async (t) => {
    const page = await visit(t, (context) => context.route(files, handle));
    await page.locator(reached).waitFor({ state: "attached" });
    const advice = page.getByText("check your connection and reload");
    assert.equal(await advice.isVisible(), false);
    await page.locator("#loading").evaluate((element) => element.getAnimations({ subtree: true }).forEach((animation) => animation.finish()));
    assert.equal(await advice.isVisible(), true);
  });
}

for (const [browserName, lacking] of [["Chrome 110", "color-mix"], ["Firefox 120", ":has("], ["Safari 16.3", "adoptedStyleSheets"]]) {
  test(`a browser that lacks what ${browserName} lacks is told that it is too old`, async (t) => {
    const remove = (feature) => {
      const { supports } = CSS;
      CSS.supports = (...words) => !words.join().includes(feature) && supports(...words);
      delete Document.prototype[feature];
    };
    const page = await visit(t, (context) => context.addInitScript(remove, lacking));
    await page.waitForLoadState("networkidle");
    assert.match(await page.locator("body").innerText(), /^This browser is too old.*Edge 111, Firefox 121, or Safari 16\.4.*version\.$/);
  });
}

test("a browser with WebAssembly turned off is told so", async (t) => {
  const page = await visit(t, (context) => context.addInitScript(() => delete globalThis.WebAssembly));
  assert.match(await page.locator("#loading[role=alert]").innerText(), /needs WebAssembly/);
});
