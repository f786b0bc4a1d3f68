/** @file A page or a sample of the numbers, of which one is traced on the keys. */

import { CELL_DIGITS } from "../counts.js";
import { find, html, limitToWholeRows, styled } from "../dom.js";
import { counted, grouped, integer } from "../notation.js";
import { titleOf } from "./words.js";

/** @import { Params } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Form } from "../form.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Spec } from "../spec.js" */
/** @import { Graph } from "./graph.js" */

const ROUTE = "dialer/numbers";
const LIST_HEIGHT = 200;
/** Of a longer beginning that a whole page shares, only so many keys are shown. */
const SHARED_KEYS = 8;

export class NumberList {
  #panel;
  #form;
  #graph;
  #longest;
  #first;
  #next;
  #redraw;
  /** The number that the user chose. It is traced for as long as it is listed. */
  #chosen = "";

  /**
   * @param {Panel} panel
   * @param {Form} form
   * @param {Spec} spec
   * @param {Graph} graph
   */
  constructor(panel, form, spec, graph) {
    this.#panel = panel;
    this.#form = form;
    this.#graph = graph;
    this.#longest = spec.maximumOf(ROUTE, "n");
    this.#first = this.#setter(".first-page", "offset");
    this.#next = this.#setter(".next-page", "offset");
    this.#redraw = this.#setter(".redraw", "seed");
  }

  /** @param {Params} question */
  show(question) {
    const { n = "1", sample } = question;
    if (Number(n) > this.#longest) {
      this.#graph.trace("");
      return this.#panel.decline(
        `Numbers are counted at any length, but listed only up to ${grouped(this.#longest)} keys.`,
      );
    }
    this.#panel.show("Numbers", async (ask) => {
      const page = await ask(ROUTE, question).catch((error) => {
        if (error.name !== "AbortError") this.#graph.trace("");
        throw error;
      });
      const { numbers, total, next_offset: next } = page;
      const asked = new URLSearchParams(page.query);
      const offset = BigInt(asked.get("offset") ?? 0);
      this.#offer(this.#first, offset > 0n ? "" : null);
      this.#offer(this.#next, next);
      this.#offer(this.#redraw, sample && numbers.length ? String(Number(asked.get("seed")) + 1) : null);

      const [from, to] = [offset + 1n, offset + BigInt(numbers.length)].map((place) =>
        integer(place.toString()),
      );
      const which = sample ? [`${counted(numbers.length, "random draw")} from`] : [from, " to ", to, " of"];
      const place = html(
        "span",
        {},
        ...which,
        " the ",
        integer(total, CELL_DIGITS),
        ` of length ${grouped(n)}`,
      );
      const none =
        total === "0" ? `No number of length ${grouped(n)} fits these choices.` : "That skips every number.";
      const shorter = question.up_to
        ? " The count includes shorter numbers too: lower the length to list those."
        : "";
      const words = numbers.length ? [place, ". Choose one to trace it."] : [none];
      const traced = numbers.includes(this.#chosen) ? this.#chosen : (numbers[0] ?? "");
      this.#panel.result.replaceChildren(
        this.#choices(numbers, traced),
        html("p", { class: "remark" }, ...words, shorter),
      );
      this.#graph.trace(traced);
      return { title: titleOf(`Numbers ${numbers.length ? place.textContent : "none"}`, question) };
    });
  }

  /**
   * @param {string[]} numbers
   * @param {string} traced
   * @returns {HTMLElement}
   */
  #choices(numbers, traced) {
    const shared = numbers.length > 1 ? sharedLength(numbers) : 0;
    const choices = numbers.map((number) => {
      const radio = html("input", { type: "radio", name: "traced", value: number, "aria-label": number });
      radio.checked = number === traced;
      radio.addEventListener("click", () => {
        this.#chosen = number;
        this.#graph.trace(number);
        this.#graph.bringOnScreen();
      });
      return html("label", {}, radio, ...written(number, shared));
    });
    const list = html("div", { role: "radiogroup", "aria-label": "The number to trace" }, ...choices);
    styled(list, { length: choices[0]?.textContent.length ?? 0 });
    return limitToWholeRows(html("div", {}, list), choices, LIST_HEIGHT);
  }

  /**
   * @param {string} selector
   * @param {string} field
   * @returns {HTMLButtonElement} A button that sets the field to the button's value.
   */
  #setter(selector, field) {
    const trigger = find(this.#panel.element, selector, HTMLButtonElement);
    trigger.addEventListener("click", () => this.#form.set({ [field]: trigger.value }));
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
 * @param {string[]} numbers
 * @returns {number} How many keys they all begin with.
 */
function sharedLength([first, ...others]) {
  return Math.max(
    0,
    [...first].findIndex((key, i) => others.some((number) => number[i] !== key)),
  );
}

/**
 * A number with its end in full, since that is where it differs from its neighbours.
 * @param {string} number
 * @param {number} shared How many of its keys are those of the whole page.
 * @returns {Child[]}
 */
function written(number, shared) {
  const beginning = shared > 2 * SHARED_KEYS ? `${number.slice(0, SHARED_KEYS)}…` : number.slice(0, shared);
  return [html("span", { class: "shared" }, beginning), number.slice(shared)];
}
