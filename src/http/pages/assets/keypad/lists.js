/** @file The keypad's answers that are lists: counts by key and by length, and the numbers themselves. */

import { find, html, styled } from "../dom.js";
import { counted, grouped, integer, modulo } from "../notation.js";

/** @import { Params } from "../api.js" */
/** @import { Form } from "../form.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Spec } from "../spec.js" */
/** @typedef {[string, number | string]} Row A key or a length, and its count. */

const MOST_LENGTHS = 1000;
const CELL_DIGITS = 21;

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showCountsByKey(panel, question, signal) {
  panel.attempt("dialer", question, signal, ({ keys = [], modulus }) => {
    /** @type {Row[]} */
    const rows = keys.map(({ key, count, exact }) => [key, exact ?? count]);
    const heading = question.by === "end" ? "Last key" : "First key";
    panel.result.replaceChildren(table(heading, question.exact ? undefined : modulus, rows));
  });
}

/**
 * @param {Panel} panel
 * @param {Spec} spec
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showCountsByLength(panel, spec, question, signal) {
  const longest = spec.parametersOf("dialer/sequence").get("n")?.maximum ?? Infinity;
  const inFile = Math.min(Number(question.n), longest);
  const n = Math.min(Number(question.n), MOST_LENGTHS);
  panel.attempt("dialer/sequence", { ...question, n: String(n) }, signal, ({ counts, exact, modulus }) => {
    /** @type {Row[]} */
    const rows = (exact ?? counts).map((count, i) => [grouped(i + 1), count]);
    const stops = `The table stops at length ${grouped(n)}, and its CSV at ${grouped(inFile)}.`;
    const cut = n < Number(question.n) ? [remark(stops)] : [];
    panel.cite("dialer/sequence", { ...question, n: String(inFile) });
    panel.result.replaceChildren(table("Length", exact ? undefined : modulus, rows), ...cut);
  });
}

/** A page or a sample of the numbers, of which one is traced on the keys. */
export class NumberList {
  #panel;
  #form;
  #trace;
  #longest;
  #first;
  #next;
  #redraw;

  /**
   * @param {Panel} panel
   * @param {Form} form
   * @param {Spec} spec
   * @param {(number: string) => void} trace
   */
  constructor(panel, form, spec, trace) {
    this.#panel = panel;
    this.#form = form;
    this.#trace = trace;
    this.#longest = spec.parametersOf("dialer/numbers").get("n")?.maximum ?? Infinity;
    this.#first = this.#setter(".first-page", "offset");
    this.#next = this.#setter(".next-page", "offset");
    this.#redraw = this.#setter(".redraw", "seed");
  }

  /**
   * @param {Params} question
   * @param {AbortSignal} signal
   */
  show(question, signal) {
    const { n = "1", sample } = question;
    if (Number(n) > this.#longest) {
      return this.#panel.decline(
        `Numbers are counted at any length, but listed only up to ${grouped(this.#longest)} keys.`,
      );
    }
    this.#panel.show("dialer/numbers", question, signal, ({ numbers, total, next_offset: next, query }) => {
      const asked = new URLSearchParams(query);
      const offset = BigInt(asked.get("offset") ?? 0);
      this.#offer(this.#first, offset > 0n ? "" : null);
      this.#offer(this.#next, next);
      this.#offer(this.#redraw, sample && numbers.length ? String(Number(asked.get("seed")) + 1) : null);

      const range = [integer(String(offset + 1n)), " to ", integer(String(offset + BigInt(numbers.length)))];
      const which = sample ? [counted(numbers.length, "draw"), " from"] : [...range, " of"];
      const words = numbers.length
        ? [
            ...which,
            " the ",
            integer(total, CELL_DIGITS),
            ` of length ${grouped(n)}. Choose one to trace it.`,
          ]
        : [total === "0" ? "No number fits these choices." : "The offset is past the last number."];
      this.#panel.result.replaceChildren(
        styled(this.#choices(numbers), { length: Number(n) }),
        remark(...words),
      );
      this.#trace(numbers[0] ?? "");
    });
  }

  /**
   * @param {string[]} numbers
   * @returns {HTMLElement}
   */
  #choices(numbers) {
    const choices = numbers.map((number, i) => {
      const radio = html("input", { type: "radio", name: "traced", value: number });
      radio.checked = i === 0;
      radio.addEventListener("change", () => this.#trace(number));
      return html("label", {}, radio, number);
    });
    const list = html("div", { role: "radiogroup", "aria-label": "The number to trace" });
    list.append(...choices);
    return list;
  }

  /**
   * @param {string} selector
   * @param {string} field
   * @returns {HTMLButtonElement} A button that sets the field to the button's value.
   */
  #setter(selector, field) {
    const trigger = find(this.#panel.element, selector, HTMLButtonElement);
    trigger.addEventListener("click", () => this.#form.set(field, trigger.value));
    return trigger;
  }

  /**
   * @param {HTMLButtonElement} trigger
   * @param {string | null} value None, to hide the button.
   */
  #offer(trigger, value) {
    if (value === null && trigger.matches(":focus")) this.#panel.element.focus({ preventScroll: true });
    trigger.hidden = value === null;
    trigger.value = value ?? "";
  }
}

/**
 * @param {string} heading Of the first column.
 * @param {number | undefined} modulus None if the counts are whole.
 * @param {Row[]} rows
 * @returns {HTMLElement}
 */
function table(heading, modulus, rows) {
  const headings = [heading, modulus ? `Count ${modulo(modulus)}` : "Count"];
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(([name, count]) =>
    html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, integer(count, CELL_DIGITS))),
  );
  const scroller = {
    class: "scroller",
    tabindex: 0,
    role: "group",
    "aria-label": `Counts by ${heading.toLowerCase()}`,
  };
  return html("div", scroller, html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)));
}

/**
 * @param {...(Node | string)} words
 * @returns {HTMLElement}
 */
function remark(...words) {
  return html("p", { class: "remark" }, ...words);
}
