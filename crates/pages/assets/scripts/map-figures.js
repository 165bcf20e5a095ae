// Chooses how large the tokens can be, and places them on the sheet.

import { USUAL_BREADTH, edgesOf, grouped, inARoom, mean, onAPlane, pushApart, unfolded } from "./map-crowd.js";
import { drawn, fittedSize, fromSheet, layer, map, pairs, toSheet } from "./map-view.js";

/** @import { Figure, Cluster } from "./map-crowd.js" */
/** @import { Edges, Pair } from "./map-view.js" */

/**
 * @typedef {object} Piece A creature on the ground with whoever is on it, as the page has it.
 * @property {HTMLElement} element
 * @property {string[]} names
 * @property {Pair} at
 * @property {number} side
 * @property {boolean} isOut
 * @property {boolean} isDown Whether it is out, or only lying on the ground.
 * @property {string} stem The part of its name before a number, or nothing where it has none.
 * @property {string} knot
 * @property {Pair} drawing The width and height of its drawing, where a rider is 1 tall.
 * @property {Record<string, Pair>} caption The width and height of its words, at each level of detail.
 * @property {Piece} [faces]
 */
/** @typedef {Figure & { piece: Piece }} Standing */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** The heights that a rider may have, from the best. */
const SIZES = [92, 76, 64, 54, 46, 40, 34, 28];
/** This many tokens or more count as a crowd. */
const CROWD = 16;
/** Among terrain, a larger token would seem to stand on the terrain next to its own. */
const MOST_SIZE_AMONG_GROUND = 64;
const LEAST_EASY_SIZE = 40;
const DRAWING_HEIGHT = 94;
/** The share of the viewport that tokens may cover. */
const MOST_COVER = 0.26;
/** The share of the viewport that one block of tokens may cover. */
const MOST_BLOCK = 0.17;
/** How far tokens may be from their places on average, as a share of the viewport, to be a size larger. */
const MOST_STRAY = { amongGround: 0.022, inTheOpen: 0.05 };
/** The pixels by which tokens may stick out of a zone's room. */
const SPILL = 10;
/** The layouts that are tried for the smallest tokens, from the best. */
const CROWD_LAYOUTS = [
  { hasMelees: true, breadth: USUAL_BREADTH },
  { hasMelees: true, breadth: 1 },
  { hasMelees: false, breadth: USUAL_BREADTH },
  { hasMelees: false, breadth: 1 },
  { hasMelees: false, breadth: 2 },
];

/** @param {number} size */
const detailAt = (size) => (size >= 64 ? "full" : size >= 46 ? "names" : "numbers");

const hasGround = () => Boolean(layer("[data-ground], image"));

/** @type {Piece[]} */
let pieces = [];
/** @type {Map<string, Piece>} */
let byName = new Map();
/** What stands on the sheet now. */
export const stage = {
  size: 0,
  /** Whether even the smallest tokens have too little room. */
  isCrammed: false,
  /** @type {Cluster<Standing>[]} */
  clusters: [],
  /** @type {Map<Piece, Box>} */
  boxes: new Map(),
};
/** The scale at which `stage.size` was chosen. */
let sizedFor = 0;

/** @param {string | null | undefined} name The name of anyone in the piece. */
export const pieceOf = (name) => byName.get(name ?? "");

/** @param {string | null | undefined} name */
export function boxOf(name) {
  const piece = pieceOf(name);
  return piece && stage.boxes.get(piece);
}

/** Where each creature's token is drawn on the map. In a crowd, that isn't exactly where the creature is. */
export function standings() {
  const standing = (/** @type {[Piece, Box]} */ [piece, { x, y }]) =>
    piece.names.map((name) => /** @type {const} */ ([name, { piece, spot: fromSheet([x, y]) }]));
  return new Map([...stage.boxes].flatMap(standing));
}

