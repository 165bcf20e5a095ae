// What is drawn among the tokens: where they really stand, and who is fighting whom.

import { edgesOf, grouped, unfolded } from "./map-crowd.js";
import { boxOf, pieceOf, stage } from "./map-figures.js";
import { layer, map } from "./map-view.js";

/** @import { Cluster } from "./map-crowd.js" */
/** @import { Box, Piece, Standing } from "./map-figures.js" */
/** @import { Pair } from "./map-view.js" */

/**
 * @typedef {object} Action A move or an attack of the latest step.
 * @property {string | null} who
 * @property {Pair[]} [through] The corners of a move.
 * @property {string | null} [target]
 * @property {"blow" | "charge" | "shot"} [kind]
 * @property {boolean} [hits]
 */

/** A block has a caption from this many tokens up. */
const LEAST_CAPTIONED = 3;
/** A cluster whose tokens are at more places than this has no lines to them. */
const MOST_LINES = 2;
/** When the computer has played a whole side, only its last few attacks are drawn. */
const MOST_ATTACKS = 3;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {"latest" | "pending"} which
 * @returns {Action[]}
 */
export const actions = (which) => JSON.parse(document.getElementById("happenings")?.dataset[which] ?? "[]");

/** @param {Piece | undefined} piece */
export const liveryOf = (piece) => [...(piece?.element.classList ?? [])].find((name) => name.startsWith("side-")) ?? "side-none";

/** @param {Cluster<Standing>} cluster */
const figuresIn = (cluster) => unfolded(cluster).flatMap(({ figure }) => figure ?? []);

/**
 * @param {Box} box
 * @param {string} classes
 */
const plate = ({ x, y, width, height }, classes, margin = 0) =>
  svg("rect", { class: classes, x: x - width / 2 - margin, y: y - height / 2 - margin, width: width + 2 * margin, height: height + 2 * margin, rx: 12 });

/**
 * A dot at each real place of a cluster that had to stand off it, with a line to the cluster.
 * @param {Cluster<Standing>} cluster
 */
function footing(cluster) {
  const { left, top, right, bottom } = edgesOf(cluster);
  const spots = grouped(figuresIn(cluster), ({ x, y }) => `${x} ${y}`);
  return spots.flatMap(([figure]) => {
    if (!figure || figure.piece.isOut || (cluster.figure && Math.hypot(figure.x - cluster.x, figure.y - cluster.y) < stage.size / 2)) return [];
    const d = `M${figure.x} ${figure.y}L${Math.min(Math.max(figure.x, left), right)} ${Math.min(Math.max(figure.y, top), bottom)}`;
    const line = spots.length <= MOST_LINES ? [svg("path", { d })] : [];
    return svg("g", { class: `footing ${liveryOf(figure.piece)}` }, ...line, svg("circle", { cx: figure.x, cy: figure.y, r: line.length ? 2.5 : 1.5 }));
  });
}

/**
 * Where tokens show only their numbers, their block says what they are.
 * @param {Cluster<Standing>} cluster
 */
function caption(cluster) {
  const figures = figuresIn(cluster);
  const { stem } = figures[0]?.piece ?? {};
  if (figures.length < LEAST_CAPTIONED || !stem || map()?.dataset.detail !== "numbers") return [];
  const [words, y] = [`${stem} ×${figures.length}`, cluster.y - cluster.height / 2 - 6];
  // The caption is left out where it would cover another cluster.
  const isInTheWay = (/** @type {Box} */ other) =>
    other !== cluster && Math.abs(other.x - cluster.x) < other.width / 2 + words.length * 3 && y > other.y - other.height / 2 - 4 && y - 12 < other.y + other.height / 2;
  return stage.clusters.some(isInTheWay) ? [] : svg("text", { class: "caption", x: cluster.x, y }, words);
}

/**
 * Where the line from the middle of a box toward a place leaves its token.
 * @param {Box} box
 * @param {{ x: number, y: number }} toward
 */
