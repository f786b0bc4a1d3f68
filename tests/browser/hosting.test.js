// The spec's viewer, and both pages behind a gateway.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { answer, eventually, figure, open, origin, shows } from "./harness.js";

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

test("the playground works behind a path prefix", async (t) => {
  const page = await open(t, `${await gateway(t)}#keypad?n=2`);
  await shows(figure(page, "count"), "20");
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
