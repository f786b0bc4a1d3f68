/** @file The keypad as a graph: a drawing of its keys and hops, with an unseen button over each key. */

import { button, find, styled, svg } from "../dom.js";
import { counted } from "../notation.js";
import { Picture } from "../picture.js";
import { hopShapes } from "./hop-shapes.js";

/** @import { Pad } from "./hop-shapes.js" */
/** @import { Layout, Place } from "./layout.js" */
/** @typedef {Record<string, string[]>} Chosen The `start` keys and the `end` keys. */

/** In pixels. On a phone, the drawing is at most as high as it is wide, so that fields fit below it. */
const LARGEST = { unit: 140, height: 520 };
const SMALLEST = { radius: 8, type: 11, radiusWithTurns: 16 };
/** A key has room for one character of its turns for so many pixels of its radius. */
const RADIUS_A_CHARACTER = 4;
/** More presses would make a tangle. The last are traced, since that is where a page's numbers differ. */
const MOST_TRACED = 12;

export class Graph {
  #panel;
  #picture;
  #onPick;
  /** @type {Layout} */
  layout = new Map();
  #title = "";
  /** @type {string[]} */
  #hops = [];
  /** @type {Chosen} */
  #chosen = {};
  #traced = "";
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} panel
   * @param {(key: string) => void} onPick
   */
  constructor(panel, onPick) {
    this.#panel = panel;
    this.#picture = new Picture(panel, (width) => this.#render(width));
    this.#onPick = onPick;
  }

  /**
   * @param {object} keypad
   * @param {string} keypad.title
   * @param {Layout} keypad.layout
   * @param {string[]} keypad.hops Each is two keys. One that can be taken back is listed both ways.
   * @param {Chosen} keypad.chosen
   * @param {string} picking Which of the chosen sets a click changes.
   */
  draw({ title, layout, hops, chosen }, picking) {
    // New buttons would take the keyboard's focus away from the key just pressed.
    if ([...layout.keys()].join() !== [...this.#buttons.keys()].join()) this.#addButtons(layout);
    this.#title = title;
    this.layout = layout;
    this.#hops = hops;
    this.#chosen = chosen;
    for (const [key, trigger] of this.#buttons) {
      const reached = hops.filter(([from]) => from === key).map(([, to]) => to);
      trigger.title = reached.length ? `Hops to ${reached.join(", ")}` : "No hop leads from here";
      trigger.ariaPressed = String(chosen[picking].includes(key));
    }
    this.#picture.render();
  }

  bringOnScreen() {
    this.#picture.svg.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} number The keys to press, in order. None clears the trace. */
  trace(number) {
    this.#traced = number;
    this.#picture.render();
  }

  /** @param {Layout} layout */
  #addButtons(layout) {
    this.#buttons.clear();
    for (const key of layout.keys()) {
      this.#buttons.set(
        key,
        button("", () => this.#onPick(key), { "aria-label": `Key ${key}` }),
      );
    }
    find(this.#panel, ".keys", Element).replaceChildren(...this.#buttons.values());
  }

  /** @param {number} room */
  #render(room) {
    if (this.layout.size === 0) return;
    const pad = padOf(this.layout, room);
    const hops = new Set(this.#hops);
    const isOneWay = (/** @type {string} */ [from, to]) => !hops.has(to + from);
    const lines = this.#hops.filter((hop) => hop[0] <= hop[1] || isOneWay(hop));
    const presses = [...this.#traced.slice(-MOST_TRACED)];
    const taken = new Set(presses.slice(1).map((key, i) => presses[i] + key));

    // Where some hops go one way, every hop shows its direction.
    const isDirected = lines.some(isOneWay);
    const arrows = isDirected ? " A hop follows its arrow." : "";
    const summary = `${counted(this.layout.size, "key")}, joined by ${counted(lines.length, "hop")}.${arrows}`;
    const part = this.#traced.length > MOST_TRACED ? `the last ${MOST_TRACED} keys, ` : "";
    const tracing = this.#traced && ` Tracing ${part}${presses.join("")}.`;
    find(this.#panel, ".caption", Element).textContent = summary + tracing;
    this.#picture.draw(`${this.#title}: ${summary}${tracing}`, room, pad.height, [
      svg(
        "g",
        { class: "hops" },
        ...(isDirected ? this.#hops : lines).flatMap((hop) => hopShapes(pad, hop, isDirected)),
      ),
      svg("g", { class: "trace" }, ...[...taken].flatMap((hop) => hopShapes(pad, hop, true))),
      ...[...pad.centres].map(([key, centre]) => this.#key(key, centre, pad.radius, presses)),
    ]);
    for (const [key, trigger] of this.#buttons)
      styled(trigger, { ...pad.centres.get(key), radius: pad.radius });
  }

  /**
   * @param {string} key
   * @param {Place} centre
   * @param {number} radius
   * @param {string[]} presses
   * @returns {SVGElement} The key. Its turns in the traced number stay within it, so that they hide no arrowhead.
   */
  #key(key, { x, y }, radius, presses) {
    const roles = Object.keys(this.#chosen).filter((role) => this.#chosen[role].includes(key));
    if (!this.#hops.some(([from]) => from === key)) roles.push("stranded");
    const turns = presses.flatMap((pressed, i) => (pressed === key ? [i + 1] : [])).join(",");
    if (turns) roles.push("pressed");
    const room = Math.floor(radius / RADIUS_A_CHARACTER);
    const cut = turns.length > room ? `${turns.slice(0, room).replace(/,\d*$/, "")}…` : turns;
    const text = radius >= SMALLEST.radiusWithTurns ? cut : "";
    return svg(
      "g",
      { class: ["key", ...roles].join(" "), transform: `translate(${x} ${y})`, "data-key": key },
      ...(roles.includes("end") ? [svg("circle", { class: "ring", r: radius + 4 })] : []),
      svg("circle", { class: "face", r: radius }),
      svg(
        "text",
        { class: "name", y: text ? -0.22 * radius : 0, "font-size": Math.max(SMALLEST.type, 0.8 * radius) },
        key,
      ),
      ...(text ? [svg("text", { class: "turns", y: 0.46 * radius }, text)] : []),
    );
  }
}

/**
 * @param {Layout} layout
 * @param {number} room The drawing's width.
 * @returns {Pad & { height: number }}
 */
function padOf(layout, room) {
  const columns = 1 + Math.max(...[...layout.values()].map(({ x }) => x));
  const rows = 1 + Math.max(...[...layout.values()].map(({ y }) => y));
  const unit = Math.min(LARGEST.unit, room / columns, Math.min(LARGEST.height, room) / rows);
  const left = (room - columns * unit) / 2;
  const centres = new Map(
    [...layout].map(([key, { x, y }]) => [key, { x: left + (x + 0.5) * unit, y: (y + 0.5) * unit }]),
  );
  return { centres, unit, radius: Math.max(SMALLEST.radius, 0.24 * unit), height: rows * unit + 10 };
}
