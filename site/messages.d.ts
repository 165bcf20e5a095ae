// The messages between a page and its workers.

/** A worker's first message. */
export type Setup = { module: WebAssembly.Module; seed?: number; typedDice: boolean };

/** A request. A body makes it a POST, and `headers` has each name and then its value. */
export type Query = { route: string; headers: string[]; body?: ArrayBuffer; isStudy?: boolean };

export type StorageState = "empty" | "used" | "refused";

/** A reply, or else the kind of slow work that the request is, for the worker that does that. */
export type Answer =
  | { status: number; kind: string; disposition?: string; bytes: Uint8Array<ArrayBuffer>; storage: StorageState }
  | { study: string };
