// One server and one browser for the test file that imports this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** It only keeps a failure from hanging. */
const PATIENCE_MS = 60_000;

const server = spawn(process.env.KNIGHTWALK, ["--port=0", "--host=127.0.0.1", "--deadline=1m"], {
  stdio: ["ignore", "pipe", "inherit"],
  env: {},
});
process.on("exit", () => server.kill());
const log = createInterface(server.stdout);
export const origin = await Promise.race([
  new Promise((resolve) => {
    log.on("line", (line) => line.replace(/listening on (http:[^" ]+)/, (_, url) => resolve(url)));
  }),
  once(server, "exit").then(() => assert.fail("The server exited before it listened.")),
]);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  server.kill();
});

/** Opens a page. The test fails if the page throws, breaks its policy, or calls another host. */
export async function open(t, path, options = {}) {
  const url = new URL(path, origin);
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);

  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url.origin) || faults.push(request.url()));
  await page.exposeFunction("reportFault", (fault) => faults.push(fault));
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => window.reportFault(event.violatedDirective));
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url.href);
  return page;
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
      await sleep(20);
    }
  }
}

/** Waits until an element is visible and has the text. */
export function shows(locator, expected) {
  return eventually(() => locator.filter({ visible: true }).textContent(), expected);
}

/** Waits until no panel of the view waits for an answer. */
export function settled(page) {
  return eventually(() => page.locator(".view:visible [data-panel]:not([aria-busy=false])").count(), 0);
}

export const panel = (page, name) => page.locator(`[data-panel=${name}]`);
export const figure = (page, name) => panel(page, name).locator(".figure");
export const box = (page, name) => page.locator(`.view:visible [name=${name}]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const refusal = (page, name) => page.locator(`.view:visible .field:has([name=${name}]) .refusal`);

/** The service's own answer. */
export async function answer(path) {
  return (await fetch(new URL(path, origin))).json();
}
