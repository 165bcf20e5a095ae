// The site against the program: what a first visit downloads, simulation, and a tap with its odds.
//
// DESTRIER=… SITE=… npm run bench

import { execFileSync } from "node:child_process";

import { LAPTOP, Tab, WHOLE_CHROMIUM, launch } from "./harness.js";
import { Server, named } from "./server.js";
import { Site } from "./site.js";

const TAPS = [["marta", "Marta", "Spearman"], ["pike-block", "Isaude", "Pikes"], ["green-knight", "Aldous", "Wat"], ["night-ambush", "Radu", "Hamon"]];
const SIMULATED = ["pike-block", "night-ambush"];
const TRIALS = 20_000;

const browser = await launch(WHOLE_CHROMIUM);
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

function report(name, figure, most, unit, detail = "") {
  console.log(`${name.padEnd(34)}${figure.toFixed(2)}${unit}  (at most ${most})  ${detail}`);
  if (figure > most) process.exitCode = 1;
}

/** The two take turns, so that a busy machine slows both alike. Each gives its milliseconds. */
async function compare(name, most, rounds, site, program) {
  const times = [[], []];
  for (let round = 0; round < rounds; round++) for (const [side, run] of [site, program].entries()) times[side].push(await run());
  const [ours, native] = times.map(median);
  report(name, ours / native, most, "×", `${ours.toFixed(1)} ms against ${native.toFixed(1)}; the first, ${times[0][0].toFixed(0)} against ${times[1][0].toFixed(0)}`);
}

async function withTab(table, fight, work) {
  await table.start(...fight);
  const tab = await Tab.open(await table.contextFor(browser, LAPTOP), table.address);
  await work(tab, table);
  await tab.page.context().close();
  await table.dispose();
}

/** From the click until the odds are on the page and laid out. */
async function tap(tab, who, target) {
  await tab.page.evaluate(async (name) => {
    const { send } = await import(new URL("server.js", document.querySelector("script").src));
    await send({ url: `/panel?who=${name}&target=` });
  }, who);
  return tab.page.evaluate(async (name) => {
    const began = performance.now();
    document.querySelector(`#panel [data-pick^="${name}"]`).click();
    const hasOdds = () => document.querySelector("#plans:not([data-rest])");
    await new Promise((resolve) => new MutationObserver((_, it) => hasOdds() && resolve(it.disconnect())).observe(document.body, { subtree: true, childList: true, attributes: true }));
    hasOdds().getBoundingClientRect();
    return performance.now() - began;
  }, target);
}

const simulate = (tab) =>
  tab.page.evaluate(async (trials) => {
    const { ask } = await import(new URL("connection.js", document.querySelector("script").src));
    const began = performance.now();
    if (!(await ask("/wins", { body: new URLSearchParams({ trials }) })).ok) throw new Error("it was refused");
    return performance.now() - began;
  }, TRIALS);

await withTab(new Site(browser, LAPTOP), [], async (tab, { host }) => {
  await tab.page.locator("html[data-cached]").waitFor();
  report("a first visit, gzipped", host.megabytes, 3, " MB");
});

for (const fight of SIMULATED) {
  const flags = ["simulate", fight, "--trials", TRIALS, "--threads", 1, "--seed", 7, "--json"];
  const natively = () => JSON.parse(execFileSync(named("DESTRIER"), flags)).seconds * 1000;
  await withTab(new Site(browser, LAPTOP), [fight], (tab) => compare(`simulating ${fight}`, 2.5, 7, () => simulate(tab), natively));
}

for (const [fight, who, target] of TAPS) {
  await withTab(new Site(browser, LAPTOP), [fight], (onSite) =>
    withTab(new Server(), [fight], (served) =>
      compare(`a tap with its odds, ${fight}`, 3, 31, () => tap(onSite, who, target), () => tap(served, who, target)),
    ),
  );
}

await browser.close();
