// Mazes, the fewest moves, and the pieces and boards that only some panels can take.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import {
  answer,
  askingOnly,
  box,
  button,
  clickSquare,
  downloaded,
  enter,
  eventually,
  figure,
  heading,
  labels,
  note,
  open,
  panel,
  PHONE,
  placesOf,
  rows,
  settled,
  shows,
  view,
  visit,
} from "./harness.js";

const blocked = (page) => box(page, "blocked").inputValue();
const choices = (page) => page.locator("label:has([name=show]):visible").allTextContents();

test("the map, the curve and the lifetime follow the maze, and the link carries it", async (t) => {
  const page = await open(t, "#board?size=3&k=2&start=0:0&pick=blocked");
  const curve = () => page.locator(".curve .line").getAttribute("points");
  await settled(page);
  const before = await curve();
  await clickSquare(page, [1, 2], [3, 3]);
  await settled(page);
  assert.notEqual(await curve(), before);

  await page.reload();
  await shows(figure(page), "0.03125");
  const { expected_moves: lifetime } = await answer("/probability/lifetime?n=3&start=0:0&blocked=1:2");
  await shows(figure(page, "lifetime"), `${Number(lifetime.toPrecision(5))} moves`);
  await eventually(async () => (await labels(page)).length, 7);
  await page.goBack();
  await shows(figure(page), "0.0625");
});

test("a finger draws a stroke, which does not move the board, and which Back undoes whole", async (t) => {
  const page = await open(t, "#board?pick=blocked", PHONE);
  const [first, ...rest] = await placesOf(
    page,
    [
      [6, 5],
      [5, 5],
      [2, 5],
    ],
    [8, 8],
  );
  const top = async () => (await page.locator(".heat-map").boundingBox()).y;
  const before = await top();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", first);
  for (const place of rest) await touch("touchMove", place);
  await eventually(() => blocked(page), "6:5,5:5,4:5,3:5,2:5");
  await eventually(async () => Math.abs((await top()) - before) <= 1, true);
  await touch("touchEnd");

  await page.waitForURL(/2:5/);
  const [middle] = await placesOf(page, [[4, 5]], [8, 8]);
  await page.touchscreen.tap(middle.x, middle.y);
  for (const expected of ["2:5,3:5,5:5,6:5", "6:5,5:5,4:5,3:5,2:5"]) {
    await eventually(() => blocked(page), expected);
    await page.goBack();
  }
  await eventually(() => blocked(page), "");
});

test("the keyboard draws a maze, and takes the start over its walls", async (t) => {
  const page = await open(t, "#board?start=0:0&pick=blocked");
  const press = async (...keys) => {
    await settled(page);
    for (const key of keys) await page.locator(".heat-map").press(key);
  };
  await press("Space", "ArrowRight", "Space", "Shift+ArrowDown", "Shift+ArrowDown", "ArrowUp", "Enter");
  assert.equal(await blocked(page), "0:1,2:1");
  await press("ArrowUp");
  await shows(page.locator("output"), "0:1 (b8) · blocked");

  await page.getByLabel("Pick start", { exact: true }).check();
  await clickSquare(page, [2, 1], [8, 8]);
  assert.equal(await box(page, "start").inputValue(), "0:0");
  await press("ArrowRight");
  assert.equal(await box(page, "start").inputValue(), "0:2");
});

test("a maze too long for a URL is sent in a body, by the page, its files and its curl lines", async (t) => {
  const squares = Array.from({ length: 3500 }, (_, i) => `${1 + Math.floor(i / 60)}:${i % 60}`).join();
  const hash = `#board?size=60&k=1&piece=wazir&start=0:5&blocked=${squares}`;
  assert.ok(hash.length > 16 * 1024);
  const page = await open(t, hash, askingOnly("map"));
  await shows(figure(page), "0.5");
  assert.match(
    (await downloaded(page, "CSV of the heat map")).text,
    /3,500 squares blocked[^]*\n0\.25,0\.5,/,
  );
  const line = await view(page)
    .locator(".command", { has: button(page, "Copy: Probability") })
    .first()
    .locator("code")
    .textContent();
  const { stdout } = await promisify(execFile)("sh", ["-c", `${line} --noproxy '*'`]);
  assert.equal(JSON.parse(stdout).probability, 0.5);
});

