/** @file Numbers of any size, written for people. */

import { html } from "./dom.js";

/** @import { Chance } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** Past this exponent, a logarithm no longer tells the leading digits. */
const VAGUE_EXPONENT = 1e8;

/**
 * @param {number} value
 * @param {number} digits The most significant digits to show.
 * @returns {string}
 */
export function rounded(value, digits) {
  return value.toLocaleString("en", { maximumSignificantDigits: digits }).replace("-", "−");
}

/**
 * Short enough for an axis: 2,500, 25K, 2.5M.
 * @param {number} value
 * @returns {string}
 */
export function compact(value) {
  const notation = Math.abs(value) < 1e4 ? "standard" : "compact";
  return value.toLocaleString("en", { notation, maximumSignificantDigits: 4 }).replace("-", "−");
}

/**
 * @param {number} share From 0 to 1. Only 0 itself is shown as 0%.
 * @param {number} digits
 * @returns {string}
 */
export function percent(share, digits) {
  const least = 10 ** -digits;
  if (share > 0 && 100 * share < least) return `<${least}%`;
  return `${rounded(100 * share, 100 * share < 0.1 ? digits - 1 : digits)}%`;
}

/**
 * @param {Chance} chance
 * @returns {Child[]}
 */
export function probability({ probability: value, log10 }) {
  if (log10 === null) return ["0"];
  if (value < 1e-4) return powerOfTen(log10);
  const text = rounded(value, 6);
  return [text === "1" && value < 1 ? "> 0.999999" : text];
}

/**
 * Scientific notation, from a logarithm.
 * @param {number} log10
 * @returns {Child[]}
 */
export function powerOfTen(log10) {
  if (Math.abs(log10) > VAGUE_EXPONENT) return ["10", html("sup", {}, rounded(log10, 6))];
  const whole = Math.floor(log10);
  // Rounding may carry: 9.9999 is 1.000e+1.
  const [mantissa, carry] = (10 ** (log10 - whole)).toExponential(3).split("e");
  return [`${mantissa} × 10`, html("sup", {}, rounded(whole + Number(carry), 21))];
}

/**
 * An integer in full if it has at most `longest` digits, and otherwise its two ends.
 * @param {string} digits
 * @param {number} longest
 * @returns {string}
 */
export function integer(digits, longest) {
  if (digits.length <= longest) return BigInt(digits).toLocaleString("en");
  const end = Math.floor(longest / 2);
  return `${digits.slice(0, end)}…${digits.slice(-end)}`;
}

/**
 * "1 move", "1,000 moves".
 * @param {number | string} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${BigInt(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
