// The page never shows the answer to another question, or lets one pass for what it is not.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  askingOnly,
  box,
  button,
  clickSquare,
  enter,
  eventually,
  expire,
  figure,
  heading,
  labels,
  link,
  note,
  onScreen,
  open,
  panel,
  PHONE,
  refusal,
  serve,
  settled,
  shows,
  unfold,
  view,
  visit,
} from "./harness.js";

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
    ["#board", "piece", "pawn"],
    ["#board", "blocked", "z9"],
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
  await shows(figure(page), "1,256");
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
  await shows(figure(page), "136,006,598 is the remainder after dividing by 1,000,000,007");
  await shows(note(page, "numbers"), /counted at any length, but listed only up to 1,000/);
  assert.doesNotMatch(await view(page).innerText(), /out of range/);
  for (const length of ["100001", "1e18"]) {
    await enter(page, "n", length);
    await shows(figure(page), /^[\d,]+ is the remainder after dividing by 1,000,000,007$/);
  }
  await visit(page, "#keypad?n=3&modulus=10");
  await shows(figure(page), "6 is the remainder after dividing by 10");
});

test("a curve whose early points are too costly begins where it can be answered", async (t) => {
  const page = await open(t, "#board?n=10000&k=1e8&start=0:0&target=9999:9999", askingOnly("curve"));
  await shows(panel(page, "curve").locator(".caption"), /^The curve begins at /);
  assert.ok((await page.locator(".curve .dot").count()) > 1);
  await page.locator(".curve .current").waitFor();
});

test("a curve whose early points cannot be made accurate begins where the service advises", async (t) => {
  // A debug build could miss its deadline over this curve, so the service's part is played here.
  const play = (route) => {
    const query = new URL(route.request().url()).searchParams;
    const points = [7000, 1e15].map((k) => ({ k, log10: -3 * Math.log10(k) }));
    if (query.get("k_min") === "7000") return route.fulfill({ json: { points } });
    return route.fulfill({ status: 422, json: { code: "unsupported", would_fit: `${query}&k_min=7000` } });
  };
  const prepare = async (page) => {
    await askingOnly("curve").prepare(page);
    await page.route(/probability\/curve/, play);
  };
  const page = await open(t, "#board?n=1e9&k=1e12&target=7:7", { prepare });
  await shows(panel(page, "curve").locator(".caption"), /^The curve begins at 7,000 moves/);
});

test("a curve shows the fall even past its route's limit, on axes that can be read", async (t) => {
  // All the points share one deadline, which a slow machine must not miss.
  const { server, url } = await serve("--deadline=10m");
  t.after(() => server.kill());
  for (const [query, axis] of [
    ["n=1e9&k=1e18&start=center", /^110−5.*101510161017.*Probability \(log scale\)$/],
    ["n=3&k=1e16&start=0:0", /^0−2×10¹⁵.*Logarithm of the probability$/],
  ]) {
    const page = await open(t, `${url}/#board?${query}`, askingOnly());
    await shows(page.locator(".curve svg"), axis);
    const [line, picture] = await Promise.all(
      [".line", "svg"].map((part) => page.locator(`.curve ${part}`).boundingBox()),
    );
    assert.ok(line.height > picture.height / 3, query);
    await page.locator(".curve .current").waitFor();
    await page.close();
  }
});

test("a question that is too costly costs no other panel its answer", async (t) => {
  const page = await open(t, "#board?size=20&k=1e15&start=0:0&target=2:4&method=forward");
  await shows(note(page, "headline"), /It would fit/);
  await shows(figure(page, "lifetime"), /^[\d.]+ moves$/);
  await shows(figure(page, "distance"), "2 moves");
  await visit(page, "#keypad?n=500&method=recursion");
  await shows(note(page, "headline"), /It would fit/);
  await shows(figure(page, "recurrence"), /6an−2/);
});

