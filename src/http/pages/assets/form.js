/** @file A view's fields, which are all of its state. Their text goes to the service as it was typed. */

import { find, html } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string>} Values */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Control */
/** @typedef {"choosing" | "dragging" | "typing"} Gesture How a value was changed. */

export class Form {
  #element;
  #fields;
  #defaults;
  #onChange;

  /**
   * @param {HTMLFormElement} element
   * @param {(name: string, gesture: Gesture) => void} onChange
   */
  constructor(element, onChange) {
    this.#element = element;
    this.#onChange = onChange;
    this.#defaults = this.values;
    this.#fields = [...element.querySelectorAll(".field")].map((field) => new Field(field, this));
    for (const control of this.#controls) {
      const gesture = isChoice(control) ? "choosing" : "typing";
      control.addEventListener("input", () => this.#changed(control.name, gesture));
    }
  }

  /** @returns {Values} */
  get values() {
    /** @type {Values} */
    const values = {};
    for (const control of this.#controls) {
      values[control.name] ||= !isChoice(control) || control.checked ? control.value : "";
    }
    return values;
  }

  /**
   * The values that differ from the page's own. A slash stands for a line end, as it does in the API.
   * @returns {URLSearchParams}
   */
  get changes() {
    const changed = Object.entries(this.values).filter(([name, value]) => value !== this.#defaults[name]);
    return new URLSearchParams(changed.map(([name, value]) => [name, value.replaceAll("\n", "/")]));
  }

  /** @param {URLSearchParams} changes */
  restore(changes) {
    // The defaults go first, so that a choice that does not exist leaves the default one.
    for (const [name, value] of [...Object.entries(this.#defaults), ...changes]) this.#write(name, value);
    for (const field of this.#fields) field.reflect();
  }

  /**
   * Changes a value as if the user had.
   * @param {string} name
   * @param {string} value
   * @param {Gesture} gesture
   */
  set(name, value, gesture = "choosing") {
    this.#write(name, value);
    this.#changed(name, gesture);
  }

  /**
   * Shows a refusal beside the field of a parameter, and clears all others.
   * @param {string} [parameter]
   * @param {Child[]} [words]
   * @returns {boolean} Whether there is such a field.
   */
  blame(parameter = "", words = []) {
    const culprit = this.#fields.find((field) => field.parameters.includes(parameter));
    for (const field of this.#fields) field.refuse(field === culprit ? words : []);
    return culprit !== undefined;
  }

  /** @returns {Control[]} */
  get #controls() {
    return [...this.#element.elements]
      .filter((element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
      .filter((control) => control.name);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #write(name, value) {
    for (const control of this.#controls.filter((other) => other.name === name)) {
      if (control instanceof HTMLTextAreaElement) control.value = value.replaceAll("/", "\n");
      else if (!isChoice(control)) control.value = value;
      else if (control.type === "checkbox" || control.value === value)
        control.checked = control.value === value;
    }
  }

  /**
   * @param {string} name
   * @param {Gesture} gesture
   */
  #changed(name, gesture) {
    for (const field of this.#fields) field.reflect();
    this.#onChange(name, gesture);
  }
}

/** A text box, with the slider or presets that fill it in and a place for its refusal. */
class Field {
  #box;
  #slider;
  #stops;
  #presets;
  #refusal;

  /**
   * @param {Element} element
   * @param {Form} form
   */
  constructor(element, form) {
    const box = /** @type {Control} */ (find(element, "[name]", HTMLElement));
    this.#box = box;
    /** The API's names for what it holds. */
    this.parameters = [box.name, ...(element.getAttribute("data-also")?.split(" ") ?? [])];

    this.#refusal = html("p", { class: "refusal", id: `${box.id}-refusal`, "aria-live": "polite" });
    box.setAttribute("aria-describedby", this.#refusal.id);
    // It goes last, so that a slider does not jump away while it is dragged.
    element.append(this.#refusal);

    this.#presets = [...element.querySelectorAll("button")];
    for (const preset of this.#presets)
      preset.addEventListener("click", () => form.set(box.name, preset.value));

    const slider = /** @type {HTMLInputElement | null} */ (element.querySelector("[type=range]"));
    this.#slider = slider;
    this.#stops = slider ? stopsOf(slider) : [];
    slider?.setAttribute("max", String(this.#stops.length - 1));
    slider?.addEventListener("input", () =>
      form.set(box.name, this.#stops[slider.valueAsNumber], "dragging"),
    );
  }

  /** Brings the slider and the presets into line with the text. */
  reflect() {
    const text = this.#box.value;
    for (const preset of this.#presets) preset.ariaPressed = String(preset.value === text);
    const number = parseFloat(text.replace(/[ ,_]/g, "").replace(/^10(\^|\*\*)/, "1e"));
    if (this.#slider && !Number.isNaN(number)) {
      this.#slider.valueAsNumber = this.#stops.findLastIndex((stop) => Number(stop) <= number);
      this.#slider.ariaValueText = text;
    }
  }

  /** @param {Child[]} words None, to clear it. */
  refuse(words) {
    this.#refusal.replaceChildren(...words);
    this.#box.ariaInvalid = String(words.length > 0);
  }
}

/**
 * Every integer in the range `data-linear`, and then the strides of `data-then`.
 * @param {HTMLInputElement} slider
 * @returns {string[]}
 */
function stopsOf({ dataset: { linear = "", then = "" } }) {
  const [first, last] = linear.split(" ").map(Number);
  return [...Array.from({ length: last - first + 1 }, (_, i) => String(first + i)), ...then.split(" ")];
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "radio" | "checkbox" }}
 */
function isChoice(control) {
  return control.type === "radio" || control.type === "checkbox";
}
