// Finds room for tokens that would cover one another. All of this is in pixels, and touches no page.
//
// Those in a melee face each other in a "knot", friends who overlap form up in a "block", and
// whatever still overlaps is pushed apart in the direction that it really lies.

/** @import { Edges } from "./map-view.js" */

/**
 * @typedef {object} Figure
 * @property {number} x Where it really is.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} side
 * @property {boolean} isBystander Whether it is out of the fight, or on no side.
 * @property {string} kin Tokens of one kin may form a block.
 * @property {string} knot A key that is shared by everyone in one melee, and by nobody else.
 */

/**
 * @template {Figure} F
 * @typedef {object} Cluster One token, or several that are placed as one.
 * @property {number} x Its middle.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string} kin
 * @property {F} [figure]
 * @property {boolean} [isKnot]
 * @property {boolean} [isFront] Whether its parts are the sides of a knot.
 * @property {Cluster<F>[]} parts Their `x` and `y` are from its middle.
 */

const GAP = 2;
/** The room between the two sides of a knot, for the sign of their fight. */
const FRONT = 14;
const KNOT_PADDING = 3;
const MOST_PASSES = 100;
export const USUAL_BREADTH = 0.5;

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} value
 */
export const mean = (items, value) => items.reduce((sum, item) => sum + value(item), 0) / items.length;

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} key
 */
export function grouped(items, key) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(key(item)) ?? [];
    group.push(item);
    groups.set(key(item), group);
  }
  return [...groups.values()];
}

/** @param {number[]} values */
const spread = (values) => Math.max(...values) - Math.min(...values);

/**
 * @template {Figure} F
 * @param {F} figure
 * @returns {Cluster<F>}
 */
const alone = (figure) => ({ x: figure.x, y: figure.y, width: figure.width, height: figure.height, kin: figure.kin, figure, parts: [] });

/**
 * Sets rows of clusters one under another, each centred, around the mean of where they are.
 * @template {Figure} F
 * @param {Cluster<F>[][]} rows
 * @returns {Cluster<F>}
 */
function stacked(rows, gap = GAP) {
  const widths = rows.map((row) => row.reduce((sum, cluster) => sum + cluster.width + gap, -gap));
  const heights = rows.map((row) => Math.max(...row.map((cluster) => cluster.height)));
  const height = heights.reduce((sum, each) => sum + each + GAP, -GAP);
  let top = -height / 2;
  const parts = rows.flatMap((row, index) => {
    let left = -(widths[index] ?? 0) / 2;
    const middle = top + (heights[index] ?? 0) / 2;
    top += (heights[index] ?? 0) + GAP;
    return row.map((cluster) => ({ ...cluster, x: (left += cluster.width + gap) - gap - cluster.width / 2, y: middle }));
  });
  const all = rows.flat();
  return { x: mean(all, ({ x }) => x), y: mean(all, ({ y }) => y), width: Math.max(...widths), height, kin: all[0]?.kin ?? "", parts };
}

/**
 * Forms clusters up in ranks that keep roughly their shape and their order.
 * @template {Figure} F
 * @param {Cluster<F>[]} clusters
 * @param {number} [breadth] Less than 1 makes the block narrower.
 */
function block(clusters, breadth = USUAL_BREADTH) {
  if (clusters.length === 1 && clusters[0]) return clusters[0];
  const [width, height] = [mean(clusters, (cluster) => cluster.width), mean(clusters, (cluster) => cluster.height)];
  const slack = Math.sqrt(clusters.length * width * height) / 2;
  const [across, down] = [spread(clusters.map(({ x }) => x)), spread(clusters.map(({ y }) => y))];
  const columns = Math.max(1, Math.round(Math.sqrt((clusters.length * breadth * (across + slack) * height) / ((down + slack) * width))));
  const ranks = Math.ceil(clusters.length / columns);
  const isLong = across > down;
  // They are sorted along the axis on which they are most spread, so that each stays near his place.
  const dealt = [...clusters].sort((one, other) => (isLong ? one.x - other.x : one.y - other.y));
  const files = grouped(dealt.entries(), ([index]) => Math.floor(index / (isLong ? ranks : columns)));
  const lines = files.map((file) => file.map(([, cluster]) => cluster).sort((one, other) => (isLong ? one.y - other.y : one.x - other.x)));
  return stacked(isLong ? Array.from({ length: ranks }, (_, rank) => lines.flatMap((file) => file[rank] ?? [])) : lines);
}

/**
 * Sets the sides of a melee face to face, with any bystanders below them.
 * @template {Figure} F
 * @param {F[]} figures
 * @returns {Cluster<F>}
 */
function knot(figures) {
  const [fighters, bystanders] = [figures.filter((one) => !one.isBystander), figures.filter((one) => one.isBystander)];
  const sides = grouped(fighters, ({ side }) => side).map((side) => block(side.map(alone), 0.3));
  const front = sides.length ? [{ ...stacked([sides.sort((one, other) => Math.round(one.x - other.x))], FRONT), isFront: true }] : [];
  const rest = bystanders.length ? [block(bystanders.map(alone), 2)] : [];
  const whole = stacked([...front, ...rest].map((cluster) => [cluster]));
  return { ...whole, width: whole.width + 2 * KNOT_PADDING, height: whole.height + 2 * KNOT_PADDING, kin: "knot", isKnot: true };
}

