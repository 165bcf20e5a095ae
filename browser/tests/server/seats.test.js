import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { PHONE, PHONE_ON_ITS_SIDE, launch, table } from "../../harness.js";
import { Proxy } from "../../proxy.js";

const browser = await launch();
after(() => browser.close());

/** The proxy's directives, as the manual gives them. */
const KEEPING_HOST = "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto $scheme;";

/** Gives a seat by taps, and returns its link. */
async function giveSeat(gm, name, fighters) {
  await gm.tap("Menu");
  for (const button of ["Players and seats", "Give a seat"]) await press(gm, button, gm.dialog);
  await gm.dialog.getByLabel("The player's name").fill(name);
  for (const fighter of fighters) await gm.dialog.getByLabel(fighter, { exact: true }).check();
  await press(gm, "Give the seat", gm.dialog);
  await gm.dialog.getByRole("img", { name: "QR code of the seat's link" }).waitFor();
  const link = await gm.dialog.locator(".invitation code").innerText();
  await gm.page.keyboard.press("Escape");
  return link;
}

/** One tap, which is counted. It goes by key, since a quick second touch in one place is ignored as a double tap. */
async function press(tab, button, within = tab.panel) {
  const found = typeof button === "string" ? within.getByRole("button", { name: button, exact: true }) : button;
  await found.first().press("Enter");
  await tab.settle();
  tab.taps = (tab.taps ?? 0) + 1;
}

/** Waits until no tab lags behind the fight, and the program has nothing to go on with. */
async function quiet(server, tabs) {
  for (;;) {
    const fight = await server.fight();
    const isCurrent = (tab) => tab.page.locator(`#app[data-revision="${fight.revision}"]:not(:has([data-goes-on]))`).count();
    if ((await Promise.all(tabs.map(isCurrent))).every(Boolean)) return fight;
    await pause(50);
  }
}

/** Makes the likeliest tap that a tab's panel asks for, and says whether it asks for any. */
async function playOn(tab) {
  const wanted = [
    ".panel-actions [data-post$='roll+all']",
    ".plans button.plan:has(.what:text-matches('charge|attack|shoot|trample', 'i'))",
    ".plans button.plan",
    ".panel-actions button:text-is('End the turn')",
    ".panel-body [data-pick][data-focus]",
    ".panel-actions .primary",
  ];
  for (const button of wanted.map((selector) => tab.panel.locator(selector))) {
    if (await button.count()) return press(tab, button).then(() => true);
  }
  // Nothing can be done to that target.
  const back = tab.panel.locator("[data-escape]");
  return (await back.count()) > 0 && press(tab, back).then(() => press(tab, "Hold off")).then(() => true);
}

/** Plays until `isDone`, each tap by the player whose it is, or else by the GM. */
async function playUntil(server, gm, seats, isDone) {
  for (let taps = 0; taps < 400; taps++) {
    const fight = await quiet(server, [gm, ...Object.values(seats)]);
    if (isDone(fight)) return fight;
    const tabs = fight.pending ? [seats[fight.waiting_for[0].seat] ?? gm] : [...Object.values(seats), gm];
    let hasTapped = false;
    for (const tab of tabs) hasTapped ||= await playOn(tab);
    assert(hasTapped, `nobody has anything to tap: ${await gm.panel.innerText()}`);
  }
  assert.fail("the fight didn't get there");
}

async function leaveToTheProgram(gm, choices) {
  await press(gm, "Who plays each side?");
  for (const [side, who] of Object.entries(choices)) await gm.dialog.getByLabel(side).selectOption(who);
  await press(gm, "Play on", gm.dialog);
}

async function assertFits(tab) {
  await tab.assertAccessible();
  const { width } = tab.page.viewportSize();
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), width);
}

const FIGHTS = [
  ["pike-block", { Ann: ["Isaude"], Bob: ["Corin", "Osric"] }, "foot", KEEPING_HOST],
  ["night-ambush", { Ann: ["Radu"], Bob: ["Ilinca"] }, "escort", ""],
];

