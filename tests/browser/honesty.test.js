// The page never shows the answer to another question, or lets one pass for what it is not.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  button,
  clickSquare,
  eventually,
  expire,
  figure,
  labels,
  link,
  note,
  open,
  panel,
  PHONE,
  refusal,
  settled,
  shows,
  view,
  visit,
} from "./harness.js";

const heading = (page, name) => panel(page, name).locator("h2");

async function enter(page, name, text) {
  await box(page, name).fill(text);
  await settled(page);
}

test("no map is left from an earlier question", async (t) => {
  const page = await open(t, "#board?size=5x12");
  await page.locator(".heat-map").waitFor();
  await enter(page, "size", "1e9");
  assert.ok(await page.locator(".heat-map").isHidden());
  await enter(page, "k", "2.5");
  assert.ok(await page.locator(".heat-map").isHidden());
});

test("a refusal stands beside its field, in place of every answer, until it is mended", async (t) => {
  const page = await open(t, "/");
  for (const [hash, name, bad] of [
    ["#board", "k", "2.5"],
    ["#board", "size", "8x0"],
    ["#board", "start", "9:9"],
    ["#board", "target", "z9"],
    ["#board", "piece", "rook"],
    ["#keypad", "end", "Z"],
    ["#keypad", "keypad", "11"],
  ]) {
    await visit(page, hash);
    const good = await box(page, name).inputValue();
    await enter(page, name, bad);
    await shows(refusal(page, name), /\w/);
    assert.equal(await box(page, name).getAttribute("aria-invalid"), "true");
    // The hops do not depend on the end keys, and a click on them mends those.
    assert.equal(
      await view(page).locator(":is(.result, .actions):visible").count(),
      name === "end" ? 2 : 0,
      name,
    );

    await enter(page, name, good);
    await shows(figure(page), /\d/);
    await refusal(page, name).waitFor({ state: "hidden" });
  }
});

test("the start stays while the size is typed slowly, or dragged down and up", async (t) => {
  const page = await open(t, "#board");
  await clickSquare(page, [5, 6], [8, 8]);
  await enter(page, "size", "1");
  await shows(refusal(page, "start"), /off the board/);
  await enter(page, "size", "12");
  await shows(panel(page, "headline"), /from 5:6 \(g7\)/);

  for (const stop of ["2", "7"]) {
    await page.getByRole("slider", { name: "Size" }).fill(stop);
    await settled(page);
  }
  await shows(panel(page, "headline"), /from 5:6 \(g3\)/);
  assert.equal(await box(page, "start").inputValue(), "5:6");
});

test("a start that is off a small board stays through a visit to the other view", async (t) => {
  const page = await open(t, "#board");
  await enter(page, "size", "2");
  await link(page, "Keypad").click();
  await shows(figure(page), /modulo/);
  await link(page, "Board").click();
  await settled(page);
  await shows(refusal(page, "start"), /off the board/);
  assert.equal(await box(page, "start").inputValue(), "2:2");
});

test("a target's curve has points after both odd and even numbers of moves", async (t) => {
  const page = await open(t, "/");
  for (const query of ["k=1001&target=b3", "k=151&target=b3", "k=999&target=b3", "k=1e6&target=a1"]) {
    await visit(page, `#probability?n=8&start=a1&${query}`);
    const [zeros, points] = (await panel(page, "curve").locator(".caption").textContent()).match(/\d+/g);
    assert.ok(Math.abs(zeros / points - 0.5) < 0.2, `${query}: ${zeros} of ${points}`);
  }
});

test("a click on an unlikely square leaves the map as it was", async (t) => {
  const page = await open(t, "#board?size=8&k=13");
  await settled(page);
  const before = await labels(page);
  assert.equal(before[0], "0.74%");
  await clickSquare(page, [0, 0], [8, 8]);
  await shows(figure(page), "0.00737108");
  await settled(page);
  assert.deepEqual(await labels(page), before);
});

test("a map's percentages are plain chances, and its ratios are headed as such", async (t) => {
  const page = await open(t, "/");
  for (const [query, title, label] of [
    ["k=1&show=ending", /^Chance of ending/, "13%"],
    ["k=10", /^Chance of survival/, "9.5e-7"],
    ["k=1&show=ending&normalize", /^Ratios.*survivors/, "0.5"],
    ["k=1000", /^Ratios.*safest start/, "1"],
  ]) {
    await visit(page, `#board?size=3&start=0:0&${query}`);
    await shows(heading(page, "map"), title);
    assert.deepEqual([...new Set(await labels(page))], [label]);
  }
});

test("a chance that is nearly certain is not called certain", async (t) => {
  const page = await open(t, "#board?size=10&k=3&piece=wazir&start=4:4");
  await eventually(async () => (await labels(page))[44], "100%");
  await visit(page, "#board?size=10&k=5&piece=wazir&start=4:4");
  assert.equal((await labels(page))[44], ">99%");
});

