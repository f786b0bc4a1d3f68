/** @file The board: its fields, and the questions that they ask. */

import { firstOf } from "../link.js";
import { View } from "../view.js";
import { CurvePanel } from "./curve-panel.js";
import {
  showArrival,
  showChance,
  showDistance,
  showFraction,
  showLifetime,
  showPercentile,
} from "./facts.js";
import { MapPanel } from "./map-panel.js";
import { showPaths, showRecurrence, showSequence } from "./paths.js";
import { boardOf, coordinatesOf, isEndless, sidesOf } from "./squares.js";
import { headingFor, isLegal, WORDS } from "./words.js";

/** @import { Service } from "../api.js" */
/** @import { Values } from "../form.js" */
/** @import { Given } from "../link.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Board } from "./squares.js" */

/** @type {Record<string, string | undefined>} What the map shows for a link that names a route. */
const MAPS = {
  "probability/distribution": "ending",
  "probability/distance": "distance",
  "probability/reach": "distance",
};

export class BoardView extends View {
  #map;
  #curve;

  /** @param {Service} service */
  constructor(service) {
    super(service, "board", "probability", WORDS);
    this.#map = new MapPanel(this.panels.map, this.form);
    this.#curve = new CurvePanel(this.panels.curve, service.spec);
  }

  /**
   * On an endless board, a link with no start means the center, and not the page's usual one.
   * @override
   */
  get query() {
    const [query, { size, start }] = [super.query, this.form.values];
    if (isEndless(sidesOf(size))) query.set("start", start);
    return query;
  }

  /**
   * @override
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async answer(values, signal) {
    const { panels, service } = this;
    const { k, exact, method, ...rest } = values;
    // Neither takes work: the first has no room for a move, and the second makes none. Any piece may be legal.
    const [moves, position] = await service.understand(
      "probability",
      [
        { n: "1", start: "0:0", k },
        { ...rest, ...sidesOf(values.size), k: "0", legal: "true" },
      ],
      signal,
    );
    const question = { ...position, k: moves.k, exact, legal: isLegal(values) ? "true" : "" };

    showChance(panels.headline, question, method);
    this.#map.show(question);
    showDistance(panels.distance, question);
    this.#curve.show(question);
    showFraction(panels.exact, question);
    showLifetime(panels.lifetime, question);
    showPercentile(panels.percentile, question);
    showArrival(panels.arrival, question);
    showPaths(panels.paths, question);
    showSequence(panels.sequence, service.spec, question);
    showRecurrence(panels.recurrence, question);
  }

  /**
   * @override
   * @param {Values} values
   * @param {Panel} [routeFact]
   */
  subject(values, routeFact) {
    const { distance, arrival, headline } = this.panels;
    // With no way to fall and no target, the chance is simply 1.
    const isCertain = isLegal(values) && !values.target.trim() && !isEndless(sidesOf(values.size));
    const panel = values.show === "distance" ? distance : (routeFact ?? (isCertain ? arrival : headline));
    return { panel, ...headingFor(panel.element.dataset.panel ?? "", values) };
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

    const sides = sidesOf(firstOf(sizes) || this.form.defaults.size);
    const board = boardOf(sides);
    const starts = startsOf(start, pairings(row, column), board);
    if (isEndless(sides) && !firstOf(starts)) starts.push("center");
    // A map's query has no start, and the page's own is off the smallest boards, or may be blocked.
    if (place === "probability/map") starts.push(...freeStart(board, others.blocked));

    const show = MAPS[place];
    return { show: show ? [show] : [], ...others, size: sizes, start: starts };
  }

  /**
   * @override
   * @param {Values} values
   * @returns {string[]}
   */
  inapplicable(values) {
    return isLegal(values) ? ["percentile"] : [];
  }

  /**
   * @override
   * @param {string} field
   * @returns {string[]}
   */
  outdatedBy(field) {
    return field === "k" ? ["k_min"] : [];
  }
}

/**
 * @param {Board} board
 * @param {string[]} [blocked] A link's lists of squares.
 * @returns {string[]} The first free square, unless the page's own start will do.
 */
function freeStart(board, blocked = []) {
  const names = blocked.join().match(/[a-z]\d+|\d+ *[:,] *\d+/gi) ?? [];
  const taken = new Set(names.map((name) => coordinatesOf(name, board)?.join(":")));
  if (Math.min(board.height, board.width) > 2 && !taken.has("2:2")) return [];
  const first = Array.from(
    { length: taken.size + 1 },
    (_, i) => `${Math.floor(i / board.width)}:${i % board.width}`,
  );
  return first.filter((square) => !taken.has(square)).slice(0, 1);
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
