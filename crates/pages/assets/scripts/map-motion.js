// Shows briefly what has just happened: who moved which way, who struck, and who fell.

import { boxOf, pieceOf, stage } from "./map-figures.js";
import { actions } from "./map-signs.js";
import { layer, toSheet } from "./map-view.js";

/** @import { standings } from "./map-figures.js" */
/** @import { Pair } from "./map-view.js" */

const MOVE_MS = 600;
const BLOW_MS = 260;
const FALL_MS = 450;
/** Where several have acted, each sets off this long after the last, and all within `ALL_MS`. */
const TURN_MS = 250;
const ALL_MS = 1000;

/**
 * Keyframes that pass along places on the sheet at an even pace.
 * @param {Pair[]} places
 */
function along(places) {
  let gone = 0;
  const legs = places.map(([x, y], index) => {
    const [lastX, lastY] = places[index - 1] ?? [x, y];
    return { translate: `${x}px ${y}px`, far: (gone += Math.hypot(x - lastX, y - lastY)) };
  });
  return gone < 2 ? undefined : legs.map(({ translate, far }) => ({ translate, offset: far / gone }));
}

/**
 * @param {ReturnType<typeof standings>} before
 * @param {boolean} isNewStep After an undo, tokens only slide back.
 */
export function animate(before, isNewStep) {
  if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const done = isNewStep ? actions("latest") : [];
  const actors = [...new Set(done.map(({ who }) => pieceOf(who)))];
  const startOf = (/** @type {(typeof actors)[number]} */ piece) => Math.max(actors.indexOf(piece), 0) * Math.min(TURN_MS, ALL_MS / actors.length || 0);
  const blowOf = (/** @type {(typeof actors)[number]} */ piece) =>
    startOf(piece) + (done.some(({ who, through }) => through && pieceOf(who) === piece) ? MOVE_MS : 0);

  for (const [piece, { x, y }] of stage.boxes) {
    const was = before.get(piece.names[0] ?? "");
    if (!was) {
      piece.element.animate({ opacity: [0, 1] }, MOVE_MS);
      continue;
    }
    const own = done.filter(({ who }) => pieceOf(who) === piece);
    const way = along([toSheet(was.spot), ...own.flatMap(({ through = [] }) => through.map((corner) => toSheet(corner))), [x, y]]);
    const easing = own.some(({ kind }) => kind === "charge") ? "ease-in" : "ease-in-out";
    if (way) piece.element.animate(way, { duration: MOVE_MS, delay: startOf(piece), easing, fill: "backwards" });
    if (was.piece.isDown || !piece.isDown) continue;
    const striker = done.find(({ target }) => target && pieceOf(target) === piece);
    const fall = { rotate: [piece.element.matches(".left") ? "-75deg" : "75deg", "0deg"], translate: ["0 -30%", "0 0"], opacity: 1 };
    const delay = striker ? blowOf(pieceOf(striker.who)) + BLOW_MS / 2 : 0;
    piece.element.querySelector(".figure")?.animate(fall, { duration: FALL_MS, delay, easing: "ease-in", fill: "backwards" });
  }

  for (const { who, target, kind, hits } of done) {
    const [from, to, delay] = [boxOf(who), boxOf(target), blowOf(pieceOf(who))];
    if (!from || !to || from === to) continue;
    const share = (kind === "shot" ? -3 : kind === "charge" ? 20 : 10) / Math.hypot(to.x - from.x, to.y - from.y);
    const lunge = `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`;
    pieceOf(who)?.element.firstElementChild?.animate({ translate: ["0 0", lunge, "0 0"] }, { duration: BLOW_MS, delay });
    if (hits) pieceOf(target)?.element.firstElementChild?.animate({ rotate: ["0deg", "7deg", "-5deg", "0deg"] }, { duration: BLOW_MS, delay: delay + BLOW_MS / 2 });
  }

  // The signs are drawn for where everyone ends up.
  if (!done.some(({ through }) => through)) return;
  const arrival = { duration: BLOW_MS, delay: startOf(actors.at(-1)) + MOVE_MS, fill: /** @type {const} */ ("backwards") };
  for (const signs of [".ties", ".footings"]) layer(signs).animate({ opacity: [0, 1] }, arrival);
}
