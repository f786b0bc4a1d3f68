// Files and the clipboard: each holds all that it claims to, and says what that is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, button, downloaded, eventually, open, panel, shows, view, visit } from "./harness.js";

test("each table downloads as CSV", async (t) => {
  const page = await open(t, "/");
  for (const [hash, table, expected] of [
    ["#board?size=2&k=1&start=0:0&piece=wazir", "the heat map", /0\.5,0\.5\s+0\.5,0\.5\s*$/],
    ["#board?size=3&start=0:0", "the curve", /\n2,0\.0625,/],
    ["#board?size=3&start=0:0&k=2", "the paths by moves", /\n2,4,1000000007\s*$/],
    ["#board?size=3&start=0:0", "the recurrence", /growth/],
    ["#keypad?n=3&start=6", "the hops", /\n"?67"?\s/],
    ["#keypad?n=3&start=6", "the numbers", /\n"?676"?\s*$/],
    ["#keypad?n=3&start=6", "the counts by key", /\n6,6,1000000007\s*$/],
    ["#keypad?n=3&start=6", "the counts by length", /\n3,6,1000000007\s*$/],
    ["#dialer/sequence?n=5000", "the counts by length", /\n5000,\d+,1000000007\s*$/],
  ]) {
    await visit(page, hash);
    assert.match((await downloaded(page, `CSV of ${table}`)).text, expected);
  }
});

test("each picture downloads as an SVG file that stands on its own", async (t) => {
  const page = await open(t, "/");
  const viewer = await page.context().browser().newPage();
  t.after(() => viewer.close());
  for (const [hash, picture, words, shape] of [
    [
      "#board?size=3&k=2",
      "the heat map",
      /survival from each start \(knight on 3×3, 2 moves\).*6\.3%/,
      ".start rect:last-child",
    ],
    ["#board?size=3&k=2", "the curve", /Chance of survival.*Moves/, "polyline.line"],
    ["#keypad", "the hops", /10 keys, joined by 10 hops.*5/, ".trace .hop"],
  ]) {
    await visit(page, hash);
    const { text } = await downloaded(page, `SVG of ${picture}`);
    await viewer.goto(`data:image/svg+xml,${encodeURIComponent(text)}`);
    assert.match(await viewer.locator("svg").textContent(), words);
    const stroke = (element) => getComputedStyle(element).stroke;
    assert.equal(
      await viewer.locator(shape).first().evaluate(stroke),
      await view(page).locator(shape).first().evaluate(stroke),
    );
  }
});

test("a file says what it holds", async (t) => {
  const page = await open(t, "/");
  for (const [hash, trigger, name, text] of [
    [
      "#board?k=5000",
      "CSV of the heat map",
      "ratios-survival-relative-to-the-safest-start-knight-on-8x8-5000-moves.csv",
      /^"Ratios: survival relative to the safest start \(knight on 8×8, 5,000 moves\)"\r\n/,
    ],
    [
      "#board?size=5x6&legal&target=a1&blocked=b2",
      "SVG of the heat map",
      /^chance-of-ending.*5x6.*\.svg$/,
      /knight on 5×6, 1 square blocked, 8 legal moves from 2:2/,
    ],
    [
      "#board?size=5x6&legal&target=a1",
      "SVG of the curve",
      /^chance-of-being-on-4-0-a1/,
      /5×6, legal moves only/,
    ],
    [
      "#board?piece=king",
      "CSV of the curve",
      "chance-of-survival-king-on-8x8-from-2-2-c6.csv",
      /^k,probability/,
    ],
    ["#board?size=3&k=1e16&start=0:0", "CSV of the curve", /^chance-of-survival/, /\n"?10000000000000000"?,/],
    ["#keypad?n=20&modulus=1000", "CSV of the counts by length", /modulo-1000-/, /modulus\s[^]*,1000\s*$/],
    ["#keypad?n=20&modulus=1000", "CSV of the counts by key", /modulo-1000-/, /modulus\s[^]*,1000\s*$/],
    [
      "#keypad?n=20&offset=100",
      "CSV of the numbers",
      /^numbers-101-to-200-of-the-58689536-of-length-20-/,
      /\d{20}/,
    ],
  ]) {
    await visit(page, hash);
    const file = await downloaded(page, trigger);
    (name instanceof RegExp ? assert.match : assert.equal)(file.name, name);
    assert.match(file.text, text);
  }
});

test("a file that the service refuses gives a message", async (t) => {
  const page = await open(t, "#keypad?n=10000&exact=true");
  await button(page, "CSV of the counts by length").click();
  const message = panel(page, "lengths").locator(".file-note");
  await shows(message, /^There is no file\..*limit is 16 MiB.* Try Length = [\d,]+$/);
  await visit(page, "#keypad?n=3");
  assert.equal(await message.textContent(), "");
});

test("a number that is too long to show can be copied in full, or else saved", async (t) => {
  const page = await open(t, "#board?k=5000&exact=true", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const copied = async (name, label) => {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await panel(page, name).getByRole("button", { name: label }).click();
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await eventually(clipboard, /\d/);
    return clipboard();
  };
  const { exact } = await answer("/probability?n=8&k=5000&start=2:2&exact");
  assert.equal(await copied("paths", "Copy all 3,895 digits"), exact.walks);
  assert.equal(await copied("exact", "Copy in full"), `${exact.numerator}/${exact.denominator}`);

  await visit(page, "#keypad?n=100");
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  const whole = (await answer("/dialer?n=100&exact")).exact;
  assert.equal((await downloaded(page, `Copy all ${whole.length} digits`)).text, whole);
});