test("a count is headed by its remainder and its modulus, at any length", async (t) => {
  const page = await open(t, "#keypad");
  await enter(page, "n", "3131");
  await shows(figure(page), "136,006,598 modulo 10^9+7");
  await shows(note(page, "numbers"), /counted at any length, but listed only up to 1,000/);
  assert.doesNotMatch(await view(page).innerText(), /out of range/);
  for (const length of ["100001", "1e18"]) {
    await enter(page, "n", length);
    await shows(figure(page), /^[\d,]+ modulo 10\^9\+7$/);
  }
  await visit(page, "#keypad?n=3&modulus=10");
  await shows(figure(page), "6 modulo 10");
});

test("a curve that cannot reach k says where it stops", async (t) => {
  const page = await open(t, "#board?size=3&k=1e16");
  await shows(panel(page, "curve").locator(".caption"), /stops at 1,000,000,000,000,000 moves/);
  assert.equal(await page.locator(".curve .current").count(), 0);
  assert.doesNotMatch(await view(page).innerText(), /out of range/);
});

test("messages name the form's fields, and not the API's parameters", async (t) => {
  const page = await open(t, "/");
  for (const [hash, name, text, words] of [
    ["#board", "start", "", "Enter a start, such as 2:2 or c6."],
    ["#board", "size", "", "Enter a size, such as 8 or 5x12."],
    ["#board", "size", "5x", "Enter a size, such as 8 or 5x12."],
    ["#board", "size", "5x0", /^Size in columns is 0, .* Enter an integer/],
    ["#board", "k", "", "Enter a number of moves, such as 8."],
    ["#board", "k", "n", /^Moves is n, /],
    ["#keypad", "n", "", "Enter a length, such as 7."],
  ]) {
    await visit(page, hash);
    await enter(page, name, text);
    await shows(refusal(page, name), words);
  }
});

test("a question that is too costly is refused by its field, on a phone's screen", async (t) => {
  const page = await open(t, "#board?size=100&method=forward", PHONE);
  await enter(page, "k", "1e15");
  await shows(refusal(page, "k"), /It would fit with Moves = \d+/);
  const { y, height } = await refusal(page, "k").boundingBox();
  assert.ok(y > 0 && y + height <= PHONE.viewport.height + 1);
  assert.equal(await view(page).locator(".alert").textContent(), "");
});

test("only work that the service will take on is offered", async (t) => {
  const page = await open(t, "#board?size=3&k=1e12&start=0:0");
  await shows(note(page, "exact"), /It would fit with Moves = \d+\.$/);
  await expire(page, 3);
  assert.equal(await button(page, "Work it out").count(), 0);

  const isFraction = (url) => url.pathname === "/probability" && url.searchParams.has("exact");
  await page.route(isFraction, () => {}, { times: 1 });
  await Promise.all([page.waitForRequest(/exact/), box(page, "k").fill("2")]);
  await shows(figure(page, "paths"), /^4 /);
  await expire(page, 3);
  await shows(note(page, "exact"), "No answer came in 3 seconds. Work it out");
  await panel(page, "exact").getByRole("button", { name: "Work it out" }).press("Enter");
  await shows(figure(page, "exact"), "1/16");
  assert.equal(await page.locator(":focus").getAttribute("data-panel"), "exact");
});

test("a piece with no move falls on move 1, however many are asked for", async (t) => {
  const page = await open(t, "#board?size=3&start=1:1&k=1e6");
  await shows(panel(page, "headline").locator(".result"), "0It falls on move 1 from 1:1 (b2).");
  await shows(panel(page, "curve").locator(".caption"), "It falls on move 1.");
  await shows(figure(page, "arrival"), /Never|1 move/);
  await visit(page, "#board?size=2&k=3&start=0:0");
  await shows(heading(page, "map"), "No walk survives");
});

test("what the user typed stays text", async (t) => {
  const markup = encodeURIComponent("<img src=x onerror=alert(1)>'");
  const page = await open(t, `#board?piece=${markup}&${markup}`);
  await shows(refusal(page, "piece"), /<img src=x onerror=alert\(1\)>/);
  await shows(view(page).locator(".notice"), /<img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("main img").count(), 0);
});

test("a late answer never overwrites a newer one", async (t) => {
  const page = await open(t, "#keypad");
  await settled(page);
  // This answer ignores being aborted, as one does that is already on its way.
  await page.evaluate(() => {
    const realFetch = fetch;
    window.fetch = async (url, options) => {
      if (!url.includes("dialer?n=3&exact")) return realFetch(url, options);
      const body = await (await realFetch(url)).json();
      await new Promise((resolve) => (window.release = resolve));
      return { ok: true, json: async () => body };
    };
  });
  await box(page, "n").fill("3");
  await eventually(() => page.evaluate(() => "release" in window), true);
  await enter(page, "n", "2");
  await page.evaluate(() => window.release());
  assert.equal(await figure(page, "whole").textContent(), "20");
});
