// Works the builder's map. Each handle can be dragged, or tapped and then its new place, or moved by
// the arrow keys. Only the server decides whether the result is allowed.

import { pieceOf } from "./map-figures.js";
import { ARROWS, draw, drawn, fromSheet, layer, onDraw, onGrab, onTap, pairs, reveal, toField, toSheet } from "./map-view.js";
import { address, complain, dismissNotice, part } from "./page.js";
import { handlesOf, isPlane, kindOf, nameOf, onTheYard, spacing } from "./plot-shape.js";
import { buttonOf, showHandles, showOutline, showPrompt } from "./plot-view.js";
import { afterTheRest, hear } from "./saving.js";
import { send } from "./server.js";

/** @import { Drag, Pair } from "./map-view.js" */
/** @import { Handle, Shape } from "./plot-shape.js" */

/** Arrow keys that follow one another within this time are one change, and so one undo. */
const PAUSE_MS = 500;
const LONG_STEP = 5;

/** Terrain that is being drawn, and where its next corner would go. @type {(Shape & { kind: string, cursor: Pair }) | undefined} */
let sketch;
/** The shape as the GM has left it, until the server answers. @type {Shape | undefined} */
let unanswered;
/** The key of the handle that the next tap moves. */
let inHand = "";
/** Sends what the arrow keys have done. @type {(() => void) | undefined} */
let sendNudges;
let pause = 0;
/** Whether a zone has just been added, so that the next name can be typed at once. */
let isNaming = false;
/** The choice and the picture that the page last showed. */
let last = { chosen: "nothing", picture: pictureAndWidth() };

const plot = () => document.getElementById("plot");

function pictureAndWidth() {
  const image = document.querySelector("#plot [data-picture]");
  return `${image?.id} ${image?.parentElement?.getAttribute("transform")}`;
}

/** @returns {Shape} */
function current() {
  const { chosen = "nothing", points, line } = plot()?.dataset ?? {};
  return sketch ?? unanswered ?? { chosen, points: pairs(points), isLine: line !== undefined };
}

/** @param {string} key */
const handleOf = (key) => handlesOf(current()).find((handle) => handle.key === key);

/** @param {EventTarget | null} target */
const keyOf = (target) => (target instanceof Element && target.closest("#plot [data-handle]")?.getAttribute("data-handle")) || "";

/**
 * The fighter, zone or terrain that an element of the map is a part of.
 * @param {EventTarget | null} target
 * @returns {Shape}
 */
function shapeAt(target) {
  const whole = target instanceof Element && target.closest(".piece, [data-zone], [data-place], [data-ground]");
  const { name, at, zone, place, ground } = whole instanceof HTMLElement || whole instanceof SVGElement ? whole.dataset : {};
  if (name) return { chosen: `creature:${name}`, points: isPlane() ? pairs(at) : [] };
  if (ground) return { chosen: `ground:${ground}`, points: [] };
  const spot = layer(`[data-zone="${CSS.escape(zone ?? place ?? "")}"]`)?.dataset.spot;
  return spot ? { chosen: `zone:${zone ?? place}`, points: spacing() ? pairs(spot) : [] } : { chosen: "nothing", points: [] };
}

/** @param {Pair} spot */
function zoneAt([x, y]) {
  const lands = /** @type {SVGGeometryElement[]} */ ([...layer(".world").querySelectorAll("[data-zone] > .land")]);
  return lands.find((land) => land.isPointInFill(new DOMPoint(x, -y)))?.parentElement?.getAttribute("data-zone");
}

