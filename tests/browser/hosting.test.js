// The spec's viewer, and both pages behind a gateway.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { eventually, figure, open, origin, shows } from "./harness.js";

/** Serves the service below `/prefix/` and nowhere else, and returns that URL. */
async function gateway(t) {
  const server = createServer((asked, reply) => {
    const [, path] = /^\/prefix(\/.*)/.exec(asked.url) ?? [];
    if (!path) return reply.writeHead(404).end();
    const passed = request(origin + path, { method: asked.method, headers: asked.headers }, (answer) => {
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
    });
    asked.pipe(passed.on("error", () => reply.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/prefix/`;
}

/** Sends the viewer's example for a route, and waits for the answer to be shown. */
async function tryOut(page, method, path, expected) {
  const form = page.locator(`api-request[method=${method}][path="${path}"]`);
  await form.getByRole("button", { name: "TRY" }).click();
  await form.getByText(expected).first().waitFor();
}

test("requests can be tried from the spec's viewer", async (t) => {
  const page = await open(t, "/docs");
  await tryOut(page, "get", "/dialer", "690023703");
  await tryOut(page, "get", "/probability", "log10");
  await tryOut(page, "post", "/batch", "690023703");
});

test("the playground works behind a path prefix", async (t) => {
  const page = await open(t, `${await gateway(t)}#keypad?n=2`);
  await shows(figure(page, "count"), "20");
  await shows(page.locator(".command:visible code").first(), /\/prefix\/dialer/);
});

test("the viewer works behind a path prefix, even with a trailing slash", async (t) => {
  const root = await gateway(t);
  const page = await open(t, `${root}docs/`);
  await tryOut(page, "get", "/dialer", "690023703");
  await page.getByRole("link", { name: "Keypad", exact: true }).click();
  await eventually(() => page.url(), `${root}#keypad`);
});
