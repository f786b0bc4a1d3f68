// The spec's viewer, and both pages behind a gateway.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { promisify } from "node:util";
import { answer, eventually, figure, open, origin, PHONE, shows, violations } from "./harness.js";

/** Serves the service below `/prefix/` and nowhere else, and returns that URL. */
async function gateway(t) {
  const server = createServer((asked, reply) => {
    const [, path] = /^\/prefix(\/.*)/.exec(asked.url) ?? [];
    if (!path) return reply.writeHead(404).end();
    const passed = request(origin + path, { method: asked.method, headers: asked.headers }, (sent) => {
      sent.pipe(reply.writeHead(sent.statusCode, sent.headers));
    });
    asked.pipe(passed.on("error", () => reply.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/prefix/`;
}

const form = (page, method, path) => page.locator(`api-request[method=${method}][path="${path}"]`);
const menuItem = (page, path) =>
  page.locator(".nav-bar-path", { has: page.getByText(path, { exact: true }) }).first();
const tryButton = (page, method, path) => form(page, method, path).getByRole("button", { name: "TRY" });

test("every request that the viewer offers is answered", async (t) => {
  const page = await open(t, "/docs");
  const operations = Object.entries((await answer("/openapi.json")).paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path]),
  );
  assert.ok(operations.length > 20);
  for (const [method, path] of operations) {
    const trigger = tryButton(page, method, path);
    await trigger.waitFor();
    const [response] = await Promise.all([
      page.waitForResponse((sent) => new URL(sent.url()).pathname === path),
      trigger.dispatchEvent("click"),
    ]);
    assert.equal(response.status(), 200, `${method} ${path}`);
  }
  await form(page, "post", "/batch").getByText("690023703").waitFor();
});

test("choosing a route in the menu takes the focus there", async (t) => {
  const page = await open(t, "/docs");
  await menuItem(page, "/batch").press("Enter");
  const isFocused = () => form(page, "get", "/batch").evaluate((element) => element.matches(":focus-within"));
  for (let presses = 0; !(await isFocused()); presses++) {
    assert.ok(presses < 5);
    await page.keyboard.press("Tab");
  }
});

test("the curl line asks the question that was typed, to its last digit", async (t) => {
  const page = await open(t, "/docs");
  const dialer = form(page, "post", "/dialer");
  await dialer.locator("textarea:visible").fill('{"n": 999999999999999999}');
  await tryButton(page, "post", "/dialer").click();
  await dialer.getByText('"n=999999999999999999"').waitFor();
  await dialer.getByRole("button", { name: "CURL" }).click();
  const { stdout } = await promisify(execFile)("sh", [
    "-c",
    await dialer.locator(".language-shell").textContent(),
  ]);
  assert.equal(JSON.parse(stdout).query, "n=999999999999999999");
});

test("on a phone, the menu's button covers nothing, and an error wraps", async (t) => {
  const page = await open(t, "/docs", PHONE);
  await form(page, "get", "/dialer").waitFor();
  const toggle = page.getByRole("button", { name: "Routes" });
  const [above, viewer] = [await toggle.boundingBox(), await page.locator("rapi-doc").boundingBox()];
  assert.ok(above.y + above.height <= viewer.y && (await page.locator("#nav-bar-btn").isHidden()));
  await toggle.click();
  await menuItem(page, "/dialer").click();
  assert.equal(await toggle.getAttribute("aria-expanded"), "false");

  await form(page, "get", "/dialer").locator("input[data-pname=n]").fill("0");
  await tryButton(page, "get", "/dialer").click();
  const problem = form(page, "get", "/dialer").locator("pre", { hasText: "invalid_parameter" });
  const right = await problem.evaluate((pre) => pre.getBoundingClientRect().left + pre.scrollWidth);
  assert.ok(right <= PHONE.viewport.width);
});

test("axe finds no fault in the viewer", async (t) => {
  // Every route is drawn alike, and all of them would take a minute.
  const spec = await answer("/openapi.json");
  spec.paths = { "/dialer": spec.paths["/dialer"] };
  const prepare = (page) => page.route("**/openapi.json", (route) => route.fulfill({ json: spec }));
  const page = await open(t, "/docs", { prepare });
  await tryButton(page, "post", "/dialer").waitFor();
  assert.deepEqual(await violations(page), []);
});

test("the playground works behind a path prefix", async (t) => {
  const page = await open(t, `${await gateway(t)}#keypad?n=2`);
  await shows(figure(page, "whole"), "20");
  await shows(page.locator(".command:visible code").first(), /\/prefix\/dialer/);
});

test("the viewer works behind a path prefix, even with a trailing slash", async (t) => {
  const root = await gateway(t);
  const page = await open(t, `${root}docs/`);
  await tryButton(page, "get", "/dialer").click();
  await form(page, "get", "/dialer").getByText("690023703").waitFor();
  await page.getByRole("link", { name: "Keypad", exact: true }).click();
  await eventually(() => page.url(), `${root}#keypad`);
});

test("TRY and CLEAR keep the focus", async (t) => {
  const page = await open(t, "/docs");
  const dialer = form(page, "get", "/dialer");
  const focused = () => dialer.evaluate((element) => element.shadowRoot.activeElement?.textContent.trim());
  const nextFrame = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  for (const [name, isDone, expected] of [
    ["TRY", () => dialer.getByText("690023703").isVisible(), "TRY"],
    ["CLEAR RESPONSE", () => dialer.getByText("690023703").isHidden(), "TRY"],
    ["CLEAR", async () => (await dialer.locator("input[data-pname=n]").inputValue()) === "", "CLEAR"],
  ]) {
    await dialer.getByRole("button", { name, exact: true }).press("Enter");
    await eventually(isDone, true);
    await nextFrame();
    assert.equal(await focused(), expected);
  }
});

test("no request comes with `exact` filled in", async (t) => {
  const page = await open(t, "/docs");
  await tryButton(page, "post", "/batch").waitFor();
  const valuesOf = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual([...new Set(await valuesOf("api-request [data-pname=exact]"))], [""]);
  assert.doesNotMatch((await valuesOf("api-request:not([path='/batch']) textarea")).join(), /exact/);
});
