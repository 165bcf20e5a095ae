// The data folder in IndexedDB: a record for each file, with the bytes that it would have on a disk.
//
// Every write is one transaction, and gives its files a higher `generation` than any before. So a
// worker can fetch just what others have written, and can't write over what it hasn't seen.

/** @typedef {{ path: string, bytes: Uint8Array, modified: number }} StoredFile */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("destrier", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" }).createIndex("generation", "generation");
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = undefined;
  };
  return database;
}

/**
 * Returns the result of `work`, once its transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    const transaction = (await (opened ??= open())).transaction("files", mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const done = work(transaction.objectStore("files")).catch((error) => {
      // Without the abort, the files before the one that failed would still be written.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([done, ended]))[0];
  } catch (error) {
    // A browser may drop the connection, as Safari does in the background.
    opened?.then((database) => database.close(), () => {});
    opened = undefined;
    throw error;
  }
}

/** @param {number} generation */
const after = (generation) => IDBKeyRange.lowerBound(generation, true);

/**
 * Returns the files that were written after `generation`, the latest last, or nothing if there are none at all.
 * @param {number} generation
 * @returns {Promise<(StoredFile & { generation: number })[] | undefined>}
 */
export const readSince = (generation) =>
  transact("readonly", async (files) => {
    const [newer, any] = await Promise.all([result(files.index("generation").getAll(after(generation))), result(files.index("generation").getKey(after(0)))]);
    return any === undefined ? undefined : newer;
  });

/**
 * Writes all of `changes` and gives their generation, or none of them if anyone has written after `seen`.
 * @param {StoredFile[]} changes
 * @param {number} seen
 */
export const write = (changes, seen) =>
  transact("readwrite", async (files) => {
    if (await result(files.index("generation").count(after(seen)))) return undefined;
    // The clock keeps the generation rising even after the storage has been cleared.
    const generation = Math.max(seen + 1, Date.now());
    for (const file of changes) files.put({ ...file, generation });
    return generation;
  });
