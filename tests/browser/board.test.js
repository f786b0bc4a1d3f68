import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answer,
  box,
  button,
  clickSquare,
  eventually,
  figure,
  labels,
  note,
  open,
  panel,
  placesOf,
  refusal,
  settled,
  shows,
  unfold,
  visit,
} from "./harness.js";

test("a question shows its probability, fraction, lifetime, paths, map and curve", async (t) => {
  const page = await open(t, "#board?size=3&k=2&start=0:0");
  await shows(figure(page), "0.0625");
  await shows(figure(page, "exact"), "1/16");
  await shows(figure(page, "lifetime"), "1.3333 moves");
  await shows(figure(page, "percentile"), "1 move");
  await shows(figure(page, "arrival"), "8 moves");
  await shows(figure(page, "paths"), "4");
  await eventually(() => labels(page), Array(8).fill("6.3%"));
  await shows(page.locator(".legend"), "06.25%");
  await shows(page.locator(".curve svg"), /^110−5.*MovesProbability \(log scale\)$/);
});

test("clicking a square of a board that is not square starts there, and chess names it", async (t) => {
  const page = await open(t, "#board?size=4x7&k=1&start=0:0");
  await clickSquare(page, [1, 3], [4, 7]);
  await shows(panel(page, "headline"), /0\.75After 1 move from 1:3 \(d3\)/);
  assert.equal(await box(page, "start").inputValue(), "1:3");
  assert.deepEqual(await page.locator(".rulers .file").allTextContents(), [..."abcdefg"]);
  assert.deepEqual(await page.locator(".rulers .rank").allTextContents(), [..."4321"]);
});

test("a target is picked on the board, and dropped by a second click", async (t) => {
  const page = await open(t, "#board?k=6&start=a1");
  await page.getByLabel("Pick target").check();
  await clickSquare(page, [0, 7], [8, 8]);
  await shows(panel(page, "headline").locator("h2"), "Chance that it is on 0:7 (h8)");
  await shows(figure(page, "paths"), "108");
  await shows(figure(page, "exact"), "27/65,536");
  await shows(panel(page, "arrival"), /Expected arrival on 0:7 \(h8\)/);
  // No line crosses the odd moves, at which it cannot be there.
  await shows(panel(page, "curve").locator(".caption"), "At 13 of these 21 points, the chance is 0.");
  assert.equal(await page.locator(".curve .line").count(), 0);

  await clickSquare(page, [0, 7], [8, 8]);
  await shows(panel(page, "headline").locator("h2"), "Chance that it is still on the board");
});

test("the keyboard alone moves the start, within the board, and the slider", async (t) => {
  const page = await open(t, "#board?k=0&start=a8");
  await settled(page);
  await box(page, "k").focus();
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  await shows(figure(page), "0.25");

  await page.getByLabel("Pick start", { exact: true }).focus();
  for (const key of ["Tab", "ArrowUp", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await shows(figure(page), "0.5");
  assert.equal(await box(page, "start").inputValue(), "0:2");
});

test("with legal moves it never falls, and the map shows where it ends", async (t) => {
  const page = await open(t, "#board?size=2&k=1&start=0:0");
  await button(page, "wazir").click();
  await unfold(page);
  await box(page, "legal").check();
  await shows(panel(page, "headline"), /1After 1 legal move/);
  await eventually(() => labels(page), ["50%", "50%"]);
  await shows(note(page, "lifetime"), /never falls/);
  await shows(note(page, "percentile"), /never falls/);
});

test("a percentile is the service's, and a bad one costs no other answer", async (t) => {
  const page = await open(t, "#board?percentile=90");
  const { percentile_moves: moves } = await answer("/probability/lifetime?n=8&start=2:2&percentile=90");
  await shows(
    panel(page, "percentile").locator(".result"),
    `${moves} movesBy then, at least 90% have fallen.`,
  );
  await box(page, "percentile").fill("100");
  await shows(refusal(page, "percentile"), /^Percent fallen is 100/);
  await shows(figure(page, "lifetime"), "4.7547 moves");
});

test("a probability that underflows is shown from its logarithm", async (t) => {
  // Each move has a chance of 1/4, and 4^-1000 is 8.7098e-603.
  const page = await open(t, "#board?size=3&k=1e3&start=0:0");
  await shows(figure(page), "8.710 × 10−603");
  await shows(panel(page, "exact"), /1\/114813069…149029376.*1 digit over 603/);
  await visit(page, "#board?size=3&k=1e15&start=0:0");
  await shows(figure(page), "≈ 10−6.0206×10¹⁴");
});

test("a board too large to map shows its curve on log axes, in the map's place", async (t) => {
  const page = await open(t, "#board?size=1e6&k=1&start=0:0");
  await shows(figure(page), "0.25");
  await shows(note(page, "map"), /250,?000/);
  await shows(page.locator(".curve svg"), /Moves \(log scale\)Probability \(log scale\)/);
  const [curve, facts] = await Promise.all(
    [panel(page, "curve"), panel(page, "headline")].map((part) => part.boundingBox()),
  );
  assert.ok(curve.x < facts.x && curve.y < facts.y);
});

test("a click blocks or frees a square, and a drag all that it crosses but the start", async (t) => {
  const page = await open(t, "#board?size=5&k=1&start=2:2");
  await page.getByLabel("Block squares").check();
  await clickSquare(page, [0, 1], [5, 5]);
  await shows(figure(page), "0.875");
  const drag = async (...squares) => {
    const [from, to] = await placesOf(page, squares, [5, 5]);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
    await settled(page);
    return box(page, "blocked").inputValue();
  };
  assert.equal(await drag([2, 0], [2, 4]), "0:1,2:0,2:1,2:3,2:4");
  assert.equal(await drag([2, 1], [0, 1]), "2:0,2:3,2:4");
  await shows(figure(page), "1");
});

test("a size's slider leaves a rectangle a rectangle", async (t) => {
  const page = await open(t, "#board?size=5x12");
  await page.getByRole("slider", { name: "Size" }).press("ArrowRight");
  assert.equal(await box(page, "size").inputValue(), "6x12");
  await eventually(async () => (await labels(page)).length, 72);
});
