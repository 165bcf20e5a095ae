// A real table and a real Chromium, for the tests. With `TABLE=site` the table is the static site.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { Server } from "./server.js";
import { Site } from "./site.js";

export const isSite = process.env.TABLE === "site";
/** For a test of connections, restarts or seats. */
export const SERVER_ONLY = { skip: isSite && "the site has no server" };

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 390 } };

export const WHOLE_CHROMIUM = ["chromium", "chromium-browser", "chromium.exe"];

/** The headless shell is Chromium's engine without the browser around it, and takes half the time. */
export function launch(names = ["chromium-headless-shell", ...WHOLE_CHROMIUM]) {
  const places = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  const executablePath = places.find(existsSync);
  assert(executablePath, "there is no chromium on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page, with the moves that a GM makes on it. */
export class Tab {
  /** Whatever its script threw, or its content security policy blocked. */
  faults = [];
  /** The confirmations that the page has asked for. Each is accepted. */
  confirmations = [];

  static async open(context, address) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(60_000);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("dialog", (dialog) => {
      tab.confirmations.push(dialog.message());
      dialog.accept();
    });
    tab.page.on("console", (message) => {
      if (/Content Security Policy/.test(message.text())) tab.faults.push(message.text());
    });
    await tab.goto(address);
    return tab;
  }

  /** Waits until the page's script has loaded, before which a button does nothing. */
  async ready() {
    await this.page.waitForLoadState();
    await this.page.locator("html:not([data-loading])").waitFor({ state: "attached" });
  }

  async goto(address) {
    // Playwright doesn't wait for the page that follows a mere change of `#`.
    if (String(address).includes("#")) await this.page.goto("about:blank");
    await this.page.goto(String(address));
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Taps a link, or whatever else leads to another screen. */
  async follow(link) {
    const control = typeof link === "string" ? this.page.getByRole("link", { name: link, exact: true }).first() : link;
    // This screen must have loaded first, or the load that is awaited below could be its own.
    await control.waitFor();
    await this.ready();
    await Promise.all([this.page.waitForEvent("load"), control.click()]);
    await this.ready();
  }

  /** Taps a link, and gives the file that it saves, as `setInputFiles` takes one. */
  async download(name) {
    const link = this.page.getByRole("link", { name, exact: true }).first();
    const [file] = await Promise.all([this.page.waitForEvent("download"), link.click()]);
    return { name: file.suggestedFilename(), mimeType: "text/plain", buffer: readFileSync(await file.path()) };
  }

  get panel() {
    return this.page.locator("#panel");
  }

  get dialog() {
    return this.page.locator("#dialog");
  }

  async settle() {
    await this.page.locator("body:not([data-busy])").waitFor();
  }

  /** Taps the first button of that name, and waits for the answer. */
  async tap(name, within = this.page) {
    await within.getByRole("button", { name, exact: true }).first().click();
    await this.settle();
  }

  /** Taps a creature on the map. */
  async pick(name) {
    // The map has no room to name every horse, and the roster has.
    await this.figure(name).or(this.page.locator(`#roster [data-pick=${JSON.stringify(name)}]`)).filter({ visible: true }).first().click();
    await this.settle();
  }

  /** Brings a section into view on a phone, by its tab. A laptop shows them all. */
  async show(pane) {
    const tab = this.page.locator(".panes").getByRole("button", { name: pane, exact: true });
    if (await tab.count()) await tab.press("Enter");
  }

  /** Taps a creature in the roster, which opens its card. */
  async openCard(name) {
    await this.show("Roster");
    await this.page.locator("#roster").getByRole("button", { name, exact: true }).press("Enter");
    await this.page.locator("#selected .card h3").first().getByText(name, { exact: true }).waitFor();
    await this.settle();
  }

  /** Taps one of the GM's tools, in the menu. */
  async tool(name) {
    for (const button of ["Menu", name]) {
      await (button === name ? this.dialog : this.page).getByRole("button", { name: button, exact: true }).press("Enter");
      await this.settle();
    }
  }

  /** A creature as the map has it. */
  figure(name) {
    return this.page.locator(`#field [data-creature=${JSON.stringify(name)}]`);
  }

  /** Where a point of the map is on the screen. */
  spot(x, y) {
    return this.page.evaluate(async (spot) => {
      const { layer, toViewport } = await import(new URL("map-view.js", document.querySelector("script").src));
      const [[across, down], { left, top }] = [toViewport(spot), layer(".viewport").getBoundingClientRect()];
      return [left + across, top + down];
    }, [x, y]);
  }

  /** Taps in real dice, key by key. */
  async dice(...keys) {
    for (const key of keys) await this.panel.locator(`[data-key="${key}"]`).click();
    await this.tap("Enter", this.panel);
  }

  async command(line) {
    await this.show("Log");
    await this.page.getByRole("textbox", { name: "Command", exact: true }).fill(line);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  /** Waits until `selector` shows `text`. The log counts even while a phone has it behind its tab. */
  async sees(selector, text) {
    const state = selector.startsWith("#log") ? "attached" : "visible";
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor({ state });
  }

  /** Returns axe's serious findings, by all its rules or only by those given. */
  async barriers(rules) {
    if (!(await this.page.evaluate(() => "axe" in globalThis))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate((options) => globalThis.axe.run(options), { resultTypes: ["violations"], ...(rules && { runOnly: rules }) });
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }

  async assertAccessible() {
    assert.deepEqual(await this.barriers(), []);
  }
}

/** A table and a tab on it, which go when test `t` ends. No tab may have had a fault. */
export async function table(t, browser, options = [], device = LAPTOP, server = isSite ? new Site(browser, device) : new Server()) {
  const tabs = [];
  t.after(async () => {
    await Promise.all(tabs.map((tab) => tab.page.context().close()));
    await server.dispose();
    assert.deepEqual(tabs.flatMap((tab) => tab.faults), []);
  });
  await server.start(...options);
  const open = async (address = server.address, on = device) => {
    tabs.push(await Tab.open(await server.contextFor(browser, on, address), address));
    return tabs.at(-1);
  };
  return { server, tab: await open(), open };
}
