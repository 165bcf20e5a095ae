// The map's viewport: what part of the map is in view, and the gestures that change that.
//
// While a gesture lasts, the sheet that has everything on it is only slid and scaled, which costs
// the same however much is there. It is drawn afresh once the gesture rests.

/** @typedef {[number, number]} Pair A spot of the field with y to the north, or pixels with y down. */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Edges */
/**
 * @typedef {object} Drag The handlers for dragging one thing.
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} drop
 * @property {() => void} cancel
 */

const REST_MS = 120;
/** A pointer that goes further than this many pixels has made no tap. */
const SLOP = 6;
const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
/** The pixels that a fitted fight leaves free at each edge. */
const MARGIN = 14;
/** The further pixels that it leaves free at the top, where the map's buttons are. */
const BUTTONS = 22;
/** How often a fit is refined. A crowd may need more passes, since it forms up afresh at each scale. */
const PASSES = { least: 3, most: 6 };
const MOST_STRETCH = 2.4;
/** A map zooms out until the fight is this share of it. */
const LEAST_ZOOM = 1 / 8;
const MOST_PIXELS_TO_A_YARD = 90;

/** The spot at the middle, the pixels to a unit across and down, and the size in pixels. */
const view = { x: 0, y: 0, across: 1, down: 1, width: 0, height: 0 };
/** The view that the sheet was last drawn for. */
export const drawn = { ...view, zoom: 1 };
let fittedScale = 1;
/** Whether the user has chosen the view, which is then left alone. */
let isChosen = false;
let rest = 0;

/** @type {(() => void)[]} */
const painters = [];
/** @type {((event: MouseEvent) => void)[]} */
const tappers = [];
/** @type {((event: PointerEvent, heldFor: number) => Drag | undefined)[]} */
const grabbers = [];
/** @type {(() => void)[]} */
const watchers = [];

/** Has `paint` called whenever the sheet is to be drawn. @param {() => void} paint */
export const onDraw = (paint) => painters.push(paint);
/** Calls `hear` for each tap on the map that was no part of a pan or a drag. @param {(typeof tappers)[number]} hear */
export const onTap = (hear) => tappers.push(hear);
/** Offers each drag to `grab`, with the press that began it. One that nobody takes pans. @param {(typeof grabbers)[number]} grab */
export const onGrab = (grab) => grabbers.push(grab);
/** Calls `hear` for each step of a pan or a zoom. @param {() => void} hear */
export const onPan = (hear) => watchers.push(hear);

export const map = () => document.getElementById("field");

/**
 * One of the parts that every map has.
 * @param {string} selector
 */
export const layer = (selector) => /** @type {HTMLElement} */ (map()?.querySelector(selector));

/**
 * Reads `x,y x,y …`.
 * @param {string | null | undefined} text
 */
export const pairs = (text) => (text ? text.split(" ").map((pair) => /** @type {Pair} */ (pair.split(",").map(Number))) : []);

/**
 * Where a spot of the field is on the sheet.
 * @param {Pair} spot
 * @returns {Pair}
 */
export const toSheet = ([x, y], { x: midX, y: midY, across, down, width, height } = drawn) => [
  (x - midX) * across + width / 2,
  (midY - y) * down + height / 2,
];

/**
 * Where a spot of the field is in the viewport, even in the middle of a gesture.
 * @param {Pair} spot
 */
export const toViewport = (spot) => toSheet(spot, { ...view, zoom: 1 });

/**
 * The spot of the field that is at a place on the sheet.
 * @param {Pair} place
 * @returns {Pair}
 */
export const fromSheet = ([left, top], { x, y, across, down, width, height } = drawn) => [
  x + (left - width / 2) / across,
  y - (top - height / 2) / down,
];

/**
 * The spot of the field that is under a pointer.
 * @param {{ clientX: number, clientY: number }} event
 */
export const toField = (event) => fromSheet(within(event), { ...view, zoom: 1 });

/**
 * Where a pointer is in the viewport.
 * @param {{ clientX: number, clientY: number }} event
 * @returns {Pair}
 */
