// Forms that save as they are filled in.

import { rename } from "./connection.js";
import { EDITORS, adopter, givenValue, isEdited, isField, submission } from "./controls.js";
import { DONE, address, complain, dialog, dismissNotice, part } from "./page.js";
import { cellsOf, compose, erase, grow, moveOn, restoreSuggestions, stopSuggesting, suggest, takeRank } from "./rows.js";
import { inTurn, send } from "./server.js";

/** @typedef {import("./controls.js").Field} Field */

/** The changes that the server hasn't accepted yet: for each field, what it and its rows held. */
const unsaved = /** @type {Map<Field, Map<Field, string>>} */ (new Map());
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let isReplaying = false;

/**
 * Runs `task` after all earlier requests are answered, so that it sends the latest revision.
 * @param {() => unknown} task
 */
export function afterTheRest(task) {
  waiting += 1;
  document.body.toggleAttribute("data-saving", true);
  queue = queue.then(() => inTurn(() => {})).then(task).catch(reportError).finally(() => {
    document.body.toggleAttribute("data-saving", --waiting > 0);
  });
}

/**
 * A field, and the cells that it is spelled from.
 * @param {Field} field
 */
const withCells = (field) => [field, ...cellsOf(field.closest("[data-rows]"))];

/**
 * @param {Field} field
 * @param {boolean} [isQuiet] Whether to say nothing if it is refused.
 */
export function saveSoon(field, isQuiet = false) {
  const whole = withCells(field).filter((cell) => !cell.closest(".row:has(:invalid)"));
  unsaved.set(field, new Map(whole.map((cell) => [cell, cell.value])));
  afterTheRest(() => save(field, isQuiet));
}

/**
 * Sends one field by itself, so that one which is refused holds up no other.
 * @param {Field} field
 * @param {boolean} [isQuiet]
 */
async function save(field, isQuiet = false) {
  const sent = unsaved.get(field);
  if (!sent || !field.isConnected) return void unsaved.delete(field);
  /** @type {Map<Field, string>} */
  const typedSince = new Map();
  let [isTaken, isClosed] = [false, false];
  const accepted = () => {
    [isTaken, isClosed] = [true, !dialog.open];
    if (unsaved.get(field) === sent) unsaved.delete(field);
    if (field.closest("[data-typing]:focus-within")) return;
    for (const cell of withCells(field)) {
      if (cell.value !== (sent.get(cell) ?? givenValue(cell))) typedSince.set(cell, cell.value);
      else if (cell.value !== givenValue(cell)) cell.value = givenValue(cell);
    }
  };
  const url = field.form?.getAttribute("action") ?? "";
  await send({ url, body: new URLSearchParams({ [field.name]: sent.get(field) ?? "" }), isQuiet, accepted });
  // The answer is older than whatever was done while it was on its way.
  for (const [cell, text] of typedSince) if (cell.value !== text) cell.value = text;
  if (isClosed) dialog.close();
  restoreSuggestions();
  if (isTaken || !isQuiet) field.setCustomValidity(isTaken ? "" : "Not saved");
}

/**
 * Whether a form is saved as it is filled in, though its fields make sense only together.
 * @param {HTMLFormElement | null} form
 * @returns {form is HTMLFormElement & { dataset: { guarded: string } }}
 */
export const isSentWhole = (form) => Boolean(address() && form?.matches("#app [data-guarded]"));

/** @param {ParentNode} within */
const editedIn = (within) => [...within.querySelectorAll("[data-guarded] [name]")].filter(isField).filter(isEdited);

/**
 * Saves a form that is sent whole. A half-filled form is often refused, so refusals aren't shown yet.
 * @param {HTMLFormElement} form
 */
export const saveWholeSoon = (form) => afterTheRest(() => saveWhole(form, true));

/**
 * @param {HTMLFormElement} form
 * @param {boolean} isQuiet
 */
async function saveWhole(form, isQuiet) {
  const adopters = editedIn(form).map(adopter);
  const accepted = () => adopters.forEach((adopt) => adopt());
  if (adopters.length > 0) await send({ url: form.getAttribute("action") ?? "", body: submission(form).body, isQuiet, accepted });
}

