/** @file The board: which questions its form asks, and how their answers are put. */

import { understood } from "../api.js";
import { html } from "../dom.js";
import { counted, integer, probability, rounded } from "../notation.js";
import { View } from "../view.js";
import { Curve } from "./curve.js";
import { HeatMap } from "./heat-map.js";

/** @import { Chance, Fraction, Params } from "../api.js" */
/** @import { Values } from "../form.js" */

/** Below this chance of survival, the map is scaled to its safest square. */
const FAINT = 0.01;
/** The curve keeps its axes while the slider moves between two of these. */
const HORIZONS = [20, 50, 100, 200, 500, 1000];
/** An exact answer costs about squares × k². Past this, it waits to be asked for. */
const EXACT_WORK = 1e9;
const FRACTION_DIGITS = 18;

export class BoardView extends View {
  #map = new HeatMap(this.panels.map.result, ({ row, column }) => this.form.set("start", `${row}:${column}`));
  #curve = new Curve(this.panels.curve.result);
  #resized = false;

  constructor() {
    super("board");
    this.addEventListener("change", (event) => {
      if (event instanceof CustomEvent && event.detail === "size") this.#resized = true;
    });
  }

  /**
   * @override
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async answer({ size, k, start, piece, show }, signal) {
    const inside = this.#resized ? pushedInside(start, size) : start;
    this.#resized = false;
    // Changing the form starts another round.
    if (inside !== start) return this.form.set("start", inside);

    const typed = { ...sides(size), k, start, piece };
    const chance = await this.panels.probability.require("probability", typed, signal);
    const question = understood(chance);
    this.#showChance(chance, question);
    this.#showExact(question, signal);
    this.#showLifetime(question, signal);
    this.#showCurve(chance, question, signal);
    this.#showMap(chance, question, show === "ending", signal);
  }

  /**
   * @param {Chance} chance
   * @param {Params} question
   */
  #showChance(chance, { k = "0", row, column }) {
    const when = `${counted(k, "move")} from row ${row}, column ${column}`;
    const remark = chance.log10 === null ? `It cannot survive ${when}.` : `After ${when}.`;
    this.panels.probability.state(probability(chance), remark);
  }

  /**
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  #showExact(question, signal) {
    const { n, height = n, width = n, k } = question;
    const cheap = Number(height) * Number(width) * Number(k) ** 2 <= EXACT_WORK;
    const panel = this.panels.exact;
    panel[cheap ? "show" : "offer"]("probability", { ...question, exact: "true" }, signal, ({ exact }) => {
      if (exact) panel.state([fraction(exact)], ...lengthsIfShortened(exact));
    });
  }

  /**
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  #showLifetime(question, signal) {
    const panel = this.panels.lifetime;
    panel.show("probability/lifetime", { ...question, k: undefined }, signal, (lifetime) => {
      const moves = rounded(lifetime.expected_moves, 5);
      const spread = `Standard deviation ${rounded(Math.sqrt(lifetime.variance), 3)}`;
      panel.state([moves, html("small", {}, moves === "1" ? " move" : " moves")], spread);
    });
  }

  /**
   * @param {Chance} chance
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  #showCurve({ log10 }, question, signal) {
    const k = Number(question.k);
    const horizon = HORIZONS.find((moves) => moves >= k)?.toString() ?? question.k;
    this.panels.curve.show("probability/curve", { ...question, k: horizon }, signal, ({ points }) => {
      this.#curve.draw(points, { k, log10 });
    });
  }

  /**
   * @param {Chance} chance
   * @param {Params} question
   * @param {boolean} ending Where the piece ends, instead of its survival from each square.
   * @param {AbortSignal} signal
   */
  #showMap(chance, question, ending, signal) {
    const { row, column, ...board } = question;
    /** @type {(meaning: string) => (answer: { grid: number[][] }) => void} */
    const drawAs = (meaning) => (answer) => {
      this.#map.draw(answer.grid, { row: Number(row), column: Number(column) }, meaning);
    };
    const panel = this.panels.map;
    if (ending) {
      const draw = drawAs("Where it is, if it has survived");
      panel.show("probability/distribution", { ...question, normalize: "true" }, signal, draw);
    } else if (chance.probability < FAINT) {
      const draw = drawAs("Survival, relative to the safest start");
      panel.show("probability/map", { ...board, normalize: "true" }, signal, draw);
    } else {
      panel.show("probability/map", board, signal, drawAs("Survival from each start"));
    }
  }
}

/**
 * The nearest start on a board that may have shrunk. Any other spelling is left for the service to judge.
 * @param {string} start
 * @param {string} size
 * @returns {string}
 */
function pushedInside(start, size) {
  const { n, height = n, width = n } = sides(size);
  const last = [height, width].map((side) => Number(side) - 1);
  if (!/^\d+:\d+$/.test(start) || !last.every((index) => Number.isInteger(index) && index >= 0)) return start;
  return start
    .split(":")
    .map((index, axis) => Math.min(Number(index), last[axis]))
    .join(":");
}

/**
 * @param {string} size One side, or rows by columns.
 * @returns {Params}
 */
function sides(size) {
  const [, height, width] = /^(.+)[x×](.+)$/i.exec(size) ?? [];
  return width ? { height, width } : { n: size };
}

/**
 * @param {Fraction} exact
 * @returns {HTMLElement | string}
 */
function fraction({ numerator, denominator }) {
  if (denominator === "1") return numerator;
  const [above, below] = [numerator, denominator].map((part) =>
    html("span", {}, integer(part, FRACTION_DIGITS)),
  );
  return html("span", { class: "fraction" }, above, html("span", { class: "bar" }, "/"), below);
}

/**
 * @param {Fraction} exact
 * @returns {string[]}
 */
function lengthsIfShortened({ numerator, denominator }) {
  if (denominator.length <= FRACTION_DIGITS) return [];
  return [`${counted(numerator.length, "digit")} over ${rounded(denominator.length, 21)}`];
}
