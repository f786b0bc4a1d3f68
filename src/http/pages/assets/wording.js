/** @file The service's sentences, which name parameters, put in the words of the form, which has labels. */

import { html } from "./dom.js";
import { grouped, superscript } from "./notation.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, [label: string, hint?: string] | undefined>} Words The form's, for each parameter. */

const PIECES = [
  "knight",
  "king",
  "rook",
  "bishop",
  "queen",
  "pawn",
  "wazir",
  "ferz",
  "camel",
  "zebra",
  "giraffe",
];
/** @type {[RegExp, string][]} Phrases that would not read as English with a label in a name's place. */
const PHRASES = [
  [/`k` moves/g, "that many moves"],
  [/a smaller `k`/g, "fewer moves"],
  [/\bat k=(\d+)/g, "at move $1"],
  // One field holds these, and the advice has already given its new value.
  [/ and without `(row|column|n|height|width)`( and `(column|width)`)?/g, ""],
  // The form has no routes to choose from.
  [/(?<=\. )`?\/(probability|dialer)\b[^.]*\. ?/g, ""],
];
const ALL_OF = new Intl.ListFormat("en-GB");

/**
 * "Send `k=5`" becomes "Enter Moves = 5". Whatever else stands between backticks is set as code.
 * @param {string} text
 * @param {Words} words
 * @returns {Child[]}
 */
export function reword(text, words) {
  const parts = PHRASES.reduce((result, [phrase, plain]) => result.replace(phrase, plain), text)
    .replace(/(?<=at (?:most|move) )\d+/g, readable)
    .split("`");
  return parts.flatMap((part, i) => {
    if (i % 2 === 0) return [withPowers(part.replace(/\bSend\b/g, "Enter").replace(/\bsend\b/g, "enter"))];
    const pairs = part.split("&").map((pair) => pair.split("="));
    // What follows "is" quotes the user, whose text may happen to be a parameter's name.
    const isQuote = parts[i - 1].endsWith(" is ");
    if (isQuote || !pairs.every(([name]) => Object.hasOwn(words, name))) return [html("code", {}, part)];
    return pairs.flatMap(([name, value], place) => [
      place > 0 ? " and " : "",
      html("b", {}, words[name]?.[0] ?? name),
      value && value !== "true" ? ` = ${readable(value)}` : "",
    ]);
  });
}

/**
 * @param {string} value A parameter's. A long number gets its commas.
 * @returns {string}
 */
export function readable(value) {
  return /^[1-9]\d{4,}$/.test(value) ? grouped(value) : value;
}

/**
 * "to 10^18" becomes "to 10¹⁸". An example of what to type is left as it is.
 * @param {string} text
 * @returns {string}
 */
export function withPowers(text) {
  return text.replace(/(?<=(?:to|most|past) \d+)\^(\d+)/g, (_, exponent) => superscript(exponent));
}

/**
 * @param {string} [piece] As it was typed.
 * @returns {string} Its name if it has one, and otherwise "piece".
 */
export function nounFor(piece = "") {
  const name = piece.trim().toLowerCase() || "knight";
  return PIECES.includes(name) ? name : "piece";
}

/**
 * "4, 5 and 6".
 * @param {Iterable<string>} items
 * @returns {string}
 */
export function allOf(items) {
  return ALL_OF.format(items);
}

/**
 * The parts that are there, joined by commas.
 * @param {...(string | false | undefined)} parts
 * @returns {string}
 */
export function clauses(...parts) {
  return parts.filter(Boolean).join(", ");
}
