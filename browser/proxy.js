// A real nginx with HTTPS on loopback, in front of the table.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

/** Chromium takes any name under `localhost` for this machine. */
const NAME = "table.localhost";

export class Proxy {
  #folder = mkdtempSync(path.join(tmpdir(), "destrier-nginx-"));
  #process;

  /** Makes a proxy with a free port, which it listens on once started. It is removed when test `t` ends. */
  static async planned(t) {
    const [proxy, probe] = [new Proxy(), net.createServer().listen(0, "127.0.0.1")];
    await once(probe, "listening");
    proxy.port = probe.address().port;
    proxy.host = `${NAME}:${proxy.port}`;
    await once(probe.close(), "close");
    t.after(() => proxy.#dispose());
    return proxy;
  }

  /** `directives` stand beside `proxy_pass`. */
  async start(server, directives) {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"];
    execFileSync("openssl", ["req", "-x509", ...key, "-subj", `/CN=${NAME}`, "-out", "cert.pem"], { cwd: this.#folder, stdio: "ignore" });
    const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
    const config = `
      daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; ${scratch.join(" ")}
        server {
          listen 127.0.0.1:${this.port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
          location / { proxy_pass http://${server.address.host}; ${directives} }
        }
      }`;
    writeFileSync(path.join(this.#folder, "nginx.conf"), config);
    const env = { ...process.env, PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` };
    this.#process = spawn("nginx", ["-p", this.#folder, "-c", "nginx.conf", "-e", "error.log"], { env, stdio: "ignore" });
    await once(this.#process, "spawn");
    while (this.#process.exitCode === null && !(await this.#isListening())) await pause(50);
  }

  url(route) {
    return `https://${this.host}${route}`;
  }

  async #isListening() {
    const socket = net.connect(this.port, "127.0.0.1");
    return once(socket, "connect").then(() => Boolean(socket.destroy()), () => false);
  }

  async #dispose() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
