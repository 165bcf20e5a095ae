// Turns taps, keys and dropped files into requests. The server decides all the rest.

import { here, rename } from "./connection.js";
import { EDITORS, edit, isField, reflect, submission } from "./controls.js";
import { follow } from "./live.js";
import "./map-moves.js";
import { dismissNotice, folds, markSelection, part, playerToken, selection, dialog } from "./page.js";
import { markPanes, openLog, showPane } from "./panes.js";
import "./plot.js";
import { fillIn, inTurn, refresh, send, sendSlow, stopSlow } from "./server.js";
import "./sheet.js";
import "./typing.js";

/** A second tap within this time is ignored, since it would land on whatever the first brought up. */
const DOUBLE_TAP_MS = 350;
const PAUSE_MS = 200;
const READING_MS = 1200;

let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
/** Whether the last press was a touch. Safari before 18.2 doesn't say so in the click itself. */
let isTouch = false;
let hasImported = false;
let pause = 0;
let computersTurn = 0;

/** @param {MouseEvent} event */
function isDoubleTap(event) {
  const isNear = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 24;
  const isSoon = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  return (event.detail > 1 || (isTouch && event.detail > 0)) && isNear && isSoon;
}

/** Whether a tap on `name` has him act in place of whoever is selected. @param {string} name */
const isInstead = (name) => Boolean(part("panel").dataset.instead?.split("\n").includes(name));

/**
 * The first creature tapped acts, and the next is its target. Another tap lets either go, except in
 * the roster, where it asks for the card. Where the panel only suggested a fighter, an ally acts instead.
 * @param {string} name
 * @param {boolean} isInRoster
 * @param {string} [alone] In a unit's line: the unit's name to select one member, or "" to select them all.
 */
async function pick(name, isInRoster, alone) {
  showPane(isInRoster && alone !== "" ? "selected" : "panel");
  // The tap before this one may not have been answered yet, or even sent.
  do await inTurn(() => {});
  while (document.body.hasAttribute("data-busy"));
  let { who, target } = selection();
  if (name === who) [who, target] = [isInRoster ? name : "", ""];
  else if (isInstead(name)) who = name;
  else if (who) target = name === target && !isInRoster ? "" : name;
  else who = name;
  const manner = who === name && alone !== undefined ? { alone } : undefined;
  send({ url: `/panel?${new URLSearchParams({ who, target, ...manner })}`, leads: true });
}

/** @param {HTMLButtonElement} button */
function press(button) {
  const { get, post, pick: name, confirm: question } = button.dataset;
  if (question && !confirm(question)) return;
  if (name !== undefined) pick(name, Boolean(button.closest("#roster")), button.closest("#roster [data-alone]")?.getAttribute("data-alone") ?? undefined);
  else if (get) send({ url: get }).then(startAtOnce);
  else if (post) send({ url: post, body: new URLSearchParams(), leads: !button.closest(".history") }).then(goOn);
  else if (button.hasAttribute("data-close")) dialog.close();
  else if (button.hasAttribute("data-dismiss")) dismissNotice();
  else if (button.hasAttribute("data-stop")) stopSlow();
}

/** Has the computer take its turn, after time to read the last one. Any tap meanwhile holds it back. */
function goOn() {
  clearTimeout(computersTurn);
  // A long turn comes in parts, so that the server answers others meanwhile and a tap can stop it.
  const rest = document.querySelector("[data-resumes]");
  if (rest instanceof HTMLButtonElement && !document.body.hasAttribute("data-busy")) return press(rest);
  if (!document.querySelector("[data-goes-on]")) return;
  computersTurn = setTimeout(() => {
    const button = document.querySelector("[data-goes-on]");
    if (button instanceof HTMLButtonElement && !dialog.open) press(button);
  }, READING_MS);
}

/** Submits the forms that needn't wait to be asked. */
function startAtOnce() {
  for (const form of document.querySelectorAll("form[data-at-once]")) {
    form.removeAttribute("data-at-once");
    if (form instanceof HTMLFormElement) form.requestSubmit();
  }
}

/**
 * Uploads files as one batch, so that a list finds its weapons and an encounter its catalogues.
 * @param {File[]} files
 */
function upload(files) {
  const { files: ruleset, draft = "" } = part("app").dataset;
  if (ruleset === undefined) return;
  for (const [before, file] of files.entries()) {
    const query = { name: file.name, ruleset, draft, part: String(before + 1), of: String(files.length) };
    hasImported = true;
    send({ url: `/file?${new URLSearchParams(query)}`, body: file });
  }
}

/**
 * Shows what a form would come to, once the typing has paused.
 * @param {string} url
 * @param {HTMLFormElement} form
 */
function preview(url, form) {
  clearTimeout(pause);
  pause = setTimeout(() => form.isConnected && sendSlow({ url, body: submission(form).body }), PAUSE_MS);
}

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  clearTimeout(computersTurn);
  if (isDoubleTap(event)) return event.preventDefault();
  // Keys and steppers are meant to be tapped again and again.
  if (button.matches(EDITORS)) return edit(button);
  lastTap = event;
  if (button.getAttribute("aria-disabled") !== "true") press(button);
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  clearTimeout(pause);
  hasImported ||= form.matches(".paste");
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const { body, accepted } = submission(form);
  if (form.hasAttribute("data-slow") || event.submitter?.hasAttribute("data-slow")) {
    sendSlow({ url, body });
  } else if (String(body) === "") {
    dialog.close();
  } else {
    send({ url, body, accepted, leads: form.id !== "command-line" }).then(startAtOnce).then(goOn);
  }
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) reflect(target);
  if (isField(target) && target.form && target.dataset.preview) preview(target.dataset.preview, target.form);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.files) {
    upload([...target.files]);
    target.value = "";
  } else if (target instanceof HTMLSelectElement && target.hasAttribute("data-toggle")) {
    const word = target.value;
    target.value = "";
    if (word) edit(target, word);
  } else if (target instanceof Element) {
    const form = target.closest("form[data-live]");
    if (form instanceof HTMLFormElement) form.requestSubmit();
  }
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  // A key held down would answer one question after another.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (dialog.open) return;
  if (event.key === "Escape") {
    if (part("notice").hasChildNodes()) dismissNotice();
    else document.querySelector("[data-escape]")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (event.key === "/" && !isTyping) {
    event.preventDefault();
    if (document.getElementById("command")) openLog();
    document.getElementById("command")?.focus();
  } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !isTyping) {
    event.preventDefault();
    document.getElementById(event.shiftKey ? "redo" : "undo")?.click();
  }
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement)) return;
    if (target.hasAttribute("data-remember")) folds.set(target.id, target.open);
    // A fold that was tapped at the foot of the panel would open out of sight.
    if (target.matches("#panel [open]:has(> summary:focus)")) target.scrollIntoView({ block: "nearest" });
  },
  { capture: true },
);

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const isWelcome = part("app").hasAttribute("data-files");
    document.body.toggleAttribute("data-dropping", isWelcome && type === "dragover");
    if (type === "drop") upload([...event.dataTransfer.files]);
  });
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (dialog.querySelector("#findings")) stopSlow();
  fillIn();
  // The builder's menus have to take in what was imported.
  if (hasImported) inTurn(() => refresh().catch(() => {}));
  hasImported = false;
});

// The GM's token is a cookie by now, and shouldn't stay in view of the players.
if (!playerToken && here().searchParams.has("token")) rename(here().pathname);

markSelection();
markPanes();
startAtOnce();
fillIn();
follow();
