// Buttons that edit the field beside them, with no request.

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
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" | "radio" }}
 */
const isTickBox = (field) => field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type);

/**
 * Whether a field is no longer as the server gave it.
 * @param {Field} field
 */
export const isEdited = (field) => (isTickBox(field) ? field.checked !== field.defaultChecked : field.value !== givenValue(field));

/**
 * Notes a field's present value, and returns a function that makes it the field's saved value.
 * @param {Field} field
 */
export function adopter(field) {
  const [{ value }, checked] = [field, isTickBox(field) && field.checked];
  return () => {
    const now = field.value;
    if (isTickBox(field)) field.defaultChecked = checked;
    else if (field instanceof HTMLSelectElement) for (const option of field.options) option.defaultSelected = option.value === value;
    else field.defaultValue = value;
    if (field.value !== now) field.value = now;
  };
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
 * Counts down what is left after the offers in the basket, and greys out those that it can't pay for.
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
  for (const purse of shop.querySelectorAll("b[data-left]")) {
    const left = purse.getAttribute("data-left") === "points" ? points : wildcards;
    purse.textContent = `${left} ${purse.getAttribute(left === 1 ? "data-one" : "data-many")}`;
  }
  for (const offer of offers) {
    const isSoldOut = Number(offer.dataset.taps) >= Number(offer.dataset.most);
    offer.disabled = isSoldOut || (price(offer) > points && wildcards < 1);
  }
}

/**
 * Updates the tap counts on a field's keys, and the chips that show which words it holds.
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
  // With nothing changed, the stat that was tapped is set to what the form shows.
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
