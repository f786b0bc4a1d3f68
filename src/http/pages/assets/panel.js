/**
 * @file A part of a view that shows the answer to one question. Its `data-state` is `ready` with an answer,
 * `noted` with a note in the answer's place, and `void` when the form as a whole was refused.
 */

import { Refusal } from "./api.js";
import { Command } from "./command.js";
import { button, find, findAll, html, listed } from "./dom.js";
import { saveFile } from "./files.js";

/** @import { Ask, Question, Service } from "./api.js" */
/** @import { Child } from "./dom.js" */

/**
 * What a panel knows of its answer once it has drawn it.
 * @typedef {object} Outcome
 * @property {string} [heading] In place of the one that it asked under.
 * @property {string} [title] What its CSV file holds, in words that stand on their own. It names the file.
 * @property {boolean} [isGrid] A grid's columns do not say what it holds, so the title heads it.
 * @property {Question} [question] For the curl line and the file, in place of the last that was asked.
 */

/** @typedef {(ask: Ask) => Promise<Outcome | void>} Script Asks as many questions as it takes, and draws. */

/** How long a side question may keep the service at work before the user is asked whether it should. */
const UNASKED_WORK_MS = 3000;

export class Panel {
  /** Whether a link leads here, so that the page scrolls to the next answer. */
  isSought = false;
  /** Whether it waits for a slow answer, or else gives up and offers to go on. */
  isPatient = false;
  #service;
  #explain;
  #heading;
  #plainHeading;
  #round = AbortSignal.abort();
  #hasAsked = false;
  /** @type {Outcome} */
  #outcome = {};
  #note = html("p", { class: "note" });
  #fileNote = html("p", { class: "file-note", role: "status" });

  /**
   * @param {HTMLElement} element
   * @param {Service} service
   * @param {(refusal: Refusal, panel: Panel) => Child[]} explain Puts a refusal in the form's words.
   */
  constructor(element, service, explain) {
    this.element = element;
    this.#service = service;
    this.#explain = explain;
    this.#heading = find(element, "h2", HTMLElement);
    this.#plainHeading = this.#heading.textContent;
    this.command = new Command(element.dataset.command ?? this.#plainHeading);
    /** The routes that a link may name to lead to this panel. */
    this.routes = listed(element, "data-routes");
    /** The fields that are for this panel above all. */
    this.fields = listed(element, "data-fields");
    /** Where the answer is drawn. */
    this.result = find(element, ".result", HTMLElement);
    this.result.after(this.#note);
    for (const trigger of findAll(element, ".save-csv", HTMLElement)) {
      trigger.addEventListener("click", () => this.#download());
      trigger.parentElement?.before(this.#fileNote);
    }
    // It takes the focus from a button that goes away.
    element.tabIndex = -1;
  }

  /**
   * Marks what it shows as about to be replaced.
   * @param {AbortSignal} round Aborted when the next answer is no longer wanted.
   */
  expect(round) {
    this.#round = round;
    this.#hasAsked = false;
    this.element.ariaBusy = "true";
    this.#fileNote.replaceChildren();
  }

  /**
   * The one way in which a panel asks the service. A refusal concerns this panel alone, and takes the place of
   * its answer. An old answer keeps its old heading until then.
   * @param {string} heading
   * @param {Script} script
   * @param {boolean} isPatient
   */
  async show(heading, script, isPatient = this.isPatient) {
    const round = this.#round;
    const signal = isPatient ? round : AbortSignal.any([round, AbortSignal.timeout(UNASKED_WORK_MS)]);
    /** @type {(label: string) => HTMLElement} */
    const again = (label) => this.button(label, () => this.show(heading, script, true));
    /** @type {Question | undefined} */
    let question;
    /** @type {Ask} */
    const ask = (route, params) => {
      question = { route, params };
      this.#cite(question);
      return this.#service.ask(route, params, signal);
    };

    this.expect(round);
    this.#hasAsked = true;
    try {
      const outcome = await script(ask);
      this.#outcome = { heading, question, ...outcome };
      this.#cite(this.#outcome.question);
      this.#settle("ready", this.#outcome.heading);
    } catch (error) {
      if (round.aborted) return;
      if (signal.aborted) {
        // The service refuses at once what is too costly, so this is work that it has admitted.
        const words = `No answer came in ${UNASKED_WORK_MS / 1000} seconds. `;
        return this.#settle("noted", heading, words, again("Work it out"));
      }
      if (!(error instanceof Refusal)) throw error;
      const retry = error.transient ? [" ", again("Try again")] : [];
      this.#settle("noted", heading, ...this.#explain(error, this), ...retry);
    }
  }

  /**
   * @param {string} reason Why it has nothing to ask.
   * @param {string} [heading]
   */
  decline(reason, heading) {
    this.#hasAsked = true;
    this.#cite();
    this.#settle("noted", heading, reason);
  }

  /** If it has asked nothing in this round, takes back what it shows: that answers an old question. */
  abandon() {
    if (this.#hasAsked) return;
    this.#cite();
    this.#settle("void", undefined, "No answer");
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

  /** @param {Question} [question] The one for its curl line. */
  #cite(question) {
    this.command.show(question && this.#service.requestFor(question));
  }

  /** Saves the answer that it shows as CSV, or says why it cannot. */
  async #download() {
    const [{ question, title = this.#plainHeading, isGrid }, round] = [this.#outcome, this.#round];
    if (!question) return;
    this.#fileNote.replaceChildren();
    try {
      const table = await this.#service.csv(question);
      saveFile(title, "csv", isGrid ? `"${title}"\r\n${table}` : table);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!round.aborted) this.#fileNote.append("There is no file. ", ...this.#explain(error, this));
    }
  }

  /**
   * @param {"ready" | "noted" | "void"} state
   * @param {string} heading
   * @param {...Child} note What stands in place of the answer.
   */
  #settle(state, heading = this.#plainHeading, ...note) {
    this.element.ariaBusy = "false";
    this.element.dataset.state = state;
    this.#heading.textContent = heading;
    this.#note.replaceChildren(...note);
    if (this.isSought && state !== "void") this.#bringOnScreen();
    this.isSought = false;
  }

  #bringOnScreen() {
    const { top, bottom } = this.element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.element.scrollIntoView();
  }
}
