// A service that is busy, late, silent or down.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  askingOnly,
  box,
  button,
  eventually,
  expire,
  figure,
  note,
  open,
  panel,
  serve,
  settled,
  shows,
} from "./harness.js";

const SLOW = "n=100&start=0:0&method=forward";
const isCount = (url) => url.pathname === "/dialer";
const retry = (page) => panel(page, "headline").getByRole("button", { name: "Try again" });
const headlineOnly = askingOnly().prepare;
const alert = (page) => page.locator(".alert:visible");

/** A server with one worker, for a test of its own. */
async function small(t, deadline) {
  const { server, url } = await serve("--workers=1", `--deadline=${deadline}`);
  t.after(() => server.kill("SIGKILL"));
  const running = async () => /running\S* [1-9]/.test(await (await fetch(`${url}/metrics`)).text());
  return { server, url, running };
}

/** The moves that the server expects `SLOW` to make within its deadline, going by its advice on more. */
async function mostMoves(url) {
  const { detail } = await (await fetch(`${url}/probability?${SLOW}&k=1e15`)).json();
  return Number(/`k=(\d+)`/.exec(detail)[1]);
}

test("a full queue is asked again unprompted, then reported, and can be tried again", async (t) => {
  const { url, running } = await small(t, "10m");
  const others = new AbortController();
  t.after(() => others.abort());
  const most = await mostMoves(url);
  const few = Math.floor(most / 2000);
  const ask = (k) => fetch(`${url}/probability?${SLOW}&k=${k}`, { signal: others.signal }).catch(() => {});
  // One question runs until it is dropped. The rest queue behind it, and the first to be answered found no room.
  ask(most);
  await eventually(running, true);
  const first = await Promise.race(Array.from({ length: 80 }, (_, i) => ask(few + 1 + i)));
  assert.equal(first.status, 429);

  const statuses = [];
  const prepare = async (page) => {
    await headlineOnly(page);
    page.on("response", (sent) => /method=/.test(sent.url()) && statuses.push(sent.status()));
  };
  const page = await open(t, `${url}/#board?${SLOW}&k=${few}`, { prepare });
  await shows(note(page, "headline"), /queue.*full/);
  assert.deepEqual(statuses, [429, 429, 429]);

  others.abort();
  await retry(page).click();
  await shows(figure(page), /× 10|^0\.\d/);
});

test("a solve that passes its deadline is reported, and can be tried again", async (t) => {
  const { server, url, running } = await small(t, "2s");
  const page = await open(t, `${url}/#board?${SLOW}`, { prepare: headlineOnly });
  await shows(figure(page), /\d/);
  const moves = String(await mostMoves(url));
  const refused = page.waitForResponse((sent) => sent.status() === 503);
  await box(page, "k").fill(moves);
  await eventually(running, true);
  // The process is held still until the deadline is behind it.
  server.kill("SIGSTOP");
  await sleep(2100);
  server.kill("SIGCONT");
  await refused;
  await shows(note(page, "headline"), /deadline of 2s passed.*Try again$/);
  assert.ok(await figure(page).isHidden());

  await Promise.all([page.waitForRequest(new RegExp(`k=${moves}`)), retry(page).click()]);
});

test("a request that hangs or fails gives way to a message, and a retry that keeps the focus", async (t) => {
  const page = await open(t, "#keypad");
  for (const [length, count, fail, words] of [
    ["2", "20", () => expire(page, 65), /did not answer in 65 seconds/],
    ["3", "46", (route) => route.abort(), /cannot be reached/],
    ["4", "104", (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }), /status 502/],
    ["5", "240", (route) => route.fulfill({ body: "<h1>Sign in</h1>" }), /cannot be read/],
  ]) {
    await settled(page);
    await page.route(isCount, fail);
    await box(page, "n").fill(length);
    await shows(alert(page), words);
    assert.ok(await figure(page).isHidden());

    await page.unroute(isCount);
    await alert(page).getByRole("button", { name: "Try again" }).press("Enter");
    await shows(figure(page, "whole"), count);
    await alert(page).waitFor({ state: "hidden" });
    assert.equal(await page.locator(":focus").getAttribute("data-panel"), "headline");
  }
});

test("one panel that fails is tried again alone", async (t) => {
  const prepare = (page) => page.route("**/recurrence*", (route) => route.abort(), { times: 1 });
  const page = await open(t, "#keypad?n=2", { prepare });
  await shows(note(page, "recurrence"), /cannot be reached/);
  await shows(figure(page, "whole"), "20");
  await panel(page, "recurrence").getByRole("button").press("Enter");
  await shows(figure(page, "recurrence"), /6an−2/);
  assert.equal(await page.locator(":focus").getAttribute("data-panel"), "recurrence");
});

test("a spec that cannot be fetched is reported, and can be tried again", async (t) => {
  const prepare = (page) => page.route("**/openapi.json", (route) => route.abort(), { times: 1 });
  const page = await open(t, "#keypad?n=2", { prepare });
  await shows(alert(page), /cannot be reached/);
  await button(page, "Try again").click();
  await shows(figure(page, "whole"), "20");
});
