import assert from "node:assert/strict";
import { test } from "node:test";
import { box, button, eventually, figure, open, panel, settled, shows } from "./harness.js";

const key = (page, label) => button(page, `Key ${label}`);
const samples = (page) => page.locator(".samples label").allTextContents();

test("the phone shows its hops, its count and its recurrence", async (t) => {
  const page = await open(t, "#keypad?n=2");
  await shows(figure(page, "count"), "20");
  await shows(figure(page, "recurrence"), "an = 6an−2 − 4an−4");
  assert.equal(await page.locator(".hops path").count(), 10);
  assert.equal(await key(page, 6).getAttribute("title"), "Hops to 0, 1, 7");
});

test("clicks and key presses choose the start and end keys", async (t) => {
  const page = await open(t, "#keypad?n=3&start=4-6");
  await key(page, 4).click();
  await shows(figure(page, "count"), "6");
  assert.equal(await box(page, "start").inputValue(), "56");

  await page.getByLabel("Pick end keys").check();
  await key(page, 2).press("Space");
  await eventually(() => samples(page), ["672"]);
  assert.deepEqual(await page.locator(".keys [aria-pressed=true]").allTextContents(), ["2"]);
  assert.deepEqual(await page.locator(".keys :focus").allTextContents(), ["2"]);
});

test("an edited layout is drawn and counted", async (t) => {
  const page = await open(t, "#keypad?n=3&piece=rook");
  await box(page, "keypad").fill("a#b\n..c");
  await shows(figure(page, "count"), "6");
  assert.deepEqual(await page.locator(".keys button").allTextContents(), ["A", "B", "C"]);

  await page.getByLabel("It may press a key again").check();
  await shows(figure(page, "count"), "17");
  assert.equal(await page.locator(".hops path").count(), 5);
});

test("a chosen sample is traced on the keys", async (t) => {
  const page = await open(t, "#keypad?n=3&start=6&end=24");
  await page.getByLabel("604", { exact: true }).check();
  const turns = await Promise.all([6, 0, 4, 7].map((label) => key(page, label).getAttribute("data-turns")));
  assert.deepEqual(turns, ["1", "2", "3", ""]);
  assert.equal(await page.locator(".trace path").count(), 2);
});

test("drawing again gives other samples, which the address restores", async (t) => {
  const page = await open(t, "#keypad?n=20");
  await settled(page);
  const first = await samples(page);
  await button(page, "Draw again").click();
  await eventually(async () => (await samples(page))[0] === first[0], false);
  const second = await samples(page);
  await page.waitForURL(/seed=1/);
  await page.reload();
  await eventually(() => samples(page), second);
});

test("counts of any size stay readable and right", async (t) => {
  const page = await open(t, "#keypad?n=52");
  await shows(panel(page, "count"), /1\.873 × 1019.*18,734,628,882,832,424,960.*690,023,703 modulo/);
  await box(page, "n").fill("10^18");
  await shows(panel(page, "count"), /1,000,000,000,000,000,000 keys each, counted modulo 1,000,000,007/);
  await shows(panel(page, "samples").locator(".note"), /1,?000/);
});

test("a key with no hop dials nothing", async (t) => {
  const page = await open(t, "#keypad?start=5");
  await shows(figure(page, "count"), "0");
  await shows(panel(page, "samples"), /No number fits/);
});
