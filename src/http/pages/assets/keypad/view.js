/** @file The keypad: which questions its form asks, and how their answers are put. */

import { understood } from "../api.js";
import { find, html, styled } from "../dom.js";
import { counted, integer, powerOfTen, rounded } from "../notation.js";
import { View } from "../view.js";
import { Graph } from "./graph.js";
import { keysIn, layoutOf } from "./layout.js";

/** @import { Answers, Params } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Values } from "../form.js" */

/** Every ordered pair of the 36 possible keys. */
const MOST_HOPS = String(36 ** 2);
const SAMPLES = "18";
/** Past this length the whole count is left out, since it has tens of thousands of digits. */
const LONGEST_EXACT = 100_000;
const HEADLINE_DIGITS = 15;
const REMARK_DIGITS = 28;
/** A longer recurrence is described, not written out. */
const MOST_TERMS = 6;

export class KeypadView extends View {
  #graph = new Graph(this.panels.hops.result, (key) => this.#toggle(key));

  constructor() {
    super("keypad");
    this.addEventListener("change", () => this.#markKeys());
    find(this.element, ".redraw", HTMLButtonElement).addEventListener("click", () => {
      this.form.set("seed", String((Number(this.form.values.seed) || 0) + 1));
    });
  }

  /**
   * @override
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async answer({ n, start, end, piece, stay, keypad, seed }, signal) {
    // The hops are the numbers of length 2. They come first, so that keys show even if the rest is refused.
    const pairs = { n: "2", limit: MOST_HOPS, piece, stay, keypad: keypad.replaceAll("\n", "/") };
    const hops = await this.panels.hops.require("dialer/numbers", pairs, signal);
    const known = understood(hops);
    this.#graph.draw(layoutOf(known.keypad), hops.numbers);
    this.#markKeys();

    const typed = { n, start, end, piece: known.piece, stay, keypad: known.keypad };
    const count = await this.panels.count.require("dialer", typed, signal);
    const question = understood(count);
    this.#showCount(count, question, signal);
    this.#showRecurrence(question, signal);
    this.#showSamples({ ...question, limit: SAMPLES, sample: "true", seed }, signal);
  }

  /**
   * @param {Answers["dialer"]} answer
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  #showCount({ count, modulus }, question, signal) {
    const panel = this.panels.count;
    const [residue, modulo] = [rounded(count, 21), `modulo ${rounded(modulus, 21)}`];
    const { n = "1" } = question;
    const length = `Of ${counted(n, "key")} each`;
    if (Number(n) > LONGEST_EXACT) {
      panel.state([residue], `${length}, counted ${modulo}.`);
      return;
    }
    panel.show("dialer", { ...question, exact: "true" }, signal, ({ exact = "0" }) => {
      const reduced = exact === String(count) ? [] : [`That is ${residue} ${modulo}.`];
      if (exact.length <= HEADLINE_DIGITS) {
        panel.state([integer(exact, HEADLINE_DIGITS)], `${length}.`, ...reduced);
      } else {
        const log10 = exact.length + Math.log10(Number(`0.${exact.slice(0, HEADLINE_DIGITS)}`));
        panel.state(powerOfTen(log10), `${length}: ${integer(exact, REMARK_DIGITS)}.`, ...reduced);
      }
    });
  }

  /**
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  #showRecurrence(question, signal) {
    const panel = this.panels.recurrence;
    panel.show(
      "dialer/recurrence",
      { ...question, n: undefined },
      signal,
      ({ coefficients, initial, growth }) => {
        const rate = growth > 1 ? ` Long-run growth: ${rounded(growth, 4)}× a key.` : "";
        panel.state(formula(coefficients), `From length ${initial.length + 1} on.${rate}`);
      },
    );
  }

  /**
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  #showSamples(question, signal) {
    const panel = this.panels.samples;
    panel.show("dialer/numbers", question, signal, ({ numbers }) => {
      const choices = [...new Set(numbers)].map((number, i) => {
        const radio = html("input", { type: "radio", name: "sample", value: number });
        radio.checked = i === 0;
        radio.addEventListener("change", () => this.#graph.trace(number));
        return html("label", {}, radio, number);
      });
      const list = html("div", { role: "radiogroup", "aria-label": "The number to trace" }, ...choices);
      const remark = choices.length ? "Choose one to trace it on the keys." : "No number fits these choices.";
      styled(list, { length: Number(question.n) });
      panel.result.replaceChildren(list, html("p", { class: "remark" }, remark));
      this.#graph.trace(numbers[0] ?? "");
    });
  }

  /** @param {string} key */
  #toggle(key) {
    const { values } = this.form;
    const keys = keysIn(values[values.pick], this.#graph.layout);
    const toggled = keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key].sort();
    this.form.set(values.pick, toggled.join(""));
  }

  #markKeys() {
    const { start, end, pick } = this.form.values;
    const { layout } = this.#graph;
    this.#graph.mark({ start: keysIn(start, layout), end: keysIn(end, layout) }, pick);
  }
}

/**
 * "a(n) = 6a(n−2) − 4a(n−4)", with the arguments as subscripts.
 * @param {string[]} coefficients
 * @returns {Child[]}
 */
function formula(coefficients) {
  const terms = coefficients
    .map((weight, i) => ({ weight, lag: i + 1 }))
    .filter(({ weight }) => weight !== "0");
  if (terms.length > MOST_TERMS) return [`A linear recurrence of order ${coefficients.length}`];
  const sum = terms.flatMap(({ weight, lag }, i) => {
    const sign = weight.startsWith("-") ? "− " : i > 0 ? "+ " : "";
    const size = weight.replace("-", "").replace(/^1$/, "");
    return [
      " ",
      html("span", { class: "term" }, sign + size, html("var", {}, "a"), html("sub", {}, `n−${lag}`)),
    ];
  });
  return [html("var", {}, "a"), html("sub", {}, "n"), " =", ...(terms.length ? sum : [" 0"])];
}
