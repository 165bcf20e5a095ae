// The static site, in one browser with a storage of its own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Host } from "./host.js";
import { Table } from "./table.js";

export class Site extends Table {
  host = new Host();
  #context;
  /** A window of its own, through which the tests reach the table. */
  #window;

  constructor(browser, device) {
    super();
    this.#context = browser.newContext(device);
  }

  /** Takes an example or a file, and `--dice typed`, as the program does. */
  async start(fight, ...flags) {
    await this.host.start();
    // This stops the notice about storage from covering every test's first screen.
    await (await this.#context).addInitScript(() => location.host && sessionStorage.setItem("destrier has asked to persist", "yes"));
    this.address = new URL(`?seed=7${flags.includes("typed") ? "&dice=typed" : ""}`, this.host.address);
    if (fight) await this.begin(fight);
    return this;
  }

  async begin(fight) {
    const [route, body] = fight.endsWith(".toml") ? ["/file?name=fight.toml", readFileSync(fight, "utf8")] : [`/start/example?name=${fight}`, ""];
    assert.equal((await this.fetch(route, body)).status, 303);
  }

  async dispose() {
    await (await this.#context).close();
    this.host.stop();
  }

  url(route) {
    return new URL(`#${route}`, this.address).href;
  }

  contextFor() {
    return this.#context;
  }

  /** A body makes it a POST. */
  async fetch(route, body) {
    const { status, text } = await this.#inWindow(async (sent) => {
      const { request } = await import(new URL("connection.js", document.querySelector("script").src));
      const response = await request(sent.route, { body: sent.body });
      return { status: response.status, text: await response.text() };
    }, { route, body });
    return new Response(text, { status });
  }

  read(file) {
    return this.#inWindow(async (path) => {
      const { readSince } = await import(new URL("storage.js", document.querySelector("script").src));
      return new TextDecoder().decode((await readSince(0)).find((stored) => stored.path === path).bytes);
    }, `/destrier/${file}`);
  }

  write(file, text, date) {
    return this.#inWindow(async ({ content, ...stored }) => {
      const { readSince, write } = await import(new URL("storage.js", document.querySelector("script").src));
      await write([{ ...stored, bytes: new TextEncoder().encode(content) }], (await readSince(0))?.at(-1).generation ?? 0);
    }, { path: `/destrier/${file}`, content: text, modified: Number(date) });
  }

  async #inWindow(work, argument) {
    if (!this.#window || this.#window.isClosed()) {
      this.#window = await (await this.#context).newPage();
      await this.#window.goto(this.url("/nowhere"));
    }
    return this.#window.evaluate(work, argument);
  }
}
