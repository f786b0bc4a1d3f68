// The page asks all that the API answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, box, open, settled, shows, unfold, view, visit } from "./harness.js";

const FAMILIES = { board: "probability", keypad: "dialer" };

/** A value for each parameter that takes text, where `3` will not do. */
const VALUES = {
  piece: "king",
  target: "1:1",
  blocked: "0:1",
  keypad: "12/34",
  next: "1:2",
  at_most: "1:3",
  number: "16",
};
/** What to type, and where, for a parameter that shares a field. */
const SHARED = {
  board: {
    n: ["size", "3"],
    height: ["size", "3x4"],
    width: ["size", "4x3"],
    start: ["start", "1:1"],
    row: ["start", "3:1"],
    column: ["start", "1:3"],
  },
  keypad: { hops: ["n", "3 hops"] },
};

/** The routes of a family in the spec, each with its parameters. */
async function routesOf(family) {
  const paths = Object.entries((await answer("/openapi.json")).paths);
  return paths
    .filter(([path]) => path.split("/")[1] === family)
    .map(([path, { get }]) => [path, get.parameters]);
}

/** Sets a parameter through its control, and gives the value that the service should get. */
async function set(page, name, parameter) {
  const [field, text] = SHARED[name][parameter] ?? [parameter, VALUES[parameter] ?? "3"];
  const control = box(page, field).last();
  const type = await control.evaluate((element) => element.type);
  if (type === "select-one") return (await control.selectOption({ index: 2 }))[0];
  if (type === "checkbox" || type === "radio") return control.check().then(() => control.inputValue());
  await control.fill(text);
  return field === parameter ? text : "3";
}

for (const [name, family] of Object.entries(FAMILIES)) {
  test(`every parameter of /${family} and the routes below it can be set, and is sent`, async (t) => {
    const routes = await routesOf(family);
    const parameters = new Set(routes.flatMap(([, declared]) => declared.map((parameter) => parameter.name)));
    // The downloads set the one, and the other is always asked for.
    for (const fieldless of ["format", "paths"]) parameters.delete(fieldless);
    assert.ok(parameters.size > 15);

    const page = await open(t, `#${name}`);
    const sent = [];
    page.on("request", (request) => sent.push(new URL(request.url())));
    for (const parameter of parameters) {
      await visit(page, `#${name}?${parameter === "seed" ? "sample" : ""}`);
      await unfold(page);
      const before = sent.length;
      const value = await set(page, name, parameter);
      await settled(page);
      assert.ok(
        sent.slice(before).some((url) => url.searchParams.get(parameter) === value),
        parameter,
      );
    }
    if (name === "board") for (const show of ["ending", "distance"]) await visit(page, `#board?show=${show}`);
    for (const [path] of routes)
      assert.ok(
        sent.some((url) => url.pathname === path),
        path,
      );
  });
}

test("a parameter that is new in the spec gets a field, with its help and its alias", async (t) => {
  const spec = await answer("/openapi.json");
  const description = "How deep it goes. From 1 to 9. Also called `d`.";
  spec.paths["/probability"].get.parameters.push({ name: "depth", description, schema: { type: "integer" } });
  const prepare = (page) => page.route("**/openapi.json", (route) => route.fulfill({ json: spec }));

  const page = await open(t, "#board?d=4", { prepare });
  assert.equal(await page.getByLabel("depth").inputValue(), "4");
  await shows(page.locator("#board-depth-hint"), "How deep it goes. From 1 to 9.");
  await shows(page.locator("#board-k-hint"), /^From 0 to 10¹⁸\./);
  // The real service has not heard of it, which shows that it was sent.
  await shows(view(page).locator(".refusal"), /depth is not a parameter/);
});

test("every curl line is copied whole, and is answered", async (t) => {
  const page = await open(t, "/", { permissions: ["clipboard-read", "clipboard-write"] });
  for (const hash of ["#board?piece=king,1:2&target=a1", "#keypad?piece=king,1:2&number=12"]) {
    await visit(page, hash);
    const commands = await page.locator(".command:visible").all();
    assert.equal(commands.length, await view(page).locator("[data-panel]").count());
    for (const command of commands) {
      const line = await command.locator("code").textContent();
      await command.getByRole("button").click();
      await shows(command.getByRole("button"), "Copied");
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), line);
      assert.match((await answer(/^curl '([^']+)'$/.exec(line)[1])).query, /piece=/);
    }
  }
});