test("the fewest moves lead, and a target gets a shortest path and their number", async (t) => {
  const page = await open(t, "#board?start=a1&k=1&pick=target", PHONE);
  const summary = view(page).locator(".summary");
  await page.getByLabel("Fewest moves", { exact: true }).check();
  await shows(summary, "Fewest moves from 7:0 (a1) to the farthest square6 moves");
  await settled(page);
  assert.equal((await labels(page)).slice(56).join(""), "03232345");

  await clickSquare(page, [0, 7], [8, 8]);
  await shows(summary, "Fewest moves from 7:0 (a1) to 0:7 (h8)6 moves");
  await shows(view(page).locator(".subject"), /There are 108 shortest paths\. a1 → b3 → .* → h8/);
  await eventually(() => page.locator(".route circle").count(), 7);
  await shows(figure(page), "0");

  await enter(page, "blocked", "f7,g6");
  await shows(summary, /No way$/);
  await shows(page.locator("output"), /no way$/);
  assert.equal(await page.locator(".route circle").count(), 0);
});

test("a sliding piece never falls off, and leaves the view as it found it", async (t) => {
  const page = await open(t, "#board?k=2&start=a1");
  await settled(page);
  const survival = await labels(page);
  await button(page, "rook").click();
  await shows(view(page).locator(".subject .figure"), "64 moves");
  await shows(note(page, "lifetime"), "A sliding piece makes only legal moves, so it never falls off.");
  await shows(figure(page, "paths"), "196");
  await shows(heading(page, "map"), "Chance of ending on each square");
  assert.deepEqual(await choices(page), ["Where it ends", "Fewest moves"]);

  await button(page, "knight").click();
  await shows(heading(page, "map"), "Chance of survival from each start");
  assert.deepEqual(await labels(page), survival);
  assert.deepEqual(await choices(page), ["Survival", "Where it ends", "Fewest moves"]);
  assert.match(page.url(), /#board\?k=2&start=a1$/);

  await visit(page, "#board?piece=queen&exit");
  await shows(note(page, "paths"), "A sliding piece never leaves the board.");
  await shows(figure(page, "arrival"), /moves/);
});

test("staying put is one more move", async (t) => {
  const page = await open(t, "#board?size=3&k=1&start=0:0&stay");
  await shows(figure(page, "exact"), "1/3");
  await shows(view(page).locator("h1 + p"), /It may also stay put\.$/);
});

test("an endless board answers what it can, and each other panel says so in a line", async (t) => {
  const page = await open(t, "#board?k=2");
  await button(page, "endless").click();
  await shows(figure(page, "paths"), "64");
  await page.reload();
  await shows(panel(page, "headline"), /After 2 moves from 2:2\./);

  await visit(page, "#probability?n=inf&k=2&target=-2:0");
  await shows(panel(page, "headline"), /on −2:0\s*0\.03125After 2 moves from 0:0/);
  await shows(figure(page, "distance"), "2 moves");
  assert.deepEqual(await rows(page, "sequence"), ["0 0", "1 0", "2 2"]);
  await page.locator(".curve .current").waitFor();
  for (const name of ["map", "lifetime", "percentile", "arrival", "recurrence"]) {
    await shows(note(page, name), /^[^.]*(endless|edges)[^.]*\.$/);
  }
});

test("the paths are a sequence, with its recurrence and its generating function", async (t) => {
  const page = await open(t, "#probability/sequence?n=3&k=3&start=0:0");
  await eventually(() => rows(page, "sequence"), ["0 1", "1 2", "2 4", "3 8"]);
  await shows(figure(page, "recurrence"), "ak = 2ak−1");
  await shows(panel(page, "recurrence"), /from 1 move on\..*generating function is 1\/1 − 2x/);
  await shows(view(page).locator("h1"), "How many of the knight's paths stay on the board?");
});
