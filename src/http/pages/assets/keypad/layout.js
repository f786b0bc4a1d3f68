/** @file Where a keypad's keys are, and which of them a field names. */

/** @import { Params } from "../api.js" */
/** @typedef {{ x: number, y: number }} Place A column and a row, which need not be whole. */
/** @typedef {Map<string, Place>} Layout */

/** @type {Record<string, string | undefined>} */
const NAMED = { phone: "123/456/789/.0.", calculator: "789/456/123/0" };

/**
 * @param {Params} question As the service understood it: its keys are capitals and digits, and a hole is a dot.
 * @returns {Layout}
 */
export function layoutOf({ keypad = "phone", next }) {
  if (next) return ring([...new Set(next.match(/[0-9A-Z]/g))].sort());
  /** @type {Layout} */
  const layout = new Map();
  (NAMED[keypad] ?? keypad).split("/").forEach((row, y) => {
    [...row].forEach((key, x) => {
      if (key !== ".") layout.set(key, { x, y });
    });
  });
  return layout;
}

/**
 * A table of hops gives its keys no places, so they stand in a circle, at least one unit apart.
 * @param {string[]} keys
 * @returns {Layout}
 */
function ring(keys) {
  const radius = Math.max(1, keys.length / 6);
  return new Map(
    keys.map((key, i) => {
      const angle = (2 * Math.PI * i) / keys.length;
      return [key, { x: radius * (1 + Math.sin(angle)), y: radius * (1 - Math.cos(angle)) }];
    }),
  );
}

/**
 * The keys, in order, that text such as `246` or `2-9` names. Any that the layout lacks is passed over.
 * @param {string} text
 * @param {Layout} layout
 * @returns {string[]}
 */
export function keysIn(text, layout) {
  const ranges = [...text.toUpperCase().matchAll(/(\w)(?:\s*-\s*(\w))?/g)];
  return [...layout.keys()]
    .filter((key) => ranges.some(([, first, last = first]) => first <= key && key <= last))
    .sort();
}