function render() {
  if (!plot()) return;
  const [shape, held] = [current(), handleOf(inHand)];
  showOutline(shape, sketch && !held ? [sketch.cursor] : []);
  const cursor = sketch ? [{ key: "cursor", look: "cursor", label: "The next corner. Arrow keys move it, and Enter places it.", at: sketch.cursor }] : [];
  showHandles([...cursor, ...handlesOf(shape)], inHand);
  for (const tool of document.querySelectorAll("[data-draws]")) tool.ariaPressed = String(tool.getAttribute("data-draws") === sketch?.kind);
  plot()?.toggleAttribute("data-aiming", Boolean(sketch || inHand));
  if (inHand === "link") showPrompt("Tap a zone to join it to this one, or to separate the two.", ["cancel"]);
  else if (inHand && kindOf(shape) === "creature") showPrompt(`Tap where ${nameOf(shape)} starts.`, ["cancel"]);
  else if (held) showPrompt("Tap where it goes.", held.without ? ["remove", "cancel"] : ["cancel"]);
  else if (!sketch) showPrompt("", []);
  else if (!sketch.points.length) showPrompt(sketch.isLine ? "Tap points along the line, or drag to draw a straight one." : "Tap its corners, or drag out a box.", ["cancel"]);
  else showPrompt(canFinish() ? "Any more corners?" : "Tap the next corner.", canFinish() ? ["finish", "back", "cancel"] : ["back", "cancel"]);
}

/**
 * Shows `shape` until the server has answered, and returns whether it accepted the `edit`.
 * @param {Shape} shape
 * @param {Record<string, string>} [edit] Without one, the shape is only chosen.
 * @returns {Promise<boolean>}
 */
function tell(shape, edit) {
  const [own, url] = [(unanswered = { ...shape }), `${address()}&${new URLSearchParams({ chosen: shape.chosen })}`];
  render();
  return new Promise((resolve) =>
    afterTheRest(async () => {
      let isTaken = false;
      await send({ url, body: edit && new URLSearchParams({ change: "map", ...edit }), accepted: () => (isTaken = true) });
      if (unanswered === own) unanswered = undefined;
      draw();
      resolve(isTaken);
    }),
  );
}

/**
 * @param {Shape} shape
 * @param {Pair[]} points
 */
function reshape(shape, points) {
  if (sketch) sketch.points = points;
  else tell({ ...shape, points }, { edit: "move", points: points.join(" ") });
}

/**
 * Takes a handle to a spot. In zones a fighter has no handle, and goes to the zone that is there.
 * @param {Shape} shape
 * @param {Handle | undefined} handle
 * @param {Pair} spot
 */
function putDown(shape, handle, spot) {
  const zone = zoneAt(spot);
  if (handle?.moved) reshape(shape, handle.moved(spot));
  else if (zone && kindOf(shape) === "creature") tell(shape, { edit: "enter", zone });
  else if (zone && zone !== nameOf(shape)) {
    const isLinked = plot()?.querySelector(`[data-links="${CSS.escape(zone)}"]`)?.ariaPressed === "true";
    tell(shape, { edit: "link", zone, on: isLinked ? "" : "yes" });
  }
  inHand = "";
  draw();
}

const canFinish = () => Boolean(sketch && sketch.points.length >= (sketch.isLine ? 2 : 3));

/** A sketch that is refused stays as it was drawn, to be put right. */
async function finish() {
  const finished = sketch;
  if (!finished || unanswered || !canFinish()) return;
  const edit = { edit: "draw", kind: finished.kind, points: finished.points.join(" ") };
  if (!(await tell({ chosen: "nothing", points: [] }, edit)) || sketch !== finished) return;
  const hadFocus = document.activeElement?.matches("#plot :focus-visible");
  sketch = undefined;
  render();
  if (hadFocus) buttonOf("whole")?.focus();
}

/** A second corner on the same yard ends the shape. @param {Pair} spot */
function addCorner(spot) {
  if (!sketch) return;
  sketch.cursor = onTheYard(spot);
  if (String(sketch.points.at(-1)) === String(sketch.cursor)) finish();
  else sketch.points = [...sketch.points, sketch.cursor];
}

function cancel() {
  const dropped = sketch;
  if (inHand) return void (inHand = "");
  sketch = undefined;
  if (!dropped || dropped.points.length < 2) return;
  const back = Object.assign(document.createElement("button"), { textContent: "Go back to it" });
  back.addEventListener("click", () => {
    dismissNotice();
    sketch = dropped;
    render();
  });
  complain("What you drew wasn't kept.", back);
}