export function within({ clientX, clientY }) {
  const { left, top } = layer(".viewport").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Measures the viewport, and says whether that has changed. */
export function measure() {
  const { clientWidth: width, clientHeight: height } = layer(".viewport");
  const hasChanged = width !== view.width || height !== view.height;
  Object.assign(view, { width, height });
  return hasChanged;
}

/** The pixels, across and down, that a fitted fight may cover. @returns {Pair} */
export const fittedSize = () => [view.width - 2 * MARGIN, view.height - 2 * MARGIN - BUTTONS];

/** @param {Edges} edges */
const isInView = ({ left, top, right, bottom }) => left >= 0 && top >= 0 && right <= view.width && bottom <= view.height;

export const isViewChosen = () => isChosen;

/**
 * Brings a part of the map into view. The view then no longer counts as chosen by the user.
 * @param {Pair[]} corners The south-west and north-east corners.
 * @param {() => Edges | undefined} covered Says what the tokens would cover of the sheet as it is `drawn`.
 */
export function fit([[west, south] = [0, 0], [east, north] = [0, 0]], covered) {
  const [spanX, spanY] = [east - west || 1, north - south || 1];
  const overhang = { left: 0, top: BUTTONS, right: 0, bottom: 0 };
  // Tokens stick out past the bounds by an amount that depends on the scale, so this takes a few passes.
  for (let pass = 0; ; pass++) {
    const across = Math.max(view.width - overhang.left - overhang.right - 2 * MARGIN, view.width / 4) / spanX;
    const down = Math.max(view.height - overhang.top - overhang.bottom - 2 * MARGIN, view.height / 4) / spanY;
    const stretch = map()?.hasAttribute("data-stretches") ? MOST_STRETCH : 1;
    view.across = fittedScale = Math.min(across, down * stretch);
    view.down = Math.min(down, across * stretch);
    view.x = (west + east) / 2 + (overhang.right - overhang.left) / 2 / view.across;
    view.y = (south + north) / 2 + (overhang.top - overhang.bottom) / 2 / view.down;
    Object.assign(drawn, view, { zoom: 1 });
    const edges = pass < PASSES.most && covered();
    if (!edges || (pass >= PASSES.least && isInView(edges))) break;
    const [[left, top], [right, bottom]] = [toSheet([west, north]), toSheet([east, south])];
    overhang.left = Math.max(overhang.left, left - edges.left);
    overhang.top = Math.max(overhang.top, top - edges.top);
    overhang.right = Math.max(overhang.right, edges.right - right);
    overhang.bottom = Math.max(overhang.bottom, edges.bottom - bottom);
  }
  isChosen = false;
}

/** Draws the sheet for the view as it now is. */
export function draw() {
  clearTimeout(rest);
  if (!map() || !view.width || !view.height) return;
  Object.assign(drawn, view, { zoom: view.across / fittedScale });
  slide();
  const [left, top] = toSheet([0, 0]);
  layer(".world").style.transform = `matrix(${view.across},0,0,${view.down},${left},${top})`;
  for (const paint of painters) paint();
}

function slide() {
  const scale = view.across / drawn.across;
  const [left, top] = toViewport([drawn.x, drawn.y]);
  layer(".sheet-of-map").style.transform = `translate(${left - (scale * drawn.width) / 2}px,${top - (scale * drawn.height) / 2}px) scale(${scale})`;
}

/**
 * Pans by so many pixels, after zooming about a place in the viewport.
 * @param {Pair} by
 * @param {number} [factor]
 * @param {Pair} [about]
 */
function shift([right, down], factor = 1, [left, top] = [view.width / 2, view.height / 2]) {
  const most = Math.max(fittedScale * 6, map()?.matches(".plane") ? MOST_PIXELS_TO_A_YARD : 0);
  const allowed = Math.min(Math.max(view.across * factor, fittedScale * LEAST_ZOOM), most) / view.across;
  const [x, y] = fromSheet([left, top], { ...view, zoom: 1 });
  view.across *= allowed;
  view.down *= allowed;
  view.x = x - (left + right - view.width / 2) / view.across;
  view.y = y + (top + down - view.height / 2) / view.down;
  isChosen = true;
  slide();
  for (const hear of watchers) hear();
  clearTimeout(rest);
  // Nothing is redrawn while a finger is down, since that would make the gesture stutter.
  rest = setTimeout(() => pointers.size || draw(), REST_MS);
}

/**
 * Pans no further than it takes to bring a spot into view.
 * @param {Pair} spot
 */
export function reveal(spot) {
  const [left, top] = toViewport(spot);
  const into = (/** @type {number} */ at, /** @type {number} */ size) => Math.min(Math.max(at, size / 6), size - size / 6) - at;
  if (left < MARGIN || top < MARGIN || left > view.width - MARGIN || top > view.height - MARGIN) {
    const wasChosen = isChosen;
    shift([into(left, view.width), into(top, view.height)]);
    isChosen = wasChosen;
  }
}

/** @param {"in" | "out"} way */
export const zoom = (way) => shift([0, 0], way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);

/** @param {Event} event */
const isOnMap = ({ target }) => target instanceof Element && target.closest("#field .viewport") !== null;

/** @type {Map<number, Pair>} */
const pointers = new Map();
/** The press that may yet be a tap. @type {PointerEvent | undefined} */
let press;
/** @type {Drag | undefined} */
let drag;
let wasGesture = false;

/** The middle of the pointers that are down, and how far apart they are. */
function grip() {
  const [one = [0, 0], other = one] = pointers.values();
  return { x: (one[0] + other[0]) / 2, y: (one[1] + other[1]) / 2, spread: Math.hypot(one[0] - other[0], one[1] - other[1]) };
}

function cancelDrag() {
  drag?.cancel();
  drag = undefined;
}

document.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) pointers.clear();
  wasGesture = pointers.size > 0;
  if (!isOnMap(event) || event.button > 1) return;
  cancelDrag();
  press = pointers.size ? undefined : event;
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
});

