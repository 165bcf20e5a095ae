// Draws whatever map the page has, and again whenever that changes.

import { boxOf, covered, placeFigures, readPieces, stage, standings, wouldBeCramped } from "./map-figures.js";
import { drawGround, nameGround } from "./map-ground.js";
import { animate } from "./map-motion.js";
import "./map-picture.js";
import { drawSigns } from "./map-signs.js";
import { draw, drawn, fit, fromSheet, isViewChosen, map, measure, onDraw, pairs, reveal, toSheet, zoom } from "./map-view.js";

/** @import { Pair } from "./map-view.js" */

/** A fight within this share of the view, each way, is worth zooming in on. */
const HUDDLE = 0.55;

/** What the last map was of, to tell another fight from the next step of the same. */
let last = { subject: "", bounds: "", depth: 0 };
/** @type {HTMLElement | null} */
let watched = null;

const resizes = new ResizeObserver(() => {
  if (!map() || !measure()) return;
  // The words of a map that wasn't shown couldn't be measured.
  readPieces();
  if (!isViewChosen()) fitTheFight();
  draw();
});

/** Shows all the zones, or zooms in on those where someone stands until the tokens have room. */
function fitTheFight() {
  const coveredWithNames = () => {
    drawGround();
    return covered();
  };
  const [whole, occupied] = [pairs(map()?.dataset.bounds), pairs(map()?.dataset.occupied)];
  for (const share of occupied.length ? [0, 0.35, 0.7, 1] : [0]) {
    const closer = whole.map(([x, y], nth) => {
      const [toX, toY] = occupied[nth] ?? [x, y];
      return /** @type {Pair} */ ([x + (toX - x) * share, y + (toY - y) * share]);
    });
    fit(closer, coveredWithNames);
    drawGround();
    if (!occupied.length || !wouldBeCramped()) return;
  }
}

/** Whether someone has left the view, or the fight has shrunk to a crowd in one part of it. */
function hasLostTheFight() {
  const [[left, bottom] = [0, 0], [right, top] = [0, 0]] = pairs(map()?.dataset.bounds).map((corner) => toSheet(corner));
  const isHuddled = right - left < drawn.width * HUDDLE && bottom - top < drawn.height * HUDDLE && wouldBeCramped();
  return isHuddled || [...stage.boxes.values()].some(({ x, y }) => x < 8 || y < 8 || x > drawn.width - 8 || y > drawn.height - 8);
}

function update() {
  const field = map();
  if (field !== watched) {
    resizes.disconnect();
    if (field) resizes.observe(field);
  }
  const subject = `${document.querySelector("h1")?.textContent} ${field?.matches(".plane")}`;
  const now = { subject, bounds: `${field?.dataset.bounds} ${field?.dataset.occupied}`, depth: Number(document.getElementById("happenings")?.dataset.depth) };
  const isAnother = field !== watched || subject !== last.subject;
  watched = field;
  if (!field) return;
  const before = isAnother ? new Map() : standings();
  const isResized = measure();
  readPieces();
  // Zones shift as a strip grows, so they are fitted afresh. A plane stays put for as long as it can, except in a chase.
  const hasShifted = isResized || (now.bounds !== last.bounds && field.matches(":not(.plane), [data-follows]"));
  if (isAnother || (hasShifted && !isViewChosen())) fitTheFight();
  draw();
  if (!isViewChosen() && !isAnother && now.depth !== last.depth && hasLostTheFight()) {
    fitTheFight();
    draw();
  }
  if (now.depth !== last.depth && !Number.isNaN(now.depth)) animate(before, now.depth > last.depth);
  last = now;
}

/** @param {string | null | undefined} name */
export function revealCreature(name) {
  const box = boxOf(name);
  if (box) reveal(fromSheet([box.x, box.y]));
}

onDraw(() => {
  drawGround();
  placeFigures();
  drawSigns();
  nameGround();
});

document.addEventListener("shown", (event) => {
  const changed = /** @type {CustomEvent<Element[]>} */ (event).detail;
  if (map() !== watched || changed.some((element) => element.contains(map()))) update();
});

document.addEventListener("click", ({ target }) => {
  const way = target instanceof Element && target.closest("#field [data-zoom]")?.getAttribute("data-zoom");
  if (way === "in" || way === "out") zoom(way);
  if (way !== "fit") return;
  fitTheFight();
  draw();
});

document.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches("#field .viewport :focus-visible")) return;
  const [left = 0, top = 0] = (/** @type {HTMLElement} */ (target.closest(".piece") ?? target)).style.translate.split(" ").map(parseFloat);
  reveal(fromSheet([left, top]));
});

update();
