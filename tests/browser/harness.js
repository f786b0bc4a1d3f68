// One server and one browser for the test file that imports this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** It only keeps a failure from hanging. A lower one shows failures sooner. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

const DESK = { viewport: { width: 1360, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

/** Starts the real binary. It is stopped with the tests, if not before. */
export async function serve(...flags) {
  const server = spawn(process.env.KNIGHTWALK, ["--port=0", "--host=127.0.0.1", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
    env: {},
  });
  process.on("exit", () => server.kill());
  const log = createInterface(server.stdout);
  const url = await Promise.race([
    new Promise((resolve) => {
      log.on("line", (line) => line.replace(/listening on (http:[^" ]+)/, (_, address) => resolve(address)));
    }),
    once(server, "exit").then(() => assert.fail("The server exited before it listened.")),
  ]);
  return { server, url };
}

const usual = await serve("--deadline=1m");
export const origin = usual.url;

// An ordinary Firefox, as opposed to Playwright's own build, is driven through WebDriver BiDi.
// Playwright is held at 1.64, since 1.66 sends a command that Firefox ESR 153 lacks.
const browser = await (process.env.TEST_BROWSER === "firefox"
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({ executablePath: process.env.CHROMIUM }));
after(async () => {
  await browser.close();
  usual.server.kill();
});

/** Runs in the page. No test depends on the machine's speed: a time limit passes only when `expire` says so. */
function stopTimeLimits() {
  const limits = [];
  AbortSignal.timeout = (ms) => {
    const controller = new AbortController();
    limits.push({ ms, controller });
    return controller.signal;
  };
  window.expire = (elapsed) => limits.forEach(({ ms, controller }) => ms <= elapsed && controller.abort());
}

/** Makes the page's running time limits of up to this many seconds pass. */
export const expire = (page, seconds) => page.evaluate((ms) => window.expire(ms), 1000 * seconds);

/** Opens a page. The test fails if the page throws, breaks its policy, or calls another host. */
export async function open(t, path, { prepare, ...options } = {}) {
  const url = new URL(path, origin);
  const page = await browser.newPage({ ...DESK, ...options });
  page.setDefaultTimeout(PATIENCE_MS);

  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => new URL(request.url()).origin === url.origin || faults.push(request.url()));
  await page.addInitScript(stopTimeLimits);
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => reportError(new Error(event.violatedDirective)));
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(url.href);
  return page;
}

/** Follows a link within the open page, which is quicker than opening another, and waits for its answers. */
export async function visit(page, hash) {
  await settled(page);
  await page.evaluate(async (next) => {
    const followed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    const before = location.href;
    location.hash = next;
    if (location.href !== before) await followed;
  }, hash);
  await settled(page);
}

/** Polls `read` until it gives `expected`, or a string that matches it. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (;;) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(30);
    }
  }
}

/** Waits until an element is visible and has the text. */
export function shows(locator, expected) {
  return eventually(
    async () => (await locator.filter({ visible: true }).allTextContents()).join("\n"),
    expected,
  );
}

/** Waits until a view is open, and none of its panels waits for an answer. */
export function settled(page) {
  return eventually(
    () => page.locator(".view:visible:not(:has([data-panel]:not([aria-busy=false])))").count(),
    1,
  );
}

export const view = (page) => page.locator(".view:not([hidden])");
export const panel = (page, name) => view(page).locator(`[data-panel=${name}]`);
export const figure = (page, name = "headline") => panel(page, name).locator(".figure");
export const note = (page, name) => panel(page, name).locator(".note");
export const box = (page, name) => view(page).locator(`[name=${name}]`);
export const refusal = (page, name) => view(page).locator(`.field:has([name=${name}]) .refusal`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const labels = (page) => page.locator(".labels text").allTextContents();
export const numbers = (page) => page.locator(".numbers label").allTextContents();
export const heading = (page, name) => panel(page, name).locator("h2");
export const rows = (page, name) =>
  panel(page, name)
    .locator("tbody tr")
    .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ")));

/** Types a value, and waits for its answers. */
export async function enter(page, name, text) {
  await box(page, name).fill(text);
  await settled(page);
}

/** Waits until all of an element is on the screen. */
export function onScreen(locator) {
  const overhang = (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 ? Math.floor(Math.max(0, -top, bottom - innerHeight)) : "hidden";
  };
  return eventually(() => locator.evaluate(overhang), 0);
}

/**
 * Options for a page whose side questions would keep a debug build busy for minutes. Only these routes are
 * asked, and `/probability` without `exact`. The other panels wait for ever.
 */
export function askingOnly(...routes) {
  const isHeld = ({ pathname, searchParams }) =>
    pathname === "/probability"
      ? searchParams.has("exact") && !routes.includes("exact")
      : pathname.startsWith("/probability/") && !routes.includes(pathname.split("/")[2]);
  return { prepare: (page) => page.route(isHeld, () => {}) };
}

/** Opens every fold of the view. */
export function unfold(page) {
  return view(page)
    .locator("details")
    .evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
}

/** The middle of each square on the screen, on a board of `height` by `width`. */
export async function placesOf(page, squares, [height, width]) {
  await settled(page);
  await page.locator(".heat-map").scrollIntoViewIfNeeded();
  const board = await page.locator(".squares rect").boundingBox();
  return squares.map(([row, column]) => ({
    x: board.x + ((column + 0.5) / width) * board.width,
    y: board.y + ((row + 0.5) / height) * board.height,
  }));
}

export async function clickSquare(page, square, board) {
  const [{ x, y }] = await placesOf(page, [square], board);
  await page.mouse.click(x, y);
}

/** The file that a click on this button downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}

/** What axe-core finds wrong with the page's accessibility. */
export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
}

/** The service's own answer. */
export async function answer(path) {
  return (await fetch(new URL(path, origin))).json();
}
