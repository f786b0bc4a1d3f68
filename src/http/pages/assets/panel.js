/** @file A part of a view that shows the answer to one question, and that question's curl line. */

import { ask, Refusal, urlOf } from "./api.js";
import { find, html } from "./dom.js";

/** @import { Answer, Answers, Params } from "./api.js" */
/** @import { Child } from "./dom.js" */

const COPIED_MS = 1500;

export class Panel {
  #element;
  #note = html("p", { class: "note" });
  #command = html("code");

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} commands Where the view lists its curl lines.
   */
  constructor(element, commands) {
    this.#element = element;
    /** Where the answer is drawn. */
    this.result = find(element, ".result", HTMLElement);
    this.result.after(this.#note);

    const label = element.dataset.command ?? "";
    const copy = html("button", { type: "button", "aria-label": `Copy: ${label}` }, "Copy");
    copy.addEventListener("click", () => this.#copy(copy));
    commands.append(html("div", { class: "command" }, html("span", {}, label), this.#command, copy));
  }

  /** Marks what it shows as about to be replaced. */
  expect() {
    this.#element.ariaBusy = "true";
  }

  /** If it is still waiting, takes back what it shows: that answers a question no longer asked. */
  abandon() {
    if (this.#element.ariaBusy === "true") this.#settle("void", "No answer");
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
    this.expect();
    this.#name(route, params);
    const answer = await ask(route, params, signal);
    this.#settle("ready");
    this.result.classList.add("drawn");
    return answer;
  }

  /**
   * Asks a question whose refusal concerns this panel alone.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal
   * @param {(answer: Answer<Route>) => void} draw
   * @returns {Promise<void>}
   */
  async show(route, params, signal, draw) {
    try {
      draw(await this.require(route, params, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#settle("noted", ...explain(error, () => this.show(route, params, signal, draw)));
    }
  }

  /**
   * Like `show`, but waits for a click first.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal
   * @param {(answer: Answer<Route>) => void} draw
   */
  offer(route, params, signal, draw) {
    this.#name(route, params);
    this.#settle(
      "noted",
      button("Work it out", () => this.show(route, params, signal, draw)),
    );
  }

  /**
   * Draws an answer as one figure, with remarks below it.
   * @param {Child[]} figure
   * @param {...string} remarks
   */
  state(figure, ...remarks) {
    const below = remarks.map((remark) => html("p", { class: "remark" }, remark));
    this.result.replaceChildren(html("p", { class: "figure" }, ...figure), ...below);
  }

  /**
   * @param {keyof Answers} route
   * @param {Params} params
   */
  #name(route, params) {
    this.#command.textContent = `curl '${urlOf(route, params)}'`;
  }

  /**
   * @param {"ready" | "noted" | "void"} state
   * @param {...Child} note What stands in place of the answer.
   */
  #settle(state, ...note) {
    this.#element.ariaBusy = "false";
    this.#element.dataset.state = state;
    this.#note.replaceChildren(...note);
    if (state === "void") this.#command.replaceChildren();
  }

  /** @param {HTMLButtonElement} trigger */
  async #copy(trigger) {
    try {
      await navigator.clipboard.writeText(this.#command.textContent);
      trigger.textContent = "Copied";
    } catch {
      // Over plain HTTP, only localhost has a clipboard.
      getSelection()?.selectAllChildren(this.#command);
      trigger.textContent = "Selected";
    }
    setTimeout(() => (trigger.textContent = "Copy"), COPIED_MS);
  }
}

/**
 * A refusal's words, with what it quotes set as code, and a button if asking again may help.
 * @param {Refusal} refusal
 * @param {() => void} retry
 * @returns {Child[]}
 */
export function explain(refusal, retry) {
  const words = refusal.message.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  return refusal.transient ? [...words, " ", button("Try again", retry)] : words;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(label, action) {
  const element = html("button", { type: "button" }, label);
  element.addEventListener("click", action);
  return element;
}
