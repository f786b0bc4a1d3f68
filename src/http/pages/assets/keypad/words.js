/** @file What the keypad's fields are called, and how its questions are put. */

import { counted } from "../notation.js";
import { allOf, clauses, nounFor } from "../wording.js";

/** @import { Params } from "../api.js" */
/** @import { Words } from "../wording.js" */

/** @type {Words} */
export const WORDS = {
  n: ["Length", "Or write “6 hops”."],
  hops: ["The number of hops"],
  start: ["Start keys", "Click keys, or type 246 or 2-9."],
  end: ["End keys", "Written as the start keys are."],
  piece: ["Piece", "Or a leap, as in 2:5, or a list of them."],
  keypad: ["Layout", "Digits and letters. A dot is a hole."],
  stay: ["May stay on a key", "It may press the same key twice in a row."],
  distinct: ["No key twice", "All the keys of a number differ."],
  up_to: ["Include shorter numbers", "Counts every length from 1 up to this one."],
  at_most: ["Limit on some keys", "2:456 allows two presses in all of the keys 4, 5 and 6."],
  next: ["Table of hops", "In place of a piece and a layout. A:BC,B:A lets B or C follow A, and A follow B."],
  modulus: [
    "Modulus",
    "A count is divided by this, and the remainder shown. The usual one is 1,000,000,007.",
  ],
  exact: ["Whole counts", "Shows whole counts in the tables, in place of remainders."],
  method: ["Method", "The algorithm that works out the count. All give the same answer."],
  number: ["Number", "Its keys, with nothing between them."],
  sample: ["At random"],
  limit: ["Numbers on a page"],
  offset: ["Numbers to skip", "The page begins after so many."],
  seed: ["Seed", "The same seed draws the same numbers."],
};

/**
 * @param {boolean} isCheck Whether the view is about one number.
 * @param {Params} values As they were typed.
 * @returns {{ heading: string, rules: string }}
 */
export function headingFor(isCheck, { next = "", piece }) {
  if (next.trim()) {
    const heading = isCheck ? "Do these hops allow this number?" : "How many sequences do these hops allow?";
    return { heading, rules: "The table of hops says which keys may follow each key." };
  }
  const noun = nounFor(piece);
  return {
    heading: isCheck ? `Can the ${noun} dial this number?` : `How many numbers can the ${noun} dial?`,
    rules: "It starts on any key you allow, and presses every key that it stands on.",
  };
}

/**
 * The rules that are set in a fold, where they are easily overlooked.
 * @param {Params} question As the service understood it, as in all that follows.
 * @returns {string}
 */
export function rulesOf({ stay, distinct, at_most: limit }) {
  const [most, keys] = limit?.split(":") ?? [];
  return clauses(
    stay && "where it may stay on a key",
    distinct && "with no key twice",
    limit &&
      `with ${keysNamed(keys)} pressed at most ${counted(most, "time")}${keys.length > 1 ? " in all" : ""}`,
  );
}

/**
 * The service's reason why a number cannot be dialed, in the form's words.
 * @param {string} reason
 * @returns {string}
 */
export function plainReason(reason) {
  return reason
    .replace(/`(start|end)` allows only (\w+)/, (_, role, keys) => `the ${role} keys are only ${allOf(keys)}`)
    .replace(/a rule: `\w+` /, "the rule that ")
    .replace(/(?<=presses of )\w+/, keysNamed);
}

/**
 * A title that stands on its own, for a picture or a file.
 * @param {string} subject
 * @param {Params} question
 * @param {...(string | false | undefined)} details What else the answer depends on.
 * @returns {string}
 */
export function titleOf(subject, question, ...details) {
  const { piece = "knight", keypad = "phone", next, start, end } = question;
  const hops = next ? "a table of hops" : `${piece} on ${keypad}`;
  const ends = clauses(start && `starting on ${start}`, end && `ending on ${end}`);
  return `${subject} (${clauses(...details, hops, ends, rulesOf(question))})`;
}

/**
 * @param {string} keys
 * @returns {string}
 */
function keysNamed(keys) {
  return `the key${keys.length > 1 ? "s" : ""} ${allOf(keys)}`;
}
