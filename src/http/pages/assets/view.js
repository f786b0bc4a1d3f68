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
/** @import { Gesture } from "./field.js" */
/** @import { Values } from "./form.js" */
/** @import { Given } from "./link.js" */
/** @import { Labels } from "./wording.js" */

/** How long a round waits to start. For typing, long enough that a half-typed value is seldom refused. */
const DELAY_MS = { choosing: 0, dragging: 50, typing: 250 };

export class View {
  /** @type {Record<string, Panel>} */
  panels = {};
  /** @type {(field: string, gesture: Gesture) => void} Called when the user has changed the form. */
  onChange = () => {};
  #parameters;
  #headline;
  #summary;
  #alert;
  #notice;
  /** @type {string | undefined} The field that the user changed last. */
  #edited;
  /** @type {string | undefined} The route that the link named, until a field that it lacks is changed. */
  #route;
  #round = new AbortController();
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Service} service
   * @param {string} name
   * @param {string} family The route that gives its headline. It asks the routes below that too.
   * @param {Labels} labels
   */
  constructor(service, name, family, labels) {
    this.service = service;
    this.name = name;
    this.element = find(document, `form[data-view=${name}]`, HTMLFormElement);
    this.#parameters = service.spec.family(family);
    this.form = new Form(this.element, this.#parameters, labels, this.#changed.bind(this));
    this.#summary = new Summary(find(this.element, ".summary", HTMLElement));
    this.#alert = find(this.element, ".alert", HTMLElement);
    this.#notice = find(this.element, ".notice", HTMLElement);

    for (const element of findAll(this.element, "[data-panel]", HTMLElement)) {
      const panel = new Panel(element, service, this.form);
      this.panels[element.dataset.panel ?? ""] = panel;
      find(this.element, ".commands", Element).append(panel.command.element);
    }
    this.#headline = this.panels.headline;
    this.routes = Object.values(this.panels).flatMap((panel) => panel.routes);
  }

  /**
   * What a link to its present state names: a route whose figure leads and that can say it all, or else the view.
   * @returns {string}
   */
  get place() {
    const isWhole = ![...this.form.changes.keys()].some((name) => this.#routeLacks(name));
    return this.#route && this.#routeFact() && isWhole ? this.#route : this.name;
  }

  /**
   * Asks the view's questions and draws their answers. Each view has its own.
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
   * Shows the view as a link has it.
   * @param {string} place The view or the route that the link names.
   * @param {string} query
   * @param {string[]} earlier What is already known to be wrong with the link.
   */
  open(place, query, earlier) {
    this.#route = this.routes.includes(place) ? place : undefined;
    const { values, notices } = readLink(query, {
      parameters: this.#parameters,
      fields: Object.keys(this.form.defaults),
      lacks: (name) => this.#routeLacks(name),
      toFields: (given) => this.toFields(given, place),
    });
    const rejected = this.form.restore(values).filter((name) => values[name]);
    const inapplicable = this.inapplicable(this.form.values);
    this.form.disable(inapplicable);
    const texts = [
      ...earlier,
      ...notices,
      ...rejected.map((name) => `The link's ${name} cannot be “${values[name]}”, and was left out.`),
      ...inapplicable
        .filter((name) => values[name] && this.#parameters.has(name))
        .map((name) => `The link's ${name} does not go with the rest of it, and was left out.`),
    ];
    this.#notice.replaceChildren(...texts.map((text) => html("p", {}, text)));

    this.element.hidden = false;
    this.#edited = undefined;
    this.#lead(place === this.name ? [...this.form.changes.keys()] : []);
    for (const panel of Object.values(this.panels)) {
      panel.isSought = panel.routes.includes(place) && panel.element.matches(".card");
    }
    this.#refresh();
  }

  /** Hides the view, and stops the service's work for it. */
  close() {
    this.element.hidden = true;
    this.#stop();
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
      (panel) => panel !== this.#headline && panel.element.matches(".fact"),
    );
  }

  /** @returns {Panel | undefined} The one of those that the link's route leads to. */
  #routeFact() {
    return this.#facts().find(({ routes }) => routes.some((route) => route === this.#route));
  }

  /**
   * Puts in the summary the figure that the changed fields concern most, or else the route's, or the headline.
   * @param {string[]} changed
   */
  #lead(changed) {
    const concerned = this.#facts().find(({ fields }) => changed.some((name) => fields.includes(name)));
    this.#summary.follow((concerned ?? this.#routeFact() ?? this.#headline).element);
  }

  /**
   * @param {string} field
   * @param {Gesture} gesture
   */
  #changed(field, gesture) {
    this.#edited = field;
    this.#notice.replaceChildren();
    if (this.#routeLacks(field)) this.#route = undefined;
    this.#lead([field]);
    for (const panel of Object.values(this.panels)) panel.isSought = false;
    this.form.disable(this.inapplicable(this.form.values));
    this.onChange(field, gesture);

    // A drag lets rounds start and finish along the way, so that the picture moves with it.
    if (gesture !== "dragging") this.#stop();
    this.#timer ??= setTimeout(() => this.#refresh(), DELAY_MS[gesture]);
  }

  /** Ends the round, and marks its answers as about to be replaced. */
  #stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#round.abort();
    for (const panel of Object.values(this.panels)) panel.expect();
  }

  /** Starts a round now. */
  async #refresh() {
    this.#stop();
    this.#round = new AbortController();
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
   * @param {Refusal} [refusal] None, to clear the last.
   */
  #report(refusal) {
    this.form.clearRefusals();
    this.#alert.replaceChildren();
    if (refusal?.transient) {
      const retry = this.#headline.button("Try again", () => this.#refresh());
      this.#alert.append(...this.form.explain(refusal), " ", retry);
    } else if (refusal) {
      this.form.blame(refusal, this.#edited);
    }
  }
}
