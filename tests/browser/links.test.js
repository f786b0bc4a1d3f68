// The address: what a link asks, and what Back undoes.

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
  link,
  numbers,
  open,
  panel,
  PHONE,
  refusal,
  settled,
  shows,
  view,
  visit,
} from "./harness.js";

const notice = (page) => view(page).locator(".notice");

/** The canonical query of the question that the headline answers. */
async function asked(page) {
  const line = await view(page)
    .locator(".command code")
    .filter({ hasText: /\/(probability|dialer)\?/ })
    .first()
    .textContent();
  return (await answer(/'(.+)'/.exec(line)[1].replace("&exact=true", ""))).query;
}

test("a query of the API, as a link, asks what the API would be asked", async (t) => {
  const page = await open(t, "/");
  for (const [name, route, query] of [
    ["board", "probability", "n=3&k=2&row=0&column=0"],
    ["board", "probability", "HEIGHT=4&width=1e1&moves=3&r=1&col=9&target=a1&legal"],
    [
      "board",
      "probability",
      "size=5&height=5&steps=2&steps=2&start=(4,+3)&piece=king&piece=2:3&method=Backward-Last",
    ],
    ["board", "probability", "n=&height=3&width=4&k=1&start=center&target=&legal=no&format=json"],
    ["probability", "probability", "n=8&k=3&start=a1&row=7&column=0"],
    ["board", "probability", "height=4&width=7&k=3&start=center&start=(2,3)&start=D2&row=2"],
    ["keypad", "dialer", "hops=2&start=6"],
    ["keypad", "dialer", "hops=1e3&mod=1e9+9&stay=1"],
    ["keypad", "dialer", "length=9&At-Most=2:456&start=1&start=2-4&keypad=calculator&up_to=YES&stay="],
    ["keypad", "dialer", "n=4&hops=3&next=1:23&next=2:13,3:1&distinct"],
  ]) {
    await visit(page, `#${name}?${query}`);
    assert.equal(await asked(page), (await answer(`/${route}?${query}`)).query);
    assert.equal(await notice(page).textContent(), "", query);
  }
  await visit(page, "#board?n=3&k=2&row=0&column=0");
  await shows(figure(page), "0.0625");
  await visit(page, "#keypad?hops=2&start=6");
  await shows(figure(page), "6");
  await visit(page, "#keypad?n=3&at_most=1:46&distinct");
  await shows(
    panel(page, "headline").locator(".remark"),
    "Numbers of 3 keys, with no key twice, with the keys 4 and 6 pressed at most 1 time in all.",
  );
});

test("each route's example works as a link that names the route", async (t) => {
  const page = await open(t, "/");
  const examples = (await answer("/")).routes.flatMap(({ example }) => example ?? []);
  assert.ok(examples.length >= 12);
  for (const example of examples) {
    await visit(page, `#${example}`);
    assert.equal(await notice(page).textContent(), "", example);
    const route = example.slice(1, example.indexOf("?"));
    assert.equal(
      await view(page).locator(`[data-routes~="${route}"]`).last().getAttribute("data-state"),
      "ready",
      example,
    );
  }
  await visit(page, "#probability/map?n=2&k=1&piece=wazir");
  assert.deepEqual(await labels(page), Array(4).fill("50%"));
});

test("links in the page's own words still work", async (t) => {
  const page = await open(t, "#board?size=2x2&k=1&start=0:0&piece=wazir&show=ending");
  await eventually(() => labels(page), ["25%", "25%"]);
  await visit(page, "#keypad?n=5&stay=true&keypad=789/456/123/0&pick=end&seed=3");
  const sample = await answer("/dialer/numbers?n=5&stay&keypad=calculator&sample&seed=3");
  assert.deepEqual(await numbers(page), sample.numbers);
  assert.ok(await page.getByLabel("Pick end keys").isChecked());
});

