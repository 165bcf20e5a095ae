// Buttons that edit the field beside them, lists as rows, and forms that save as they are filled in.

import { dialog, part } from "./page.js";
import { inTurn, send } from "./server.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {unknown} node
 * @returns {node is Field}
 */
export const isField = (node) =>
  node instanceof HTMLInputElement ||
  node instanceof HTMLSelectElement ||
  node instanceof HTMLTextAreaElement;

/**
 * The value that the server gave a field.
 * @param {Field} field
 */
export function givenValue(field) {
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

/**
 * What each of these attributes makes of a field's text.
 * @type {Record<string, (text: string, word: string) => string>}
 */
const EDITS = {
  fill: (_, word) => word,
  key: (text, word) => (word ? `${text} ${word}` : text.replace(/\S+\s*$/, "")).trim(),
  toggle(text, word) {
    const words = listed(text);
    const others = words.filter((other) => other !== word);
    return (others.length < words.length ? others : [...words, word]).join(", ");
  },
};

export const EDITORS = "button:is([data-fill], [data-key], [data-toggle], [data-step])";

/**
 * @param {HTMLElement} editor One of `EDITORS`, or a menu of words to toggle.
 * @param {string} [picked] The word, where the editor is a menu.
 */
export function edit(editor, picked) {
  const field = editor.closest(".stepper, .control, form")?.querySelector("input");
  if (!field) return;
  if (editor.dataset.step) field.stepUp(Number(editor.dataset.step));
  for (const [name, apply] of Object.entries(EDITS)) {
    const word = editor.dataset[name];
    if (word !== undefined) field.value = apply(field.value, picked ?? word);
  }
  field.scrollLeft = field.scrollWidth;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
  if (field.form?.matches(".shop:not(:has([data-most]:enabled))")) field.form.requestSubmit();
}

/**
 * Greys out the offers that can't be paid for after those in the basket.
 * @param {HTMLFormElement} shop
 * @param {string[]} basket
 */
function budget(shop, basket) {
  const offers = [...shop.querySelectorAll("button")].filter((button) => button.dataset.most);
  const price = (/** @type {HTMLElement | undefined} */ offer) => Number(offer?.dataset.points ?? Infinity);
  let [points, wildcards] = [Number(shop.dataset.points), Number(shop.dataset.wildcards)];
  for (const cost of basket.map((number) => price(offers[Number(number)]))) {
    if (cost <= points) points -= cost;
    else wildcards -= 1;
  }
  for (const offer of offers) {
    const isSoldOut = Number(offer.dataset.taps) >= Number(offer.dataset.most);
    offer.disabled = isSoldOut || (price(offer) > points && wildcards < 1);
  }
}

/**
 * Has a field's keys count their taps, and its chips show which words it holds.
 * @param {HTMLInputElement} field
 */
export function reflect(field) {
  const around = field.closest(".control, form");
  for (const key of around?.querySelectorAll("[data-key]") ?? []) {
    const taps = field.value.split(/\s+/).filter((word) => word && word === key.getAttribute("data-key"));
    key.setAttribute("data-taps", String(taps.length || ""));
  }
  if (field.form?.matches(".shop")) budget(field.form, field.value.split(" ").filter(Boolean));
  for (const chip of around?.querySelectorAll("button[data-toggle]") ?? []) {
    const isHeld = listed(field.value).includes(chip.getAttribute("data-toggle") ?? "");
    chip.setAttribute("aria-pressed", String(isHeld));
  }
}

/**
 * What a form sends, and how to hand its fields back to the server's values once that is taken.
 * @param {HTMLFormElement} form
 */
export function submission(form) {
  const onlyChanges = form.hasAttribute("data-changes");
  const all = [...form.elements]
    .filter(isField)
    .filter((field) => field.name && !field.matches("[type=checkbox]:not(:checked)"));
  const changed = all.filter((field) => !onlyChanges || field.value !== givenValue(field));
  // With nothing changed, the figure that was tapped is set to what the form shows.
  const fields = changed.length > 0 ? changed : all.filter((field) => field.closest(".tapped"));
  const sent = fields.map((field) => ({ field, value: field.value }));
  const body = new URLSearchParams(sent.map(({ field, value }) => [field.name, value]));
  for (const field of onlyChanges ? fields : []) {
    const was = field.closest("[data-was]")?.getAttribute("data-was");
    if (typeof was === "string") body.append(`was.${field.name}`, was);
  }
  const accepted = () => {
    if (!onlyChanges && !form.hasAttribute("data-clear")) return;
    for (const { field, value } of sent) if (field.value === value) field.value = givenValue(field);
  };
  return { body, accepted };
}

/** @param {string} text */
const listed = (text) => text.split(",").map((word) => word.trim()).filter(Boolean);

// Lists as rows.

/** @typedef {{ name: string | undefined, cells: Field[], texts: string[] }} Row */

/** @param {Element | null} within */
const cellsOf = (within) => [...(within?.querySelectorAll("[data-cell]") ?? [])].filter(isField);

/** @param {string} text */
const quoted = (text) => JSON.stringify(text);

/** @param {string} text */
const isPlain = (text) => !/[,;]|^[[{]|^none$/i.test(text);

/**
 * How each form of list is spelled for the table: in plain words, where those can't be misread.
 * @type {Record<string, (rows: Row[]) => string>}
 */
const SPELLINGS = {
  list(rows) {
    const names = rows.map(({ texts: [name = ""] }) => name);
    return names.every(isPlain) ? names.join(", ") : `[${names.map(quoted).join(", ")}]`;
  },
  tables(rows) {
    if (rows.every(({ texts }) => texts.slice(1).every((text) => !text))) return SPELLINGS.list?.(rows) ?? "";
    const pairs = (/** @type {Row} */ { cells, texts }) =>
      texts.flatMap((text, nth) => (text ? [`${cells[nth]?.dataset.cell} = ${quoted(text)}`] : []));
    return `[${rows.map((row) => `{ ${pairs(row).join(", ")} }`).join(", ")}]`;
  },
  links: (rows) => `[${rows.map(({ texts }) => `[${texts.map(quoted).join(", ")}]`).join(", ")}]`,
  pairs(rows) {
    const pairs = rows.map(({ name, texts }) => (name ? [name, ...texts] : texts));
    if (pairs.every(([name, rank]) => /^\p{L}+ \d+$/u.test(`${name} ${rank}`))) {
      return pairs.map((pair) => pair.join(" ")).join(", ");
    }
    return `{ ${pairs.map((pair) => pair.map(quoted).join(" = ")).join(", ")} }`;
  },
  numbers([general, ...each]) {
    const usual = general?.texts[0] || "0";
    if (each.every(({ texts }) => !texts[0])) return usual;
    return each.map(({ name, texts }) => `${name} ${texts[0] || usual}`).join(", ");
  },
};

/**
 * Spells a list's rows out in the field that its form sends. A row that is half filled in waits.
 * @param {HTMLElement} list
 */
function compose(list) {
  const { rows: form = "" } = list.dataset;
  const rows = [...list.querySelectorAll(".row")].flatMap((row) => {
    const cells = cellsOf(row);
    const texts = cells.map((cell) => cell.value.trim());
    const isLacking = (/** @type {number} */ nth) => !texts[nth] && texts.some(Boolean) && (form !== "tables" || nth === 0);
    cells.forEach((cell, nth) => cell.setCustomValidity(isLacking(nth) ? "Fill this in too" : ""));
    const counts = form === "numbers" || (texts.some(Boolean) && !texts.some((_, nth) => isLacking(nth)));
    return counts ? [{ name: row.getAttribute("data-name") ?? undefined, cells, texts }] : [];
  });
  const field = list.querySelector(":scope > input");
  const text = SPELLINGS[form]?.(rows) ?? "";
  if (!isField(field) || (text === (field.value === "none" ? "" : field.value) && field.validity.valid)) return;
  field.value = text;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Keeps a blank row at the end of a list.
 * @param {Field} cell
 */
function grow(cell) {
  const row = cell.closest(".row:not(.fixed)");
  if (!row || !cell.value || row.nextElementSibling?.matches(".row")) return;
  const blank = /** @type {Element} */ (row.cloneNode(true));
  for (const copy of cellsOf(blank)) copy.value = "";
  row.after(blank);
}

let suggesting = new AbortController();
/** @type {{ list: Element, names: Element } | undefined} */
let suggested;

function stopSuggesting() {
  suggesting.abort();
  suggested?.names.remove();
  suggested = undefined;
}

/**
 * Offers names for the row that is being typed in.
 * @param {Field} cell
 */
async function suggest(cell) {
  const list = cell.closest("[data-suggests]");
  if (!list || cell.dataset.cell !== "name") return;
  suggesting.abort();
  const { signal } = (suggesting = new AbortController());
  const url = new URL(list.getAttribute("data-suggests") ?? "", location.href);
  url.searchParams.set("q", cell.value);
  url.searchParams.set("draft", new URLSearchParams(location.search).get("draft") ?? "");
  if (!address()) url.searchParams.set("fight", "open");
  const response = await fetch(url, { signal, headers: { "x-parts": "1" } }).catch(() => {});
  const html = response?.ok ? await response.text().catch(() => "") : "";
  if (signal.aborted) return;
  stopSuggesting();
  if (!html) return;
  const names = Object.assign(document.createElement("div"), { className: "suggestions listing", innerHTML: html, tabIndex: -1 });
  // The focus stays in the row, or else what has been typed so far would be taken.
  names.addEventListener("mousedown", (event) => event.preventDefault());
  names.addEventListener("click", ({ target }) => {
    const name = target instanceof Element && target.closest("button")?.dataset.name;
    if (!name) return;
    cell.value = name;
    cell.dispatchEvent(new Event("change", { bubbles: true }));
  });
  list.append(names);
  suggested = { list, names };
}

/** @param {MouseEvent} event */
function erase({ target, detail }) {
  const row = target instanceof Element && target.closest("[data-erase]")?.closest(".row");
  // A second tap would land on the next row.
  if (!row || detail > 1) return;
  const cells = cellsOf(row);
  for (const cell of cells) cell.value = "";
  cells[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

// Forms that save as they are filled in.

/** The changes that the table hasn't taken yet: for each field, what it and its rows held. */
const unsaved = /** @type {Map<Field, Map<Field, string>>} */ (new Map());
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let isReplaying = false;

/** Where a screen that saves as it goes is to be found again; no other screen has one. */
const address = () => document.getElementById("app")?.dataset.address;

/**
 * Runs `task` once all before it is answered, so that it goes with the revision that they left.
 * @param {() => unknown} task
 */
function afterTheRest(task) {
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

/** @param {Field} field */
function saveSoon(field) {
  const whole = withCells(field).filter((cell) => !cell.closest(".row:has(:invalid)"));
  unsaved.set(field, new Map(whole.map((cell) => [cell, cell.value])));
  afterTheRest(() => save(field));
}

/**
 * Sends one field by itself, so that one which is refused holds up no other.
 * @param {Field} field
 */
async function save(field) {
  const sent = unsaved.get(field);
  if (!sent || !field.isConnected) return void unsaved.delete(field);
  /** @type {Map<Field, string>} */
  const typedSince = new Map();
  let [isTaken, isClosed] = [false, false];
  const accepted = () => {
    [isTaken, isClosed] = [true, !dialog.open];
    if (unsaved.get(field) === sent) unsaved.delete(field);
    for (const cell of withCells(field)) {
      if (cell.value !== (sent.get(cell) ?? givenValue(cell))) typedSince.set(cell, cell.value);
      else if (cell.value !== givenValue(cell)) cell.value = givenValue(cell);
    }
  };
  const url = field.form?.getAttribute("action") ?? "";
  await send({ url, body: new URLSearchParams({ [field.name]: sent.get(field) ?? "" }), accepted });
  // The answer is older than whatever was done while it was on its way.
  for (const [cell, text] of typedSince) if (cell.value !== text) cell.value = text;
  if (isClosed) dialog.close();
  suggested?.list.append(suggested.names);
  field.setCustomValidity(isTaken ? "" : "Not saved");
}

/**
 * Holds a tap back until what was typed before it is saved. One that needs it all saved tries
 * again whatever wasn't, and goes no further if that fails.
 * @param {MouseEvent} event
 */
function hold(event) {
  const control = event.target instanceof Element && event.target.closest("button, a[href]");
  if (isReplaying || !address() || !(control instanceof HTMLElement)) return;
  if (control.matches(`${EDITORS}, [data-dismiss], .rows button`)) return;
  // A phone may leave the focus in a field, whose change then never comes.
  if (isField(document.activeElement)) document.activeElement.blur();
  const needsAll = control.hasAttribute("data-whole");
  const lacking = () => (needsAll ? [...document.querySelectorAll("[data-saves] [data-cell]:invalid"), ...unsaved.keys()] : []);
  if (waiting === 0 && lacking().length === 0 && !document.body.hasAttribute("data-busy")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.detail > 1) return;
  afterTheRest(async () => {
    for (const field of needsAll ? [...unsaved.keys()] : []) await save(field);
    const [first] = lacking();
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
    for (const file of field.files ?? []) send({ url: `${field.dataset.opens}?${new URLSearchParams({ name: file.name })}`, body: file });
    field.value = "";
  } else if (list instanceof HTMLElement) {
    stopSuggesting();
    grow(field);
    compose(list);
  } else if (field.name && field.form?.hasAttribute("data-saves")) {
    saveSoon(field);
  }
}

/**
 * Whether a form that waits to be submitted has been typed in, or a field that hasn't been left.
 * @param {ParentNode} within
 */
function holdsTyping(within) {
  const fields = [...within.querySelectorAll("[data-guarded] [name], [data-saves] :focus")].filter(isField);
  return fields.some((field) => field.value !== givenValue(field));
}

/** A dialog keeps its fields until the next one opens, so closing it can be taken back. */
function offerWayBack() {
  const left = [...unsaved.keys()].filter((field) => dialog.contains(field));
  if (dialog.open || (left.length === 0 && !holdsTyping(dialog))) return;
  for (const field of left) unsaved.delete(field);
  const make = (/** @type {string} */ tag, /** @type {object} */ parts) => Object.assign(document.createElement(tag), parts);
  const [slip, back] = [make("div", { className: "slip trouble" }), make("button", { textContent: "Go back to it" })];
  back.addEventListener("click", () => {
    slip.remove();
    dialog.append(part("notice"));
    dialog.showModal();
  });
  slip.append(make("p", { textContent: "Not all that you typed there was kept." }), back);
  part("notice").replaceChildren(slip);
}

/**
 * Hears an event before the page's other scripts do.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {(event: DocumentEventMap[Type]) => unknown} listener
 */
const hear = (type, listener) => document.addEventListener(type, listener, { capture: true });

hear("click", hold);
hear("click", erase);
hear("change", takeChange);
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
hear("close", () => address() && afterTheRest(offerWayBack));
addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((field) => field.isConnected) || holdsTyping(part("app"))) event.preventDefault();
});

if (address()) {
  const keepAddress = () => history.replaceState(null, "", address());
  new MutationObserver(keepAddress).observe(document.body, { subtree: true, attributeFilter: ["data-address"] });
  keepAddress();
  const name = document.querySelector("[data-new] [name='key.name']");
  if (name instanceof HTMLInputElement && matchMedia("(pointer: fine)").matches) {
    name.focus();
    name.select();
  }
}