/** @param {string} key */
function removeCorner(key) {
  const points = handleOf(key)?.without;
  inHand = "";
  if (points) reshape(current(), points);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = { finish, cancel, back: () => sketch?.points.pop(), remove: () => removeCorner(inHand) };

onTap((event) => {
  if (!plot()) return;
  sendNudges?.();
  const [key, shape, tapped] = [keyOf(event.target), current(), shapeAt(event.target)];
  const ends = sketch && canFinish() ? ["corner-0", `corner-${sketch.points.length - 1}`] : [];
  if (sketch && key === "cursor") addCorner(sketch.cursor);
  else if (!inHand && event.detail > 0 && ends.includes(key)) finish();
  else if (key) inHand = key === inHand ? "" : key;
  else if (inHand && (kindOf(shape) !== "creature" || kindOf(tapped) !== "creature")) putDown(shape, handleOf(inHand), toField(event));
  else if (sketch) addCorner(toField(event));
  else {
    const isSame = tapped.chosen === shape.chosen;
    inHand = kindOf(tapped) === "creature" && !(isSame && inHand) ? "whole" : "";
    if (!isSame) tell(tapped);
  }
  render();
});

/**
 * Drags out a box, or a straight line.
 * @param {NonNullable<typeof sketch>} own
 * @param {Pair} start
 * @returns {Drag}
 */
const dragOut = (own, [x, y]) => ({
  move(event) {
    const [toX, toY] = (own.cursor = onTheYard(toField(event)));
    own.points = own.isLine ? [[x, y], [toX, toY]] : [[x, y], [toX, y], [toX, toY], [x, toY]];
    if (!own.isLine) own.cursor = [x, y];
    render();
  },
  drop(event) {
    const [toX, toY] = onTheYard(toField(event));
    // A drag too short to make a shape counts as a tap on the first corner.
    if (own.isLine ? toX === x && toY === y : toX === x || toY === y) own.points = [[x, y]];
    finish();
    render();
  },
  cancel() {
    own.points = [];
    render();
  },
});

onGrab((press) => {
  if (!plot()) return undefined;
  sendNudges?.();
  const [pressed, from] = [shapeAt(press.target), toField(press)];
  const isByName = press.target instanceof Element && Boolean(press.target.closest(".piece, .signpost"));
  let [shape, key] = [current(), keyOf(press.target)];
  if (sketch && !key) return sketch.points.length ? undefined : dragOut(sketch, onTheYard(from));
  // Terrain that isn't chosen can't be dragged, so that there is always somewhere to pan the map from.
  if (!key && isByName) [shape, key] = [pressed, "whole"];
  else if (!key && pressed.chosen === shape.chosen) key = "whole";
  const [before, handle] = [{ ...shape }, handlesOf(shape).find((each) => each.key === key)];
  const figure = kindOf(shape) === "creature" ? pieceOf(nameOf(shape))?.element : undefined;
  if (!handle && !figure) return undefined;
  const [left = 0, top = 0] = figure?.style.translate.split(" ").map(parseFloat) ?? [];
  // A token in a crowd is drawn away from its true place, so the drag starts from where it is drawn.
  const [startX, startY] = !handle?.moved ? from : figure ? fromSheet([left, top]) : handle.at;
  /** @param {PointerEvent} event @returns {Pair} */
  const spotOf = (event) => [startX + toField(event)[0] - from[0], startY + toField(event)[1] - from[1]];
  /** @param {Pair[]} points */
  const show = (points) => (sketch ? (sketch.points = points) : (unanswered = { ...before, points }));
  inHand = "";
  return {
    move(event) {
      show(handle?.moved?.(spotOf(event)) ?? before.points);
      render();
      if (figure) figure.style.translate = `${left + event.clientX - press.clientX}px ${top + event.clientY - press.clientY}px`;
      else if (!handle?.moved) buttonOf(key)?.style.setProperty("translate", toSheet(toField(event)).map((pixels) => `${pixels}px`).join(" "));
    },
    drop(event) {
      const held = figure?.style.translate ?? "";
      unanswered = undefined;
      putDown(before, handle, spotOf(event));
      // The token stays where it was dropped until the server answers.
      if (figure && unanswered) figure.style.translate = held;
    },
    cancel() {
      show(before.points);
      unanswered = undefined;
      draw();
    },
  };
});

/**
 * @param {string} key
 * @param {Pair} arrow
 * @param {number} steps
 */
function nudge(key, [east, north], steps) {
  const [shape, handle] = [current(), handleOf(key)];
  const step = steps * (kindOf(shape) === "zone" ? spacing() / LONG_STEP : 1);
  const [x, y] = handle?.at ?? sketch?.cursor ?? [0, 0];
  /** @type {Pair} */
  const to = [x + east * step, y + north * step];
  const points = handle?.moved?.(to);
  if (sketch && points) sketch.points = points;
  else if (sketch) sketch.cursor = to;
  else if (points) {
    unanswered = { ...shape, points };
    clearTimeout(pause);
    sendNudges = () => {
      sendNudges = undefined;
      reshape(shape, points);
    };
    pause = setTimeout(() => sendNudges?.(), PAUSE_MS);
  }
  reveal(to);
  render();
  if (handle?.becomes) buttonOf(handle.becomes)?.focus();
}

hear("keydown", (event) => {
  if (!plot() || (event.target instanceof Element && event.target.closest("input, select, textarea, dialog"))) return;
  const [key, arrow] = [keyOf(event.target), ARROWS[event.key]];
  const isUndo = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if (key && arrow && !event.altKey && !event.metaKey) nudge(key, arrow, event.shiftKey ? LONG_STEP : 1);
  else if (key && ["Delete", "Backspace"].includes(event.key) && handleOf(key)?.without) removeCorner(key);
  else if (sketch?.points.length && (isUndo || event.key === "Backspace")) sketch.points.pop();
  else if (event.key === "Escape" && (sketch || inHand) && !part("notice").hasChildNodes()) cancel();
  else return event.key === "Shift" ? undefined : sendNudges?.();
  event.preventDefault();
  event.stopPropagation();
  render();
  if (!document.activeElement?.closest("#plot")) (buttonOf("cursor") ?? buttonOf("whole"))?.focus();
});

hear("submit", ({ target }) => (isNaming = target === part("new-zone")));
hear("pointerdown", () => sendNudges?.());
addEventListener("pagehide", () => sendNudges?.());

document.addEventListener("pointermove", (event) => {
  if (!sketch || event.buttons || !(event.target instanceof Element && event.target.closest("#plot .viewport"))) return;
  sketch.cursor = onTheYard(toField(event));
  render();
});

document.addEventListener("click", ({ target }) => {
  const { draws: kind, line, plots: action = "", chooses } = (target instanceof Element && target.closest("button")?.dataset) || {};
  if (kind && kind === sketch?.kind) cancel();
  else if (kind) sketch = { points: [], cursor: onTheYard([drawn.x, drawn.y]), ...sketch, chosen: "sketch", kind, isLine: line !== undefined };
  else if (chooses !== undefined && sketch) cancel();
  else if (chooses === undefined && !ACTIONS[action]) return;
  ACTIONS[action]?.();
  inHand = "";
  render();
  part("field").scrollIntoView({ block: "nearest" });
  buttonOf("cursor")?.focus({ preventScroll: true });
});

document.addEventListener("shown", () => {
  if (!plot()) return;
  const now = { chosen: plot()?.dataset.chosen ?? "", picture: pictureAndWidth() };
  if (now.picture !== last.picture) layer("[data-zoom=fit]").click();
  if (now.chosen !== last.chosen && !unanswered) {
    inHand = "";
    render();
    // The button that chose it has gone, or is far down the page.
    const next = isNaming ? part("new-zone-name") : (buttonOf("whole") ?? part("plot-title"));
    if (!document.activeElement?.matches("input, select, .handle")) next?.focus({ preventScroll: true });
  }
  isNaming = false;
  last = now;
});

onDraw(render);
render();
