// What the tests ask of a table without going through its pages, whether it is a server or the site.

import assert from "node:assert/strict";

export class Table {
  async fight() {
    return (await this.fetch("/api/fight")).json();
  }

  /** Plays a script through the API. */
  async play(script, ask = false) {
    const { revision } = await this.fight();
    const played = await (await this.fetch("/api/command", JSON.stringify({ revision, script, ask }))).json();
    assert.equal(played.error, null);
    return played;
  }
}
