// Labels and messages read as plain words to someone who has never seen the API.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  askingOnly,
  enter,
  figure,
  heading,
  note,
  open,
  panel,
  shows,
  unfold,
  view,
  visit,
} from "./harness.js";

test("every field has a plain label, and a hint that does not speak of the API", async (t) => {
  const page = await open(t, "/");
  for (const [hash, names] of [
    ["#board", ["Include shorter paths", "May stay put", "Percent fallen", "First move shown"]],
    ["#keypad", ["Include shorter numbers", "May stay on a key", "Limit on some keys"]],
  ]) {
    await visit(page, hash);
    await unfold(page);
    const labels = await view(page).locator(".field > label").allTextContents();
    assert.deepEqual(
      names.filter((name) => !labels.includes(name)),
      [],
    );
    assert.deepEqual(
      labels.filter((label) => !/^[A-Z][a-z ]+$/.test(label)),
      [],
    );
    for (const hint of await view(page).locator(".hint").allTextContents()) {
      assert.match(hint, /\w\W*\.$|[⁰¹²³⁴⁵⁶⁷⁸⁹]\.$/);
      assert.doesNotMatch(
        hint,
        /Moves moves|[_`^=]|\b(send|string|JSON|parameter|route|null|true|default)\b/i,
      );
    }
    assert.equal(await view(page).locator(".field code, .field [title]").count(), 0);
  }
});

test("a percentile is headed by its share", async (t) => {
  const page = await open(t, "#board?percentile=90");
  await shows(heading(page, "percentile"), "Moves until 90% have fallen");
});

test("a count is called a remainder only where it is one", async (t) => {
  const page = await open(t, "#board?size=3&k=2&start=0:0");
  await shows(figure(page, "paths"), "4");
  await shows(panel(page, "sequence").locator("thead"), "MovesCount");
  await enter(page, "k", "30");
  await shows(
    panel(page, "paths").locator(".result"),
    /^73,741,817 is the remainder after dividing by 1,000,000,007.*In full, 1,073,741,824/,
  );
  await shows(panel(page, "sequence").locator("thead"), "MovesRemainder after dividing by 1,000,000,007");
});

test("a vast estimate is given in words", async (t) => {
  const page = await open(t, "#keypad?n=1e18");
  await shows(note(page, "whole"), /^The answer could take over 10,000 TiB, and the limit is 16 MiB\./);
});

test("a limit on presses names its keys", async (t) => {
  const page = await open(t, "#keypad?at_most=2:456");
  await shows(panel(page, "headline"), /with the keys 4, 5 and 6 pressed at most 2 times in all\./);
});

test("the reason why a number cannot be dialed is in the form's words", async (t) => {
  const page = await open(t, "/");
  for (const [rules, reason] of [
    ["distinct=true", "The 0 at position 3 breaks the rule that allows no key twice."],
    ["at_most=1:46", "The 4 at position 4 breaks the rule that limits the presses of the keys 4 and 6 to 1."],
    ["start=12", "The 0 at position 1 cannot begin a number: the start keys are only 1 and 2."],
    ["end=12", "The 4 at position 4 cannot end a number: the end keys are only 1 and 2."],
  ]) {
    await visit(page, `#keypad?${rules}`);
    await enter(page, "number", "0404");
    await shows(panel(page, "check").locator(".remark"), reason);
  }
});

test("a power of ten is never rounded to another number of digits", async (t) => {
  // The service would take minutes over so long a count.
  const json = { count: 1, modulus: 2, exact: "25".padEnd(16_285_471, "0") };
  const prepare = (page) => page.route(/dialer\?n=300&exact/, (route) => route.fulfill({ json }));
  const keypad = await open(t, "#keypad?n=300", { prepare });
  await shows(panel(keypad, "whole").locator(".result"), /^2\.500 × 1016,285,470.* has 16,285,471 digits/);

  // 4^-27,049,587 is 10^-16,285,474.1.
  const board = await open(t, "#board?size=3&start=0:0&k=27049587", askingOnly());
  await shows(figure(board), "≈ 10−16,285,474");
});

test("the subtitle speaks of falling off only where the piece can", async (t) => {
  const page = await open(t, "/");
  for (const [query, rules] of [
    ["", /even one that goes over the edge\.$/],
    ["blocked=a1", /over the edge or onto a blocked square\.$/],
    ["legal&target=a1", /^Each move is drawn at random from those that stay on the board\.$/],
    ["piece=bishop", /^Each move is drawn at random from those that stay on the board\.$/],
    ["size=inf", /^Each move is one of its leaps, drawn at random\.$/],
  ]) {
    await visit(page, `#board?${query}`);
    await shows(view(page).locator("h1 + p"), rules);
  }
});
