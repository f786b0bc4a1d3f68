/**
 * @file What the map is asked to show, and how its values are written. A percentage is always a plain chance.
 * Ratios are decimals, under a heading that says what they are ratios of.
 */

import { orElse } from "../api.js";
import { find } from "../dom.js";
import { counted, grouped, percent, rounded } from "../notation.js";
import { askDistance } from "./facts.js";
import { HeatMap, largestOf } from "./heat-map.js";
import { blockedOf, isEndless, spelled, squaresOf } from "./squares.js";
import { namesOf, titleOf } from "./words.js";

/** @import { Ask, Params } from "../api.js" */
/** @import { Form } from "../form.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Content, Format } from "./heat-map.js" */
/** @typedef {Content & { heading: string }} Chart */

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
   */
  constructor(panel, form) {
    this.#panel = panel;
    this.#map = new HeatMap(panel.element, form);
  }

  /** @param {Params} question */
  show(question) {
    this.#offerChoices(question);
    if (isEndless(question)) return this.#panel.decline("An endless board cannot be mapped.");
    this.#panel.show("Map", async (ask) => {
      const chart = await (question.show === "distance" ? distances : chances)(ask, question);
      this.#map.draw(chart, { ...squaresOf(question), blocked: new Set(blockedOf(question).map(spelled)) });
      return { heading: chart.heading, title: chart.title, isGrid: true };
    });
  }

  /**
   * A piece that never falls has no map of survival, so the two choices of a chance become one. The form keeps
   * its value, and the map is as it was when the piece can fall again.
   * @param {Params} question
   */
  #offerChoices({ legal, show }) {
    const [survival, ending] = ["survival", "ending"].map((value) =>
      find(this.#panel.element, `label:has([value=${value}])`, HTMLElement),
    );
    find(survival, "span", Element).textContent = legal ? ending.textContent : "Survival";
    survival.hidden = Boolean(legal) && show === "ending";
    ending.hidden = Boolean(legal) && show !== "ending";
  }
}

/**
 * @param {Ask} ask
 * @param {Params} question
 * @returns {Promise<Chart>}
 */
async function distances(ask, question) {
  const { start, target } = namesOf(question);
  const way = target ? await orElse(askDistance(ask, question)) : undefined;
  const { grid } = await ask("probability/reach", question);
  return {
    heading: `Fewest moves from ${start}`,
    title: titleOf(`Fewest moves from ${start}`, question),
    grid,
    format: (moves) => grouped(moves),
    describe: (moves) => (moves === null ? "no way" : counted(moves, "move")),
    path: way?.first_path?.map(([row, column]) => ({ row, column })),
  };
}

/**
 * @param {Ask} ask
 * @param {Params} question
 * @returns {Promise<Chart>}
 */
async function chances(ask, question) {
  const ending = question.show === "ending" || Boolean(question.legal);
  const route = ending ? "probability/distribution" : "probability/map";
  const params = { ...question, exact: "" };
  const plain = question.normalize ? undefined : (await ask(route, params)).grid;
  const isRatio = !plain || largestOf(plain) <= UNDERFLOW;
  const grid = isRatio ? (await ask(route, { ...params, normalize: "true" })).grid : plain;

  const largest = largestOf(grid);
  const heading = largest > 0 ? meaningOf(ending, isRatio) : "No walk survives";
  const moves = counted(question.k ?? 0, question.legal ? "legal move" : "move");
  const format = formatFor(largest, isRatio);
  return {
    heading,
    title: titleOf(heading, question, ending ? `${moves} from ${namesOf(question).start}` : moves),
    grid: grid.map((row) => row.map((value) => value || null)),
    format,
    describe: (value) => format(value ?? 0, 4),
  };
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
