// Moves a fighter on the map: by dragging him, by tapping him and then a place, or by the arrow keys.
//
// The server says what each move would take. A tap on the map moves him at once only if the tap
// before it was on him. Any other shows the way and asks, so that no stray tap moves anyone.

import { pieceOf } from "./map-figures.js";
import { mover } from "./map-prospects.js";
import { liveryOf, svg } from "./map-signs.js";
import { ARROWS, drawn, layer, map, onDraw, onGrab, onPan, onTap, pairs, reveal, toField, toViewport, within } from "./map-view.js";
import { part, selection } from "./page.js";
import { fetchPart, inTurn, send } from "./server.js";

/** @import { Pair } from "./map-view.js" */

/**
 * @typedef {object} Aim A proposed move.
 * @property {string} who
 * @property {string} place The place, as a command spells it.
 * @property {Pair} spot
 * @property {"looking" | "asking" | "going"} intent Whether to show it, to offer it, or to make it.
 */

/** A finger must rest this long on a token that isn't selected, or it pans the map. */
const HOLD_MS = 250;
/** A second tap sooner than this is accidental, and confirms nothing. */
const DOUBLE_TAP_MS = 400;
const NEAR_PIXELS = 20;
const LONG_STEP = 5;

/** @type {Aim | undefined} */
let aim;
/** The server's last answer, and what it was about. @type {{ aim: Aim, way: Element } | undefined} */
let answer;
let isAsking = false;
/** The fighter whom the last tap was on. */
let lastTapped = "";
let lastTap = 0;
let revision = part("app").dataset.revision ?? "";
const trace = svg("svg", { "aria-hidden": "true" }, svg("path", { class: "halo" }), svg("path", {}), svg("circle", { r: 6 }));

const isPlane = () => Boolean(map()?.matches(".plane"));
const isPlayable = () => Boolean(map()?.querySelector(".proposal")) && !document.querySelector("#happenings[data-pending]");

/** @param {Aim | undefined} other */
const isAimedAt = (other) => aim?.who === other?.who && aim?.place === other?.place;

/**
 * The place under a pointer, which on a plane is the nearest whole yard.
 * @param {MouseEvent} event
 */
function placeAt(event) {
  const spot = toField(event);
  if (isPlane()) return onTheYard(spot);
  const zones = /** @type {SVGGeometryElement[]} */ ([...layer(".world").querySelectorAll("[data-zone] > .land")]);
  const place = zones.find((zone) => zone.isPointInFill(new DOMPoint(spot[0], -spot[1])))?.parentElement?.getAttribute("data-zone");
  return place ? { place, spot } : undefined;
}

/** @param {Pair} spot */
function onTheYard([x, y]) {
  /** @type {Pair} */
  const spot = [Math.round(x), Math.round(y)];
  return { place: spot.join(), spot };
}

/** @param {Aim | undefined} next */
function propose(next) {
  // On a plane the way that is drawn comes from the server, so a drag redraws nothing until that answers.
  const isDrawn = isPlane() && aim?.intent === "looking" && next?.intent === "looking" && aim.who === next.who;
  aim = next;
  if (aim?.who !== answer?.aim.who) answer = undefined;
  if (!isDrawn) showWay();
  askTheWay();
}

/** Only one request is out at a time, and the next is about wherever the pointer is by then. */
async function askTheWay() {
  if (isAsking) return;
  isAsking = true;
  while (aim && !isAimedAt(answer?.aim)) {
    const asked = aim;
    const [way] = await fetchPart(`/map/way?${new URLSearchParams({ who: asked.who, place: asked.place })}`);
    if (!way) aim = undefined;
    answer = way && aim?.who === asked.who ? { aim: asked, way } : undefined;
    showWay();
  }
  isAsking = false;
  if (aim?.intent === "going") go(aim);
}