/**
 * How far two clusters overlap, across and down. Either is negative where they don't.
 * @param {Cluster<Figure>} one
 * @param {Cluster<Figure>} other
 */
const overlap = (one, other) => ({
  across: (one.width + other.width) / 2 - Math.abs(one.x - other.x),
  down: (one.height + other.height) / 2 - Math.abs(one.y - other.y),
});

/**
 * Gathers clusters of one kin into blocks, wherever a nudge wouldn't part them.
 * @template {Figure} F
 * @param {Cluster<F>[]} clusters
 * @param {number} breadth
 */
function formedUp(clusters, breadth) {
  /** @type {{ members: Cluster<F>[], cluster: Cluster<F> }[]} */
  const blocks = [];
  for (const together of grouped(clusters, ({ x, y }) => `${x} ${y}`)) {
    const fresh = { members: together, cluster: block(together, breadth) };
    const isInTheWay = (/** @type {typeof fresh} */ { cluster }) => {
      const { across, down } = overlap(cluster, fresh.cluster);
      const share = cluster.figure && fresh.cluster.figure ? 1 / 3 : 0;
      return across > share * cluster.width && down > share * cluster.height;
    };
    for (let index; (index = blocks.findIndex(isInTheWay)) >= 0; ) {
      fresh.members = [...(blocks.splice(index, 1)[0]?.members ?? []), ...fresh.members];
      fresh.cluster = block(fresh.members, breadth);
    }
    blocks.push(fresh);
  }
  return blocks.map(({ cluster }) => cluster);
}

/**
 * Pushes each overlapping pair apart along the axis that it really lies on, so that west stays west.
 * @param {Cluster<Figure>[]} clusters
 */
export function pushApart(clusters) {
  const placed = clusters.map((cluster) => ({ cluster, x: cluster.x, y: cluster.y, weight: cluster.width * cluster.height }));
  for (let pass = 0, isClear = false; pass < MOST_PASSES && !isClear; pass++) {
    isClear = true;
    for (const one of placed) {
      for (const other of placed) {
        if (other === one) break;
        const [width, height] = [(one.cluster.width + other.cluster.width) / 2, (one.cluster.height + other.cluster.height) / 2];
        if (Math.abs(one.cluster.x - other.cluster.x) >= width || Math.abs(one.cluster.y - other.cluster.y) >= height) continue;
        const axis = Math.abs(one.x - other.x) / width >= Math.abs(one.y - other.y) / height ? "x" : "y";
        const way = Math.sign(one[axis] - other[axis]) || 1;
        const push = way * ((axis === "x" ? width : height) + 3 * GAP) - (one.cluster[axis] - other.cluster[axis]);
        const share = other.weight / (one.weight + other.weight);
        one.cluster[axis] += push * share;
        other.cluster[axis] -= push * (1 - share);
        isClear = false;
      }
    }
  }
}

/**
 * Places tokens on a plane, each as near as it can be to where it really is.
 * @template {Figure} F
 * @param {F[]} figures
 * @param {number} [breadth] That of their blocks.
 */
export function onAPlane(figures, breadth = USUAL_BREADTH) {
  const clusters = grouped(figures, (figure) => figure.knot).flatMap((melee) => {
    const isTight = spread(melee.map(({ x }) => x)) < mean(melee, ({ width }) => width) && spread(melee.map(({ y }) => y)) < mean(melee, ({ height }) => height);
    return melee.length > 1 && isTight ? [knot(melee)] : melee.map(alone);
  });
  const blocks = grouped(clusters, ({ kin }) => kin).flatMap((kin) => formedUp(kin, breadth));
  pushApart(blocks);
  return blocks;
}

/**
 * Sets the tokens of a zone in rows, in the middle of its room.
 * @template {Figure} F
 * @param {F[]} figures
 * @param {Edges} room
 * @returns {Cluster<F>}
 */
export function inARoom(figures, { left, top, right, bottom }) {
  const clusters = grouped(figures, (figure) => figure.knot).flatMap((melee) => (melee.length > 1 ? [knot(melee)] : melee.map(alone)));
  // Where they can't all fit, they spill over by the same share each way.
  const area = clusters.reduce((sum, { width, height }) => sum + width * height, 0);
  const widest = (right - left) * Math.sqrt(Math.max(1, (1.2 * area) / ((right - left) * Math.max(bottom - top, 1))));
  /** @type {Cluster<F>[][]} */
  const rows = [];
  let used = Infinity;
  for (const cluster of clusters) {
    if (used + cluster.width > widest) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(cluster);
    used += cluster.width + GAP;
  }
  const whole = stacked(rows);
  return { ...whole, x: (left + right) / 2, y: Math.max((top + bottom) / 2, top + whole.height / 2) };
}

/**
 * Gives a cluster and all that is within it, each at its place on the sheet.
 * @template {Figure} F
 * @param {Cluster<F>} cluster
 * @returns {Cluster<F>[]}
 */
export const unfolded = (cluster) => [cluster, ...cluster.parts.flatMap((part) => unfolded({ ...part, x: cluster.x + part.x, y: cluster.y + part.y }))];

/**
 * @param {{ x: number, y: number, width: number, height: number }} box
 * @returns {Edges}
 */
export const edgesOf = ({ x, y, width, height }) => ({ left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 });