test("whatever a link says that the page cannot take gets a notice", async (t) => {
  const page = await open(t, "/");
  for (const [hash, words] of [
    ["#board?peice=king", /“peice” is no parameter/],
    ["#board?hops=2&constructor=1&__proto__=1&%", /“hops”.*“constructor”.*“__proto__”.*“%”/],
    ["#nowhere", /“nowhere” is no view/],
    ["#board?show=nothing&method=magic", /show cannot be “nothing”.*method cannot be “magic”/],
    ["#keypad?stay=maybe", /stay cannot be “maybe”/],
    ["#board?k=1&moves=2", /k as both “1” and “2”/],
    ["#board?n=3&height=4", /size as both “3” and “4x3”/],
    ["#board?row=1&r=2&column=0", /start as both “1:0” and “2:0”/],
    ["#board?start=a1&row=6&column=0", /start as both “a1” and “6:0”/],
    ["#probability/map?n=8&k=3&legal", /“legal” is no parameter of its route/],
    ["#probability?n=8&k=2&start=a1&exit&up_to", /“exit” is no parameter of its route.*“up_to”/],
    ["#keypad?n=3&hops=3", /n as both “3” and “4”/],
    ["#keypad?next=1:2&piece=king", /piece does not go with/],
  ]) {
    await visit(page, hash);
    await shows(notice(page), words);
  }
  await box(page, "n").fill("2");
  await notice(page).waitFor({ state: "hidden" });

  await visit(page, "#board?row=1");
  await shows(refusal(page, "start"), /\w/);
});

test("each preset leads with its published answer, under a heading that fits it", async (t) => {
  const page = await open(t, "/");
  for (const [tab, name, question, expected] of [
    ["Board", "A maze", "What is the king's shortest way to its target?", "24 moves"],
    ["Board", "a1 to h8", "What is the knight's shortest way to its target?", "6 moves"],
    ["Board", "A rook's return", "How soon does the rook come back?", "64 moves"],
    ["Board", "LeetCode 688", "Does the knight stay on the board?", "0.0625"],
    ["Board", "LeetCode 576", "How many of the wazir's paths leave the board?", "6"],
    ["Board", "Return to a corner", "How soon does the knight come back?", "168 moves"],
    ["Board", "Corner to corner", "Does the knight end on its target?", "0.000411987"],
    ["Board", "An endless board", "Does the knight end on its target?", /^0\.01\d+$/],
    ["Board", "A million squares a side", "Does the knight stay on the board?", /^0\.9\d+$/],
    ["Keypad", "LeetCode 935", "How many numbers can the knight dial?", /^136,006,598 is the remainder/],
    ["Keypad", "Two hops from 6", "How many numbers can the knight dial?", "6"],
    ["Keypad", "Phone numbers", "How many numbers can the knight dial?", "952"],
    ["Keypad", "Two vowels at most", "How many numbers can the knight dial?", "1,013,398"],
    ["Keypad", "LeetCode 1220", "How many sequences do these hops allow?", "68"],
  ]) {
    if (!(await link(page, name).isVisible())) await link(page, tab).click();
    await link(page, name).click();
    await shows(view(page).locator(".lead.subject .figure"), expected);
    await shows(view(page).locator("h1"), question);
    await settled(page);
    assert.equal(await notice(page).textContent(), "", name);
  }
});

test("no readout is left from before a preset", async (t) => {
  const page = await open(t, "#board?size=12&start=11:11&pick=blocked");
  const readout = page.locator("output");
  await shows(readout, /^11:11 \(l1\) · [\d.]+%$/);
  await page.locator(".heat-map").press("ArrowUp");
  await shows(readout, /^10:11 /);
  for (const [name, expected] of [
    ["A maze", "0:0 (a11) · 0 moves"],
    ["a1 to h8", "0:7 (h8) · 6 moves"],
    ["LeetCode 688", "0:0 (a3) · 6.25%"],
  ]) {
    await link(page, name).press("Enter");
    await shows(readout, expected);
  }
  await settled(page);
  assert.equal(await page.locator(".route circle").count(), 0);
  assert.equal(await page.locator(".walls .boxes").getAttribute("d"), "");
  assert.ok(await panel(page, "distance").isHidden());

  await visit(page, "#keypad?n=3");
  await shows(panel(page, "hops").locator(".caption"), /Tracing 040/);
  await link(page, "LeetCode 935").click();
  await shows(panel(page, "hops").locator(".caption"), "10 keys, joined by 10 hops.");
});

