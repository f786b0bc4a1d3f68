/**
 * @file A part of a view that shows the answer to one question. Its `data-state` is `ready` with an answer,
 * `noted` with a note in the answer's place, and `void` when the form as a whole was refused.
 */

import { Refusal } from "./api.js";
import { Command } from "./command.js";
import { button, find, findAll, html, listed } from "./dom.js";

/** @import { Answer, Answers, Params, Service } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Form } from "./form.js" */

/** How long a side question may keep the service at work before the user is asked whether it should. */
const UNASKED_WORK_MS = 3000;

export class Panel {
  /** Whether a link leads here, so that the page scrolls to the next answer. */
  isSought = false;
  #service;
  #form;
  #heading;
  #title;
  /** @type {string | undefined} The heading for the answer that it waits for. */
  #nextTitle;
  /** @type {AbortSignal | undefined} That of the last round in which it had a question of its own. */
  #round;
  #note = html("p", { class: "note" });

  /**
   * @param {HTMLElement} element
   * @param {Service} service
   * @param {Form} form
   */
  constructor(element, service, form) {
    this.element = element;
    this.#service = service;
    this.#form = form;
    this.#heading = find(element, "h2", HTMLElement);
    this.#title = this.#heading.textContent;
    this.command = new Command(element.dataset.command ?? this.#title);
    /** The routes that a link may name to lead to this panel. */
    this.routes = listed(element, "data-routes");
    /** The fields that are for this panel above all. */
    this.fields = listed(element, "data-fields");
    /** Where the answer is drawn. */
    this.result = find(element, ".result", HTMLElement);
    this.result.after(this.#note);
    // It takes the focus from a button that goes away.
    element.tabIndex = -1;
  }

  /**
   * Says what the answer is, where that depends on the question. An old answer keeps its old heading.
   * @param {string} title
   */
  entitle(title) {
    if (this.element.ariaBusy === "true") this.#nextTitle = title;
    else this.#heading.textContent = title;
  }

  /** Marks what it shows as about to be replaced. */
  expect() {
    this.element.ariaBusy = "true";
  }

  /** If it waits and has asked nothing of its own, takes back what it shows: that answers an old question. */
  abandon() {
    if (this.element.ariaBusy !== "true" || this.#round?.aborted === false) return;
    this.command.show();
    this.#settle("void", "No answer");
  }

  /** @param {string} reason Why it has nothing to ask. */
  decline(reason) {
    this.command.show();
    this.#settle("noted", reason);
  }

  /**
   * Asks a question, and makes it the panel's curl line and CSV download.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal
   * @returns {Promise<Answer<Route>>}
   * @throws {Refusal}
   */
  ask(route, params, signal) {
    this.expect();
    this.cite(route, params);
    return this.#service.ask(route, params, signal);
  }

  /**
   * Makes a question the panel's curl line and CSV download, without asking it.
   * @param {keyof Answers} route
   * @param {Params} params
   */
  cite(route, params) {
    this.command.show(this.#service.urlOf(route, params));
    for (const link of findAll(this.element, "a[download]", HTMLAnchorElement)) {
      link.href = this.#service.urlOf(route, { ...params, format: "csv" });
    }
  }

  /**
   * Asks a question on which the rest of the view depends. The caller draws the answer.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal
   * @returns {Promise<Answer<Route>>}
   * @throws {Refusal}
   */
  async require(route, params, signal) {
    const answer = await this.ask(route, params, signal);
    this.#settle("ready");
    return answer;
  }

  /**
   * Draws what `load` finds out, in as many questions as it takes. A refusal concerns this panel alone.
   * @template T
   * @param {() => Promise<T>} load
   * @param {AbortSignal} signal
   * @param {(found: T) => void} draw
   * @returns {Promise<void>}
   */
  async present(load, signal, draw) {
    this.#round = signal;
    try {
      const found = await load();
      this.#settle("ready");
      draw(found);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      const retry = error.transient
        ? [" ", this.button("Try again", () => this.present(load, signal, draw))]
        : [];
      this.#settle("noted", ...this.#form.explain(error), ...retry);
      if (error.field && this.fields.includes(error.field)) this.#form.blame(error);
    }
  }

  /**
   * Like `present`, for one question.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal
   * @param {(answer: Answer<Route>) => void} draw
   * @returns {Promise<void>}
   */
  show(route, params, signal, draw) {
    return this.present(() => this.ask(route, params, signal), signal, draw);
  }

  /**
   * Like `show`, but gives up if the answer is slow, and offers to go on. The service refuses at once what is
   * too costly, so only work that it has admitted is offered.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal
   * @param {(answer: Answer<Route>) => void} draw
   */
  async attempt(route, params, signal, draw) {
    const timeout = AbortSignal.timeout(UNASKED_WORK_MS);
    // Only the first try is cut short. A second is one that the user asked for.
    const signals = [AbortSignal.any([signal, timeout])];
    const load = () => this.ask(route, params, signals.pop() ?? signal);
    try {
      await this.present(load, signal, draw);
    } catch (error) {
      if (error !== timeout.reason) throw error;
      this.#settle(
        "noted",
        `No answer came in ${UNASKED_WORK_MS / 1000} seconds. `,
        this.button("Work it out", () => this.show(route, params, signal, draw)),
      );
    }
  }

  /**
   * Draws an answer as one figure, with remarks below it.
   * @param {Child[]} figure
   * @param {...(Child | Child[])} remarks
   */
  state(figure, ...remarks) {
    const below = remarks.map((remark) => html("p", { class: "remark" }, ...[remark].flat()));
    this.result.replaceChildren(html("p", { class: "figure" }, ...figure), ...below);
  }

  /**
   * A button that its own action removes. It leaves the focus on this panel.
   * @param {string} label
   * @param {() => void} action
   * @returns {HTMLButtonElement}
   */
  button(label, action) {
    return button(label, () => {
      this.element.focus({ preventScroll: true });
      action();
    });
  }

  /**
   * @param {"ready" | "noted" | "void"} state
   * @param {...Child} note What stands in place of the answer.
   */
  #settle(state, ...note) {
    this.element.ariaBusy = "false";
    this.element.dataset.state = state;
    this.#note.replaceChildren(...note);
    this.entitle(state === "void" ? this.#title : (this.#nextTitle ?? this.#title));
    // The answer is drawn before the next frame.
    if (this.isSought && state !== "void") requestAnimationFrame(() => this.#bringOnScreen());
    this.isSought = false;
  }

  #bringOnScreen() {
    const { top, bottom } = this.element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.element.scrollIntoView();
  }
}