test("a target that is too costly leaves the lifetime, which needs none", async (t) => {
  const page = await open(t, "#board?n=1e6&k=1e7&start=0:0&target=999999:999999", askingOnly("lifetime"));
  await shows(note(page, "headline"), /\w/);
  await shows(figure(page, "lifetime"), /^[\d.]+ moves$/);
});

test("the pinned answer is the same after a reload", async (t) => {
  const page = await open(t, "#board", PHONE);
  const summary = view(page).locator(".summary");
  for (const [change, expected] of [
    [() => box(page, "exit").check(), /^Paths that leave/],
    [() => box(page, "k").fill("10"), /^Paths that leave/],
    [() => box(page, "percentile").fill("90"), /^Moves until 90%/],
    [() => box(page, "up_to").check(), /^Paths that leave/],
  ]) {
    await unfold(page);
    await change();
    await settled(page);
    await shows(summary, expected);
    const pinned = await summary.textContent();
    await page.reload();
    await shows(summary, pinned);
  }
});

test("messages name the form's fields, and not the API's parameters", async (t) => {
  const page = await open(t, "/");
  for (const [hash, name, text, words] of [
    ["#board", "start", "", "Enter a start, such as 2:2 or c6."],
    ["#board", "size", "", "Enter a size, such as 8 or 5x12."],
    ["#board", "size", "5x", "Enter a size, such as 8 or 5x12."],
    ["#board", "size", "5x0", /^The number of columns is 0, .* Enter an integer/],
    ["#board", "k", "", "Enter a number of moves, such as 8."],
    ["#board", "k", "n", /^Moves is n, /],
    ["#keypad", "n", "", "Enter a length, such as 7."],
  ]) {
    await visit(page, hash);
    await enter(page, name, text);
    await shows(refusal(page, name), words);
  }
});

test("on a phone, the reason for no answer is in view, with the question that would fit", async (t) => {
  const page = await open(t, "#board?k=1e9&exact=true", PHONE);
  const reason = view(page).locator(".summary .note");
  await shows(reason, /limit|deadline/);
  await onScreen(reason);

  await page.route(/\/probability\?.*exact/, () => {});
  const offer = reason.getByRole("button");
  const [, moves] = /^Try Moves = ([\d,]+)$/.exec(await offer.textContent());
  await page.route(/\/probability\//, () => {});
  await offer.click();
  assert.equal(await box(page, "k").inputValue(), moves.replaceAll(",", ""));
});

test("the question that would fit is answered at a click", async (t) => {
  const page = await open(t, "#board?size=600&k=1&start=0:0", askingOnly("map"));
  const offer = note(page, "map").getByRole("button", { name: /^Try Size = \d+$/ });
  await offer.click();
  await page.locator(".heat-map").waitFor();
  assert.ok(Number(await box(page, "size").inputValue()) <= 500);
  assert.equal(await page.locator(":focus").getAttribute("data-panel"), "map");
});

test("only work that the service will take on is offered", async (t) => {
  const page = await open(t, "#board?size=3&k=1e12&start=0:0");
  await shows(note(page, "exact"), /It would fit with Moves = [\d,]+\. Try Moves/);
  await expire(page, 3);
  assert.equal(await button(page, "Work it out").count(), 0);

  const isFraction = (url) => url.pathname === "/probability" && url.searchParams.has("exact");
  await page.route(isFraction, () => {}, { times: 1 });
  await Promise.all([page.waitForRequest(/probability\?.*exact/), box(page, "k").fill("2")]);
  await shows(figure(page, "paths"), "4");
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
      await new Promise((resolve) => (window.held ??= []).push(resolve));
      return { ok: true, json: async () => body };
    };
  });
  await box(page, "n").fill("3");
  await eventually(() => page.evaluate(() => window.held?.length >= 2), true);
  await enter(page, "n", "2");
  await page.evaluate(() => window.held.forEach((release) => release()));
  assert.equal(await figure(page, "whole").textContent(), "20");
});
