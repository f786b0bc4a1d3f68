/** @file Where the curve begins and ends, on which axes, and what must be said beside it. */

import { orElse, Refusal } from "../api.js";
import { find } from "../dom.js";
import { brief, counted } from "../notation.js";
import { Curve } from "./curve.js";
import { boardOf, isEndless, squaresOf } from "./squares.js";
import { namesOf, neverFalls, titleOf } from "./words.js";

/** @import { Ask, Params } from "../api.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Spec } from "../spec.js" */
/** @import { Point } from "./curve.js" */
/** @typedef {{ first: number, last: number, isLog: boolean }} Span The moves that a curve covers. */

const ROUTE = "probability/curve";
/** The curve keeps its axes while the slider moves between two of these. */
const HORIZONS = [20, 50, 100, 200, 500, 1000];
/** On a board with a longer side, the fall is spread over many powers of ten. */
const HUGE_SIDE = 500;
/** The steps between the points of a curve, unless the service is asked for others. */
const USUAL_STEPS = 100;
/** The points of a curve that goes past its route's limit, each of which is a question of its own. */
const SEPARATE_POINTS = 13;
/** The points of a curve that had to begin late: every tenth of those that were advised. */
const LATE_POINTS = "11";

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
    this.#mostMoves = spec.maximumOf(ROUTE, "k");
  }

  /** @param {Params} question */
  show(question) {
    const { start, target } = namesOf(question);
    const subject = target ? `Chance of being on ${target}` : "Chance of survival";
    const heading = `${subject}, move by move`;
    const reason = !target && neverFalls(question);
    if (reason) return this.#panel.decline(`${reason} Give it a target to see a curve.`, heading);

    this.#panel.show(heading, async (ask) => {
      const [params, span] = [{ ...question, exact: "" }, spanOf(question, this.#mostMoves)];
      const [chance, points] = await Promise.all([
        orElse(ask("probability", params)),
        this.#points(ask, params, span),
      ]);
      const title = titleOf(subject, question, question.legal && "legal moves only", `from ${start}`);
      const current = chance && { k: Number(question.k), log10: chance.log10 };
      this.#curve.draw({ title, points, current, isLog: span.isLog, isJoined: !target });
      const late = points[0].k > 1 ? `The curve begins at ${brief(points[0].k)} moves. ` : "";
      find(this.#panel.result, ".caption", Element).textContent = late + onGaps(points, Boolean(target));
      return { title };
    });
  }

  /**
   * The points of the span. If they are refused, the curve begins where the service advises, or else it stops
   * at the form's moves.
   * @param {Ask} ask
   * @param {Params} question
   * @param {Span} span
   * @returns {Promise<Point[]>}
   */
  async #points(ask, question, span) {
    const { first, last, isLog } = span;
    if (last > this.#mostMoves) return separatePoints(ask, question, span);
    const odd = question.target && !isLog && !question.spacing ? String(oddStepsTo(last - first) + 1) : "";
    const params = {
      ...question,
      k: String(last),
      k_min: question.k_min || (first > 1 ? String(first) : ""),
      points: question.points || odd,
      spacing: question.spacing || (isLog ? "log" : ""),
    };
    try {
      return (await ask(ROUTE, params)).points;
    } catch (error) {
      if (!(error instanceof Refusal) || error.transient) throw error;
      const [k, advice] = [Number(question.k), new URLSearchParams(error.wouldFit)];
      const later = !question.k_min && advice.get("k") === params.k && advice.get("k_min");
      if (later && Number(later) <= k) {
        // The advice is the most that the limits allow. Fewer points, from a round move, come far sooner.
        const round = 10 ** Math.ceil(Math.log10(Number(later)));
        const from = error.code === "too_costly" && isLog && round < k ? String(round) : later;
        const points = isLog ? question.points || LATE_POINTS : params.points;
        return (await ask(ROUTE, { ...params, k_min: from, points })).points;
      }
      if (last <= k) throw error;
      return this.#points(ask, question, { first: first < k ? first : 0, last: k, isLog });
    }
  }
}

/**
 * Round numbers of moves between which the fall shows. A walk needs about d² / 100 moves to stray to an edge
 * that is d squares away, and side² / 10 to cross a board.
 * @param {Params} question
 * @param {number} mostMoves The limit of the curve's route.
 * @returns {Span}
 */
function spanOf(question, mostMoves) {
  const [k, { height, width }, { start }] = [Number(question.k), boardOf(question), squaresOf(question)];
  const side = Math.min(height, width);
  const isHuge = isEndless(question) ? k > Math.max(...HORIZONS) : side > HUGE_SIDE;
  const isLog = question.spacing ? question.spacing === "log" : isHuge;
  // Whoever sets the curve's options gets the curve that the API gives for this `k`.
  if (question.points || question.spacing || question.k_min) return { first: 0, last: k, isLog };
  if (!isHuge || isEndless(question))
    return { first: 0, last: HORIZONS.find((moves) => moves >= k) ?? k, isLog };

  const margin = Math.min(start.row, start.column, height - 1 - start.row, width - 1 - start.column);
  const first =
    question.target || question.blocked ? 0 : Math.floor(10 ** Math.floor(Math.log10(margin ** 2 / 100)));
  const crossing = 10 ** Math.ceil(Math.log10(side ** 2 / 10));
  return { first, last: Math.max(k, first > 1 ? crossing : Math.min(crossing, mostMoves)), isLog };
}

/**
 * `/probability` takes more moves than the curve's route does, so a batch asks it for each point.
 * @param {Ask} ask
 * @param {Params} question
 * @param {Span} span
 * @returns {Promise<Point[]>} Those that were answered.
 */
async function separatePoints(ask, question, { first, last, isLog }) {
  const from = Math.min(last, Math.max(Number(question.k_min) || first, isLog ? 1 : 0));
  const moves = Array.from({ length: SEPARATE_POINTS }, (_, i) => {
    const share = i / (SEPARATE_POINTS - 1);
    const k = BigInt(
      Math.round(
        Number((isLog ? from * (last / from) ** share : from + (last - from) * share).toPrecision(12)),
      ),
    );
    // Such large doubles are all even, and a target may be reached only after an odd number of moves.
    return question.target && k > 1n ? k - BigInt(i % 2) : k;
  });
  const { rows } = await ask("batch", {
    ...question,
    path: "/probability",
    k: [...new Set(moves)].join("|"),
  });
  const points = rows.flatMap(({ k, answer }) => (answer ? [{ k: Number(k), log10: answer.log10 }] : []));
  const problem = rows.at(-1)?.error;
  if (points.length < 2 && problem) throw new Refusal({ ...problem, would_fit: undefined });
  return points;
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
