/** @file Counts, as the board and the keypad both show them: one alone, a table of them, or their recurrence. */

import { orElse } from "./api.js";
import { html, limitToWholeRows } from "./dom.js";
import { copyInFull } from "./files.js";
import { counted, digitsInFull, grouped, integer, rounded } from "./notation.js";

/** @import { Answer, Answers, Ask, Count, Params, Recurrence } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Panel } from "./panel.js" */

export const CELL_DIGITS = 21;
const TABLE_HEIGHT = 270;
/** A longer sum is described, and can be copied. */
const MOST_TERMS = 36;

/**
 * The service gives a count as a remainder. Only the whole count shows whether anything was taken off, so that
 * is asked for too where it is cheap.
 * @template {keyof Answers} Route
 * @param {Ask} ask
 * @param {Route} route
 * @param {Params} params
 * @param {boolean} isCheap
 * @returns {Promise<Answer<Route>>}
 */
export async function askCounts(ask, route, params, isCheap) {
  if (params.exact || !isCheap) return ask(route, params);
  return (await orElse(ask(route, { ...params, exact: "true" }))) ?? ask(route, params);
}

/**
 * A count that may be only a remainder never stands without its modulus.
 * @param {Count & { modulus: number }} answer
 * @returns {Child[]}
 */
export function countOrRemainder({ count, exact, modulus }) {
  if (exact === String(count)) return [integer(count)];
  return [
    integer(count),
    " ",
    html("small", { class: "remainder" }, `is the remainder after dividing by ${grouped(modulus)}`),
  ];
}

/**
 * @param {Count & { modulus: number }} answer
 * @returns {(Child | Child[])[]} The remarks that give the whole count, if it is known and differs.
 */
export function wholeCount({ count, exact }) {
  return exact && exact !== String(count)
    ? [["In full, ", integer(exact), ". ", ...digitsInFull(exact)]]
    : [];
}

/**
 * @param {string} heading Of the first column.
 * @param {(Count & { name: string })[]} rows
 * @param {number} modulus
 * @param {boolean} wantsWhole Whether the user asked for whole counts.
 * @returns {HTMLElement}
 */
export function countTable(heading, rows, modulus, wantsWhole) {
  const isWhole = wantsWhole || rows.every(({ count, exact }) => exact === String(count));
  const headings = [heading, isWhole ? "Count" : `Remainder after dividing by ${grouped(modulus)}`];
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(({ name, count, exact }) => {
    const cell = html("td", {}, integer((isWhole && exact) || count, CELL_DIGITS));
    return html("tr", {}, html("th", { scope: "row" }, name), cell);
  });
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
  const attributes = { tabindex: 0, role: "group", "aria-label": `Counts by ${heading.toLowerCase()}` };
  return limitToWholeRows(html("div", attributes, table), body, TABLE_HEIGHT);
}

/**
 * @param {{ counts: number[], exact?: string[] }} sequence
 * @param {number} first The length, or the number of moves, of its first count.
 * @returns {(Count & { name: string })[]}
 */
export function rowsOf({ counts, exact }, first) {
  return counts.map((count, i) => ({ name: grouped(first + i), count, exact: exact?.[i] }));
}

/**
 * @param {Panel} panel
 * @param {Recurrence} recurrence
 * @param {object} words
 * @param {string} words.index The letter that numbers the counts.
 * @param {number} words.first Its value for the first count.
 * @param {string} words.step What it counts.
 */
export function drawRecurrence(panel, recurrence, { index, first, step }) {
  const { coefficients, initial, growth, generating_function: series } = recurrence;
  const term = (/** @type {string} */ place) => [html("var", {}, "a"), html("sub", {}, place)];
  const power = (/** @type {number} */ i) =>
    i === 0 ? [] : [html("var", {}, "x"), ...(i > 1 ? [html("sup", {}, String(i))] : [])];
  const rule = sumOf(coefficients, (i) => term(`${index}−${i + 1}`));
  const [above, below] = [series.numerator, series.denominator].map((part) => sumOf(part, power));

  const rate =
    growth > 1 ? ` In the long run, each ${step} multiplies the count by ${rounded(growth, 4)}.` : "";
  const ratio =
    above && below
      ? html("span", { class: "fraction" }, above, html("span", { class: "bar" }, "/"), below)
      : `a ratio of polynomials of degrees ${series.numerator.length - 1} and ${series.denominator.length - 1}.`;
  const all = JSON.stringify({ initial, coefficients, generating_function: series });
  panel.state(
    rule ? [...term(index), " = ", rule] : [`A linear recurrence of order ${coefficients.length}`],
    `It gives the count for ${index} ${step}s, from ${counted(first + initial.length, step)} on.${rate}`,
    ["Its generating function is ", ratio],
    ...(rule && above && below ? [] : [copyInFull("Copy all the coefficients", all)]),
  );
}

/**
 * "6a − 4b".
 * @param {string[]} weights
 * @param {(i: number) => Child[]} factor What each weight multiplies. None stands for 1.
 * @returns {HTMLElement | undefined} None if it is too long to read.
 */
function sumOf(weights, factor) {
  const places = [...weights.keys()].filter((i) => weights[i] !== "0");
  if (places.length > MOST_TERMS || weights.some(({ length }) => length > CELL_DIGITS)) return undefined;
  const terms = places.flatMap((i, place) => {
    const [size, unknown] = [grouped(weights[i].replace("-", "")), factor(i)];
    const sign = weights[i].startsWith("-") ? "− " : place > 0 ? "+ " : "";
    const weight = size === "1" && unknown.length > 0 ? "" : size;
    return [place > 0 ? " " : "", html("span", { class: "term" }, sign + weight, ...unknown)];
  });
  return html("span", { class: "sum" }, ...(terms.length > 0 ? terms : ["0"]));
}
