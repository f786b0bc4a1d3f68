/** @file Where a keypad's keys are, and which of them a field names. */

/** @typedef {{ x: number, y: number }} Place A column and a row. */
/** @typedef {Map<string, Place>} Layout */

/** @type {Record<string, string | undefined>} */
const NAMED = { phone: "123/456/789/.0.", calculator: "789/456/123/0" };

/**
 * @param {string} keypad As the service spells it: a name, or rows of capitals, digits and dots.
 * @returns {Layout}
 */
export function layoutOf(keypad = "phone") {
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