/** A move that is refused, or that risks a fall, stays on offer. @param {Aim} going */
function go(going) {
  const button = answer?.way.querySelector(":scope:not([data-risky]) [data-go]");
  if (button instanceof HTMLElement) button.click();
  else propose({ ...going, intent: "asking" });
}

function showWay() {
  const proposal = layer(".proposal");
  if (!proposal) return;
  const piece = pieceOf(aim?.who);
  if (!aim || !answer || !piece) return proposal.replaceChildren();
  const { way } = answer;
  const points = pairs(way.getAttribute("data-points"));
  const places = (points.length ? points : [piece.at, aim.spot]).map(toViewport);
  const [x, y] = places.at(-1) ?? [0, 0];
  trace.setAttribute("class", `trace ${liveryOf(piece)} ${way.matches(".refused") ? "refused" : ""}`);
  for (const path of trace.querySelectorAll("path")) path.setAttribute("d", `M${places.join(" ")}`);
  trace.lastElementChild?.setAttribute("transform", `translate(${x} ${y})`);
  if (trace.parentElement !== proposal) proposal.replaceChildren(trace, way);
  else if (way.parentElement !== proposal) proposal.lastElementChild?.replaceWith(way);
  way.classList.toggle("asking-to-move", aim.intent === "asking" && isAimedAt(answer.aim));
  if (!(way instanceof HTMLElement)) return;
  // The label goes above the finger, and below it only where there is no room above.
  const top = y - way.offsetHeight - 34;
  way.style.translate = `${Math.max(4, Math.min(x - way.offsetWidth / 2, drawn.width - way.offsetWidth - 4))}px ${top < 4 ? y + 24 : top}px`;
}

/**
 * @param {string} who
 * @param {string} target
 */
const select = (who, target) => send({ url: `/panel?${new URLSearchParams({ who, target })}`, leads: Boolean(target) });

onGrab((press, heldFor) => {
  const element = press.target instanceof Element ? press.target.closest(".piece[data-movable]") : null;
  const who = element?.getAttribute("data-name");
  if (!element || !who || !isPlayable()) return undefined;
  if (press.pointerType === "touch" && who !== mover() && heldFor < HOLD_MS) return undefined;
  if (who !== mover() || selection().target) select(who, "");
  const ghost = Object.assign(document.createElement("div"), { className: `ghost ${liveryOf(pieceOf(who))}` });
  ghost.append(element.querySelector(".figure")?.cloneNode(true) ?? "");
  map()?.append(ghost);
  const start = placeAt(press);

  /** The piece under the pointer, where that is the one being dragged or one that he could fight. @param {PointerEvent} event */
  const over = (event) => {
    const other = pieceOf(document.elementFromPoint(event.clientX, event.clientY)?.closest(".piece")?.getAttribute("data-name"));
    return other === pieceOf(who) || (other?.side !== pieceOf(who)?.side && !other?.isOut) ? other : undefined;
  };
  /** @type {Element | undefined} */
  let lit;
  /** @param {Element} [foe] */
  const light = (foe) => {
    if (foe === lit) return;
    lit?.classList.remove("under-hand");
    (lit = foe)?.classList.add("under-hand");
  };
  /** @param {PointerEvent} event @param {Aim["intent"]} intent */
  const head = (event, intent) => {
    const [other, place] = [over(event), placeAt(event)];
    light(other?.element);
    propose(place && !other && place.place !== start?.place ? { who, ...place, intent } : undefined);
    return other;
  };
  const letGo = () => {
    ghost.remove();
    light();
  };
  return {
    move(event) {
      head(event, "looking");
      ghost.style.translate = within(event).map((pixels) => `${pixels}px`).join(" ");
      ghost.classList.toggle("left", event.clientX < press.clientX);
    },
    drop(event) {
      const other = head(event, "going");
      letGo();
      if (other && other !== pieceOf(who)) select(who, other.names[0] ?? "");
    },
    cancel() {
      letGo();
      propose(undefined);
    },
  };
});

