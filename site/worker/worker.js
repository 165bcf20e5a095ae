// Runs the engine. Before each request it takes in what other workers have written, and after it
// writes its own changes. Only then does the reply go to the page.

import start, { Request, Table } from "./engine.js";
import { readSince, write } from "./storage.js";

/** @import { Reply } from "./engine.js" */
/** @import { Answer, Query, Setup, StorageState } from "./messages.js" */

const stamps = new BroadcastChannel("destrier-stamps");
/** @type {Setup} */
let setup;
/** @type {Table | undefined} */
let table;
/** The latest generation of the storage that `table` has read. */
let seen = 0;
/** @type {StorageState} */
let storage = "empty";

async function catchUp() {
  if (!table) [table, seen] = [new Table(setup.seed, setup.typedDice), 0];
  const files = await readSince(seen).catch(() => null);
  storage = files === null ? "refused" : files ? "used" : "empty";
  // Storage that was cleared while a window is open is written again.
  if (storage === "empty") table.countAllAsChanged();
  for (const { path, bytes, modified, generation } of files ?? []) {
    table.takeIn(path, bytes, modified);
    seen = generation;
  }
  if (files?.length) table.layOut();
  return table;
}

/**
 * Writes the changes to the storage. Returns false if another worker wrote first.
 * @param {Table} changed
 */
async function keep(changed) {
  const changes = changed.takeChanges().map((change) => {
    const { path, bytes, modified } = change;
    change.free();
    return { path, bytes, modified };
  });
  const generation = changes.length > 0 ? await write(changes, seen) : seen;
  seen = generation ?? seen;
  return generation !== undefined;
}

/**
 * @param {Request} request
 * @param {Query} query
 * @returns {Promise<Reply>}
 */
async function replyTo(request, query) {
  const current = await catchUp();
  const before = current.stamp;
  const reply = current.answer(request, new Uint8Array(query.body ?? new ArrayBuffer(0)));
  const outcome = await keep(current).catch((error) => String(error?.name));
  if (outcome === true && current.stamp !== before) stamps.postMessage(String(current.stamp));
  // A GET or a study writes only what can be worked out again, so a backup works with the storage full.
  if (outcome === true || !query.body || query.isStudy) return reply;
  reply.free();
  current.free();
  table = undefined;
  // Asked again, the engine finds for itself whether the fight has moved on.
  return outcome === false ? replyTo(request, query) : request.unkept(outcome);
}

/**
 * @param {Query} query
 * @returns {Promise<Answer>}
 */
async function answer(query) {
  const request = new Request(query.body ? "POST" : "GET", query.route, query.headers);
  const study = query.isStudy ? undefined : request.study;
  const reply = study ?? (await replyTo(request, query));
  request.free();
  if (typeof reply === "string") return { study: reply };
  const { status, kind, disposition, bytes } = reply;
  reply.free();
  return { status, kind, disposition, bytes: /** @type {Uint8Array<ArrayBuffer>} */ (bytes), storage };
}

/** @type {Promise<unknown> | undefined} */
let last;

addEventListener("message", ({ data }) => {
  const begin = () => start({ module_or_path: (setup = data).module });
  // The page hears of an error, and ends this worker.
  last = (last?.then(() => answer(data)).then((answered) => postMessage(answered)) ?? begin()).catch(reportError);
});
