// A real destrier and a real Chromium, for the tests.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 390 } };

export function launch() {
  const names = ["chromium", "chromium-browser", "chromium.exe"];
  const places = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const executablePath = places.find(existsSync);
  assert(executablePath, "there is no chromium on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** `destrier serve`, with a data folder of its own. */
export class Server {
  data = mkdtempSync(path.join(tmpdir(), "destrier-"));
  #port = "0";
  #process;

  /** Starts it, on the same port as before if it has run already. */
  async start(...options) {
    assert(process.env.DESTRIER, "set DESTRIER to the path of the program");
    this.#process = spawn(
      path.resolve(process.env.INIT_CWD ?? ".", process.env.DESTRIER),
      ["serve", ...options, "--port", this.#port, "--no-open", "--seed", "7"],
      { env: { ...process.env, DESTRIER_DATA: this.data }, stdio: ["ignore", "pipe", "pipe"] },
    );
    let complaints = "";
    this.#process.stderr.on("data", (text) => (complaints += text));
    const lines = createInterface(this.#process.stdout);
    const [first] = await Promise.race([once(lines, "line"), once(this.#process, "close")]);
    assert(typeof first === "string", `destrier printed no address: ${complaints}`);
    this.address = new URL(first.match(/http\S+/)[0]);
    this.#port = this.address.port;
    return this;
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async dispose() {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }

  url(route) {
    return new URL(route, this.address).href;
  }

  async fight() {
    return (await fetch(this.url(`/api/fight${this.address.search}`))).json();
  }

  /** Plays a script through the API. */
  async play(script, ask = false) {
    const { revision } = await this.fight();
    const body = JSON.stringify({ revision, script, ask });
    const played = await (await fetch(this.url(`/api/command${this.address.search}`), { method: "POST", body })).json();
    assert.equal(played.error, null);
    return played;
  }
}

/** A page, with the moves that a GM makes on it. */
export class Tab {
  /** Whatever its script threw, or its content security policy blocked. */
  faults = [];
  /** What it has asked to have confirmed, which it always is. */
  doubts = [];

  static async open(browser, address, device = LAPTOP) {
    const tab = new Tab();
    tab.page = await (await browser.newContext({ ...device, ignoreHTTPSErrors: true })).newPage();
    tab.page.setDefaultTimeout(20_000);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("dialog", (dialog) => {
      tab.doubts.push(dialog.message());
      dialog.accept();
    });
    tab.page.on("console", (message) => {
      if (/Content Security Policy/.test(message.text())) tab.faults.push(message.text());
    });
    await tab.page.goto(String(address));
    return tab;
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

  /** Taps a creature on the field. */
  async pick(name) {
    const names = await this.page.$$eval("#field [data-pick]", (all) => all.map((one) => one.dataset.pick));
    await this.page.locator("#field [data-pick]").nth(names.indexOf(name)).click();
    await this.settle();
  }

  /** Taps in real dice, key by key. */
  async dice(...keys) {
    for (const key of keys) await this.panel.locator(`[data-key="${key}"]`).click();
    await this.tap("Enter", this.panel);
  }

  async command(line) {
    await this.page.getByRole("textbox", { name: "Command", exact: true }).fill(line);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  /** Waits until `selector` shows `text`. */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  async assertAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    const told = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    assert.deepEqual(told, []);
  }
}

/** A server and a tab on it, which go when test `t` ends. No tab may have had a fault. */
export async function table(t, browser, options = [], device = LAPTOP) {
  const server = new Server();
  const tabs = [];
  t.after(async () => {
    await Promise.all(tabs.map((tab) => tab.page.context().close()));
    await server.dispose();
    assert.deepEqual(tabs.flatMap((tab) => tab.faults), []);
  });
  await server.start(...options);
  const open = async (address = server.address, on = device) => {
    tabs.push(await Tab.open(browser, address, on));
    return tabs.at(-1);
  };
  return { server, tab: await open(), open };
}
