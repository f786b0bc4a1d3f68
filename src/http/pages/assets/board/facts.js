/** @file The board's answers that are one figure each. Every `question` is as the service understood it. */

import { html } from "../dom.js";
import {
  counted,
  fraction,
  integer,
  lengthsIfShortened,
  probability,
  quantity,
  remainder,
} from "../notation.js";
import { boardOf, named, squaresOf } from "./squares.js";

/** @import { Answers, Fraction, Params } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Panel } from "../panel.js" */

const NEVER_FALLS = "With legal moves only, it never falls off.";

/**
 * @param {Panel} panel
 * @param {Answers["probability"]} chance
 * @param {Params} question
 * @param {boolean} forced Whether the user chose the method.
 */
export function showChance(panel, chance, question, forced) {
  const { k = "0", legal } = question;
  const { start, target } = namesOf(question);
  const when = `${counted(k, legal ? "legal move" : "move")} from ${start}`;
  // A leap can be taken back, so a piece that can survive one move can survive any number.
  const never = target ? `It cannot be there after ${when}.` : `It falls on move 1 from ${start}.`;
  panel.entitle(target ? `Chance that it is on ${target}` : "Chance that it is still on the board");
  const method = forced ? [`By the method ${chance.method}.`] : [];
  panel.state(probability(chance), chance.log10 === null ? never : `After ${when}.`, ...method);
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showFraction(panel, question, signal) {
  panel[eagerness(question)]("probability", { ...question, exact: "true" }, signal, ({ exact }) => {
    if (exact) panel.state([fraction(exact)], ...lengthsIfShortened(exact));
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showLifetime(panel, question, signal) {
  if (question.legal) return panel.decline(NEVER_FALLS);
  panel[eagerness(question)]("probability/lifetime", { ...question, percentile: "" }, signal, (lifetime) => {
    const spread = ["Standard deviation ", ...quantity(Math.sqrt(lifetime.variance), 3)];
    panel.state(moves(lifetime.expected_moves), spread, ...exactly(lifetime.exact));
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showPercentile(panel, question, signal) {
  const percentile = question.percentile?.trim() || "50";
  panel.entitle(percentile === "50" ? "Median lifetime" : "Lifetime's percentile");
  if (question.legal) return panel.decline(NEVER_FALLS);
  panel[eagerness(question)](
    "probability/lifetime",
    { ...question, percentile, exact: "" },
    signal,
    (answer) => {
      const share = new URLSearchParams(answer.query).get("percentile");
      panel.state(moves(answer.percentile_moves ?? NaN), `By then, at least ${share}% have fallen.`);
    },
  );
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showArrival(panel, question, signal) {
  const { start, target = start } = namesOf(question);
  panel.entitle(target === start ? `Expected return to ${start}` : `Expected arrival on ${target}`);
  panel[eagerness(question)]("probability/arrival", question, signal, ({ expected_moves: mean, exact }) => {
    if (mean === null) panel.state(["Never"], "No legal moves lead there.");
    else panel.state(moves(mean), "If it makes only legal moves.", ...exactly(exact));
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showPaths(panel, question, signal) {
  const { k = "0", exit, up_to: upTo } = question;
  const { target } = namesOf(question);
  const staying = target ? `Paths that end on ${target}` : "Paths that stay on the board";
  panel.entitle(exit ? "Paths that leave on their last move" : staying);
  panel[eagerness(question)]("probability/paths", question, signal, (paths) => {
    const whole = paths.exact ? [["In full, ", integer(paths.exact), "."]] : [];
    panel.state(remainder(paths), `Of ${upTo ? "up to" : "exactly"} ${counted(k, "move")}.`, ...whole);
  });
}

/**
 * Whoever asks for exact answers is willing to wait for them.
 * @param {Params} question
 * @returns {"show" | "attempt"} The method of `Panel` to ask with.
 */
function eagerness({ exact }) {
  return exact ? "show" : "attempt";
}

/**
 * @param {Params} question
 * @returns {{ start: string, target?: string }}
 */
function namesOf(question) {
  const [board, { start, target }] = [boardOf(question), squaresOf(question)];
  return { start: named(start, board), target: target && named(target, board) };
}

/**
 * @param {number} count
 * @returns {Child[]}
 */
function moves(count) {
  return [...quantity(count, 5), " ", html("small", {}, count === 1 ? "move" : "moves")];
}

/**
 * @param {Fraction | null} [exact]
 * @returns {(Child | Child[])[]} The remarks that give it, if it was asked for.
 */
function exactly(exact) {
  return exact ? [["Exactly ", fraction(exact)], ...lengthsIfShortened(exact)] : [];
}
