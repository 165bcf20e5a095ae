// Asks the browser never to delete the fights, once there are any, and warns if it won't agree.

/** The key of a value for this window, which is "unsaid" while the warning is still to be shown. */
const ASKED = "destrier has asked to persist";
const root = document.documentElement;
let isUsed = false;

/** @param {import("./messages.js").StorageState} storage */
export function noteStorage(storage) {
  root.toggleAttribute("data-refused", storage === "refused");
  isUsed = storage === "used";
}

export async function askToPersist() {
  if (!isUsed || (await navigator.storage?.persisted?.())) return;
  root.toggleAttribute("data-evictable", true);
  // It asks once for each window, since Firefox puts the question to the user.
  if (!sessionStorage.getItem(ASKED)) {
    sessionStorage.setItem(ASKED, "unsaid");
    if (await navigator.storage?.persist?.()) return root.removeAttribute("data-evictable");
  }
  // A page for printing has no notices.
  if (!document.getElementById("notice")) return;
  document.addEventListener("shown", warn);
  await warn();
}

/** Shows the warning if it would cover no question or line of help, and takes it back if one comes up. */
async function warn() {
  const { complain, dismissNotice } = await import("./page.js");
  if (document.querySelector("#panel[data-asks], dialog[open], #guide")) {
    if (!document.querySelector("#notice .unasked")) return;
    dismissNotice();
    sessionStorage.setItem(ASKED, "unsaid");
  } else if (sessionStorage.getItem(ASKED) === "unsaid" && document.querySelector("#notice:empty")) {
    sessionStorage.setItem(ASKED, "said");
    // The start screen has the same warning in its text.
    if (document.querySelector("#app .if-evictable")) return;
    const backup = Object.assign(document.createElement("a"), { className: "button unasked", href: "#/start/backup", download: "", textContent: "Save a backup" });
    complain("This browser may delete your fights when it is short of space. Save a backup before you leave.", backup);
  }
}
