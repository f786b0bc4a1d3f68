/** @file The keypad: its fields, and the questions that they ask. */

import { firstOf } from "../link.js";
import { View } from "../view.js";
import { showCheck, showCount, showRecurrence, showWholeCount } from "./facts.js";
import { Graph } from "./graph.js";
import { keysIn, layoutOf } from "./layout.js";
import { NumberList } from "./numbers.js";
import { showCountsByKey, showCountsByLength } from "./tables.js";
import { headingFor, titleOf, WORDS } from "./words.js";

/** @import { Params, Service } from "../api.js" */
/** @import { Values } from "../form.js" */
/** @import { Given } from "../link.js" */
/** @import { Panel } from "../panel.js" */

/** Every ordered pair of the 36 possible keys. */
const MOST_HOPS = String(36 ** 2);

export class KeypadView extends View {
  #graph;
  #numbers;

  /** @param {Service} service */
  constructor(service) {
    super(service, "keypad", "dialer", WORDS);
    this.#graph = new Graph(this.panels.hops.element, (key) => this.#toggle(key));
    this.#numbers = new NumberList(this.panels.numbers, this.form, service.spec, this.#graph);
  }

  /**
   * @override
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async answer(values, signal) {
    const { panels, service } = this;
    const { n, exact, method, by, ...rest } = values;
    this.#showHops(values);
    // Neither takes work: the first is on the plain phone, and the second makes no hop.
    const [length, rules] = await service
      .understand("dialer", [lengthOf(n), { ...rest, n: "1" }], signal)
      .catch((error) => {
        if (!signal.aborted) this.#graph.trace("");
        throw error;
      })
      // A number has a length of its own, so it is checked even if the form's is refused.
      .finally(() => signal.aborted || showCheck(panels.check, values));
    const question = { ...rules, n: length.n, exact };

    showCount(panels.headline, question, method);
    showWholeCount(panels.whole, question);
    this.#numbers.show(question);
    showCountsByKey(panels.keys, { ...question, by });
    showCountsByLength(panels.lengths, service.spec, question);
    showRecurrence(panels.recurrence, question);
  }

  /**
   * @override
   * @param {Values} values
   * @param {Panel} [routeFact]
   */
  subject(values, routeFact) {
    return {
      panel: routeFact ?? this.panels.headline,
      ...headingFor(routeFact === this.panels.check, values),
    };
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
   * Another list of numbers begins at its first page.
   * @override
   * @param {string} field
   * @returns {string[]}
   */
  outdatedBy(field) {
    const isPaging = ["offset", "limit", "sample", "seed"].includes(field);
    return this.service.spec.parametersOf("dialer/numbers").has(field) && !isPaging ? ["offset"] : [];
  }

  /**
   * The hops are the numbers of length 2. They wait for nothing, so the keys show even if the rest is refused.
   * @param {Values} values
   */
  #showHops({ piece, stay, keypad, next, start, end, pick }) {
    this.panels.hops.show("Hops", async (ask) => {
      const hops = await ask("dialer/numbers", { n: "2", limit: MOST_HOPS, piece, stay, keypad, next });
      const question = Object.fromEntries(new URLSearchParams(hops.query));
      const [layout, title] = [layoutOf(question), titleOf("Hops", question)];
      const chosen = { start: keysIn(start, layout), end: keysIn(end, layout) };
      this.#graph.draw({ title, layout, hops: hops.numbers, chosen }, pick);
      return { title };
    });
  }

  /** @param {string} key */
  #toggle(key) {
    const { values } = this.form;
    const keys = keysIn(values[values.pick], this.#graph.layout);
    const toggled = keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key].sort();
    this.form.set({ [values.pick]: toggled.join("") });
  }
}

/**
 * @param {string} length A number of keys, or "6 hops".
 * @returns {Params}
 */
function lengthOf(length) {
  const hops = /^(.*?)\s*hops?\s*$/i.exec(length)?.[1];
  return hops === undefined ? { n: length } : { hops };
}
