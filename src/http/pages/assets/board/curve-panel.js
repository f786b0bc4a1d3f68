/** @file How far the curve goes and on which axes, and what must be said beside it. */

import { Refusal } from "../api.js";
import { find } from "../dom.js";
import { counted } from "../notation.js";
import { Curve } from "./curve.js";
import { boardOf, named, squaresOf } from "./squares.js";

/** @import { Chance, Params } from "../api.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Spec } from "../spec.js" */
/** @import { Point } from "./curve.js" */

const ROUTE = "probability/curve";
/** The curve keeps its axes while the slider moves between two of these. */
const HORIZONS = [20, 50, 100, 200, 500, 1000];
/** On a board with a longer side, the fall is spread over many powers of ten. */
const HUGE_SIDE = 500;
/** The steps between the points of a curve, unless the service is asked for others. */
const USUAL_STEPS = 100;

export class CurvePanel {
  #panel;
  #curve;
  #mostMoves;

  /**
   * @param {Panel} panel
   * @param {Spec} spec
   */
  constructor(panel, spec) {
    this.#panel = panel;
    this.#curve = new Curve(panel.element);
    this.#mostMoves = spec.parametersOf(ROUTE).get("k")?.maximum ?? Infinity;
  }

  /**
   * @param {Params} question
   * @param {Chance} chance The answer at the question's own `k`.
   * @param {AbortSignal} signal
   */
  show(question, { log10 }, signal) {
    const [k, board, { start, target }] = [Number(question.k), boardOf(question), squaresOf(question)];
    const side = Math.min(board.height, board.width);
    const spacing = question.spacing || (side > HUGE_SIDE ? "log" : "");
    /** @type {(moves: number) => Promise<{ points: Point[] }>} */
    const askUpTo = (moves) => {
      const last = Math.min(moves, this.#mostMoves);
      const points = question.points || (target && !spacing ? String(oddStepsTo(last) + 1) : "");
      return this.#panel.ask(ROUTE, { ...question, points, spacing, k: String(last) }, signal);
    };
    // Whoever sets the points or their spacing gets the curve that the API gives for this `k`.
    const horizon = question.points || question.spacing ? k : Math.max(k, horizonFor(k, side));
    const load = () =>
      askUpTo(horizon).catch((error) => {
        if (error instanceof Refusal && error.code === "too_costly" && horizon > k) return askUpTo(k);
        throw error;
      });

    const subject = target ? `Chance of being on ${named(target, board)}` : "Chance of survival";
    this.#panel.entitle(`${subject}, move by move`);
    this.#panel.present(load, signal, ({ points }) => {
      const title = `${subject} (${question.piece ?? "knight"} on ${board.height}×${board.width}, from ${named(start, board)})`;
      this.#curve.draw({ title, points, current: { k, log10 }, isLog: spacing === "log", isJoined: !target });
      const cut = k > this.#mostMoves ? `The curve stops at ${counted(this.#mostMoves, "move")}. ` : "";
      find(this.#panel.result, ".caption", Element).textContent = cut + onGaps(points, Boolean(target));
    });
  }
}

/**
 * A round number of moves that shows the fall. A walk takes about side² / 10 moves to cross a board.
 * @param {number} k
 * @param {number} side The board's shorter side.
 * @returns {number}
 */
function horizonFor(k, side) {
  if (side > HUGE_SIDE) return 10 ** Math.ceil(Math.log10(side ** 2 / 10));
  return HORIZONS.find((moves) => moves >= k) ?? k;
}

/**
 * Many a target is reached only after an odd number of moves, or only after an even one. Steps whose length is
 * nearest to an odd number land on both.
 * @param {number} moves
 * @returns {number} How many such steps to take.
 */
function oddStepsTo(moves) {
  let steps = USUAL_STEPS;
  while (steps < moves && Math.round(moves / steps) % 2 === 0) steps++;
  return steps;
}

/**
 * A log scale has no place for a chance of 0, so words must stand in for those points.
 * @param {Point[]} points
 * @param {boolean} hasTarget
 * @returns {string}
 */
function onGaps(points, hasTarget) {
  const zeros = points.filter(({ log10 }) => log10 === null).length;
  if (zeros === 0) return "";
  return hasTarget
    ? `At ${zeros} of these ${counted(points.length, "point")}, the chance is 0.`
    : "It falls on move 1.";
}
