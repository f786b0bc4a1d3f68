/** @file The keypad as a graph: buttons for its keys, over a drawing of its hops in which a key is one unit. */

import { find, html, styled, svg } from "../dom.js";
import { counted } from "../notation.js";

/** @import { Layout, Place } from "./layout.js" */

/** How far from a key's centre a hop begins and ends. The key itself is a little smaller. */
const CLEARANCE = 0.29;
/** How far the control point of a hop's curve lies aside, when a key is in its way. */
const DETOUR = 0.75;
/** More presses than this would make a tangle. */
const MOST_TRACED = 12;

export class Graph {
  #root;
  #onPick;
  /** @type {Layout} */
  layout = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #summary = "";

  /**
   * @param {HTMLElement} root
   * @param {(key: string) => void} onPick
   */
  constructor(root, onPick) {
    this.#root = root;
    this.#onPick = onPick;
  }

  /**
   * @param {Layout} layout
   * @param {string[]} hops Each is two keys. Every hop can be taken back, so each is listed both ways.
   */
  draw(layout, hops) {
    // New buttons would take the keyboard's focus away from the key just pressed.
    if (JSON.stringify([...layout]) !== JSON.stringify([...this.layout])) this.#place(layout);
    const lines = hops.filter(([from, to]) => from <= to);
    this.#part(".hops").replaceChildren(
      ...lines.map(([from, to]) => svg("path", { d: this.#path(from, to) })),
    );
    for (const [key, button] of this.#buttons) {
      const reached = hops.filter(([from]) => from === key).map(([, to]) => to);
      button.title = reached.length ? `Hops to ${reached.join(", ")}` : "No hop leads from here";
      button.classList.toggle("stranded", reached.length === 0);
    }
    this.#summary = `${counted(layout.size, "key")}, joined by ${counted(lines.length, "hop")}.`;
    this.trace("");
  }

  /**
   * @param {Record<string, string[]>} chosen The `start` keys and the `end` keys.
   * @param {string} picking Which of the two a click changes.
   */
  mark(chosen, picking) {
    for (const [key, button] of this.#buttons) {
      for (const [role, keys] of Object.entries(chosen)) button.classList.toggle(role, keys.includes(key));
      button.ariaPressed = String(chosen[picking].includes(key));
    }
  }

  /** @param {string} number The keys to press, in order. None clears the trace. */
  trace(number) {
    const presses = [...number.slice(0, MOST_TRACED)];
    const hops = [...new Set(presses.slice(1).map((key, i) => presses[i] + key))];
    const arrows = hops.map(([from, to], i) => {
      return styled(svg("path", { d: this.#path(from, to) }), { turn: i / hops.length });
    });
    this.#part(".trace").replaceChildren(...arrows);

    for (const [key, button] of this.#buttons) {
      const turns = presses.flatMap((pressed, i) => (pressed === key ? [i + 1] : []));
      button.dataset.turns = turns.join(",");
    }
    const cut = number.length > MOST_TRACED ? "…" : ".";
    const tracing = number ? ` Tracing ${presses.join("")}${cut}` : "";
    this.#part(".caption").textContent = this.#summary + tracing;
  }

  /**
   * @param {string} selector
   * @returns {Element}
   */
  #part(selector) {
    return find(this.#root, selector, Element);
  }

  /** @param {Layout} layout */
  #place(layout) {
    this.layout = layout;
    const columns = 1 + Math.max(...[...layout.values()].map(({ x }) => x));
    const rows = 1 + Math.max(...[...layout.values()].map(({ y }) => y));
    styled(this.#root, { rows, columns });
    this.#part("svg").setAttribute("viewBox", `-0.5 -0.5 ${columns} ${rows}`);

    this.#buttons.clear();
    for (const [key, place] of layout) {
      const button = styled(html("button", { type: "button", "aria-label": `Key ${key}` }, key), place);
      button.addEventListener("click", () => this.#onPick(key));
      this.#buttons.set(key, button);
    }
    this.#part(".keys").replaceChildren(...this.#buttons.values());
  }

  /**
   * A hop as an SVG path: straight if it can be, curved around a key in its way, or a loop.
   * @param {string} from
   * @param {string} to
   * @returns {string}
   */
  #path(from, to) {
    const [a, b] = [this.layout.get(from), this.layout.get(to)];
    if (!a || !b) return "";
    if (a === b) return `M${a.x - CLEARANCE} ${a.y - 0.06}a0.15 0.15 0 1 1 0.2 -0.2`;

    const blocked = [...this.layout.values()].some((place) => isBetween(place, a, b));
    // The side depends on the pair alone, so that a hop and its return share one curve.
    const aside = ((blocked ? DETOUR : 0) * (from < to ? 1 : -1)) / distance(a, b);
    const control = { x: (a.x + b.x) / 2 + aside * (b.y - a.y), y: (a.y + b.y) / 2 - aside * (b.x - a.x) };
    const [begin, end] = [a, b].map((key) => {
      const share = CLEARANCE / distance(key, control);
      return `${key.x + share * (control.x - key.x)} ${key.y + share * (control.y - key.y)}`;
    });
    return `M${begin}Q${control.x} ${control.y} ${end}`;
  }
}

/**
 * @param {Place} a
 * @param {Place} b
 * @returns {number}
 */
function distance(a, b) {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/**
 * Whether the straight line from `a` to `b` would cross the key at `place`.
 * @param {Place} place
 * @param {Place} a
 * @param {Place} b
 * @returns {boolean}
 */
function isBetween(place, a, b) {
  const length = distance(a, b);
  const offset = Math.abs((b.x - a.x) * (place.y - a.y) - (b.y - a.y) * (place.x - a.x)) / length;
  return offset < CLEARANCE && Math.max(distance(place, a), distance(place, b)) < length;
}
