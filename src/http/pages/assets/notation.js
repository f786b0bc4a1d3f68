/** @file Numbers of any size, written for people. */

import { html } from "./dom.js";

/** @import { Chance, Fraction } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** The service gives a logarithm to nine digits. Past this exponent, too few are left for a mantissa. */
const VAGUE_EXPONENT = 1e5;
/** A sum of doubles that should be 1 may miss by this much. */
const ROUNDING = 1e-12;
const FRACTION_DIGITS = 18;
const USUAL_MODULUS = 1_000_000_007;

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
 * @param {number} share From 0 to 1. Only 0 itself is shown as 0%, and only 1 as 100%.
 * @param {number} digits
 * @returns {string}
 */
export function percent(share, digits) {
  const least = 10 ** -digits;
  if (share > 0 && 100 * share < least) return `<${least}%`;
  const text = rounded(100 * share, 100 * share < 0.1 ? digits - 1 : digits);
  return text === "100" && share < 1 - ROUNDING ? `>${100 - 10 ** (2 - digits)}%` : `${text}%`;
}

/**
 * @param {Chance} chance
 * @returns {Child[]}
 */
export function probability({ probability: value, log10 }) {
  if (log10 === null) return ["0"];
  if (value < 1e-4) return powerOfTen(log10);
  const text = rounded(value, 6);
  return [text === "1" && log10 < 0 ? "> 0.999999" : text];
}

/**
 * Scientific notation, from a logarithm.
 * @param {number} log10
 * @returns {Child[]}
 */
export function powerOfTen(log10) {
  if (Math.abs(log10) > VAGUE_EXPONENT) return ["≈ 10", html("sup", {}, rounded(log10, 6))];
  const whole = Math.floor(log10);
  // Rounding may carry: 9.9999 is 1.000e+1.
  const [mantissa, carry] = (10 ** (log10 - whole)).toExponential(3).split("e");
  return [`${mantissa} × 10`, html("sup", {}, rounded(whole + Number(carry), 21))];
}

/**
 * A measured number, in scientific notation where zeros would pass for digits.
 * @param {number} value
 * @param {number} digits The most significant digits to show of a number that is not whole.
 * @returns {Child[]}
 */
export function quantity(value, digits) {
  if (value >= 1e6) return powerOfTen(Math.log10(value));
  return [
    value >= 10 ** digits || Number.isInteger(value) ? grouped(Math.round(value)) : rounded(value, digits),
  ];
}

/**
 * "1,000,000".
 * @param {number | string | bigint} whole
 * @returns {string}
 */
export function grouped(whole) {
  return BigInt(whole).toLocaleString("en");
}

/**
 * An integer in full if it has at most `longest` digits, and otherwise its two ends. A line may break only
 * between its groups of digits.
 * @param {number | string} whole
 * @param {number} [longest]
 * @returns {HTMLElement}
 */
export function integer(whole, longest = 30) {
  const [digits, end] = [String(whole), Math.floor(longest / 2)];
  const text = digits.length <= longest ? grouped(digits) : `${digits.slice(0, end)}…${digits.slice(-end)}`;
  return html(
    "span",
    { class: "integer" },
    ...text.split(/(?<=[,…])/).map((group) => html("span", {}, group)),
  );
}

/**
 * @param {Fraction} exact
 * @returns {HTMLElement}
 */
export function fraction({ numerator, denominator }) {
  const [above, below] = [numerator, denominator].map((part) => integer(part, FRACTION_DIGITS));
  if (denominator === "1") return above;
  return html("span", { class: "fraction" }, above, html("span", { class: "bar" }, "/"), below);
}

/**
 * The lengths of a fraction's parts, if `fraction` leaves out some of their digits.
 * @param {Fraction} exact
 * @returns {string[]}
 */
export function lengthsIfShortened({ numerator, denominator }) {
  if (Math.max(numerator.length, denominator.length) <= FRACTION_DIGITS) return [];
  return [`${counted(numerator.length, "digit")} over ${grouped(denominator.length)}`];
}

/**
 * "modulo 10^9+7", "modulo 1,000".
 * @param {number} modulus
 * @returns {string}
 */
export function modulo(modulus) {
  return `modulo ${modulus === USUAL_MODULUS ? "10^9+7" : grouped(modulus)}`;
}

/**
 * A count that never stands without its modulus, since it may be only a remainder.
 * @param {{ count: number, modulus: number }} answer
 * @returns {Child[]}
 */
export function remainder({ count, modulus }) {
  return [integer(count), " ", html("small", {}, modulo(modulus))];
}

/**
 * "1 move", "1,000 moves".
 * @param {number | string} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
