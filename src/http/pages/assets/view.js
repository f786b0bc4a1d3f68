/**
 * @file What the board and the keypad share: a change to the form starts a round of questions.
 * Starting a round aborts the one before, so an old answer is never drawn over a newer one.
 */

import { Refusal } from "./api.js";
import { find } from "./dom.js";
import { Form } from "./form.js";
import { explain, Panel } from "./panel.js";

/** @import { Gesture, Values } from "./form.js" */

/** How long a round waits to start. For typing, long enough that a half-typed value is seldom refused. */
const DELAY_MS = { choosing: 0, dragging: 50, typing: 250 };

/** It emits `change` when its form has changed, with the field's name as the `detail`. */
export class View extends EventTarget {
  #alert;
  /** @type {Record<string, Panel>} */
  panels = {};
  #round = new AbortController();
  /** @type {number | undefined} */
  #timer;

  /** @param {string} name */
  constructor(name) {
    super();
    this.name = name;
    this.element = find(document, `section[data-view=${name}]`, HTMLElement);
    this.form = new Form(find(this.element, "form", HTMLFormElement), (field, gesture) => {
      this.#schedule(gesture);
      this.dispatchEvent(new CustomEvent("change", { detail: field }));
    });
    this.#alert = find(this.element, ".alert", HTMLElement);
    const commands = find(this.element, ".commands", HTMLElement);
    for (const panel of this.element.querySelectorAll("[data-panel]")) {
      if (panel instanceof HTMLElement) this.panels[panel.dataset.panel ?? ""] = new Panel(panel, commands);
    }
  }

  /**
   * Asks the view's questions and draws their answers. Each view has its own.
   * @abstract
   * @param {Values} _values
   * @param {AbortSignal} _signal
   * @returns {Promise<void>}
   * @throws {Refusal} If the form as a whole is refused.
   */
  async answer(_values, _signal) {
    throw new TypeError(`The ${this.name} view has no questions.`);
  }

  /** Starts a round now. */
  async refresh() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#round.abort();
    this.#round = new AbortController();
    const { signal } = this.#round;

    for (const panel of Object.values(this.panels)) panel.expect();
    try {
      await this.answer(this.form.values, signal);
      if (!signal.aborted) this.#report();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      for (const panel of Object.values(this.panels)) panel.abandon();
      this.#report(error);
    }
  }

  /** @param {Gesture} gesture */
  #schedule(gesture) {
    // A drag lets rounds start and finish along the way, so that the picture moves with it.
    if (gesture !== "dragging") this.#round.abort();
    else if (this.#timer !== undefined) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), DELAY_MS[gesture]);
  }

  /** @param {Refusal} [refusal] None, to clear the last. */
  #report(refusal) {
    const words = refusal ? explain(refusal, () => this.refresh()) : [];
    const placed = this.form.blame(refusal?.field, words);
    this.#alert.replaceChildren(...(placed ? [] : words));
  }
}
