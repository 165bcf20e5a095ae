// Saves what is being typed before its field is left. A phone may close a hidden page unasked.

import { isField } from "./controls.js";
import { dialog } from "./page.js";
import { spell } from "./rows.js";
import { hear, isSentWhole, saveSoon, saveWholeSoon } from "./saving.js";

/** @typedef {import("./controls.js").Field} Field */

const PAUSE_MS = 700;
/** Names aren't saved half typed: a rename spreads to other entries at once, and could merge two names. */
const NAMES = "[name='key.name'], [name='name']";

/**
 * The field that is being typed in. Its `part` of the page isn't redrawn until the field is left.
 * @type {{ field: Field, part: Element, isSent: boolean, wasEverSent: boolean } | undefined}
 */
let typing;
let pause = 0;

/** @param {Event} event */
function note({ target: field }) {
  if (!isField(field) || !(field.form?.hasAttribute("data-saves") || isSentWhole(field.form))) return;
  if (field.type === "file" || !(field.name || field.hasAttribute("data-cell"))) return;
  if (field !== typing?.field) finish();
  const part = isSentWhole(field.form) ? field.form : (field.closest("[data-rows]") ?? field);
  typing = { field, part, isSent: false, wasEverSent: typing?.wasEverSent ?? false };
  part.toggleAttribute("data-typing", true);
  clearTimeout(pause);
  if (!field.matches(NAMES)) pause = setTimeout(saveSoFar, PAUSE_MS);
}

/** What is half typed may well be refused, and nothing is said of that until the field is left. */
function saveSoFar() {
  clearTimeout(pause);
  if (!typing || typing.isSent) return;
  typing.isSent = typing.wasEverSent = true;
  save(typing.field, true);
}

/**
 * Saves a field, or else the list or the form that it is only a part of.
 * @param {Field} field
 * @param {boolean} isQuiet
 */
function save(field, isQuiet) {
  if (isSentWhole(field.form)) return saveWholeSoon(field.form);
  const list = field.closest("[data-rows]");
  const named = list instanceof HTMLElement ? spell(list)?.field : field;
  if (named) saveSoon(named, isQuiet);
}

/** A field that was typed back to where it began has no `change`, though another text may be saved. */
function finish() {
  clearTimeout(pause);
  if (!typing) return;
  const { field, part, isSent, wasEverSent } = typing;
  typing = undefined;
  part.removeAttribute("data-typing");
  if (isSentWhole(field.form) ? !isSent : wasEverSent) save(field, false);
}

hear("input", note);
for (const type of /** @type {const} */ (["change", "focusout"])) hear(type, ({ target }) => target === typing?.field && finish());
hear("submit", finish);
dialog.addEventListener("close", finish);
document.addEventListener("visibilitychange", () => document.hidden && saveSoFar());
addEventListener("pagehide", saveSoFar);
addEventListener("beforeunload", (event) => {
  if (typing && !typing.isSent) event.preventDefault();
});
