/**
 * @file What the heat map is asked to show, and how its values are written. A percentage is always a plain
 * chance. Ratios are decimals, under a heading that says what they are ratios of.
 */

import { counted, percent, rounded } from "../notation.js";
import { HeatMap, largestOf } from "./heat-map.js";
import { boardOf, named, squaresOf } from "./squares.js";

/** @import { Params } from "../api.js" */
/** @import { Form } from "../form.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Format, OnPick } from "./heat-map.js" */

/** Below this, the smaller cells are lost to underflow, and only ratios keep the map's shape. */
const UNDERFLOW = 1e-290;
/** Below this, percentages would be mostly zeros. */
const LEAST_PERCENTAGE = 0.001;
/** A cell is accurate to about this share of the largest. */
const NOISE = 1e-6;

export class MapPanel {
  #panel;
  #map;

  /**
   * @param {Panel} panel
   * @param {Form} form
   * @param {OnPick} onPick
   */
  constructor(panel, form, onPick) {
    this.#panel = panel;
    this.#map = new HeatMap(
      panel.element,
      () => (form.values.pick === "target" ? "target" : "start"),
      onPick,
    );
  }

  /**
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  show(question, signal) {
    const ending = question.show !== "survival";
    const route = ending ? "probability/distribution" : "probability/map";
    const load = async () => {
      if (!question.normalize) {
        const { grid } = await this.#panel.ask(route, question, signal);
        if (largestOf(grid) > UNDERFLOW) return { grid, isRatio: false };
      }
      const { grid } = await this.#panel.ask(route, { ...question, normalize: "true" }, signal);
      return { grid, isRatio: true };
    };

    this.#panel.present(load, signal, ({ grid, isRatio }) => {
      const [largest, squares] = [largestOf(grid), squaresOf(question)];
      const meaning = largest > 0 ? meaningOf(ending, isRatio) : "No walk survives";
      const origin = ending ? ` from ${named(squares.start, boardOf(question))}` : "";
      const moves = counted(question.k ?? 0, question.legal ? "legal move" : "move");
      this.#panel.entitle(meaning);
      const title = `${meaning} (${question.piece ?? "knight"}, ${moves}${origin})`;
      this.#map.draw({ grid, title, format: formatFor(largest, isRatio) }, squares);
    });
  }
}

/**
 * @param {boolean} ending
 * @param {boolean} isRatio
 * @returns {string}
 */
function meaningOf(ending, isRatio) {
  if (!isRatio) return ending ? "Chance of ending on each square" : "Chance of survival from each start";
  return ending
    ? "Ratios: each square's share of the survivors"
    : "Ratios: survival relative to the safest start";
}

/**
 * @param {number} largest
 * @param {boolean} isRatio
 * @returns {Format}
 */
function formatFor(largest, isRatio) {
  if (!isRatio && largest >= LEAST_PERCENTAGE) return percent;
  return (value, digits) => {
    if (value === 0) return "0";
    if (value < NOISE * largest) return "≈0";
    return isRatio && value >= 0.001 ? rounded(value, digits) : value.toExponential(digits - 1);
  };
}
