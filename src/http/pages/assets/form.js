/**
 * @file A view's fields, which are all of its state. Their text goes to the service as it was typed.
 * The page lays out the common ones. Every other parameter in the spec gets a field in one of the folds.
 */

import { find, findAll, listed } from "./dom.js";
import { Field, fieldFor } from "./field.js";
import { allOf, readable, reword, withPowers } from "./wording.js";

/** @import { Refusal } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Control, Gesture } from "./field.js" */
/** @import { Parameters } from "./spec.js" */
/** @import { Words } from "./wording.js" */
/** @typedef {Record<string, string>} Values */

/** Parameters that need no field: the downloads set `format`, and the shortest `paths` are always asked for. */
export const WITHOUT_FIELD = ["format", "paths"];

const WITHOUT_EXACT = /, or without `exact`| It would fit without `exact`\./;

export class Form {
  #words;
  #controls;
  #fields;
  #onChange;
  /** Whether it is as a link left it. The user is then not yet looking at any field. */
  #isUntouched = true;
  /** @type {string[]} The fields in the order in which they were last set, by a link and then by the user. */
  #history = [];

  /**
   * @param {HTMLFormElement} element
   * @param {Parameters} parameters
   * @param {Words} words Their order is that of the folded fields. A parameter with none has the spec's.
   * @param {(name: string, gesture: Gesture) => void} onChange
   */
  constructor(element, parameters, words, onChange) {
    this.#words = words;
    this.#onChange = onChange;
    addMissingFields(element, parameters, words);

    this.#controls = /** @type {Control[]} */ (findAll(element, "[name]", HTMLElement));
    for (const control of this.#controls) {
      const isTyped = control.type === "text" || control.type === "textarea";
      control.addEventListener("input", () => this.#changed(control.name, isTyped ? "typing" : "choosing"));
    }
    this.#fields = findAll(element, ".field", HTMLElement).map(
      (field) => new Field(field, this.set.bind(this)),
    );
    for (const field of this.#fields) {
      const parameter = parameters.get(field.parameters[0]);
      if (!parameter) continue;
      const own = words[parameter.name];
      field.describe(
        own ? [withPowers(`${parameter.range} ${own[1] ?? ""}`.trim())] : reword(parameter.help, words),
      );
    }
    // A fold may open below the edge of what scrolls.
    for (const summary of findAll(element, "summary", HTMLElement)) {
      summary.addEventListener("click", () =>
        requestAnimationFrame(() => summary.parentElement?.scrollIntoView({ block: "nearest" })),
      );
    }
    this.defaults = this.values;
  }

  /**
   * In a layout, a slash stands for a line end, as it does in the API.
   * @returns {Values}
   */
  get values() {
    /** @type {Values} */
    const values = {};
    for (const control of this.#controls) {
      const text = control.value.replaceAll("\n", hasRows(control) ? "/" : " ");
      values[control.name] ||= !isCheckable(control) || control.checked ? text : "";
    }
    return values;
  }

