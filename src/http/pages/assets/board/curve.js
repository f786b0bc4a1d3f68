/** @file The survival curve. It is plotted from logarithms, so it goes on where probabilities underflow. */

import { find, svg } from "../dom.js";
import { compact, counted } from "../notation.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{ k: number, log10: number | null }} Point */
/** @typedef {{ at: number, label: Child[] }} Tick */
/** @typedef {(value: number) => number} Scale From a value to a place in pixels. */

const MARGIN = { top: 12, right: 16, bottom: 42, left: 70 };
const MOST_STEPS = 5;
/** The levels of a curve that falls too little for powers of ten. */
const PLAIN_LEVELS = [1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01];

export class Curve {
  #plot;
  /** @type {Point[]} */
  #points = [];
  /** @type {Point} */
  #current = { k: 0, log10: 0 };

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#plot = find(root, "svg", SVGSVGElement);
    // It is drawn in pixels, so that its text keeps its size on any screen.
    new ResizeObserver(() => this.#render()).observe(root);
  }

  /**
   * @param {Point[]} points From move 0 to some later move.
   * @param {Point} current The one to mark.
   */
  draw(points, current) {
    this.#points = points;
    this.#current = current;
    this.#render();
  }

  #render() {
    const { width, height } = this.#plot.getBoundingClientRect();
    const horizon = this.#points.at(-1)?.k;
    if (!horizon || !width) return;
    const possible = this.#points.flatMap(({ k, log10 }) => (log10 === null ? [] : [{ k, log10 }]));
    const levels = chanceTicks(Math.min(...possible.map(({ log10 }) => log10)));
    const floor = levels[levels.length - 1].at;

    /** @type {Scale} */
    const x = (k) => MARGIN.left + (k / horizon) * (width - MARGIN.left - MARGIN.right);
    /** @type {Scale} */
    const y = (log10) => MARGIN.top + (log10 / floor) * (height - MARGIN.top - MARGIN.bottom);
    const [left, right, top, bottom] = [x(0), x(horizon), y(0), y(floor)];
    const line = possible.map(({ k, log10 }) => `${x(k)},${y(log10)}`).join(" ");
    const end = x(possible[possible.length - 1].k);

    this.#plot.ariaLabel = `The probability of survival over ${counted(horizon, "move")}, on a log scale`;
    this.#plot.replaceChildren(
      svg("polygon", { class: "area", points: `${left},${bottom} ${line} ${end},${bottom}` }),
      ...levels.flatMap(({ at, label }) => [
        svg("path", { class: "level", d: `M${left} ${y(at)}H${right}` }),
        svg("text", { class: "end", x: left - 8, y: y(at) + 4 }, ...label),
      ]),
      ...moveTicks(horizon).map(({ at, label }) => svg("text", { x: x(at), y: bottom + 18 }, ...label)),
      title("Moves", (left + right) / 2, height - 4, 0),
      title("Probability (log scale)", 11, (top + bottom) / 2, -90),
      svg("polyline", { class: "line", points: line }),
      ...marker(this.#current, x, y, bottom),
    );
    if (possible.length < this.#points.length) {
      const zero = counted(this.#points[possible.length].k, "move");
      this.#plot.append(
        title(`It is off the board within ${zero}`, (left + right) / 2, (top + bottom) / 2, 0),
      );
    }
  }
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} degrees
 * @returns {SVGElement}
 */
function title(text, x, y, degrees) {
  return svg("text", { class: "title", transform: `translate(${x} ${y}) rotate(${degrees})` }, text);
}

/**
 * @param {Point} point
 * @param {Scale} x
 * @param {Scale} y
 * @param {number} bottom
 * @returns {SVGElement[]}
 */
function marker({ k, log10 }, x, y, bottom) {
  if (log10 === null) return [];
  return [
    svg("path", { class: "plumb", d: `M${x(k)} ${y(log10)}V${bottom}` }),
    svg("circle", { cx: x(k), cy: y(log10), r: 5 }),
  ];
}

/**
 * @param {number} horizon
 * @returns {Tick[]}
 */
function moveTicks(horizon) {
  return steps(horizon)
    .filter((at) => at <= horizon)
    .map((at) => ({ at, label: [compact(at)] }));
}

/**
 * From 1 down to, or just past, the lowest point.
 * @param {number} lowest A logarithm.
 * @returns {Tick[]}
 */
function chanceTicks(lowest) {
  if (PLAIN_LEVELS.some((level) => Math.log10(level) <= lowest)) {
    const ticks = PLAIN_LEVELS.map((level) => ({ at: Math.log10(level), label: [String(level)] }));
    return ticks.slice(0, 1 + ticks.findIndex(({ at }) => at < 0 && at <= lowest));
  }
  return steps(-lowest).map((decades) => {
    const exponent = svg("tspan", { dy: -5 }, compact(-decades));
    return { at: -decades, label: decades ? ["10", exponent] : ["1"] };
  });
}

/**
 * Round, evenly spaced integers from 0 to at least `span`.
 * @param {number} span At least 1.
 * @returns {number[]}
 */
function steps(span) {
  const least = Math.max(1, span / MOST_STEPS);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  return Array.from({ length: Math.ceil(span / step) + 1 }, (_, i) => i * step);
}
