// Every screen and dialog goes through axe, by day and by night, and a fight is played by keyboard.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import { PHONE, isSite, launch, table } from "../harness.js";

const browser = await launch();
after(() => browser.close());

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const STAT_BLOCKS = {
  stable: "Ferryman (Rival)\nBrawn 3, Agility 2, Soak 4, Wounds 12, Smudge 2",
  "dark-ages": "Ferryman\nStrength 3, Dexterity 2, Stamina 3, Smudge 2\nAbilities: Melee 2",
};

/**
 * Returns a check of whatever `tab` shows, which adds each finding to `findings`. With `SHOTS` set
 * to a folder, a picture goes there.
 */
const examiner = (tab, findings) => async (screen) => {
  const { width } = tab.page.viewportSize();
  if (process.env.SHOTS) await tab.page.screenshot({ path: path.join(process.env.SHOTS, `${screen.replace(/\W+/g, "-").replace(/^-/, "")}-${width}.png`) });
  const found = await tab.barriers();
  await tab.page.emulateMedia({ colorScheme: "dark" });
  found.push(...(await tab.barriers(["color-contrast", "link-in-text-block"])).map((finding) => `dark ${finding}`));
  await tab.page.emulateMedia({ colorScheme: "light" });
  if ((await tab.page.evaluate(() => document.documentElement.scrollWidth)) > width) found.push("it is too wide");
  findings.push(...found.map((finding) => `${screen}: ${finding}`));
};

/** Opens a dialog by each of `buttons` in turn, examines the last, and closes it. */
async function visit(tab, examine, ...buttons) {
  for (const name of buttons) {
    await ((await tab.dialog.isVisible()) ? tab.dialog : tab.page).getByRole("button", { name, exact: true }).first().press("Enter");
    await tab.settle();
  }
  await tab.dialog.waitFor();
  await examine(String(buttons.at(-1)));
  await tab.page.keyboard.press("Escape");
  await tab.dialog.waitFor({ state: "hidden" });
}

const VIEWS = [
  { fight: "war-elephant", ruleset: "stable", joust: "joust", rule: "charge.run-up", name: "laptop", device: LAPTOP, pair: ["Mahout", "Skirmishers"] },
  { fight: "night-ambush", ruleset: "dark-ages", joust: "tourney", rule: "charge.lance", name: "phone", device: PHONE, pair: ["Radu", "Hamon"] },
];

