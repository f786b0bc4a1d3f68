/** @file The board's answers that are one figure each. Every `question` is as the service understood it. */

import { orElse } from "../api.js";
import { html } from "../dom.js";
import {
  counted,
  digitsInFull,
  fraction,
  fractionInFull,
  grouped,
  integer,
  probability,
  quantity,
} from "../notation.js";
import { boardOf, isEndless, shortName } from "./squares.js";
import { namesOf, neverFalls } from "./words.js";

/** @import { Answers, Ask, Fraction, Params } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Panel } from "../panel.js" */

/** A longer path is only drawn. */
const MOST_SQUARES_LISTED = 9;

/**
 * The headline is never held up by exact arithmetic, and it alone is found by the chosen method.
 * @param {Panel} panel
 * @param {Params} question
 * @param {string} method
 */
export function showChance(panel, question, method) {
  const { start, target } = namesOf(question);
  const when = `${counted(question.k ?? 0, question.legal ? "legal move" : "move")} from ${start}`;
  panel.show(
    target ? `Chance that it is on ${target}` : "Chance that it is still on the board",
    async (ask) => {
      const chance = await ask("probability", { ...question, exact: "", method });
      // A leap can be taken back, so a piece that can survive one move can survive any number.
      const never = target ? `It cannot be there after ${when}.` : `It falls on move 1 from ${start}.`;
      const advice =
        !target && neverFalls(question) ? " Give it a target to see how likely it ends there." : "";
      const forced = method ? [`By the method ${chance.method}.`] : [];
      panel.state(probability(chance), chance.log10 === null ? never : `After ${when}.${advice}`, ...forced);
    },
  );
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showFraction(panel, question) {
  panel.show("That chance as a fraction", async (ask) => {
    const { exact } = await ask("probability", { ...question, exact: "true" });
    if (exact) panel.state([fraction(exact)], ...fractionInFull(exact));
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showLifetime(panel, question) {
  const reason = neverFalls(question);
  if (reason) return panel.decline(reason);
  panel.show("Expected lifetime", async (ask) => {
    const lifetime = await ask("probability/lifetime", { ...question, percentile: "" });
    const spread = ["Standard deviation ", ...quantity(Math.sqrt(lifetime.variance), 3)];
    panel.state(moves(lifetime.expected_moves), spread, ...exactly(lifetime.exact));
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showPercentile(panel, question) {
  const reason = neverFalls(question);
  if (reason) return panel.decline(reason);
  const percentile = question.percentile?.trim() || "50";
  panel.show(percentile === "50" ? "Median lifetime" : "Moves until that share has fallen", async (ask) => {
    const answer = await ask("probability/lifetime", { ...question, percentile, exact: "" });
    const share = new URLSearchParams(answer.query).get("percentile");
    panel.state(moves(answer.percentile_moves ?? NaN), `By then, at least ${share}% have fallen.`);
    return { heading: share === "50" ? "Median lifetime" : `Moves until ${share}% have fallen` };
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showArrival(panel, question) {
  const { start, target = start } = namesOf(question);
  const heading = target === start ? `Expected return to ${start}` : `Expected arrival on ${target}`;
  if (isEndless(question)) return panel.decline("This is worked out only for a board with edges.", heading);
  panel.show(heading, async (ask) => {
    const { expected_moves: mean, exact } = await ask("probability/arrival", question);
    if (mean === null) panel.state(["Never"], "No legal moves lead there.");
    else panel.state(moves(mean), "On average, if it makes only legal moves.", ...exactly(exact));
  });
}

/**
 * It is there for a target, or beside the map of fewest moves.
 * @param {Panel} panel
 * @param {Params} question
 */
export function showDistance(panel, question) {
  const { start, target } = namesOf(question);
  panel.element.hidden = !target && question.show !== "distance";
  if (!target && (panel.element.hidden || isEndless(question))) {
    return panel.decline("Give it a target to see the fewest moves there.");
  }

  panel.show(`Fewest moves from ${start} to ${target ?? "the farthest square"}`, async (ask) => {
    if (!target) {
      const { squares } = await ask("probability/reach", question);
      const others = counted(squares.reduce((a, b) => a + b) - 1, "other square");
      const advice = "Choose “Pick target” and a square to see a shortest path.";
      return panel.state(wholeMoves(squares.length - 1), `It can reach ${others}. ${advice}`);
    }
    const { moves: fewest, paths, first_path: path } = await askDistance(ask, question);
    if (fewest === null) return panel.state(["No way"], "No moves lead there.");
    if (!paths || !path)
      return panel.state(wholeMoves(fewest), "Counting the shortest paths is too much work here.");
    const tally =
      paths === "1" ? ["There is one shortest path."] : ["There are ", integer(paths), " shortest paths. "];
    const squares = path.map(([row, column]) => shortName({ row, column }, boardOf(question)));
    const listing = fewest > 0 && path.length <= MOST_SQUARES_LISTED ? [squares.join(" → ")] : [];
    panel.state(wholeMoves(fewest), [...tally, ...digitsInFull(paths)], ...listing);
  });
}

/**
 * The fewest moves to the target, with the shortest paths unless those are too costly.
 * @param {Ask} ask
 * @param {Params} question
 * @returns {Promise<Answers["probability/distance"]>}
 */
export async function askDistance(ask, question) {
  const route = "probability/distance";
  return (await orElse(ask(route, { ...question, paths: "true" }))) ?? ask(route, question);
}

/**
 * @param {number} count A mean, or a bound that is exact only while it is small.
 * @returns {Child[]}
 */
function moves(count) {
  return [...quantity(count, 5), " ", unitOf(count)];
}

/**
 * @param {number} count
 * @returns {Child[]}
 */
function wholeMoves(count) {
  return [grouped(count), " ", unitOf(count)];
}

/** @param {number} count */
function unitOf(count) {
  return html("small", {}, count === 1 ? "move" : "moves");
}

/**
 * @param {Fraction | null} [exact]
 * @returns {(Child | Child[])[]} The remarks that give it, if it was asked for.
 */
function exactly(exact) {
  return exact ? [["Exactly ", fraction(exact)], ...fractionInFull(exact)] : [];
}
