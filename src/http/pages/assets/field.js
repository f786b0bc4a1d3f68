/** @file One labelled control, with its slider or presets, its help, and a place for its refusal. */

import { find, findAll, html, listed } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Parameter } from "./spec.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/**
 * How a value was changed. A stroke on the board begins with `choosing`, and goes on with `drawing`.
 * @typedef {"choosing" | "dragging" | "drawing" | "typing"} Gesture
 */

/** The characters that fit a box beside its label, and a line of one below it. */
const ROOM = { beside: 10, below: 24 };
const MOST_LINES = 4;
/** What follows the number that a slider sets: the columns of "5x12", or the unit of "6 hops". */
const AFTER_NUMBER = /\s*([x×].*|hops?\s*)$/i;

export class Field {
  #element;
  #control;
  #slider;
  #stops;
  #presets;
  #hint;
  #refusal;

  /**
   * @param {HTMLElement} element
   * @param {(edits: Record<string, string>, gesture: Gesture) => void} set Called by its slider and presets.
   */
  constructor(element, set) {
    const control = /** @type {Control} */ (find(element, "[name]", HTMLElement));
    this.#element = element;
    this.#control = control;
    this.name = control.name;
    /** The API's names for what it holds. */
    this.parameters = element.dataset.holds ? listed(element, "data-holds") : [control.name];
    /** What to say when it is left empty and may not be. */
    this.reminder = element.dataset.missing;

    this.#hint = find(element, ".hint", HTMLElement);
    this.#hint.id = `${control.id}-hint`;
    this.#refusal = html("p", { class: "refusal", id: `${control.id}-refusal`, "aria-live": "polite" });
    control.setAttribute("aria-describedby", `${this.#refusal.id} ${this.#hint.id}`);
    // It goes last, so that a slider does not jump away while it is dragged.
    element.append(this.#refusal);

    this.#presets = findAll(element, "button", HTMLButtonElement);
    for (const preset of this.#presets) {
      preset.addEventListener("click", () => set({ [this.name]: preset.value }, "choosing"));
    }

    const slider = findAll(element, "[type=range]", HTMLInputElement).at(0);
    this.#slider = slider;
    this.#stops = slider ? stopsOf(slider) : [];
    slider?.setAttribute("max", String(this.#stops.length - 1));
    slider?.addEventListener("input", () => {
      const rest = AFTER_NUMBER.exec(control.value)?.[0] ?? "";
      set({ [this.name]: this.#stops[slider.valueAsNumber] + rest }, "dragging");
    });
    // Such a box wraps its one line.
    if (control.matches("textarea.line")) {
      element.addEventListener("keydown", (event) => {
        if (event.target === control && event.key === "Enter") event.preventDefault();
      });
    }
  }

  /** @param {Child[]} hint It goes before any that the page has given it. */
  describe(hint) {
    this.#hint.prepend(...hint);
  }

  /** Brings the slider and the presets into line with the control. */
  reflect() {
    const { value, disabled } = this.#control;
    for (const preset of this.#presets) {
      preset.ariaPressed = String(preset.value === value.replaceAll("\n", "/"));
      preset.disabled = disabled;
    }
    this.#element.classList.toggle("long", this.#control.type !== "select-one" && value.length > ROOM.beside);
    if (this.#control.matches("textarea.line")) {
      this.#control.setAttribute(
        "rows",
        String(Math.min(MOST_LINES, Math.ceil(value.length / ROOM.below) || 1)),
      );
    }
    const digits = value.replace(/[ ,_]/g, "").replace(/^10(\^|\*\*)/, "1e");
    const number = /^inf/i.test(digits) ? Infinity : parseFloat(digits);
    if (this.#slider && !Number.isNaN(number)) {
      this.#slider.valueAsNumber = this.#stops.findLastIndex((stop) => Number(stop) <= number);
      this.#slider.ariaValueText = value;
    }
  }

  /** Opens the fold that it is in, if any. */
  reveal() {
    this.#element.closest("details")?.setAttribute("open", "");
  }

  /** Scrolls no further than it takes to see all of it. */
  bringOnScreen() {
    this.#element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Child[]} words None, to clear it. */
  refuse(words) {
    this.#refusal.replaceChildren(...words);
    this.#control.ariaInvalid = String(words.length > 0);
    if (words.length === 0) return;
    this.reveal();
    if (this.#element.matches(":focus-within")) this.#refusal.scrollIntoView({ block: "nearest" });
  }
}

/**
 * The markup of a field for any parameter.
 * @param {Parameter} parameter
 * @param {string} label
 * @param {string} id
 * @returns {HTMLElement}
 */
export function fieldFor(parameter, label, id) {
  const caption = html("label", { for: id }, label);
  return html("div", { class: "field" }, caption, controlFor(parameter, id), html("p", { class: "hint" }));
}

/**
 * @param {Parameter} parameter
 * @param {string} id
 * @returns {Control}
 */
function controlFor({ name, isBoolean, choices, range }, id) {
  if (isBoolean) return html("input", { id, name, type: "checkbox", value: "true" });
  if (range) return html("input", { id, name });
  if (choices.length === 0) return html("textarea", { id, name, class: "line", rows: 1 });
  const options = choices.map((choice) => html("option", {}, choice));
  return html("select", { id, name }, html("option", { value: "" }, "automatic"), ...options);
}

/**
 * Every integer in the range `data-linear`, and then the strides of `data-then`.
 * @param {HTMLInputElement} slider
 * @returns {string[]}
 */
function stopsOf(slider) {
  const [first, last] = listed(slider, "data-linear").map(Number);
  const linear = Array.from({ length: last - first + 1 }, (_, i) => String(first + i));
  return [...linear, ...listed(slider, "data-then")];
}
