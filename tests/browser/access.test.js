// On a phone, and for everyone.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  button,
  enter,
  eventually,
  onScreen,
  open,
  panel,
  PHONE,
  settled,
  shows,
  unfold,
  view,
  violations,
  visit,
} from "./harness.js";

/** Runs in the page: the size and the contrast of each label on the map, against the square under it. */
function measureLabels() {
  const luminance = (colour) => {
    const linear = colour.match(/\d+/g).map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  return [...document.querySelectorAll(".labels text")].map((label) => {
    const { x, y, width, height } = label.getBoundingClientRect();
    const under = document
      .elementsFromPoint(x + width / 2, y + height / 2)
      .find((shape) => shape.matches(".squares path"));
    const [ink, paper] = [label, under].map((shape) => luminance(getComputedStyle(shape).fill) + 0.05);
    return {
      size: parseFloat(getComputedStyle(label).fontSize),
      contrast: Math.max(ink / paper, paper / ink),
    };
  });
}

test("axe finds no fault, in either theme, on a desk or a phone", async (t) => {
  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", ...PHONE }]) {
    const page = await open(t, "/", options);
    for (const hash of [
      "#board?target=a1&percentile=9",
      "#board?show=distance&target=a1&blocked=b3&pick=blocked",
      "#board?k=x&typo",
      "#keypad?n=3&start=6&end=24&number=12",
    ]) {
      await visit(page, hash);
      await unfold(page);
      assert.deepEqual(await violations(page), [], hash);
    }
  }
});

test("on a phone, the answer is on the screen with whichever field has the focus", async (t) => {
  const page = await open(t, "/", PHONE);
  for (const hash of ["#board", "#keypad"]) {
    await visit(page, hash);
    await unfold(page);
    const fields = await view(page).locator(".field :is([name], [type=range]):enabled").all();
    assert.ok(fields.length > 12);
    // Going backwards scrolls each field to the top of the screen, where the summary is.
    for (const field of fields.toReversed()) {
      await field.focus();
      const [summary, control] = await Promise.all([
        view(page).locator(".summary").boundingBox(),
        field.boundingBox(),
      ]);
      assert.ok(summary.y >= 0 && summary.y + summary.height <= control.y, await field.getAttribute("name"));
      assert.ok(control.y < PHONE.viewport.height);
    }
  }
});

test("a phone's summary is the answer that the changed field bears on", async (t) => {
  const page = await open(t, "#board?size=3&k=2&start=0:0", PHONE);
  const summary = view(page).locator(".summary");
  await shows(summary, "Chance that it is still on the board0.0625");
  await unfold(page);
  await box(page, "modulus").fill("3");
  await shows(summary, "Paths that stay on the board1 is the remainder after dividing by 3");
  await box(page, "k").fill("x");
  await shows(summary, /No answer$/);
});

test("a map's labels can be read, or are left out", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, "/", { ...PHONE, colorScheme });
    for (const [query, count] of [
      ["size=8&k=13", 64],
      ["size=9&k=3", 81],
      ["size=12&k=30", 0],
    ]) {
      await visit(page, `#board?${query}`);
      await page.locator(".heat-map").scrollIntoViewIfNeeded();
      const labels = await page.evaluate(measureLabels);
      assert.equal(labels.length, count, query);
      assert.deepEqual(
        labels.filter(({ size, contrast }) => size < 10 || contrast < 4.5),
        [],
      );
    }
  }
});

test("on the narrowest phone, nothing overflows, and no group of digits is broken", async (t) => {
  const page = await open(t, "/", { ...PHONE, viewport: { width: 320, height: 640 } });
  for (const hash of [
    "#board?k=19&exact",
    "#board?size=3x40&k=900",
    "#keypad?n=56",
    "#keypad?n=1000&keypad=0123456789ABCDEF/G&piece=king",
  ]) {
    await visit(page, hash);
    await unfold(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, hash);
    const lines = await view(page)
      .locator(".facts .integer")
      .evaluateAll((all) =>
        all.flatMap((integer) =>
          [...integer.children].map(
            (group) => group.offsetHeight / parseFloat(getComputedStyle(group).lineHeight),
          ),
        ),
      );
    assert.deepEqual([...new Set(lines.map(Math.round))], [1], hash);
  }
});

test("the layout's box holds each of its presets", async (t) => {
  const page = await open(t, "#keypad");
  for (const preset of ["phone", "calculator", "letters"]) {
    await button(page, preset).click();
    await settled(page);
    assert.ok(
      await box(page, "keypad").evaluate(
        (area) => area.scrollWidth <= area.clientWidth && area.scrollHeight <= area.clientHeight,
      ),
      preset,
    );
    assert.equal(await button(page, preset).getAttribute("aria-pressed"), "true");
  }
});

test("the map follows the colour scheme", async (t) => {
  const page = await open(t, "#board?k=0", { colorScheme: "light" });
  const fills = () =>
    page.locator(".squares path").evaluateAll((all) => all.map((path) => path.getAttribute("fill")));
  await eventually(fills, ["rgb(20,63,99)"]);
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(fills, ["rgb(207,238,188)"]);
});

test("on a phone, a traced number is in view, and outlasts a change that leaves it listed", async (t) => {
  const page = await open(t, "#keypad?n=4", PHONE);
  const caption = panel(page, "hops").locator(".caption");
  await settled(page);
  await panel(page, "lengths").scrollIntoViewIfNeeded();
  await page.getByLabel("0616", { exact: true }).tap();
  await onScreen(page.locator(".pad svg"));
  await unfold(page);
  for (const [name, text] of [
    ["modulus", "7"],
    ["number", "16"],
    ["end", "6"],
  ]) {
    await enter(page, name, text);
    await shows(caption, /Tracing 0616\.$/);
  }
  await enter(page, "end", "0");
  await shows(caption, "10 keys, joined by 10 hops. Tracing 2760.");
});

test("long numbers can be told apart, long values are not cut, and no list ends in half a row", async (t) => {
  const long = `number=${"16".repeat(20)}&offset=123456789012&next=1:68,6:017,8:13,0:46,7:26,3:48,4:039,2:79,9:24`;
  for (const options of [{}, PHONE]) {
    const page = await open(t, `#keypad?n=40&modulus=9007199254740881&${long}`, options);
    await settled(page);
    const isCut = (all) =>
      all
        .filter(
          (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1,
        )
        .map((part) => part.name ?? part.textContent);
    assert.deepEqual(
      await view(page).locator(".numbers label, .field [name]:visible").evaluateAll(isCut),
      [],
    );
    assert.equal(new Set(await page.locator(".numbers label").allInnerTexts()).size, 100);

    const halved = (all) =>
      all.map((scroller) => {
        const end = scroller.getBoundingClientRect().bottom;
        const boxes = [...scroller.querySelectorAll("tr, label")].map((row) => row.getBoundingClientRect());
        return boxes.some(({ top, bottom }) => top < end - 2 && bottom > end + 1);
      });
    await eventually(() => view(page).locator(".scroller").evaluateAll(halved), [false, false, false]);
  }
});
