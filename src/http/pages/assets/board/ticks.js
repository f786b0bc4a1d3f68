/** @file Round values to mark on the curve's axes. */

import { svg } from "../dom.js";
import { brief } from "../notation.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{ at: number, label: Child[] }} Tick */

const MOST_STEPS = 5;
/** The levels of a curve that falls too little for powers of ten. */
const PLAIN_LEVELS = [1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01];
/** A longer exponent would need an exponent of its own. */
const LONGEST_EXPONENT = 5e4;

/**
 * @param {number} first At least 1 on a log scale.
 * @param {number} last More than `first`.
 * @param {boolean} isLog
 * @returns {Tick[]}
 */
export function moveTicks(first, last, isLog) {
  const ticks = isLog
    ? steps(Math.log10(first), Math.log10(last)).map((decades) => ({
        at: 10 ** decades,
        label: power(decades),
      }))
    : steps(first, last, last < 1e5 ? MOST_STEPS : 4).map((at) => ({ at, label: [brief(at)] }));
  const within = ticks.filter(({ at }) => first <= at * (1 + 1e-12) && at <= last * (1 + 1e-12));
  return within.length > 1
    ? within
    : [first, last].map((at) => ({ at, label: [brief(Number(at.toPrecision(3)))] }));
}

/**
 * Levels that enclose the curve, from the top down, and the title of their axis.
 * @param {number} highest A logarithm.
 * @param {number} lowest
 * @returns {{ levels: Tick[], title: string }}
 */
export function chanceAxis(highest, lowest) {
  const title = "Probability (log scale)";
  if (PLAIN_LEVELS.some((level) => Math.log10(level) <= lowest)) {
    const ticks = PLAIN_LEVELS.map((level) => ({ at: Math.log10(level), label: [String(level)] }));
    return { levels: ticks.slice(0, 1 + ticks.findIndex(({ at }) => at < 0 && at <= lowest)), title };
  }
  const logarithms = steps(-highest, -lowest).map((decades) => 0 - decades);
  if (-lowest <= LONGEST_EXPONENT)
    return { levels: logarithms.map((at) => ({ at, label: power(at) })), title };
  return {
    levels: logarithms.map((at) => ({ at, label: [brief(at)] })),
    title: "Logarithm of the probability",
  };
}

/**
 * @param {number} exponent
 * @returns {Child[]}
 */
function power(exponent) {
  return exponent ? ["10", svg("tspan", { dy: -5 }, brief(exponent))] : ["1"];
}

/**
 * Two or more round, evenly spaced integers, from at most `low` to at least `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} most About the most steps to take.
 * @returns {number[]}
 */
function steps(low, high, most = MOST_STEPS) {
  const least = Math.max(1, (high - low) / most, high / 1e4);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  const from = Math.max(0, Math.floor(low / step));
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - from + 1) }, (_, i) => (from + i) * step);
}
