// Whatever is being worked on in the builder's map is a few points, which its handles move.

import { drawn, fromSheet, map, pairs, toSheet } from "./map-view.js";

/** @import { Pair } from "./map-view.js" */

/**
 * @typedef {object} Shape
 * @property {string} chosen What the server calls it, such as `ground:2`. Terrain that is still being drawn is a `sketch`.
 * @property {Pair[]} points A fighter's place, terrain's corners, a zone's middle or a picture's north-east corner.
 * @property {boolean} [isLine]
 */
/**
 * @typedef {object} Handle
 * @property {string} key
 * @property {"grip" | "corner" | "edge" | "joiner"} look
 * @property {string} label
 * @property {Pair} at
 * @property {(to: Pair) => Pair[]} [moved] Returns the shape's points with the handle at `to`. A handle without this is dropped on a zone.
 * @property {Pair[]} [without] The shape's points if this corner is removed.
 * @property {string} [becomes] The key that it has once it has been moved.
 */

/** An edge that is shorter than this many pixels has no room for a handle. */
const SHORTEST_EDGE = 64;
/** How many pixels a grip stands off from what it would otherwise cover. */
const CLEARANCE = 30;

/** @param {Shape} shape */
export const kindOf = ({ chosen }) => chosen.split(":")[0];

/** @param {Shape} shape */
export const nameOf = ({ chosen }) => chosen.slice(chosen.indexOf(":") + 1);

export const isPlane = () => Boolean(map()?.matches(".plane"));

/** How far apart named zones are. */
export const spacing = () => Number(document.getElementById("plot")?.dataset.spacing ?? 0);

/**
 * @param {Pair} spot
 * @returns {Pair}
 */
export const onTheYard = ([x, y]) => [Math.round(x), Math.round(y)];

/**
 * @param {Pair} spot
 * @param {Pair} pixels
 */
function offBy(spot, [right, down]) {
  const [left, top] = toSheet(spot);
  return fromSheet([left + right, top + down]);
}

/**
 * @param {Pair[]} points
 * @returns {Pair}
 */
const middleOf = (points) => [points.reduce((sum, [x]) => sum + x, 0) / points.length, points.reduce((sum, [, y]) => sum + y, 0) / points.length];

/**
 * A copy of `points`, with `added` in the place of `count` of them.
 * @param {Pair[]} points
 * @param {number} start
 * @param {number} count
 * @param {Pair[]} added
 */
const spliced = (points, start, count, ...added) => [...points.slice(0, start), ...added, ...points.slice(start + count)];

/**
 * A handle that moves all the points.
 * @param {Pair[]} points
 * @param {Pair} at
 * @param {string} label
 * @returns {Handle}
 */
function grip(points, at, label) {
  /** @param {Pair} to */
  const moved = (to) => {
    /** @type {Pair} */
    const step = [to[0] - at[0], to[1] - at[1]];
    const [east, north] = isPlane() ? onTheYard(step) : step;
    return points.map(([x, y]) => /** @type {Pair} */ ([x + east, y + north]));
  };
  return { key: "whole", look: "grip", label, at, moved };
}

/**
 * @param {Shape} shape
 * @returns {Handle[]}
 */
function corners({ points, isLine }) {
  return points.map((at, nth) => ({
    key: `corner-${nth}`,
    look: "corner",
    label: `Corner ${nth + 1}`,
    at,
    moved: (to) => spliced(points, nth, 1, onTheYard(to)),
    without: points.length > (isLine ? 2 : 3) ? spliced(points, nth, 1) : undefined,
  }));
}

/**
 * @param {Shape} shape
 * @returns {Handle[]}
 */
function edges({ points, isLine }) {
  return points.flatMap((from, nth) => {
    const to = points[nth + 1] ?? (isLine ? from : points[0]) ?? from;
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) * drawn.across < SHORTEST_EDGE) return [];
    const moved = (/** @type {Pair} */ spot) => spliced(points, nth + 1, 0, onTheYard(spot));
    return [{ key: `edge-${nth}`, look: "edge", label: `A new corner after corner ${nth + 1}`, at: middleOf([from, to]), moved, becomes: `corner-${nth + 1}` }];
  });
}

/**
 * @param {Shape} shape
 * @returns {Handle[]}
 */
export function handlesOf(shape) {
  const { points, isLine } = shape;
  const [first] = points;
  if (!first) return [];
  switch (kindOf(shape)) {
    case "creature":
      return [grip(points, first, `Move ${nameOf(shape)}`)];
    case "ground":
      return [grip(points, offBy(middleOf(points), isLine ? [CLEARANCE, -CLEARANCE] : [0, 0]), "Move it all"), ...corners(shape), ...edges(shape)];
    case "sketch":
      return corners(shape);
    case "zone": {
      /** @type {Pair} */
      const foot = [first[0], first[1] - 0.42 * spacing()];
      const link = { key: "link", look: /** @type {const} */ ("joiner"), label: `Join ${nameOf(shape)} to another zone`, at: offBy(foot, [CLEARANCE * 0.7, 0]) };
      return [grip(points, offBy(foot, [-CLEARANCE * 0.7, 0]), `Move ${nameOf(shape)}`), link];
    }
    default: {
      const [width, half] = first;
      const moved = (/** @type {Pair} */ [x]) => [Math.max(1, Math.round(x))].map((yards) => /** @type {Pair} */ ([yards, (half * yards) / width]));
      return [{ key: "width", look: "corner", label: "The battle map's width", at: [width, 0], moved }];
    }
  }
}

/**
 * The SVG path that shows a shape.
 * @param {Shape} shape
 */
export function outlineOf(shape) {
  const [[x, y] = [0, 0]] = shape.points;
  const through = (/** @type {Pair[]} */ points) => (points.length ? `M${points.map(([east, north]) => [east, -north]).join(" ")}` : "");
  switch (kindOf(shape)) {
    case "ground":
    case "sketch":
      return through(shape.points) + (shape.isLine || !shape.points.length ? "" : "Z");
    case "zone": {
      const zone = map()?.querySelector(`[data-zone="${CSS.escape(nameOf(shape))}"]`);
      const [[fromX, fromY] = [x, y]] = shape.points.length ? pairs(zone?.getAttribute("data-spot")) : [];
      const shifted = (/** @type {string} */ pair) => pairs(pair).map(([east, south]) => [east + x - fromX, south - y + fromY]).join();
      return zone?.querySelector(".land")?.getAttribute("d")?.replace(/-?[\d.]+,-?[\d.]+/g, shifted) ?? "";
    }
    case "nothing":
      return shape.points.length ? `M0,${y}H${x}V${-y}H0Z` : "";
    default:
      return "";
  }
}
