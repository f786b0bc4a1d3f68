import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  button,
  enter,
  eventually,
  figure,
  numbers,
  open,
  panel,
  rows,
  settled,
  shows,
  visit,
} from "./harness.js";

const key = (page, label) => button(page, `Key ${label}`);

test("the phone shows its hops, its counts and its recurrence", async (t) => {
  const page = await open(t, "#keypad?n=2");
  await shows(figure(page), "20");
  await shows(figure(page, "whole"), "20");
  await shows(figure(page, "recurrence"), "an = 6an−2 − 4an−4");
  await shows(panel(page, "recurrence").locator(".fraction"), "10x + 20x2 − 14x3 − 16x4 + 4x5/1 − 6x2 + 4x4");
  await eventually(() => rows(page, "lengths"), ["1 10", "2 20"]);
  await settled(page);
  assert.equal(await page.locator(".hops .hop").count(), 10);
  assert.equal(await page.locator(".hops .arrowhead").count(), 0);
  assert.equal(await key(page, 6).getAttribute("title"), "Hops to 0, 1, 7");
});

test("clicks and key presses choose the start and end keys", async (t) => {
  const page = await open(t, "#keypad?n=3&start=4-6");
  await key(page, 4).click();
  await shows(figure(page, "whole"), "6");
  assert.equal(await box(page, "start").inputValue(), "56");

  await page.getByLabel("Pick end keys").check();
  await key(page, 2).press("Space");
  await eventually(() => numbers(page), ["672"]);
  await settled(page);
  assert.equal(await page.locator(".keys [aria-pressed=true]:focus").getAttribute("aria-label"), "Key 2");
});

test("an edited layout is drawn and counted", async (t) => {
  const page = await open(t, "#keypad?n=3&piece=rook&stay");
  await box(page, "keypad").fill("a#b\n..c");
  await shows(figure(page, "whole"), "17");
  await settled(page);
  assert.deepEqual(await page.locator(".key .name").allTextContents(), ["A", "B", "C"]);
  assert.equal(await page.locator(".hops .hop").count(), 5);
});

test("hops that go one way are arrows, and their table greys out the piece and the layout", async (t) => {
  const page = await open(t, "#keypad?n=3&next=A:BC,B:A,C:");
  await eventually(() => numbers(page), ["ABA", "BAB", "BAC"]);
  await eventually(() => page.locator(".hops .arrowhead").count(), 3);
  assert.ok((await box(page, "piece").isDisabled()) && (await box(page, "keypad").isDisabled()));
});

test("the counts are given by first key or by last", async (t) => {
  const page = await open(t, "#keypad?n=2&start=46&end=01");
  await eventually(() => rows(page, "keys"), ["4 1", "6 2"]);
  await page.getByLabel("Last", { exact: true }).check();
  await eventually(() => rows(page, "keys"), ["0 2", "1 1"]);
});

test("a number is checked", async (t) => {
  const page = await open(t, "#keypad");
  await box(page, "number").fill("06");
  await shows(panel(page, "check").locator(".result"), /^Yes.*number 2 in order, of those of length 2/);
  await box(page, "number").fill("12");
  await shows(panel(page, "check").locator(".result"), /^No, it cannot.*2/);
});

test("the numbers come in pages, and a chosen one is traced on the keys", async (t) => {
  const page = await open(t, "#keypad?n=3&start=6&limit=4");
  await settled(page);
  await page.getByLabel("604", { exact: true }).check();
  const turns = [6, 0, 4, 7].map((label) => page.locator(`[data-key="${label}"] .turns`).allTextContents());
  assert.deepEqual(await Promise.all(turns), [["1"], ["2"], ["3"], []]);
  assert.equal(await page.locator(".trace .hop").count(), 2);

  await button(page, "Next page").press("Enter");
  await eventually(() => numbers(page), ["672", "676"]);
  await shows(panel(page, "numbers").locator(".remark"), /^5 to 6 of the 6 of length 3/);
  assert.equal(await page.locator(":focus").getAttribute("data-panel"), "numbers");
  await button(page, "First page").click();
  await eventually(() => numbers(page), ["604", "606", "616", "618"]);
});

test("drawing again gives other samples, which the address restores", async (t) => {
  const page = await open(t, "#keypad?n=20&sample");
  await settled(page);
  const first = await numbers(page);
  await button(page, "Draw again").click();
  await settled(page);
  const second = await numbers(page);
  assert.notDeepEqual(second, first);
  await page.reload();
  await eventually(() => numbers(page), second);
});

test("a whole count of any size stays readable, and a key with no hop dials nothing", async (t) => {
  const page = await open(t, "#keypad?n=52");
  await shows(figure(page, "whole"), "18,734,628,882,832,424,960");
  await visit(page, "#keypad?n=101&keypad=0123456789&piece=rook&stay");
  await shows(panel(page, "whole").locator(".result"), /^1\.000 × 1010110{14}…0{15} has 102 digits/);
  await visit(page, "#keypad?start=5");
  await shows(figure(page, "whole"), "0");
  await shows(panel(page, "numbers"), /No number of length 7 fits/);
});

test("another list of numbers begins at its first page, and the same list keeps its place", async (t) => {
  const page = await open(t, "#keypad");
  const place = panel(page, "numbers").locator(".remark");
  for (const expected of [/^101 to 200 /, /^201 to 300 /]) {
    await button(page, "Next page").click();
    await shows(place, expected);
  }
  await page.getByLabel("Pick end keys").check();
  await settled(page);
  await shows(place, /^201 to 300 /);
  await enter(page, "n", "4");
  await shows(place, /^1 to 100 of the 104 /);
  await button(page, "Next page").click();
  await shows(place, /^101 to 104 /);
  await button(page, "king").click();
  await shows(place, /^1 to 100 /);
});

test("where shorter numbers count too, the panels of one length say why they differ", async (t) => {
  const page = await open(t, "#keypad?n=10&start=0&distinct=true&up_to=true");
  await shows(figure(page), "31");
  await shows(
    panel(page, "numbers"),
    /No number of length 10 fits these choices\. The count includes shorter/,
  );
  await shows(panel(page, "lengths"), /Each row counts its own length alone/);
});

test("a length's slider keeps its unit", async (t) => {
  const page = await open(t, "#keypad");
  await enter(page, "n", "6 hops");
  await page.getByRole("slider", { name: "Length" }).press("ArrowRight");
  assert.equal(await box(page, "n").inputValue(), "7 hops");
});

test("a key's turns hide no arrowhead", async (t) => {
  const page = await open(t, "#keypad?n=11&next=A:E,E:AI,I:AEOU,O:IU,U:A");
  await settled(page);
  assert.equal(await page.locator(".hops .arrowhead").count(), 10);
  const overhangs = await page.locator(".turns").evaluateAll((all) =>
    all.map((turns) => {
      const { x, y, width, height } = turns.getBBox();
      const radius = turns.parentElement.querySelector(".face").r.baseVal.value;
      return Math.hypot(Math.max(-x, x + width), y + height) > radius + 2;
    }),
  );
  assert.deepEqual(overhangs, [false, false]);
});