test("a problem's answer stays in the lead, until a field that it lacks is changed", async (t) => {
  const page = await open(t, "/", PHONE);
  const summary = view(page).locator(".summary");
  const leaveAndReturn = async () => {
    await link(page, "Keypad").click();
    await shows(summary, /^Numbers/);
    await link(page, "Board").click();
    await page.locator("#board-k").waitFor();
    await settled(page);
    assert.equal(await notice(page).textContent(), "");
  };
  await link(page, "LeetCode 576").click();
  await shows(summary, /^Paths.*move6$/);
  await box(page, "k").fill("3");
  await shows(summary, /^Paths.*move14$/);
  await leaveAndReturn();
  await shows(summary, /^Paths.*move14$/);

  await link(page, "Return to a corner").click();
  await shows(summary, /168 moves$/);
  await leaveAndReturn();
  await shows(summary, /168 moves$/);
  await box(page, "k").fill("1");
  await shows(summary, /^Chance.*0\.25$/);
  await leaveAndReturn();
  await shows(summary, /^Chance.*0\.25$/);
});

test("a link's number is checked, whatever becomes of the count", async (t) => {
  const rules = "number=ab&distinct&piece=queen&keypad=ABCDEF/GHIJKL/MNOPQR/STUVWX/YZ0123/456789";
  const page = await open(t, `#dialer/check?${rules}`);
  await shows(figure(page, "check"), "Yes, it can");
  await shows(panel(page, "headline").locator(".remark"), /^Numbers of 2 keys/);
  await visit(page, `#keypad?n=0&${rules}`);
  await shows(refusal(page, "n"), /\w/);
  await shows(figure(page, "check"), "Yes, it can");
});

test("on a phone, a link's refusal or list is brought on screen", async (t) => {
  for (const [hash, selector] of [
    ["#keypad?keypad=1+2", ".refusal:not(:empty)"],
    ["#dialer?n=3&at_most=2:Z", ".refusal:not(:empty)"],
    ["#dialer/numbers?n=3&start=6", ".numbers"],
    ["#dialer/sequence?n=8", "[data-panel=lengths] .result"],
  ]) {
    const page = await open(t, hash, PHONE);
    await settled(page);
    await eventually(async () => {
      const { y, height } = await view(page).locator(selector).boundingBox();
      return [hash, y > 0 && y + height <= PHONE.viewport.height + 1];
    }, [hash, true]);
  }
});

test("Back undoes a click, a preset, a problem, or a run of typing", async (t) => {
  const page = await open(t, "#board?k=1");
  const state = async () =>
    (await Promise.all(["k", "start", "piece"].map((name) => box(page, name).inputValue()))).join(" ");
  await clickSquare(page, [0, 1], [8, 8]);
  await button(page, "king").click();
  await box(page, "k").press("End");
  await box(page, "k").pressSequentially("23");
  await link(page, "LeetCode 688").click();
  for (const expected of ["2 0:0 knight", "123 0:1 king", "1 0:1 king", "1 0:1 knight"]) {
    await eventually(state, expected);
    await page.goBack();
  }
  await eventually(state, "1 2:2 knight");
  await shows(figure(page), "1");
});

test("both forms outlast a reload and a visit to the API's page", async (t) => {
  const page = await open(t, "/");
  await button(page, "king").click();
  await link(page, "Keypad").click();
  await button(page, "calculator").click();
  await page.waitForURL(/#keypad\?keypad=789\/456\/123\/0$/);
  await page.reload();
  await shows(page.locator(".key .name"), [..."7894561230"].join("\n"));

  await link(page, "API").click();
  await page.locator("api-request").first().waitFor();
  await link(page, "Board").click();
  await eventually(() => box(page, "piece").inputValue(), "king");
  await link(page, "Keypad").click();
  await eventually(() => box(page, "keypad").inputValue(), "789\n456\n123\n0");
});
