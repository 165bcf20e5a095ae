// Which parts of the fight screen are in view: a phone's one section under the map, and the log.
// The choice is kept on `body`, which no reply from the server replaces.

const { body } = document;

body.toggleAttribute("data-tucked", !matchMedia("(min-height: 860px)").matches);

/** The line of the roster that was current when it was last looked at. */
let current = "";

/** @param {string} id The id of the section to show. */
export function showPane(id) {
  body.dataset.pane = id;
  markPanes();
  // A list that is out of view can't be scrolled.
  if (id === "roster") followTheTurn();
}

export function openLog() {
  body.removeAttribute("data-tucked");
  showPane("log");
}

/** Marks the button of the section that is shown, and scrolls the roster to whoever acts next. */
export function markPanes() {
  const tabs = [...document.querySelectorAll(".panes [data-pane]")];
  const ids = tabs.map((tab) => tab.getAttribute("data-pane") ?? "");
  if (!ids.includes(body.dataset.pane ?? "")) body.dataset.pane = ids[0] ?? "";
  for (const [nth, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(ids[nth] === body.dataset.pane));
  document.querySelector("[data-tuck]")?.setAttribute("aria-expanded", String(!body.hasAttribute("data-tucked")));

  const now = document.querySelector("#roster [aria-current]")?.id ?? "";
  if (now !== current) followTheTurn();
  current = now;
}

/** The current line is always in sight, since it sticks. So the list is scrolled by its neighbours. */
function followTheTurn() {
  revealLine(":has(+ [aria-current])");
  revealLine("[aria-current] + li");
}

/** @param {string} selector Picks a line of the roster. */
export function revealLine(selector) {
  document.querySelector(`#roster li${selector}`)?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.pane) showPane(button.dataset.pane);
  if (button?.hasAttribute("data-tuck")) {
    body.toggleAttribute("data-tucked");
    markPanes();
  }
});