/** Reads the pieces from a page that has changed. */
export function readPieces() {
  pieces = [...layer(".pieces").children].map((child, index) => {
    const element = /** @type {HTMLElement} */ (child);
    const { at, side = "-1", room, group } = element.dataset;
    const length = (/** @type {string} */ name) => Number(element.querySelector(".figure")?.getAttribute(name)) / DRAWING_HEIGHT;
    return {
      element,
      names: [...element.querySelectorAll("[data-creature]")].map((token) => token.getAttribute("data-creature") ?? ""),
      at: pairs(at)[0] ?? [0, 0],
      side: Number(side),
      isOut: element.matches(".out"),
      isDown: element.matches(".down, .out"),
      stem: element.querySelector(".lead .stem")?.textContent?.trim() ?? "",
      knot: room ? `${room} ${group}` : String(index),
      drawing: [length("width"), length("height")],
      caption: {},
    };
  });
  byName = new Map(pieces.flatMap((piece) => piece.names.map((name) => [name, piece])));
  for (const piece of pieces) {
    piece.faces = pieceOf(piece.element.dataset.faces);
    if (!piece.faces || piece.element.dataset.room) continue;
    const [own, joined] = [piece.knot, piece.faces.knot];
    for (const other of pieces) if (other.knot === own) other.knot = joined;
  }
}

/** @param {number} size */
function showAt(size, detail = detailAt(size)) {
  const field = /** @type {HTMLElement} */ (map());
  field.style.setProperty("--size", `${size}px`);
  if (field.dataset.detail !== detail) field.dataset.detail = detail;
}

/**
 * @param {number} size
 * @returns {Standing[]}
 */
function figuresAt(size) {
  const detail = detailAt(size);
  if (!pieces[0]?.caption[detail]) {
    showAt(0, detail);
    for (const { caption, element } of pieces) caption[detail] = [element.offsetWidth, element.offsetHeight];
  }
  return pieces.map((piece) => {
    const [[x, y], [width, height] = [0, 0], { side, knot, drawing }] = [toSheet(piece.at), piece.caption[detail], piece];
    const [kin, isBystander] = [`${side} ${piece.isOut || piece.stem} ${piece.element.matches(".in-ambush")}`, side < 0 || piece.isOut];
    return { piece, x, y, side, knot, kin, isBystander, width: Math.max(drawing[0] * size, width), height: drawing[1] * size + height };
  });
}

/**
 * The part of the sheet that an element's `data-room` has.
 * @param {HTMLElement} element
 * @returns {Edges}
 */
export function roomOf(element) {
  const [[left, bottom] = [0, 0], [right, top] = [0, 0]] = pairs(element.dataset.room).map((corner) => toSheet(corner));
  return { left, top, right, bottom };
}

/** @param {Standing[]} figures */
function inZones(figures) {
  const signposts = new Map([...layer(".names").children].map((signpost) => [signpost.getAttribute("data-room"), signpost]));
  let fits = true;
  const clusters = grouped(figures, ({ piece }) => piece.element.dataset.room).map((together) => {
    const { element } = /** @type {Standing} */ (together[0]).piece;
    const room = roomOf(element);
    room.top += signposts.get(element.dataset.room ?? "")?.clientHeight ?? 0;
    const cluster = inARoom(together, room);
    fits &&= cluster.width <= room.right - room.left + SPILL && cluster.height <= room.bottom - room.top + SPILL;
    return cluster;
  });
  if (!fits) pushApart(clusters);
  return { clusters, fits };
}

/**
 * Places tokens that can't be any smaller, so that they spill as little as they can from a fitted
 * view. Blocks are widened first. Then melees are broken up, and only arrows show who fights whom.
 * @param {Standing[]} figures
 */
function closedUp(figures) {
  const [own, [width, height], zoom] = [around(figures), fittedSize(), Math.max(drawn.zoom, 1)];
  const [widest, tallest] = [Math.max(own.right - own.left, width * zoom), Math.max(own.bottom - own.top, height * zoom)];
  const withNoMelees = figures.map((figure, nth) => ({ ...figure, knot: String(nth) }));
  let best = { clusters: stage.clusters, spill: Infinity };
  for (const { hasMelees, breadth } of CROWD_LAYOUTS) {
    const clusters = onAPlane(hasMelees ? figures : withNoMelees, breadth);
    const { left, top, right, bottom } = around(clusters);
    const spill = Math.max(right - left - widest, 0) + Math.max(bottom - top - tallest, 0);
    if (spill < best.spill) best = { clusters, spill };
    if (spill === 0) break;
  }
  return best.clusters;
}

/**
 * @param {Standing[]} figures
 * @param {number} size
 */
