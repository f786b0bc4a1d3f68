/**
 * @file What the board and the keypad share: a change to the form starts a round of questions.
 * Starting a round aborts the one before, so an old answer is never drawn over a newer one.
 */

import { Refusal } from "./api.js";
import { find, findAll, html } from "./dom.js";
import { Form } from "./form.js";
import { readLink } from "./link.js";
import { Panel } from "./panel.js";
import { Summary } from "./summary.js";

/** @import { Service } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Gesture } from "./field.js" */
/** @import { Values } from "./form.js" */
/** @import { Given } from "./link.js" */
/** @import { Words } from "./wording.js" */

/**
 * What a view is about just now.
 * @typedef {object} Subject
 * @property {Panel} panel The one whose figure comes first.
 * @property {string} heading The question that it answers.
 * @property {string} rules How the piece moves.
 */

/** How long a round waits to start. For typing, long enough that a half-typed value is seldom refused. */
const DELAY_MS = { choosing: 0, dragging: 50, drawing: 50, typing: 250 };

export class View {
  /** @type {Record<string, Panel>} */
  panels = {};
  /** @type {(field: string, gesture: Gesture) => void} Called when the user has changed the form. */
  onChange = () => {};
  #parameters;
  #summary;
  #alert;
  #notice;
  /** @type {string | undefined} The route that the link named, until a field that it lacks is changed. */
  #route;
  #round = new AbortController();
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Service} service
   * @param {string} name
   * @param {string} family The route that gives its headline. It asks the routes below that too.
   * @param {Words} words
   */
  constructor(service, name, family, words) {
    this.service = service;
    this.name = name;
    this.element = find(document, `form[data-view=${name}]`, HTMLFormElement);
    this.#parameters = service.spec.family(family);
    this.form = new Form(this.element, this.#parameters, words, this.#changed.bind(this));
    this.#summary = new Summary(find(this.element, ".summary", HTMLElement));
    this.#alert = find(this.element, ".alert", HTMLElement);
    this.#notice = find(this.element, ".notice", HTMLElement);

    for (const element of findAll(this.element, "[data-panel]", HTMLElement)) {
      const panel = new Panel(element, service, this.#explain.bind(this));
      this.panels[element.dataset.panel ?? ""] = panel;
      find(this.element, ".commands", Element).append(panel.command.element);
    }
    this.routes = Object.values(this.panels).flatMap((panel) => panel.routes);
  }

  /**
   * What a link to its present state names: a route whose figure leads and that can say it all, or else the view.
   * @returns {string}
   */
  get place() {
    return this.#route && this.#routeFact() ? this.#route : this.name;
  }

  /**
   * The query of a link to its present state.
   * @returns {URLSearchParams}
   */
  get query() {
    return this.form.changes;
  }

  /**
   * Has the form read by the service, and then sets each panel to work. Each view has its own.
   * @abstract
   * @param {Values} _values Those of the fields that apply.
   * @param {AbortSignal} _signal
   * @returns {Promise<void>}
   * @throws {Refusal} If the form as a whole is refused.
   */
  async answer(_values, _signal) {
    throw new TypeError(`The ${this.name} view has no questions.`);
  }

  /**
   * Each view has its own.
   * @abstract
   * @param {Values} _values
   * @param {Panel} [_routeFact] The panel that the link's route leads to.
   * @returns {Subject}
   */
  subject(_values, _routeFact) {
    throw new TypeError(`The ${this.name} view has no subject.`);
  }

  /**
   * A link's parameters, with those that share a field joined. Each view has its own.
   * @param {Given} given
   * @param {string} _place The view or the route that the link names.
   * @returns {Given}
   */
  toFields(given, _place) {
    return given;
  }

  /**
   * The fields that others have made meaningless. They are greyed out, and not sent.
   * @param {Values} _values
   * @returns {string[]}
   */
  inapplicable(_values) {
    return [];
  }

  /**
   * The fields that go back to their defaults when this one is changed.
   * @param {string} _field
   * @returns {string[]}
   */
  outdatedBy(_field) {
    return [];
  }

  /**
   * Shows the view as a link has it.
   * @param {string} place The view or the route that the link names.
   * @param {string} query
   * @param {string[]} earlier What is already known to be wrong with the link.
   */
  open(place, query, earlier) {
    this.#route = this.routes.includes(place) ? place : undefined;
    const { values, notices } = this.#read(query, place, (name) => this.#routeLacks(name));
    const rejected = this.form.restore(values).filter((name) => values[name]);
    const texts = [
      ...earlier,
      ...notices,
      ...rejected.map((name) => `The link's ${name} cannot be “${values[name]}”, and was left out.`),
      ...this.inapplicable(this.form.values)
        .filter((name) => values[name] && this.#parameters.has(name))
        .map((name) => `The link's ${name} does not go with the rest of it, and was left out.`),
    ];
    this.#notice.replaceChildren(...texts.map((text) => html("p", {}, text)));

    this.element.hidden = false;
    for (const panel of Object.values(this.panels)) {
      panel.isSought = panel.routes.includes(place) && panel.element.matches(".card");
    }
    this.#stop();
    this.#arrange();
    this.#refresh();
  }

  /** Hides the view, and stops the service's work for it. */
  close() {
    this.element.hidden = true;
    this.#stop();
  }

  /**
   * @param {string} query
   * @param {string} place
   * @param {(name: string) => boolean} lacks
   */
  #read(query, place = this.name, lacks = () => false) {
    return readLink(query, {
      parameters: this.#parameters,
      fields: Object.keys(this.form.defaults),
      lacks,
      toFields: (given) => this.toFields(given, place),
    });
  }

  /**
   * @param {string} name
   * @returns {boolean} Whether it is a parameter of other routes, but not of the link's.
   */
  #routeLacks(name) {
    if (!this.#route) return false;
    return this.#parameters.has(name) && !this.service.spec.parametersOf(this.#route).has(name);
  }

  /** @returns {Panel[]} The panels of one figure, but for the headline. */
  #facts() {
    return Object.values(this.panels).filter(
      (panel) => panel !== this.panels.headline && panel.element.matches(".fact"),
    );
  }

  /** @returns {Panel | undefined} The one of those that the link's route leads to, if that can say it all. */
  #routeFact() {
    if ([...this.form.changes.keys()].some((name) => this.#routeLacks(name))) return undefined;
    return this.#facts().find(({ routes }) => routes.some((route) => route === this.#route));
  }

  /**
   * Heads the view with its subject, and pins a figure: the route's, or that which the latest option concerns,
   * or the subject's. All of it follows from the link alone, so that a reload changes nothing.
   */
  #arrange() {
    const { values } = this.form;
    this.form.disable(this.inapplicable(values));
    const routeFact = this.#routeFact();
    const subject = this.subject(values, routeFact);
    find(this.element, "h1", Element).textContent = subject.heading;
    find(this.element, "h1 + p", Element).textContent = subject.rules;

    const concerned = [...this.form.changes.keys()].flatMap((name) =>
      this.#facts().filter(({ fields }) => fields.includes(name)),
    );
    const lead = routeFact ? subject.panel : (concerned.at(-1) ?? subject.panel);
    this.#summary.follow(lead.element);
    const first = subject.panel.element.matches(".facts > *") ? subject.panel : this.panels.headline;
    for (const panel of Object.values(this.panels)) {
      panel.element.classList.toggle("subject", panel === first);
      // Whoever asks for exact answers is willing to wait for them.
      const isWanted = Boolean(values.exact) || [lead, first].includes(panel);
      panel.isPatient = isWanted || panel.element.matches(".stage, .aside");
    }
  }

  /**
   * @param {string} field
   * @param {Gesture} gesture
   */
  #changed(field, gesture) {
    this.form.reset(this.outdatedBy(field));
    this.#notice.replaceChildren();
    if (this.#routeLacks(field)) this.#route = undefined;
    for (const panel of Object.values(this.panels)) panel.isSought = false;

    // A drag lets rounds start and finish along the way, so that the picture moves with it.
    if (gesture !== "dragging") this.#stop();
    this.#arrange();
    this.onChange(field, gesture);
    this.#timer ??= setTimeout(() => this.#refresh(), DELAY_MS[gesture]);
  }

  /** Ends the round, and has the panels wait for the next. */
  #stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#round.abort();
    this.#round = new AbortController();
    for (const panel of Object.values(this.panels)) panel.expect(this.#round.signal);
  }

  /** Starts a round now. */
  async #refresh() {
    this.#stop();
    const { signal } = this.#round;
    const { values } = this.form;
    for (const name of this.inapplicable(values)) values[name] = "";
    try {
      await this.answer(values, signal);
      if (!signal.aborted) this.#report();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      for (const panel of Object.values(this.panels)) panel.abandon();
      this.#report(error);
    }
  }

  /**
   * What the user must mend stands by the fields. Trouble with the service stands at the top of the screen.
   * @param {Refusal} [refusal] Of the form as a whole. None, to clear the last.
   */
  #report(refusal) {
    this.form.clearRefusals();
    this.#alert.replaceChildren();
    if (refusal?.transient) {
      const retry = this.panels.headline.button("Try again", () => this.#refresh());
      this.#alert.append(...this.form.explain(refusal), " ", retry);
    } else if (refusal) {
      this.form.blame(refusal);
    }
  }

  /**
   * A panel's refusal in the form's words. The question that would fit is offered as a button.
   * @param {Refusal} refusal
   * @param {Panel} panel
   * @returns {Child[]}
   */
  #explain(refusal, panel) {
    if (refusal.field && panel.fields.includes(refusal.field)) this.form.blame(refusal);
    const words = this.form.explain(refusal);
    if (!refusal.wouldFit) return words;
    const [asked, advised] = [refusal.query, refusal.wouldFit].map((query) => this.#read(query).values);
    const edits = this.form.editsBetween(asked, advised);
    if (Object.keys(edits).length === 0) return words;
    return [...words, " ", panel.button(`Try ${this.form.describe(edits)}`, () => this.form.set(edits))];
  }
}
