// What holds in both views.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, box, button, eventually, figure, open, refusal, settled, shows } from "./harness.js";

const VIEWS = ["#board", "#keypad"];
const isCount = (url) => url.pathname === "/dialer";

test("every curl line is copied whole, and is answered", async (t) => {
  for (const view of VIEWS) {
    const page = await open(t, `${view}?piece=king,1:2`, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await settled(page);
    const commands = await page.locator(".command:visible").all();
    assert.equal(commands.length, await page.locator(".view:visible [data-panel]").count());
    for (const command of commands) {
      const line = await command.locator("code").textContent();
      await command.getByRole("button").click();
      await eventually(() => page.evaluate(() => navigator.clipboard.readText()), line);
      assert.match((await answer(/^curl '([^']+)'$/.exec(line)[1])).query, /piece=/);
    }
  }
});

test("the address restores a view, and going back restores the other", async (t) => {
  const page = await open(t, "/");
  await box(page, "k").fill("1");
  await button(page, "king").click();
  await page.getByLabel("Where it ends").check();
  await page.waitForURL(/#board\?k=1&piece=king&show=ending$/);

  await page.getByRole("link", { name: "Keypad" }).click();
  await button(page, "calculator").click();
  await page.waitForURL(/#keypad\?keypad=789\/456\/123\/0$/);
  await page.reload();
  await shows(page.locator(".pad"), /7894561230/);

  await page.goBack();
  await shows(page.locator(".labels"), /^(13%){8}$/);
});

test("nonsense in the address falls back to the defaults", async (t) => {
  const page = await open(t, "#nowhere?show=nothing&constructor=1&k=0&%");
  await shows(figure(page, "probability"), "1");
  assert.ok(await page.getByLabel("Survival", { exact: true }).isChecked());
});

test("a refusal stands beside its field, in place of the answer, until it is mended", async (t) => {
  for (const [view, lead, name, bad] of [
    ["#board", "probability", "k", "2.5"],
    ["#board", "probability", "size", "8x0"],
    ["#board", "probability", "start", "9:9"],
    ["#board", "probability", "piece", "rook"],
    ["#keypad", "count", "end", "Z"],
    ["#keypad", "count", "keypad", "11"],
  ]) {
    const page = await open(t, view);
    await settled(page);
    const good = await box(page, name).inputValue();
    await box(page, name).fill(bad);
    await shows(refusal(page, name), /\w/);
    assert.equal(await box(page, name).getAttribute("aria-invalid"), "true");
    await figure(page, lead).waitFor({ state: "hidden" });

    await box(page, name).fill(good);
    await shows(figure(page, lead), /\d/);
    await refusal(page, name).waitFor({ state: "hidden" });
  }
});

test("what the user typed stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>'";
  const page = await open(t, `#board?piece=${encodeURIComponent(markup)}`);
  await shows(refusal(page, "piece"), /<img src=x onerror=alert\(1\)>/);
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
  await box(page, "n").fill("2");
  await shows(figure(page, "count"), "20");
  await page.evaluate(() => window.release());
  assert.equal(await figure(page, "count").textContent(), "20");
});

test("a busy service is asked again unprompted", async (t) => {
  const page = await open(t, "#keypad");
  await settled(page);
  let refused = 0;
  await page.route(isCount, (route) => (refused++ ? route.continue() : route.fulfill({ status: 429 })));
  await box(page, "n").fill("2");
  await shows(figure(page, "count"), "20");
  assert.ok(refused > 1);
});

test("a service that is down is reported, and can be tried again", async (t) => {
  for (const [fail, words] of [
    [(route) => route.abort(), /cannot be reached/],
    [(route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }), /status 502/],
  ]) {
    const page = await open(t, "#keypad");
    await settled(page);
    await page.route(isCount, fail);
    await box(page, "n").fill("2");
    await shows(page.getByRole("alert"), words);

    await page.unroute(isCount);
    await button(page, "Try again").click();
    await shows(figure(page, "count"), "20");
    await page.getByRole("alert").waitFor({ state: "hidden" });
  }
});

test("nothing is wider than a phone", async (t) => {
  for (const view of [
    ...VIEWS,
    "#board?size=3x40&k=900",
    "#keypad?n=1000&keypad=0123456789ABCDEF/G&piece=king",
  ]) {
    const page = await open(t, view, { viewport: { width: 320, height: 640 }, hasTouch: true });
    await settled(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
  }
});
