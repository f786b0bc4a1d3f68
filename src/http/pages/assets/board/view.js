/** @file The board: its fields, and the questions that they ask. */

import { firstOf } from "../link.js";
import { View } from "../view.js";
import { CurvePanel } from "./curve-panel.js";
import { showArrival, showChance, showFraction, showLifetime, showPaths, showPercentile } from "./facts.js";
import { MapPanel } from "./map-panel.js";
import { boardOf, coordinatesOf, sidesOf, spelled } from "./squares.js";

/** @import { Service } from "../api.js" */
/** @import { Gesture } from "../field.js" */
/** @import { Values } from "../form.js" */
/** @import { Given } from "../link.js" */
/** @import { Board, Square } from "./squares.js" */

const LABELS = {
  k: "Moves",
  n: "Size",
  height: "Size in rows",
  width: "Size in columns",
  start: "Start",
  row: "Start's row",
  column: "Start's column",
  target: "Target",
  piece: "Piece",
  legal: "Legal moves only",
  percentile: "Percentile",
  exit: "Paths that leave",
  up_to: "Fewer moves too",
  modulus: "Modulus",
  exact: "Exact answers",
  method: "Method",
  normalize: "Ratios",
  points: "Points",
  spacing: "Spacing",
};

export class BoardView extends View {
  #map;
  #curve;

  /** @param {Service} service */
  constructor(service) {
    super(service, "board", "probability", LABELS);
    this.#map = new MapPanel(this.panels.map, this.form, this.#pick.bind(this));
    this.#curve = new CurvePanel(this.panels.curve, service.spec);
  }

  /**
   * @override
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async answer(values, signal) {
    const { panels, service } = this;
    // The headline is never held up by exact arithmetic, and it alone is found by the chosen method.
    const typed = { ...values, ...sidesOf(values.size), exact: undefined };
    const chance = await panels.headline.require("probability", typed, signal);
    const question = { ...service.understood("probability", typed, chance), exact: values.exact, method: "" };

    showChance(panels.headline, chance, question, Boolean(values.method));
    this.#map.show(question, signal);
    this.#curve.show(question, chance, signal);
    showFraction(panels.exact, question, signal);
    showLifetime(panels.lifetime, question, signal);
    showPercentile(panels.percentile, question, signal);
    showArrival(panels.arrival, question, signal);
    showPaths(panels.paths, question, signal);
  }

  /**
   * @override
   * @param {Given} given
   * @param {string} place
   * @returns {Given}
   */
  toFields({ n = [], size = [], height, width, row, column, start = [], ...others }, place) {
    const side = firstOf([...n, ...size]);
    const rectangles = pairings(height, width).map(([rows, columns]) => [rows || side, columns || side]);
    const sizes = [...n, ...size, ...rectangles.map(([a, b]) => (a === b ? a : `${a}x${b}`))];

    const board = boardOf(sidesOf(firstOf(sizes) || this.form.defaults.size));
    const starts = startsOf(start, pairings(row, column), board);
    // A map's query has no start, and the page's own is off the smallest boards.
    if (place === "probability/map" && Math.min(board.height, board.width) < 3) starts.push("0:0");

    const show = place === "probability/distribution" ? ["ending"] : [];
    return { show, ...others, size: sizes, start: starts };
  }

  /**
   * Under legal moves it never falls, so it has no lifetime, and the map can only show where it ends.
   * @override
   * @param {Values} values
   * @returns {string[]}
   */
  inapplicable({ legal }) {
    return legal ? ["show", "percentile"] : [];
  }

  /**
   * @param {Square | undefined} square None, to have no target.
   * @param {Gesture} gesture
   */
  #pick(square, gesture) {
    this.form.set(this.form.values.pick, square ? spelled(square) : "", gesture);
  }
}

/**
 * The values of two parameters that share a field, side by side. One that is given less often repeats its first.
 * @param {string[]} [left]
 * @param {string[]} [right]
 * @returns {string[][]}
 */
function pairings(left = [], right = []) {
  const length = Math.max(left.length, right.length);
  const pairs = Array.from({ length }, (_, i) => [left[i] || firstOf(left), right[i] || firstOf(right)]);
  return pairs.filter((pair) => pair.some(Boolean));
}

/**
 * The starts that a link gives. Those that agree with its first `start` are spelled as that is.
 * @param {string[]} names The values of `start`.
 * @param {string[][]} pairs Those of `row` and `column`. Beside a `start`, either may stand alone.
 * @param {Board} board
 * @returns {string[]}
 */
function startsOf(names, pairs, board) {
  const first = firstOf(names);
  const meant = coordinatesOf(first, board);
  /** @type {(coordinates?: (string | number)[]) => boolean | undefined} */
  const agrees = (coordinates) => coordinates?.every((part, i) => part === "" || Number(part) === meant?.[i]);
  return [
    ...names.map((name) => (agrees(coordinatesOf(name, board)) ? first : name)),
    ...pairs.map((pair) => (agrees(pair) ? first : pair.join(":"))),
  ];
}
