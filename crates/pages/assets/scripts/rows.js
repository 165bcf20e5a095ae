// Lists as rows of fields.

import { ask, here } from "./connection.js";
import { isField } from "./controls.js";
import { address } from "./page.js";

/** @typedef {import("./controls.js").Field} Field */
/** @typedef {{ name: string | undefined, cells: Field[], texts: string[] }} Row */

/** @param {Element | null} within */
export const cellsOf = (within) => [...(within?.querySelectorAll("[data-cell]") ?? [])].filter(isField);

/** @param {string} text */
const quoted = (text) => JSON.stringify(text);

/** @param {string} text */
const isPlain = (text) => !/[,;]|^[[{]|^none$/i.test(text);

/**
 * How each form of list is written for the server: in plain words, where those can't be misread.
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
export function spell(list) {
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
  if (!isField(field)) return;
  const isNew = text !== (field.value === "none" ? "" : field.value) || !field.validity.valid;
  if (isNew) field.value = text;
  return { field, isNew };
}

/**
 * Saves a list if its rows have changed it.
 * @param {HTMLElement} list
 */
export function compose(list) {
  const spelled = spell(list);
  if (spelled?.isNew) spelled.field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Makes the number that ends a name, as in "Alertness 3", the rank in that row.
 * @param {Field} cell
 */
export function takeRank(cell) {
  const rank = cell.closest(".row")?.querySelector(".rank");
  const [, name, number] = /^(.*?\p{L}\)?)[\s:=]+(\d+)$/u.exec(cell.value.trim()) ?? [];
  if (cell.dataset.cell !== "name" || !isField(rank) || !name || !number) return;
  [cell.value, rank.value] = [name, number];
  rank.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Keeps a blank row at the end of a list.
 * @param {Field} cell
 */
export function grow(cell) {
  const row = cell.closest(".row:not(.fixed)");
  if (!row || !cell.value || row.nextElementSibling?.matches(".row")) return;
  const blank = /** @type {Element} */ (row.cloneNode(true));
  for (const copy of cellsOf(blank)) copy.value = "";
  row.after(blank);
}

/**
 * Enter finishes a cell, and goes on to whatever its row still lacks, or else to the blank row.
 * @param {KeyboardEvent} event
 */
export function moveOn(event) {
  const { key, isComposing, target: cell } = event;
  if (key !== "Enter" || isComposing || !isField(cell) || !cell.value) return;
  const row = cell.closest("[data-saves] [data-rows] .row:not(.fixed)");
  if (!row) return;
  event.preventDefault();
  cell.blur();
  const blank = cellsOf([...(row.parentElement?.querySelectorAll(".row") ?? [])].at(-1) ?? null)[0];
  const next = cellsOf(row).find(({ validity }) => !validity.valid) ?? blank;
  next?.focus();
  next?.scrollIntoView({ block: "nearest" });
  stopSuggesting();
}

let suggesting = new AbortController();
/** @type {{ list: Element, names: Element } | undefined} */
let suggested;

/** Puts the suggestions back after the server's answer has redrawn the list without them. */
export const restoreSuggestions = () => suggested?.list.append(suggested.names);

export function stopSuggesting() {
  suggesting.abort();
  suggested?.names.remove();
  suggested = undefined;
}

/**
 * Offers names for the row that is being typed in.
 * @param {Field} cell
 */
export async function suggest(cell) {
  const list = cell.closest("[data-suggests]");
  if (!list || cell.dataset.cell !== "name") return;
  suggesting.abort();
  const { signal } = (suggesting = new AbortController());
  const url = new URL(list.getAttribute("data-suggests") ?? "", here());
  url.searchParams.set("q", cell.value);
  url.searchParams.set("draft", here().searchParams.get("draft") ?? "");
  if (!address()) url.searchParams.set("fight", "open");
  const response = await ask(url, { signal }).catch(() => {});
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
export function erase({ target, detail }) {
  const row = target instanceof Element && target.closest("[data-erase]")?.closest(".row");
  // A second tap would land on the next row.
  if (!row || detail > 1) return;
  const cells = cellsOf(row);
  for (const cell of cells) cell.value = "";
  cells[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}
