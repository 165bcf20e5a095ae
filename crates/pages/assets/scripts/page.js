// Puts the server's answers on the page.

import { go, here, rename } from "./connection.js";
import { givenValue, isField } from "./controls.js";
import { Idiomorph } from "./idiomorph.esm.js";
import { markPanes, revealLine, showPane } from "./panes.js";

/**
 * Returns one of the elements that every page has.
 * @param {string} id
 */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));

/** The dialog's `returnValue` once its request has succeeded. */
export const DONE = "done";

/**
 * Whether the user left each fold open, for those that come and go with the questions.
 * @type {Map<string, boolean>}
 */
export const folds = new Map();

/** A player's token stays in the address, so that a bookmark has it and one browser can hold several. */
export const playerToken = ["/seat", "/players"].includes(here().pathname) ? here().searchParams.get("token") : null;

/** Returns the address of a screen that saves as it is edited. Other screens have none. */
export const address = () => document.getElementById("app")?.dataset.address;

/** Returns the creatures that the viewer has tapped, which the panel records. */
export function selection() {
  const { who = "", target = "" } = document.getElementById("panel")?.dataset ?? {};
  return { who, target };
}

/**
 * Puts each element of `html` in place of the one with its id.
 * @param {string} html
 * @param {{ closesDialog?: boolean, leads?: boolean, findings?: Element }} how `leads` has the focus follow the panel.
 */
export function show(html, { closesDialog = false, leads = false, findings } = {}) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const parts = new Map([...template.content.children].map((fresh) => [fresh.id, fresh]));
  const destination = parts.get("go")?.getAttribute("href");
  if (destination) return go(destination);

  const focused = document.activeElement;
  const wasInPanel = Boolean(focused?.closest("#panel"));
  const step = document.getElementById("panel")?.dataset.step;
  const body = parts.get("dialog-body");
  const isSameDialog = dialog.open && title(body) === title(dialog);
  if (body && !isSameDialog) part("dialog-body").replaceChildren();
  if (closesDialog && !body) dialog.close(DONE);

  const changed = [];
  for (const [id, fresh] of parts) {
    const old = findings?.isConnected && findings.id === id ? findings : document.getElementById(id);
    if (!old) continue;
    morph(old, fresh);
    changed.push(old);
  }
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  markSelection();
  markPanes();
  document.dispatchEvent(new CustomEvent("shown", { detail: changed }));
  if (body && !isSameDialog) openDialog();

  const hasMovedOn = step !== document.getElementById("panel")?.dataset.step;
  if (hasMovedOn) {
    document.querySelector(".panel-body")?.scrollTo(0, 0);
    if (document.querySelector("#panel[data-asks]")) showPane("panel");
    revealSelection();
    // Everyone is waiting for this player's answer, so no dialog may hide the question.
    if (playerToken && document.querySelector("#panel .opponents:not(h2)")) dialog.close();
  }
  const isLost = focused !== null && !focused.isConnected;
  if (!dialog.open && (isLost || (hasMovedOn && (leads || wasInPanel)))) focusPanel();
}

/**
 * Brings an element into line with a newer copy, keeping what is unfolded and what is half typed.
 * @param {Element} element
 * @param {Element} copy
 */
function morph(element, copy) {
  const keptFields = new Set();
  Idiomorph.morph(element, copy, {
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (old.isEqualNode(fresh) || (old instanceof Element && old.matches("[data-typing]:focus-within"))) return false;
        // The server sends these empty, and a script fills them.
        if ([old, fresh].every((node) => node instanceof Element && node.hasAttribute("data-scripted"))) return false;
        if (isField(old) && isField(fresh) && old.name === fresh.name && givenValue(old) === givenValue(fresh)) {
          keptFields.add(old);
          // A menu's value is in its options.
          if (fresh instanceof HTMLSelectElement) fresh.value = old.value;
        }
        return true;
      },
      beforeAttributeUpdated: (name, old) =>
        old.localName === "details" ? name !== "open" : !(keptFields.has(old) && ["value", "checked"].includes(name)),
    },
  });
}

/** Marks the tapped creatures wherever they appear, and keeps them in the address for a reload. */
export function markSelection() {
  if (!document.getElementById("panel")) return;
  const { who, target } = selection();
  const together = new Set(part("panel").dataset.together?.split("\n"));
  for (const button of document.querySelectorAll(":is(#field, #roster) [data-pick]")) {
    const name = button.getAttribute("data-pick") ?? "";
    button.toggleAttribute("data-together", together.has(name));
    button.setAttribute("aria-pressed", String(name === who || name === target));
    button.toggleAttribute("data-targeted", name === target);
  }
  const tapped = part("panel").dataset.led ? {} : { who, target };
  const query = String(new URLSearchParams(Object.entries({ token: playerToken ?? "", ...tapped }).filter(([, value]) => value)));
  if (here().search.slice(1) !== query) rename(here().pathname + (query && `?${query}`));
}

/** Scrolls the roster to the creature that was tapped last. */
function revealSelection() {
  revealLine(selection().target ? ":has([data-targeted])" : ":has([aria-pressed=true])");
}

/**
 * @param {string} text
 * @param {Element[]} remedies
 */
export function complain(text, ...remedies) {
  part("notice").replaceChildren(/** @type {HTMLTemplateElement} */ (part("blank-notice")).content.cloneNode(true));
  const sentence = part("notice").querySelector("p");
  sentence?.append(text);
  sentence?.after(...remedies);
}

export const dismissNotice = () => part("notice").replaceChildren();

/** @param {Element | undefined} within */
const title = (within) => within?.querySelector("#dialog-title")?.textContent;

function openDialog() {
  // All that is outside an open dialog is out of reach, so notices move in with it.
  dialog.append(part("notice"));
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTo(0, 0);
  // On a phone, a focused field would raise the keyboard over the dialog.
  const first = dialog.querySelector("[data-focus], form :is(select, input:not([type=hidden]), textarea)");
  if (first instanceof HTMLElement && matchMedia("(pointer: fine)").matches) {
    first.focus();
    if (first instanceof HTMLInputElement) first.select();
  }
}

dialog.addEventListener("close", () => {
  if (!dialog.open) dialog.after(part("notice"));
});

function focusPanel() {
  const next = document.querySelector("#panel [data-focus]") ?? document.querySelector("#panel button");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