onTap(async (event) => {
  const tapped = event.target instanceof Element ? event.target : null;
  const [held, offered, isDoubleTap] = [lastTapped, aim?.intent === "asking" ? aim : undefined, event.timeStamp - lastTap < DOUBLE_TAP_MS];
  lastTapped = tapped?.closest(".piece")?.getAttribute("data-name") ?? "";
  lastTap = event.timeStamp;
  // A zone's name is a button that moves him, and has to be held back from a tap that may be stray.
  const zone = event.detail > 0 && mover() && held !== mover() ? tapped?.closest("[data-place]")?.getAttribute("data-place") : undefined;
  if ((!zone && tapped?.closest("button, .piece")) || !isPlayable()) return propose(undefined);
  if (zone) event.stopPropagation();
  const place = zone ? { place: zone, spot: toField(event) } : placeAt(event);
  // The tap that selected him may not have been answered yet.
  await inTurn(() => {});
  const who = mover();
  if (!who || !place) return propose(undefined);
  if (offered) {
    const [[x, y], [tapX, tapY]] = [toViewport(offered.spot), toViewport(place.spot)];
    if (Math.hypot(x - tapX, y - tapY) < NEAR_PIXELS) return propose({ ...offered, intent: isDoubleTap ? "asking" : "going" });
  }
  propose({ who, ...place, intent: held === who ? "going" : "asking" });
});

// A tap on a fighter in the roster or the panel counts as one on his token.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest("#field")) lastTapped = target.closest("[data-pick]")?.getAttribute("data-pick") ?? "";
});

// After a fighter is clicked, a moving mouse shows the way as a drag would.
document.addEventListener("pointermove", (event) => {
  if (!lastTapped || lastTapped !== mover() || event.pointerType !== "mouse" || event.buttons || (aim && aim.intent !== "looking")) return;
  const isOnGround = event.target instanceof Element && event.target.matches("#field .viewport, #field .viewport :not(button, .piece, button *, .piece *)");
  const place = isOnGround ? placeAt(event) : undefined;
  propose(place && { who: lastTapped, ...place, intent: "looking" });
});

onPan(() => {
  lastTapped = "";
  showWay();
});
onDraw(showWay);

document.addEventListener(
  "keydown",
  (event) => {
    const who = event.target instanceof Element && event.target.closest("#field .piece[data-movable]")?.getAttribute("data-name");
    const [arrow, piece] = [ARROWS[event.key], pieceOf(who || "")];
    if (event.key === "Escape" && aim) {
      lastTapped = "";
      propose(undefined);
    } else if (event.key === "Enter" && aim?.intent === "asking" && aim.who === who) {
      const button = answer?.way.querySelector("[data-go]");
      if (isAimedAt(answer?.aim) && button instanceof HTMLElement) button.click();
      else propose({ ...aim, intent: "going" });
    } else if (arrow && who && piece && isPlane() && isPlayable() && !event.altKey && !event.metaKey) {
      if (who !== mover()) select(who, "");
      const [[x, y], step] = [aim?.who === who ? aim.spot : piece.at, event.shiftKey ? LONG_STEP : 1];
      const place = onTheYard([x + arrow[0] * step, y + arrow[1] * step]);
      reveal(place.spot);
      propose({ who, ...place, intent: "asking" });
    } else if (event.key === "Tab" && !event.shiftKey && who && aim?.intent === "asking" && answer?.way.querySelector("button")) {
      answer.way.querySelector("button")?.focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A way is out of date once the fight has moved on, and of no use once someone else is selected.
document.addEventListener("shown", () => {
  const { revision: now = "" } = part("app").dataset;
  if (now !== revision) [lastTapped, answer] = ["", undefined];
  if (now !== revision || (aim?.intent === "asking" && (aim.who !== mover() || selection().target))) propose(undefined);
  revision = now;
});

// The proposal closes when one of its buttons is tapped, even if the request then fails.
addEventListener("click", ({ target }) => target instanceof Element && target.closest(".proposal button") && propose(undefined));