for (const [fight, players, foes, directives] of FIGHTS) {
  const name = `${fight} with a GM and two phones, through a restart and a proxy that ${directives ? "keeps" : "rewrites"} Host`;
  test(name, { timeout: 600_000 }, async (t) => {
    const proxy = await Proxy.planned(t);
    const { server, open } = await table(t, browser, [fight, "--host", proxy.host], PHONE);
    await proxy.start(server, directives);
    const gm = await open(proxy.url(`/${server.address.search}`));
    const seats = {};
    for (const [player, fighters] of Object.entries(players)) {
      const link = await giveSeat(gm, player, fighters);
      assert(link.startsWith(proxy.url("/seat?token=")), link);
      seats[player] = await open(link, player === "Ann" ? PHONE : PHONE_ON_ITS_SIDE);
    }
    const tabs = [gm, ...Object.values(seats)];
    await leaveToTheProgram(gm, { [foes]: "quick" });

    await press(gm, "Roll initiative", gm.page);
    await quiet(server, tabs);
    for (const tab of tabs) await assertFits(tab);
    // Both players roll at once, before either has seen the other's roll.
    await Promise.all(Object.values(seats).map((seat) => press(seat, "Roll the rest")));
    assert.doesNotMatch(await seats.Bob.page.locator("#notice").innerText(), /moved on/);

    await playUntil(server, gm, seats, ({ waiting_for }) => waiting_for[0]?.seat === "Ann");
    const question = await seats.Ann.panel.innerText();
    await server.kill();
    await seats.Ann.page.locator("#offline").waitFor();
    await server.start(`${server.data}/fights/${readdirSync(`${server.data}/fights`)[0]}`, "--host", proxy.host);
    await seats.Ann.page.locator("#offline").waitFor({ state: "hidden" });
    assert.equal(await seats.Ann.panel.innerText(), question);

    await playUntil(server, gm, seats, ({ round }) => round === 3);
    for (const tab of tabs) await assertFits(tab);
    await gm.sees("#log", "by Bob");
    await gm.tool("End fight");
    for (const seat of Object.values(seats)) await seat.sees("#panel", "The fight is over");
    assert.equal((await seats.Ann.page.goto(proxy.url("/"))).status(), 401);
  });
}

test("a proxy in front of a table with no --host gets nothing of the GM's", async (t) => {
  const proxy = await Proxy.planned(t);
  const { server, tab } = await table(t, browser, ["marta"]);
  await proxy.start(server, "proxy_http_version 1.1;");
  assert.equal((await tab.page.goto(proxy.url("/"))).status(), 401);
});

test("a file that the proxy refuses is not passed over in silence", async (t) => {
  const proxy = await Proxy.planned(t);
  const { server, open } = await table(t, browser, ["--host", proxy.host]);
  await proxy.start(server, "client_max_body_size 1k;");
  const gm = await open(proxy.url(`/${server.address.search}`));
  await gm.page.getByLabel("Restore a backup").setInputFiles({ name: "backup.jsonl", mimeType: "text/plain", buffer: Buffer.alloc(4000) });
  await gm.sees("#notice", "too large to send over this connection");
});

test("a round of night-ambush, with the vampires seated and the escort on auto, takes the GM at most 5 taps", async (t) => {
  const { server, tab: gm, open } = await table(t, browser, ["night-ambush"]);
  const seats = { Ann: await open(await giveSeat(gm, "Ann", ["Radu"]), PHONE), Bob: await open(await giveSeat(gm, "Bob", ["Ilinca"]), PHONE) };
  await leaveToTheProgram(gm, { escort: "quick" });
  gm.taps = 0;
  await press(gm, "Roll initiative", gm.page);
  await playUntil(server, gm, seats, ({ round }) => round === 2);
  t.diagnostic(`${gm.taps} taps`);
  assert(gm.taps <= 5);
  for (const fighter of ["Radu", "Ilinca", "Hamon", "Carter"]) await gm.sees("#log h3", new RegExp(`^${fighter} `));
});

for (const riders of ["none", "rolled"]) {
  test(`a round of pike-block alone, with the foot on auto, takes at most 14 taps (riders: ${riders})`, async (t) => {
    const { server, tab: gm } = await table(t, browser, ["pike-block"]);
    await leaveToTheProgram(gm, { foot: "quick", riders });
    gm.taps = 0;
    await playUntil(server, gm, {}, ({ round }) => round === 2);
    t.diagnostic(`${gm.taps} taps`);
    assert(gm.taps <= 14);
    for (const rider of ["Isaude", "Corin", "Osric"]) await gm.sees("#log", new RegExp(`${rider} (charges|attacks|tramples)`));
  });
}