  /**
   * The values that differ from the page's own, but for those that are greyed out. The latest comes last.
   * @returns {URLSearchParams}
   */
  get changes() {
    const changed = Object.entries(this.values).filter(([name, value]) => value !== this.defaults[name]);
    const disabled = this.#controls.filter((control) => control.disabled).map(({ name }) => name);
    changed.sort(([a], [b]) => this.#history.lastIndexOf(a) - this.#history.lastIndexOf(b));
    return new URLSearchParams(changed.filter(([name]) => !disabled.includes(name)));
  }

  /**
   * Sets every field: those of `changes` as it says, and the rest to their defaults.
   * @param {Values} changes
   * @returns {string[]} The names whose value is none of their control's choices.
   */
  restore(changes) {
    this.#isUntouched = true;
    this.#history = Object.keys(changes);
    this.reset(Object.keys(this.defaults));
    const rejected = Object.keys(changes).filter((name) => !this.#write(name, changes[name]));
    const { values } = this;
    for (const field of this.#fields) {
      field.reflect();
      if (values[field.name] !== this.defaults[field.name]) field.reveal();
    }
    return rejected;
  }

  /**
   * Changes values as if the user had.
   * @param {Values} edits
   * @param {Gesture} gesture
   */
  set(edits, gesture = "choosing") {
    for (const [name, value] of Object.entries(edits)) this.#write(name, value);
    this.#changed(Object.keys(edits)[0], gesture);
  }

  /** @param {string[]} names Fields to put back to their defaults, which starts no round. */
  reset(names) {
    for (const name of names) this.#write(name, this.defaults[name]);
    for (const field of this.#fields) field.reflect();
  }

  /**
   * What must change in the form for one question to become another.
   * @param {Values} asked
   * @param {Values} wanted
   * @returns {Values}
   */
  editsBetween(asked, wanted) {
    const edits = Object.entries(this.values).flatMap(([name, value]) => {
      const next = wanted[name] ?? this.defaults[name];
      return asked[name] === wanted[name] || next === value ? [] : [[name, next]];
    });
    return Object.fromEntries(edits);
  }

  /**
   * "with Moves = 2,000", "without Method".
   * @param {Values} edits
   * @returns {string}
   */
  describe(edits) {
    const phrases = Object.entries(edits).map(([name, value]) => {
      const label = this.#words[this.#fieldOf(name)?.parameters[0] ?? name]?.[0] ?? name;
      if (!value) return `without “${label}”`;
      return value === "true" ? `with “${label}”` : `${label} = ${readable(value)}`;
    });
    return allOf(phrases);
  }

  /**
   * Greys out these controls, and no others.
   * @param {string[]} names
   */
  disable(names) {
    for (const control of this.#controls) control.disabled = names.includes(control.name);
    for (const field of this.#fields) field.reflect();
  }

  /**
   * A refusal in the form's words.
   * @param {Refusal} refusal
   * @returns {Child[]}
   */
  explain({ code, field, message }) {
    const reminder = code === "missing_parameter" && this.#fieldOf(field)?.reminder;
    if (reminder) return [reminder];
    // Some panels ask for an exact answer of their own accord, and the user cannot take that back.
    const text = this.values.exact ? message : message.replace(WITHOUT_EXACT, "");
    return reword(text, this.#words);
  }

  /**
   * Shows a refusal beside the field at fault.
   * @param {Refusal} refusal If it names no field, the one that the user changed last is suspected.
   */
  blame(refusal) {
    const suspect = this.#isUntouched ? undefined : this.#history.at(-1);
    const field = this.#fieldOf(refusal.field) ?? this.#fieldOf(suspect) ?? this.#fields[0];
    field.refuse(this.explain(refusal));
    if (this.#isUntouched) field.bringOnScreen();
  }

  clearRefusals() {
    for (const field of this.#fields) field.refuse([]);
  }

  /**
   * @param {string} [name] Of a field, or of a parameter that one holds.
   * @returns {Field | undefined}
   */
  #fieldOf(name = "") {
    return this.#fields.find((field) => field.name === name || field.parameters.includes(name));
  }

  /**
   * @param {string} name
   * @param {string} value
   * @returns {boolean} Whether its control can hold the value. If not, nothing changes.
   */
  #write(name, value) {
    const controls = this.#controls.filter((control) => control.name === name);
    const choices = controls.flatMap(choicesOf);
    if (choices.length > 0 && !choices.includes(value)) return false;
    for (const control of controls) {
      if (isCheckable(control)) control.checked = control.value === value;
      else if (hasRows(control)) control.value = value.replaceAll("/", "\n");
      // A box of one line would drop a line end, and so join two numbers.
      else control.value = value.replace(/[\r\n]+/g, " ");
    }
    return true;
  }

  /**
   * @param {string} name
   * @param {Gesture} gesture
   */
  #changed(name, gesture) {
    this.#isUntouched = false;
    this.#history = [...this.#history.filter((other) => other !== name), name];
    for (const field of this.#fields) field.reflect();
    this.#onChange(name, gesture);
  }
}

/**
 * Gives a field to each parameter that has none, in the fold whose `data-folds` lists it, or else in the form's.
 * @param {HTMLFormElement} form
 * @param {Parameters} parameters
 * @param {Words} words
 */
function addMissingFields(form, parameters, words) {
  const held = findAll(form, "[data-holds]", Element).flatMap((field) => listed(field, "data-holds"));
  for (const name of new Set([...Object.keys(words), ...parameters.keys()])) {
    const parameter = parameters.get(name);
    if (!parameter || form.elements.namedItem(name) || [...held, ...WITHOUT_FIELD].includes(name)) continue;
    const fold = form.querySelector(`[data-folds~=${name}]`) ?? find(form, ".controls details", Element);
    fold.append(fieldFor(parameter, words[name]?.[0] ?? name, `${form.dataset.view}-${name}`));
  }
}

/**
 * @param {Control} control
 * @returns {string[]} None if it takes any text.
 */
function choicesOf(control) {
  if (control instanceof HTMLSelectElement) return [...control.options].map((option) => option.value);
  if (control.type === "checkbox") return ["", control.value];
  return control.type === "radio" ? [control.value] : [];
}

/**
 * @param {Control} control
 * @returns {boolean}
 */
function hasRows(control) {
  return control.matches("textarea:not(.line)");
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "radio" | "checkbox" }}
 */
function isCheckable(control) {
  return control.type === "radio" || control.type === "checkbox";
}