/**
 * Holds a tap back until what was typed before it is saved. One that needs it all saved tries
 * again whatever wasn't, and goes no further if that fails.
 * @param {MouseEvent} event
 */
function hold(event) {
  const control = event.target instanceof Element && event.target.closest("button, a[href]");
  if (isReplaying || !(control instanceof HTMLElement) || !(address() || control.closest("dialog:has([data-saves])"))) return;
  if (control.matches(`${EDITORS}, [data-dismiss], .rows button, [data-handle]`)) return;
  // A phone may leave the focus in a field, whose change then never comes.
  if (isField(document.activeElement)) document.activeElement.blur();
  const needsAll = control.hasAttribute("data-whole");
  const lacking = () => (needsAll ? [...document.querySelectorAll("[data-saves] [data-cell]:invalid"), ...unsaved.keys(), ...editedIn(part("app"))] : []);
  if (waiting === 0 && lacking().length === 0 && !document.body.hasAttribute("data-busy")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.detail > 1) return;
  afterTheRest(async () => {
    for (const field of needsAll ? [...unsaved.keys()] : []) await save(field);
    for (const form of needsAll ? [...document.forms].filter(isSentWhole) : []) await saveWhole(form, false);
    const [first] = lacking();
    if (isField(first)) first.reportValidity();
    if (first) return first.closest(".control, form")?.scrollIntoView({ block: "center" });
    isReplaying = true;
    control.click();
    isReplaying = false;
  });
}

/** @param {Event} event */
function takeChange(event) {
  const field = event.target;
  if (!isField(field)) return;
  const list = field.hasAttribute("data-cell") && field.closest("[data-rows]");
  if (field instanceof HTMLInputElement && field.dataset.opens) {
    event.stopPropagation();
    for (const file of field.files ?? []) {
      const route = field.dataset.opens;
      send({ url: `${route}${route.includes("?") ? "&" : "?"}${new URLSearchParams({ name: file.name })}`, body: file });
    }
    field.value = "";
  } else if (list instanceof HTMLElement) {
    stopSuggesting();
    grow(field);
    takeRank(field);
    compose(list);
  } else if (field.name && field.form?.hasAttribute("data-saves")) {
    saveSoon(field);
  }
}

/** A dialog keeps its fields until the next one opens, so closing it can be taken back. */
function offerWayBack() {
  const left = [...unsaved.keys()].filter((field) => dialog.contains(field));
  const isUnsent = dialog.returnValue !== DONE && editedIn(dialog).length > 0;
  if (dialog.open || (left.length === 0 && !isUnsent)) return;
  for (const field of left) unsaved.delete(field);
  const back = Object.assign(document.createElement("button"), { textContent: "Go back to it" });
  back.addEventListener("click", () => {
    dismissNotice();
    dialog.append(part("notice"));
    dialog.returnValue = "";
    dialog.showModal();
  });
  complain("Some of what you typed there wasn't saved.", back);
}

/**
 * Hears an event before the page's other scripts do.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {(event: DocumentEventMap[Type]) => unknown} listener
 */
export const hear = (type, listener) => document.addEventListener(type, listener, { capture: true });

hear("click", hold);
hear("click", erase);
hear("change", takeChange);
hear("keydown", moveOn);
hear("focusin", ({ target }) => isField(target) && !target.value && suggest(target));
hear("focusout", stopSuggesting);
hear("input", ({ target }) => {
  if (!isField(target) || !target.hasAttribute("data-cell")) return;
  grow(target);
  suggest(target);
});
hear("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement && event.target.hasAttribute("data-saves"))) return;
  event.preventDefault();
  event.stopPropagation();
});
hear("close", () => afterTheRest(offerWayBack));
addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((field) => field.isConnected) || editedIn(part("app")).length > 0) event.preventDefault();
});

if (address()) {
  const keepAddress = () => rename(address() ?? "");
  new MutationObserver(keepAddress).observe(document.body, { subtree: true, attributeFilter: ["data-address"] });
  keepAddress();
  const name = document.querySelector("[data-new] [name='key.name']");
  if (name instanceof HTMLInputElement && matchMedia("(pointer: fine)").matches) {
    // The site shows a screen only after this script has run, and a hidden field takes no focus.
    setTimeout(() => {
      name.focus();
      name.select();
    });
  }
}