for (const [fight, fighter, foe] of [["marta", "Marta", "Spearman"], ["night-ambush", "Radu", "Hamon"]]) {
  test(`a player's ordinary attack takes at most 3 taps, though the GM answers in between: ${fight}`, async (t) => {
    const { server, tab: gm, open } = await table(t, browser, [fight]);
    const ann = await open(await giveSeat(gm, "Ann", [fighter]), PHONE);
    await press(ann, foe);
    await press(ann, ann.panel.getByRole("button", { name: /^Charge/ }));
    await press(gm, "None");
    await playUntil(server, gm, { Ann: ann }, ({ pending }) => !pending);
    t.diagnostic(`${ann.taps} taps`);
    assert(ann.taps <= 3);
    await ann.sees("#log", `${fighter}: attack against ${foe} · by Ann`);
  });
}

test("a player taps in real dice and spends Willpower, and loses the seat when it is taken back", async (t) => {
  const { server, tab: gm, open } = await table(t, browser, ["night-ambush"]);
  const ann = await open(await giveSeat(gm, "Ann", ["Radu"]), PHONE);
  await ann.pick("Carter");
  await press(ann, ann.panel.getByRole("button", { name: /^Charge/ }));
  await ann.sees("#panel", "Waiting for the GM");
  await press(gm, "None");
  await press(ann, "Willpower");
  await gm.sees("#panel", "Waiting for Ann");
  await ann.panel.getByText("Enter real dice").click();
  await ann.dice(...Array((await server.fight()).pending.dice).fill(2));
  await gm.sees("#log", "1 success");
  await gm.tap("Players");
  await gm.assertAccessible();
  await press(gm, gm.dialog.getByRole("button", { name: /^Ann/ }));
  await gm.assertAccessible();
  await press(gm, "Take the seat back", gm.dialog);
  await ann.sees("h1", "ask the GM for a new one");
});

test("a phone catches up after sleep, after a failed refresh, and where events are held back", async (t) => {
  const { server, tab: gm, open } = await table(t, browser, ["marta"]);
  const ann = await open(await giveSeat(gm, "Ann", ["Marta"]), PHONE);
  const sleep = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await ann.page.evaluate(sleep, true);
  await server.play("next\nnext");
  await ann.page.evaluate(sleep, false);
  await ann.sees(".round-count", "Round 3");

  await ann.page.route("**/seat?*", (route) => route.abort());
  await server.play("next");
  await ann.page.locator("#offline").waitFor();
  await ann.page.unroute("**/seat?*");
  await ann.sees(".round-count", "Round 4");
  await ann.page.locator("#offline").waitFor({ state: "hidden" });

  await ann.page.route("**/events?*", () => {});
  await ann.page.reload();
  await server.play("next");
  await ann.sees(".round-count", "Round 5");
});

test("a phone is told when the table starts again with another fight", async (t) => {
  const { server, tab: gm, open } = await table(t, browser, ["night-ambush"]);
  const ann = await open(await giveSeat(gm, "Ann", ["Radu"]), PHONE);
  await server.play("next");
  await ann.sees(".round-count", "Round 2");
  await server.kill();
  await server.start("night-ambush");
  await ann.sees("#notice", "Another fight is open now");
  await gm.page.getByRole("button", { name: /^Go back to/ }).click();
  await ann.sees(".round-count", "Round 2");
});

test("eight tabs in view all follow, even once the one that listens is closed", async (t) => {
  const { server, tab } = await table(t, browser, ["marta"]);
  const pages = [];
  for (let count = 0; count < 7; count++) {
    pages.push(await tab.page.context().newPage());
    await pages.at(-1).goto(server.url("/players"));
  }
  for (const round of [2, 3]) {
    await press(tab, tab.page.locator("#next"));
    for (const page of pages.splice(0, 6)) {
      await page.getByText(`Round ${round}`).first().waitFor();
      await page.goto("about:blank");
    }
  }
  assert.match(tab.confirmations[0], /Marta or Spearman can still act/);
});
