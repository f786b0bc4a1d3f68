/** @file The curve. It is plotted from logarithms, so it goes on where probabilities underflow. */

import { svg } from "../dom.js";
import { Picture } from "../picture.js";
import { chanceAxis, moveTicks } from "./ticks.js";

/** @typedef {{ k: number, log10: number | null }} Point */
/** @typedef {(value: number) => number} Scale From a value to a place in pixels. */

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {Point[]} points In the order of their moves.
 * @property {Point} [current] The one to mark.
 * @property {boolean} isLog Whether the moves are on a log scale too.
 * @property {boolean} isJoined Whether a line between the points is true. A target's chance may be 0 there.
 */

const MARGIN = { top: 12, right: 24, bottom: 42, left: 76 };
const HEIGHT = { least: 220, share: 0.55 };

export class Curve {
  #picture;
  /** @type {Series | undefined} */
  #series;

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#picture = new Picture(panel, (width) => this.#render(width));
  }

  /** @param {Series} series */
  draw(series) {
    this.#series = series;
    this.#picture.render();
  }

  /** @param {number} width */
  #render(width) {
    if (!this.#series) return;
    const { title, points, current, isJoined } = this.#series;
    const horizon = points.length > 1 ? points[points.length - 1].k : 2 * points[0].k + 1;
    const isLog = this.#series.isLog && points[0].k > 0 && points.length > 1;
    const first = points[0].k;
    const marked = current && first <= current.k && current.k <= horizon ? [current] : [];
    const possible = points.flatMap(({ k, log10 }) => (log10 === null ? [] : [{ k, log10 }]));
    const heights = [...possible, ...marked].flatMap(({ log10 }) => log10 ?? []);
    const axis = heights.length ? chanceAxis(Math.max(...heights), Math.min(...heights)) : chanceAxis(0, 0);
    const { levels } = axis;

    const height = Math.max(HEIGHT.least, Math.round(HEIGHT.share * width));
    const [left, right, top, bottom] = [
      MARGIN.left,
      width - MARGIN.right,
      MARGIN.top,
      height - MARGIN.bottom,
    ];
    /** @type {Scale} */
    const x = (k) =>
      left +
      (isLog ? Math.log(k / first) / Math.log(horizon / first) : (k - first) / (horizon - first)) *
        (right - left);
    /** @type {Scale} */
    const y = (log10) =>
      top + ((log10 - levels[0].at) / (levels[levels.length - 1].at - levels[0].at)) * (bottom - top);
    const places = possible.map(({ k, log10 }) => [x(k), y(log10)]);

    this.#picture.draw(title, width, height, [
      ...levels.flatMap(({ at, label }) => [
        svg("path", { class: "level", d: `M${left} ${y(at)}H${right}` }),
        svg("text", { class: "end", x: left - 8, y: y(at) + 4 }, ...label),
      ]),
      ...moveTicks(first, horizon, isLog).map(({ at, label }) =>
        svg("text", { x: x(at), y: bottom + 18 }, ...label),
      ),
      axisTitle(isLog ? "Moves (log scale)" : "Moves", (left + right) / 2, height - 4, 0),
      axisTitle(axis.title, 11, (top + bottom) / 2, -90),
      ...(isJoined && places.length > 1 ? line(places, bottom) : places.map(dot)),
      ...marked.flatMap((point) => marker(point, x, y, bottom)),
    ]);
  }
}

/**
 * @param {number[][]} places
 * @param {number} bottom
 * @returns {SVGElement[]}
 */
function line(places, bottom) {
  const [points, first, last] = [places.join(" "), places[0][0], places[places.length - 1][0]];
  return [
    svg("polygon", { class: "area", points: `${first},${bottom} ${points} ${last},${bottom}` }),
    svg("polyline", { class: "line", points }),
  ];
}

/**
 * @param {number[]} place
 * @returns {SVGElement}
 */
function dot([cx, cy]) {
  return svg("circle", { class: "dot", cx, cy, r: 2.5 });
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} degrees
 * @returns {SVGElement}
 */
function axisTitle(text, x, y, degrees) {
  return svg("text", { transform: `translate(${x} ${y}) rotate(${degrees})` }, text);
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
    svg("circle", { class: "current", cx: x(k), cy: y(log10), r: 5 }),
  ];
}
