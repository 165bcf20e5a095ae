// The things that a GM does in the builder and in My characters.

export async function saved(tab) {
  await tab.page.locator("body:not([data-busy], [data-saving])").waitFor();
}

export async function tap(tab, name, within) {
  await tab.tap(name, within);
  await saved(tab);
}

/** Types into fields by their labels, leaving each as a hand would. */
export async function fill(tab, within, fields) {
  for (const [label, text] of Object.entries(fields)) {
    await within.getByLabel(label, { exact: true }).first().fill(text);
    await tab.page.keyboard.press("Tab");
  }
  await saved(tab);
}

export async function addTo(tab, within, list, name) {
  await within.getByLabel(`Add to ${list}`).last().fill(name);
  await tab.page.keyboard.press("Enter");
  await saved(tab);
}

export async function choose(tab, name) {
  // A closed dialog still holds the last list.
  await tab.dialog.waitFor();
  await tab.dialog.locator("#findings").evaluate((list) => {
    globalThis.hasSearched = false;
    new MutationObserver(() => (globalThis.hasSearched = true)).observe(list, { attributeFilter: ["aria-busy"] });
  });
  await tab.dialog.getByLabel("Search by name").fill(name);
  await tab.page.waitForFunction(() => globalThis.hasSearched);
  await tab.dialog.locator("#findings:not([aria-busy])").getByText(name, { exact: true }).click();
  await tab.dialog.waitFor({ state: "hidden" });
  await saved(tab);
}

/** Gives the new fighter's card. */
export async function enlist(tab, side, fighter) {
  const camp = tab.page.getByRole("region", { name: `Side ${side}` });
  await tap(tab, "Add a fighter", camp);
  await choose(tab, fighter);
  return camp.locator(".card").last();
}

export async function mount(tab, card, name) {
  await card.getByRole("button", { name: /^Rides/ }).click();
  await choose(tab, name);
}