function inTheOpen(figures, size) {
  const place = size === SIZES.at(-1) ? closedUp : onAPlane;
  // In a crowd, those who are out lie under the rest, and push nobody aside.
  const clusters = grouped(figures, ({ piece }) => piece.isOut && figures.length >= CROWD && detailAt(size) === "numbers").flatMap((some) => place(some));
  const placed = clusters.flatMap(unfolded).flatMap(({ figure, x, y }) => (figure ? [{ figure, stray: Math.hypot(x - figure.x, y - figure.y) }] : []));
  // Those who share a spot, or a melee, can't help standing a little way off it.
  const melees = new Set(figures.filter(({ piece }) => piece.faces).map(({ knot }) => knot));
  const sharing = grouped(placed, ({ figure }) => (melees.has(figure.knot) ? figure.knot : String(figure.piece.at)));
  const needless = sharing.flatMap((all) => all.map(({ figure, stray }) => Math.max(0, stray - 0.55 * Math.sqrt((all.length - 1) * figure.width * figure.height))));
  const isModest = clusters.every(({ width, height }) => width * height < MOST_BLOCK * drawn.width * drawn.height * drawn.zoom);
  const mostStray = hasGround() ? MOST_STRAY.amongGround : MOST_STRAY.inTheOpen;
  return { clusters, fits: isModest && mean(needless, (stray) => stray) <= mostStray * Math.min(drawn.width, drawn.height) };
}

/** Arranges the tokens at the largest size that leaves them readable where they are. */
function arranged() {
  const isPlane = map()?.matches(".plane");
  const largest = Math.min(Math.min(drawn.width, drawn.height) / (isPlane ? 6 : 4), isPlane && hasGround() ? MOST_SIZE_AMONG_GROUND * Math.max(drawn.zoom, 1) : Infinity);
  // Tokens would twitch from one move to the next if they grew whenever they just could.
  const nextLarger = drawn.across === sizedFor ? SIZES[SIZES.indexOf(stage.size) - 1] : undefined;
  const room = MOST_COVER * drawn.width * drawn.height * drawn.zoom;
  const area = pieces.reduce((sum, { drawing: [width, height] }) => sum + width * height, 0);
  const sizes = SIZES.filter((size) => size === SIZES.at(-1) || (size <= largest && size !== nextLarger && area * size * size <= room));
  let best = { size: 0, clusters: stage.clusters, isCrammed: false };
  for (const size of sizes) {
    const { clusters, fits } = isPlane ? inTheOpen(figuresAt(size), size) : inZones(figuresAt(size));
    best = { size, clusters, isCrammed: !fits };
    if (fits) break;
  }
  return best;
}

/**
 * @param {Box[]} boxes
 * @returns {Edges}
 */
function around(boxes) {
  const each = (/** @type {keyof Edges} */ edge) => boxes.map((box) => edgesOf(box)[edge]);
  return { left: Math.min(...each("left")), top: Math.min(...each("top")), right: Math.max(...each("right")), bottom: Math.max(...each("bottom")) };
}

/** What the tokens would cover of the sheet, if there are any. */
export const covered = () => (pieces.length ? around(arranged().clusters) : undefined);

/** Whether the tokens would be too small to read, at the scale that the sheet is `drawn` for. */
export function wouldBeCramped() {
  const { size, isCrammed } = arranged();
  return isCrammed || size < Math.min(LEAST_EASY_SIZE, drawn.width / 16);
}

export function placeFigures() {
  Object.assign(stage, arranged());
  sizedFor = drawn.across;
  showAt(stage.size);
  stage.boxes = new Map(stage.clusters.flatMap(unfolded).flatMap((cluster) => (cluster.figure ? [[cluster.figure.piece, cluster]] : [])));
  for (const [piece, { x, y }] of stage.boxes) {
    piece.element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    piece.element.classList.toggle("left", (lookedAt(piece, x, y)?.x ?? Infinity) < x);
  }
}

/**
 * Everyone looks at the foe whom they are fighting, or else at the nearest.
 * @param {Piece} piece
 * @param {number} x
 * @param {number} y
 */
function lookedAt(piece, x, y) {
  if (piece.faces) return stage.boxes.get(piece.faces);
  let [nearest, least] = [/** @type {Box | undefined} */ (undefined), Infinity];
  for (const [other, box] of stage.boxes) {
    if (other.side === piece.side || other.side < 0 || other.isOut) continue;
    const distance = (box.x - x) ** 2 + (box.y - y) ** 2;
    if (distance < least) [nearest, least] = [box, distance];
  }
  return nearest;
}
