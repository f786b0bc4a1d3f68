/** @file Round values to mark on the curve's axes. */

import { svg } from "../dom.js";
import { compact } from "../notation.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{ at: number, label: Child[] }} Tick */

const MOST_STEPS = 5;
/** The levels of a curve that falls too little for powers of ten. */
const PLAIN_LEVELS = [1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01];

/**
 * @param {number} horizon At least 1.
 * @param {boolean} isLog
 * @returns {Tick[]}
 */
export function moveTicks(horizon, isLog) {
  const ticks = isLog
    ? steps(Math.log10(horizon)).map((decades) => ({ at: 10 ** decades, label: power(decades) }))
    : steps(horizon).map((at) => ({ at, label: [compact(at)] }));
  return ticks.filter(({ at }) => at <= horizon);
}

/**
 * From 1 down to, or just past, the lowest point.
 * @param {number} lowest A logarithm.
 * @returns {Tick[]}
 */
export function chanceTicks(lowest) {
  if (PLAIN_LEVELS.some((level) => Math.log10(level) <= lowest)) {
    const ticks = PLAIN_LEVELS.map((level) => ({ at: Math.log10(level), label: [String(level)] }));
    return ticks.slice(0, 1 + ticks.findIndex(({ at }) => at < 0 && at <= lowest));
  }
  return steps(-lowest).map((decades) => ({ at: -decades, label: power(-decades) }));
}

/**
 * @param {number} exponent
 * @returns {Child[]}
 */
function power(exponent) {
  return exponent ? ["10", svg("tspan", { dy: -5 }, compact(exponent))] : ["1"];
}

/**
 * Round, evenly spaced integers from 0 to at least `span`.
 * @param {number} span
 * @returns {number[]}
 */
function steps(span) {
  const least = Math.max(1, span / MOST_STEPS);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  return Array.from({ length: Math.ceil(span / step) + 1 }, (_, i) => i * step);
}