document.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId) || !map()) return;
  if (press) {
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLOP) return;
    for (const grab of press.button === 0 ? grabbers : []) drag ??= grab(press, event.timeStamp - press.timeStamp);
    press = undefined;
    wasGesture = true;
    layer(".viewport").setPointerCapture(event.pointerId);
  }
  const before = grip();
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
  if (drag) return drag.move(event);
  const after = grip();
  shift([after.x - before.x, after.y - before.y], before.spread && after.spread ? after.spread / before.spread : 1, within({ clientX: before.x, clientY: before.y }));
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  document.addEventListener(type, (event) => {
    if (!pointers.delete(event.pointerId) || !map()) return;
    if (type === "pointerup" && document.elementFromPoint(event.clientX, event.clientY)?.closest("#field")) drag?.drop(event);
    else drag?.cancel();
    press = drag = undefined;
    if (!pointers.size && (view.x !== drawn.x || view.y !== drawn.y || view.across !== drawn.across)) rest = setTimeout(draw, REST_MS);
  });
}

document.addEventListener(
  "click",
  (event) => {
    if (!isOnMap(event)) return;
    // A click by keyboard has no detail, and so can't be the end of a gesture.
    if (wasGesture && event.detail > 0) event.stopPropagation();
    else for (const hear of tappers) hear(event);
  },
  { capture: true },
);

// A long press takes hold of a token, and must bring up no menu.
document.addEventListener("contextmenu", (event) => pointers.size && isOnMap(event) && event.preventDefault());

document.addEventListener(
  "wheel",
  (event) => {
    // On a page that scrolls, the wheel does that until the map has been tapped.
    const isPassing = document.documentElement.scrollHeight > innerHeight && !map()?.matches(":focus-within");
    if (!isOnMap(event) || (isPassing && !event.ctrlKey)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as small steps of the wheel, with Ctrl.
    const step = Math.min(Math.max(pixels / (event.ctrlKey ? 100 : 400), -0.4), 0.4);
    shift([0, 0], Math.exp(-step), within(event));
  },
  { passive: false },
);

/** Which way each arrow key points on the field. @type {Record<string, Pair | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// This listens on the window, so that whatever else wants a key on the map has had it first.
addEventListener("keydown", (event) => {
  if (!isOnMap(event) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[event.key];
  if (arrow) shift([-arrow[0] * PAN_STEP, arrow[1] * PAN_STEP]);
  else if (event.key === "+" || event.key === "=") zoom("in");
  else if (event.key === "-") zoom("out");
  else if (event.key === "0") layer("[data-zoom=fit]").click();
  else return;
  event.preventDefault();
});

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !drag) return;
    event.stopPropagation();
    cancelDrag();
    pointers.clear();
  },
  { capture: true },
);
