// A real `destrier serve`, with a data folder of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { Table } from "./table.js";

/** The path in an environment variable, from where npm was run. */
export function named(variable) {
  assert(process.env[variable], `set ${variable}`);
  return path.resolve(process.env.INIT_CWD ?? ".", process.env[variable]);
}

export class Server extends Table {
  data = mkdtempSync(path.join(tmpdir(), "destrier-"));
  #port = "0";
  #process;

  /** Starts it, on the same port as before if it has run already. */
  async start(...options) {
    this.#process = spawn(
      named("DESTRIER"),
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

  get token() {
    return this.address.searchParams.get("token");
  }

  url(route) {
    return new URL(route, this.address).href;
  }

  /** Sends a request as the GM. A body makes it a POST. */
  fetch(route, body) {
    const headers = { authorization: `Bearer ${this.token}` };
    return fetch(this.url(route), { method: body === undefined ? "GET" : "POST", body, headers });
  }

  async read(file) {
    return readFileSync(path.join(this.data, file), "utf8");
  }

  async write(file, text, date) {
    writeFileSync(path.join(this.data, file), text);
    utimesSync(path.join(this.data, file), date, date);
  }

  /** Each tab is a device of its own. Unless it comes with a link, it is one that the GM has used before. */
  async contextFor(browser, device, address = this.address) {
    const context = await browser.newContext({ ...device, ignoreHTTPSErrors: true });
    const cookie = { name: `destrier-${this.#port}`, value: this.token, url: this.address.origin };
    if (!new URL(address).searchParams.has("token")) await context.addCookies([cookie]);
    return context;
  }
}
