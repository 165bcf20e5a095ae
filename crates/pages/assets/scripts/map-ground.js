// The parts of the terrain that depend on the scale: its textures, its grid and its names.

import { edgesOf } from "./map-crowd.js";
import { roomOf, stage } from "./map-figures.js";
import { drawn, fromSheet, layer, map, pairs, toSheet } from "./map-view.js";

/** @import { Edges, Pair } from "./map-view.js" */

/** The lines of the grid are at least this many pixels apart. */
const LEAST_SQUARE = 44;
/** The grid runs on this far past the viewport, for a pan to bring into view. */
const OVERSCAN = 1500;
/** A zone's name has at least this many pixels across. */
const NAME_ROOM = 60;
/** Where a name is tried along a line, or across an area. */
const SHARES = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86, 0.06, 0.94];

/**
 * @param {Element} element
 * @param {Pair} place
 */
function put(element, [left, top]) {
  if (element instanceof HTMLElement) element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}

/** Draws whatever the tokens have to make room for. */
export function drawGround() {
  // A texture is the same size on the screen at any zoom.
  for (const pattern of layer(".terrain").querySelectorAll("pattern")) {
    pattern.setAttribute("patternTransform", `scale(${1 / drawn.across} ${1 / drawn.down})`);
  }
  for (const pin of layer(".sheet-of-map").querySelectorAll(":is(.names, .pins) [data-at]")) {
    put(pin, toSheet(pairs(pin.getAttribute("data-at"))[0] ?? [0, 0]));
  }
  for (const signpost of layer(".names").querySelectorAll("[data-room]")) {
    if (!(signpost instanceof HTMLElement)) continue;
    const { left, top, right, bottom } = roomOf(signpost);
    // A zone that is partly out of view has its name on the part that shows.
    const [from, to] = [Math.min(Math.max(left, 0), right - NAME_ROOM), Math.max(Math.min(right, drawn.width), left + NAME_ROOM)];
    put(signpost, [(from + to) / 2, Math.min(Math.max(top, 2), Math.max(top, bottom - NAME_ROOM / 2))]);
    signpost.style.setProperty("--room", `${Math.max(right - left, NAME_ROOM)}px`);
    signpost.hidden = right - left < 24;
  }
  if (map()?.matches(".plane")) drawGrid();
}

function drawGrid() {
  const power = 10 ** Math.floor(Math.log10(Math.max(LEAST_SQUARE / drawn.across, 1)));
  const yards = power * ([1, 2, 5].find((step) => step * power * drawn.across >= LEAST_SQUARE) ?? 10);
  const [[west, north], [east, south]] = [fromSheet([-OVERSCAN, -OVERSCAN]), fromSheet([drawn.width + OVERSCAN, drawn.height + OVERSCAN])];
  let path = "";
  for (let x = Math.ceil(west / yards) * yards; x < east; x += yards) path += `M${x} ${-north}V${-south}`;
  for (let y = Math.ceil(south / yards) * yards; y < north; y += yards) path += `M${west} ${-y}H${east}`;
  layer(".grid").setAttribute("d", path);
  layer(".scale-bar").textContent = yards === 1 ? "1 yard" : `${yards} yards`;
  layer(".scale-bar").style.width = `${yards * drawn.across}px`;
}

/**
 * The places on the sheet where the name of a shape might go, from the best.
 * @param {SVGGeometryElement} shape
 * @param {SVGGeometryElement[]} above The areas that lie over it.
 * @param {number} halfWidth
 * @returns {Generator<Pair>}
 */
function* placesOn(shape, above, halfWidth) {
  if (shape.matches(".linear")) {
    for (const share of SHARES) {
      const { x, y } = shape.getPointAtLength(shape.getTotalLength() * share);
      yield toSheet([x, -y]);
    }
    return;
  }
  const { x, y, width, height } = shape.getBBox();
  const [[left, top], [right, bottom]] = [toSheet([x, -y]), toSheet([x + width, -y - height])];
  const between = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ most) =>
    SHARES.map((share) => Math.max(from, 0) + share * (Math.min(to, most) - Math.max(from, 0)));
  const isOnIt = (/** @type {Pair} */ place) => {
    const [east, north] = fromSheet(place);
    const point = new DOMPoint(east, -north);
    return shape.isPointInFill(point) && !above.some((other) => other.isPointInFill(point));
  };
  if (right < 0 || bottom < 0 || left > drawn.width || top > drawn.height) return;
  // A name that lies wholly on its terrain is better than one that only has its middle there.
  for (const reach of [halfWidth, 0]) {
    for (const down of between(top, bottom, drawn.height)) {
      for (const across of between(left, right, drawn.width)) {
        if ([-reach, reach].every((off) => isOnIt([across + off, down]))) yield [across, down];
      }
    }
  }
}

/** Puts each name on its terrain, clear of the tokens and of the other names. */
export function nameGround() {
  const shapes = /** @type {SVGGeometryElement[]} */ ([...layer(".world").querySelectorAll("[data-ground] > .base")]);
  const names = [...layer(".names").querySelectorAll("[data-names]")].map((name) => ({ name, half: name.clientWidth / 2 + 3 }));
  const taken = stage.clusters.map(edgesOf);
  const isClear = (/** @type {Edges} */ { left, top, right, bottom }) =>
    left > 0 && top > 0 && right < drawn.width && bottom < drawn.height &&
    !taken.some((other) => left < other.right && other.left < right && top < other.bottom + 4 && other.top - 16 < bottom);
  const found = shapes.map((_, index) => shapes.length - 1 - index).map((index) => {
    const [shape, { name, half } = { half: 0 }] = [shapes[index], names[index]];
    const above = shapes.slice(index + 1).filter((other) => other.matches(".area"));
    for (const [x, y] of shape ? placesOn(shape, above, half) : []) {
      const edges = edgesOf({ x, y, width: 2 * half, height: 16 });
      if (!isClear(edges)) continue;
      taken.push(edges);
      return { name, place: /** @type {Pair} */ ([x, y]) };
    }
    return { name };
  });
  // Nothing is written until all has been read, or each name would cost a layout.
  for (const { name, place } of found) {
    name?.classList.toggle("placed", Boolean(place));
    if (name && place) put(name, place);
  }
}