// The site draws the same screens, so one view shows that it puts them in place.
for (const { fight, ruleset, joust, rule, name, device, pair } of VIEWS.slice(isSite ? -1 : 0)) {
  const calm = { ...device, reducedMotion: "reduce" };

  test(`axe finds nothing serious in a fight or its dialogs: ${ruleset}, ${name}`, async (t) => {
    const { server, tab, open } = await table(t, browser, [fight, "--dice", "typed"], calm);
    const findings = [];
    const examine = examiner(tab, findings);
    await tab.openCard(pair[0]);
    await examine("a card");
    await visit(tab, examine, `Edit ${pair[0]}`);
    await visit(tab, examine, `Edit ${pair[0]}`, "Change stats");
    await tab.show("Roster");
    await visit(tab, examine, "Add");
    await visit(tab, examine, "Menu");
    for (const item of ["Damage", "Who plays each side?", "Joust", "Options", "Commands and keys", "Paste a stat block"]) {
      await visit(tab, examine, "Menu", item);
    }
    if (!isSite) await visit(tab, examine, "Menu", "Players and seats");
    if (!isSite) await visit(tab, examine, "Menu", "Players and seats", "Give a seat");
    await tab.show("Turn");
    await examine("a fighter's turn");
    await visit(tab, examine, "Advise me");
    await tab.pick(pair[1]);
    await examine("the actions");
    await tab.panel.locator(".best").click();
    await tab.settle();
    await examine("a question");
    await tab.tap("Roll the rest");
    await tab.tap("Roll initiative");
    await examine("real dice");
    await tab.tap("Roll the rest");
    for (const pane of name === "phone" ? ["Roster", "Log"] : ["Roster"]) {
      await tab.show(pane);
      await examine(pane);
    }
    await tab.page.keyboard.type(`/rules ${rule}\n`);
    await visit(tab, () => examine("a rule"));
    await tab.page.getByRole("textbox", { name: "Command", exact: true }).fill("Nobody charge");
    await tab.page.keyboard.press("Enter");
    await tab.sees("#notice", "Nobody");
    await examine("a refusal");

    if (!isSite) {
      const { token } = await (await server.fetch("/api/seats", JSON.stringify({ name: "Ann", fighters: [pair[0]] }))).json();
      await examiner(await open(server.url(`/seat?token=${token}`)), findings)("a seat");
    }
    for (const [route, part] of [["/players", "#field"], ["/wins", ".findings"], ["/print", "h2"], ["/start", ".saved"], ["/nowhere", "h1"]]) {
      await tab.goto(server.url(route));
      await tab.page.locator(part).first().waitFor();
      await examine(route);
    }
    await server.play("end fight");
    await tab.goto(server.url("/"));
    await visit(tab, examine, "Menu", "What the fight did");
    assert.deepEqual(findings, []);
  });

  test(`axe finds nothing serious on the screens for preparing: ${ruleset}, ${name}`, async (t) => {
    const { server, tab } = await table(t, browser, [joust], calm);
    const findings = [];
    const examine = examiner(tab, findings);
    const go = async (route) => {
      await tab.goto(server.url(`${route}?ruleset=${ruleset}`));
      await examine(route);
    };
    await server.play("add Knight as Ann side guests riding Destrier");
    await go("/tournament");
    await tab.tap("Begin the tournament");
    await tab.sees("#findings", "Chance of being champion");
    await examine("a bracket");
    await go("/rules");
    await go("/start");
    await visit(tab, examine, /^Rename/);

    await go("/build");
    await visit(tab, examine, "Drafts and examples");
    await visit(tab, examine, "Add a fighter");
    await tab.tap("Add a fighter");
    await tab.tap(/^Knight/, tab.dialog);
    await visit(tab, examine, "Rides: on foot");
    await visit(tab, examine, "Stats");
    for (const fold of ["Options", "Traits of your own"]) await tab.page.locator(".settings summary", { hasText: fold }).click();
    await examine("a draft");
    await visit(tab, examine, "Add a trait");
    await tab.tap("Stats");
    await tab.tap("Keep in My characters");

    await go("/characters");
    await tab.tap("Paste a stat block");
    await tab.dialog.locator("textarea").fill(STAT_BLOCKS[ruleset]);
    await tab.sees("#marks", "Ferryman");
    await visit(tab, () => examine("a pasted stat block"));
    await tab.page.locator("input[type=file]").first().setInputFiles({ name: "ferryman.txt", mimeType: "text/plain", buffer: Buffer.from(STAT_BLOCKS[ruleset]) });
    await visit(tab, () => examine("an import"));
    await tab.follow(tab.page.getByRole("link", { name: /^Knight/ }).first());
    await examine("a sheet");

    await go("/parties");
    await tab.follow(tab.page.getByRole("button", { name: "New party" }));
    await visit(tab, () => examine("a party's picker"), "Add a fighter");
    await tab.tap("Add a fighter");
    await tab.tap(/^Knight/, tab.dialog);
    await examine("a party");
    assert.deepEqual(findings, []);
  });
}

test("the keyboard alone starts a fight, moves a rider on the map, and plays to the end", async (t) => {
  const { server, tab } = await table(t, browser, [], LAPTOP);
  const { keyboard } = tab.page;
  /** Presses Tab until `control` has the focus. */
  const reach = async (control) => {
    const element = await control.first().elementHandle();
    for (let tabs = 0; !(await element.evaluate((it) => it === document.activeElement)); tabs++) {
      assert(tabs < 150, `Tab never reaches ${control}`);
      await keyboard.press("Tab");
    }
  };
  const enter = async (control) => {
    await reach(control);
    await keyboard.press("Enter");
    await tab.settle();
  };
  const button = (name) => tab.panel.getByRole("button", { name });

  await reach(tab.page.getByRole("button", { name: "The green knight" }));
  await Promise.all([tab.page.waitForEvent("load"), keyboard.press("Enter")]);
  await tab.ready();
  await reach(tab.figure("Aldous"));
  for (const key of ["Shift+ArrowRight", "ArrowUp"]) await keyboard.press(key);
  await tab.sees(".way", "yards");
  await keyboard.press("Enter");
  await tab.page.locator('.piece[data-name="Aldous"][data-at="5,1"]').waitFor();
  await tab.settle();

  // The focus goes on by itself to the likeliest target, the best action and each first answer.
  let presses = 0;
  for (; !(await button("End the fight").count()); presses++) {
    assert(presses < 400, "the fight doesn't end");
    const hasNoAction = !(await button("Cancel").count()) && (await button("End the turn").and(tab.page.locator(".primary")).count());
    const shortcut = button("Roll the rest").or(button(/^Begin round/));
    if (await shortcut.count()) await enter(shortcut);
    else await enter(hasNoAction ? button("End the turn") : tab.panel.locator("[data-focus]"));
  }
  await enter(button("End the fight"));
  await tab.sees("#panel", "The fight is over");
  const { state } = await server.fight();
  assert(Object.values(state).some(({ conditions }) => conditions.includes("out")));
});