function rim(box, toward) {
  const [across, down] = [toward.x - box.x, toward.y - box.y];
  const share = Math.min(0.36 / Math.hypot(across / box.width, down / box.height), 0.4);
  return { x: box.x + across * share, y: box.y + down * share };
}

/**
 * @param {string | null | undefined} who
 * @param {string | null | undefined} target
 * @param {string} classes
 * @param {number} bend The share of its length that it curves by.
 */
function arrow(who, target, classes, bend) {
  const [from, to] = [boxOf(who), boxOf(target)];
  if (!from || !to || from === to) return [];
  const way = from.x <= to.x ? bend : -bend;
  const over = { x: (from.x + to.x) / 2 + (to.y - from.y) * way, y: (from.y + to.y) / 2 - (to.x - from.x) * way };
  const [start, end] = [rim(from, over), rim(to, over)];
  const d = `M${start.x} ${start.y}Q${over.x} ${over.y} ${end.x} ${end.y}`;
  const turn = (Math.atan2(end.y - over.y, end.x - over.x) * 180) / Math.PI;
  const head = svg("path", { class: "head", d: "M4 0-7-6-4.5 0-7 6z", transform: `translate(${end.x} ${end.y}) rotate(${turn})` });
  return svg("g", { class: `tie ${classes} ${liveryOf(pieceOf(who))}` }, svg("path", { class: "halo", d }), svg("path", { class: "shaft", d }), head);
}

/**
 * @param {number} x
 * @param {number} y
 */
const clash = (x, y) =>
  svg("g", { class: "clash", transform: `translate(${x} ${y})` }, svg("circle", { r: 10 }), svg("use", { href: "#draw-attack", x: -7.5, y: -7.5, width: 15, height: 15 }));

/** Two who face each other have crossed swords between them, and anyone else in a melee an arrow. */
function melees() {
  return [...stage.boxes].flatMap(([piece, from]) => {
    const to = piece.faces && stage.boxes.get(piece.faces);
    if (!to || piece.isOut) return [];
    const tie = arrow(piece.names[0], piece.faces?.names[0], "melee", 0);
    const isAbreast = Math.abs(from.x - to.x) < (from.width + to.width) * 0.7 && Math.abs(from.y - to.y) < from.height;
    if (piece.faces?.faces !== piece || !isAbreast) return tie;
    return from.x < to.x ? clash((from.x + from.width / 2 + to.x - to.width / 2) / 2, (from.y + to.y) / 2 - stage.size / 4) : [];
  });
}

/**
 * The sides of a knot in a zone are all engaged, whoever struck last.
 * @param {Cluster<Standing>} cluster
 */
function front({ x, y, parts }) {
  return parts.slice(1).map((side, index) => {
    const before = parts[index] ?? side;
    return clash(x + (before.x + before.width / 2 + side.x - side.width / 2) / 2, y - stage.size / 4);
  });
}

export function drawSigns() {
  const isPlane = map()?.matches(".plane");
  const all = stage.clusters.flatMap(unfolded);
  const blocks = stage.clusters.filter((cluster) => isPlane && !cluster.figure && cluster.kin !== "knot" && !figuresIn(cluster)[0]?.isBystander);
  layer(".footings").replaceChildren(
    ...blocks.map((cluster) => plate(cluster, `block ${liveryOf(figuresIn(cluster)[0]?.piece)}`, 2)),
    ...all.filter(({ isKnot }) => isKnot).map((cluster) => plate(cluster, "knot")),
    ...(isPlane ? stage.clusters.flatMap(footing) : []),
  );
  const pending = actions("pending").filter(({ target }) => target);
  const attacks = pending.length ? pending : actions("latest").filter(({ target }) => target).slice(-MOST_ATTACKS);
  layer(".ties").replaceChildren(
    ...blocks.flatMap(caption),
    ...(isPlane ? melees() : all.filter(({ isFront }) => isFront).flatMap(front)),
    ...attacks.flatMap(({ who, target, kind, hits }) => arrow(who, target, `${kind} ${hits || pending.length ? "hit" : "missed"}`, kind === "shot" ? 0.1 : 0.45)),
  );
}
