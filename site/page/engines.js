// The workers that run the engine: one for play, and one for each kind of slow work, so that a
// search holds up no tap and can be ended at once.

import { handOver } from "./offline.js";

/** @import { Answer, Query, Setup } from "./messages.js" */

const compiled = fetch(new URL("engine_bg.wasm", import.meta.url)).then(async (response) => {
  if (!response.ok) throw new Error(`the download failed with error ${response.status}`);
  handOver(response);
  return WebAssembly.compile(await response.arrayBuffer());
});

export class Engine {
  /** @type {Map<string, Engine>} */
  static #running = new Map();

  #work;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #isReady;
  /** @type {unknown} */
  #failure;
  /**
   * A worker answers in the order that it is asked.
   * @type {{ resolve: (answer: Answer) => void, reject: (why: unknown) => void }[]}
   */
  #waiting = [];

  /** @param {string} work */
  static for(work) {
    const engine = Engine.#running.get(work) ?? new Engine(work);
    Engine.#running.set(work, engine);
    return engine;
  }

  /** @param {string} work */
  constructor(work) {
    this.#work = work;
    this.#worker.addEventListener("message", ({ data }) => this.#waiting.shift()?.resolve(data));
    this.#worker.addEventListener("error", ({ message }) => this.#end(new Error(message ?? "the engine didn't load")));
    const options = new URLSearchParams(location.search);
    const seed = /^\d+$/.test(options.get("seed") ?? "") ? Number(options.get("seed")) : undefined;
    this.#isReady = compiled.then((module) =>
      this.#worker.postMessage(/** @satisfies {Setup} */ ({ module, seed, typedDice: options.get("dice") === "typed" })),
    );
  }

  /**
   * @param {Query} query
   * @param {AbortSignal} [signal] Ends the worker, if it is still at work.
   * @returns {Promise<Answer>}
   */
  async answer(query, signal) {
    await this.#isReady;
    // The worker may have failed to load meanwhile, and would never answer.
    if (this.#failure) throw this.#failure;
    signal?.throwIfAborted();
    const stop = () => this.#end(signal?.reason);
    signal?.addEventListener("abort", stop);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.push({ resolve, reject });
        this.#worker.postMessage(query);
      });
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  /**
   * Ends the worker. The next request starts another, from what is in the storage.
   * @param {unknown} why
   */
  #end(why) {
    this.#worker.terminate();
    this.#failure = why;
    if (Engine.#running.get(this.#work) === this) Engine.#running.delete(this.#work);
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }
}
