/** @file Numbers of any size, written for people. */

import { html } from "./dom.js";
import { copyInFull } from "./files.js";

/** @import { Chance, Fraction } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** The service gives a logarithm to nine digits. Past these, too few are left for a mantissa, or an exponent. */
const VAGUE = { mantissa: 1e5, exponent: 1e8 };
/** A sum of doubles that should be 1 may miss by this much. */
const ROUNDING = 1e-12;
const FRACTION_DIGITS = 18;
const INTEGER_DIGITS = 30;

/**
 * @param {number} value
 * @param {number} digits The most significant digits to show.
 * @returns {string}
 */
export function rounded(value, digits) {
  return value.toLocaleString("en", { maximumSignificantDigits: digits }).replace("-", "−");
}

/**
 * @param {number | string} exponent An integer.
 * @returns {string} Raised digits, for where there can be no markup.
 */
export function superscript(exponent) {
  return [...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
}

/**
 * Short enough for an axis or an exponent: 2,500, 10⁶, −2.5×10¹⁴.
 * @param {number} value
 * @returns {string}
 */
export function brief(value) {
  if (Math.abs(value) < 1e5) return rounded(value, 6);
  const [mantissa, exponent] = value.toExponential(5).split("e");
  return `${rounded(Number(mantissa), 6)}×10${superscript(Number(exponent))}`.replace(/^(−?)1×/, "$1");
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
  if (-log10 > VAGUE.mantissa) {
    return ["≈ 10", html("sup", {}, -log10 > VAGUE.exponent ? brief(log10) : rounded(Math.round(log10), 21))];
  }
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
export function integer(whole, longest = INTEGER_DIGITS) {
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
 * @param {string} whole
 * @returns {Child[]} A button for its digits, if `integer` leaves some out.
 */
export function digitsInFull(whole) {
  return whole.length > INTEGER_DIGITS
    ? [copyInFull(`Copy all ${counted(whole.length, "digit")}`, whole)]
    : [];
}

/**
 * @param {Fraction} exact
 * @returns {Child[][]} A remark with its length and a button for its digits, if `fraction` leaves some out.
 */
export function fractionInFull({ numerator, denominator }) {
  if (Math.max(numerator.length, denominator.length) <= FRACTION_DIGITS) return [];
  const lengths = `${counted(numerator.length, "digit")} over ${grouped(denominator.length)}. `;
  return [[lengths, copyInFull("Copy in full", `${numerator}/${denominator}`)]];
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
