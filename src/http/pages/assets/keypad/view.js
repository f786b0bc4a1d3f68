/** @file The keypad: its fields, and the questions that they ask. */

import { firstOf } from "../link.js";
import { View } from "../view.js";
import { showCheck, showCount, showRecurrence, showWholeCount } from "./facts.js";
import { Graph } from "./graph.js";
import { keysIn, layoutOf } from "./layout.js";
import { NumberList, showCountsByKey, showCountsByLength } from "./lists.js";

/** @import { Params, Service } from "../api.js" */
/** @import { Values } from "../form.js" */
/** @import { Given } from "../link.js" */

const LABELS = {
  n: "Length",
  hops: "Length in hops",
  start: "Start keys",
  end: "End keys",
  piece: "Piece",
  keypad: "Layout",
  stay: "A key again",
  distinct: "No key twice",
  up_to: "Shorter too",
  at_most: "Quota",
  next: "Table of hops",
  modulus: "Modulus",
  exact: "Whole counts",
  method: "Method",
  number: "Number",
  sample: "At random",
  limit: "How many",
  offset: "Offset",
  seed: "Seed",
};

/** Every ordered pair of the 36 possible keys. */
const MOST_HOPS = String(36 ** 2);

export class KeypadView extends View {
  #graph;
  #numbers;

  /** @param {Service} service */
  constructor(service) {
    super(service, "keypad", "dialer", LABELS);
    this.#graph = new Graph(this.panels.hops.element, (key) => this.#toggle(key));
    this.#numbers = new NumberList(this.panels.numbers, this.form, service.spec, (number) =>
      this.#graph.trace(number),
    );
  }

  /**
   * @override
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async answer(values, signal) {
    const { panels, service } = this;
    await this.#showHops(values, signal);

    // The headline is never held up by whole counts or a table, and it alone is found by the chosen method.
    const typed = { ...values, ...lengthOf(values.n), exact: undefined, by: undefined };
    const count = await panels.headline.require("dialer", typed, signal).finally(() => {
      // A number has a length of its own, so it is checked even if the count is refused.
      if (!signal.aborted) showCheck(panels.check, values, signal);
    });
    const question = { ...service.understood("dialer", typed, count), exact: values.exact, method: "" };

    showCount(panels.headline, count, question, Boolean(values.method));
    showWholeCount(panels.whole, question, signal);
    this.#numbers.show(question, signal);
    showCountsByKey(panels.keys, { ...question, by: values.by }, signal);
    showCountsByLength(panels.lengths, service.spec, question, signal);
    showRecurrence(panels.recurrence, question, signal);
  }

  /**
   * @override
   * @param {Given} given
   * @param {string} place
   * @returns {Given}
   */
  toFields({ n = [], hops = [], ...others }, place) {
    const lengths = hops
      .filter(Boolean)
      .map((text) => (/^\d+$/.test(text) ? `${BigInt(text) + 1n}` : `${text} hops`));
    const number = firstOf(others.number).trim();
    if (place === "dialer/check" && number) lengths.push(String(number.length));
    // A seed alone asks for a sample.
    return { sample: firstOf(others.seed) ? ["true"] : [], ...others, n: [...n, ...lengths] };
  }

  /**
   * @override
   * @param {Values} values
   * @returns {string[]}
   */
  inapplicable({ next = "", sample }) {
    return [...(next.trim() ? ["keypad", "piece"] : []), sample ? "offset" : "seed"];
  }

  /**
   * The hops are the numbers of length 2. They come first, so that the keys show even if the rest is refused.
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async #showHops({ piece, stay, keypad, next, start, end, pick }, signal) {
    const pairs = { n: "2", limit: MOST_HOPS, piece, stay, keypad, next };
    const hops = await this.panels.hops.require("dialer/numbers", pairs, signal);
    const layout = layoutOf(this.service.understood("dialer/numbers", pairs, hops));
    this.#graph.draw(layout, hops.numbers, { start: keysIn(start, layout), end: keysIn(end, layout) }, pick);
  }

  /** @param {string} key */
  #toggle(key) {
    const { values } = this.form;
    const keys = keysIn(values[values.pick], this.#graph.layout);
    const toggled = keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key].sort();
    this.form.set(values.pick, toggled.join(""));
  }
}

/**
 * @param {string} length A number of keys, or "6 hops".
 * @returns {Params}
 */
function lengthOf(length) {
  const hops = /^(.*?)\s*hops?\s*$/i.exec(length)?.[1];
  return hops === undefined ? { n: length } : { n: undefined, hops };
}
