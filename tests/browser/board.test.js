import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, box, button, eventually, figure, open, panel, settled, shows } from "./harness.js";

const labels = (page) => page.locator(".labels span").allTextContents();

/** The red, green, blue and opacity of a square. */
function colour(page, row, column) {
  const read = (canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data];
  return page.locator("canvas").evaluate(read, [column, row]);
}

test("a question shows its probability, fraction, lifetime, map and curve", async (t) => {
  const page = await open(t, "#board?size=3&k=2&start=0:0");
  await shows(figure(page, "probability"), "0.0625");
  await shows(figure(page, "exact"), "1/16");
  await shows(figure(page, "lifetime"), "1.3333 moves");
  await eventually(() => labels(page), Array(9).fill("6.3%").with(4, ""));
  await shows(page.locator(".legend"), "06.25%");
  await shows(page.locator(".curve svg"), /^110−5.*MovesProbability \(log scale\)$/);
});

test("clicking a square of a board that is not square starts there", async (t) => {
  const page = await open(t, "#board?size=4x7&k=1&start=0:0");
  await settled(page);
  await page.locator(".labels span").nth(10).click();
  await shows(figure(page, "probability"), "0.75");
  assert.equal(await box(page, "start").inputValue(), "1:3");
});

test("the keyboard alone moves the start, within the board, and the slider", async (t) => {
  const page = await open(t, "#board?k=0&start=a8");
  await settled(page);
  await box(page, "k").focus();
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  await shows(figure(page, "probability"), "0.25");

  await page.getByLabel("Survival", { exact: true }).focus();
  for (const key of ["Tab", "ArrowUp", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await shows(figure(page, "probability"), "0.5");
  assert.equal(await box(page, "start").inputValue(), "0:2");
});

test("the map can show where a chosen piece ends", async (t) => {
  const page = await open(t, "#board?size=2&k=1&start=0:0");
  await button(page, "wazir").click();
  await page.getByLabel("Where it ends").check();
  await eventually(() => labels(page), ["", "50%", "50%", ""]);
  assert.deepEqual([(await colour(page, 0, 0))[3], (await colour(page, 0, 1))[3]], [0, 255]);
});

test("a shrinking board takes the start with it", async (t) => {
  const page = await open(t, "#board?k=1&start=7:1");
  await page.getByRole("slider", { name: "Size" }).fill("2");
  await shows(panel(page, "probability"), /0\.25After 1 move from row 2, column 1/);
});

test("an impossible survival is called so", async (t) => {
  const page = await open(t, "#board?size=2&k=3&start=0:0");
  await shows(panel(page, "probability"), /0It cannot survive 3 moves/);
  await shows(figure(page, "exact"), "0");
  await shows(page.locator(".curve svg"), /off the board within 1 move/);
  await shows(page.locator(".meaning"), /No walk survives/);
});

test("a probability that underflows is shown from its logarithm", async (t) => {
  // Each move has a chance of 1/4, and 4^-1000 is 8.7098e-603.
  const page = await open(t, "#board?size=3&k=1e3&start=0:0");
  await shows(figure(page, "probability"), "8.710 × 10−603");
  await shows(panel(page, "exact"), /1\/114813069…149029376.*1 digit over 603/);
  await eventually(() => labels(page), Array(9).fill("100%").with(4, ""));

  await box(page, "k").fill("1e15");
  await shows(figure(page, "probability"), "10−602,060,000,000,000");
});

test("a costly fraction waits to be asked for", async (t) => {
  const page = await open(t, "#board?size=3&k=20000&start=0:0");
  await button(page, "Work it out").click();
  await shows(panel(page, "exact"), /1 digit over 12,042/);
});

test("a board too large to map keeps its probability", async (t) => {
  const page = await open(t, "#board?size=1e9&k=1&start=0:0");
  await shows(figure(page, "probability"), "0.25");
  const { detail } = await answer("/probability/map?n=1e9&k=1");
  await shows(panel(page, "map").locator(".note"), detail.replaceAll("`", ""));
});

test("the map follows the colour scheme", async (t) => {
  const page = await open(t, "#board?k=0", { colorScheme: "light" });
  await settled(page);
  assert.deepEqual(await colour(page, 0, 0), [0x14, 0x3f, 0x63, 255]);
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(() => colour(page, 0, 0), [0xcf, 0xee, 0xbc, 255]);
});
