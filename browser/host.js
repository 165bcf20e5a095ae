// A plain web host on loopback, with the site under a sub-path.

import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { named } from "./server.js";

const UNDER = "/games/our%20table/";
/** Like some real hosts, it has no content type for WebAssembly or manifests. */
const KINDS = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Host {
  folder = named("SITE");
  /** Every request, with what was sent for it. */
  log = [];
  #server = createServer((request, response) => this.#answer(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.#server.address().port}${UNDER}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** All that it has sent, as it would be if each file were gzipped. */
  get megabytes() {
    return this.log.reduce((sum, { body }) => sum + (body ? gzipSync(body).length : 0), 0) / 1e6;
  }

  #answer({ method, url, headers }, response) {
    const file = path.join(this.folder, url.slice(UNDER.length).split("?")[0] || "index.html");
    const found = url.startsWith(UNDER) && statSync(file, { throwIfNoEntry: false });
    const etag = found && `"${found.ino}-${found.mtimeMs}"`;
    const status = !found ? 404 : headers["if-none-match"] === etag ? 304 : 200;
    const body = status === 200 ? readFileSync(file) : undefined;
    this.log.push({ method, url, status, body });
    response.writeHead(status, found ? { etag, "content-type": KINDS[path.extname(file)] ?? "application/octet-stream" } : {});
    response.end(body);
  }
}
