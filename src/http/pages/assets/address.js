/**
 * @file Keeps the views and the address in step. An address names a view, as in `#board?k=20&piece=king`, or
 * a route of the API, as in `#dialer/check?number=1818`.
 */

import { legible } from "./api.js";
import { find } from "./dom.js";
import { fold } from "./link.js";
import { recall, remember } from "./memory.js";

/** @import { Gesture } from "./field.js" */
/** @import { View } from "./view.js" */

/** Browsers limit how often a page may rewrite its address. */
const SETTLING_MS = 150;

export class Address {
  #views;
  /** The field and the gesture that made the present history entry. More of the same rewrites that entry. */
  #edit = "";
  /** @type {string | undefined} A hash that waits to be written. */
  #pending;

  /** @param {View[]} views The first is the default. */
  constructor(views) {
    this.#views = views;
    for (const view of views) view.onChange = (field, gesture) => this.#record(view, field, gesture);
    addEventListener("hashchange", () => this.follow());
    // A click may leave the page, or add a history entry.
    addEventListener("click", () => this.#flush(), { capture: true });
    recall();
  }

  /** Shows what the address names. */
  follow() {
    this.#pending = undefined;
    this.#edit = "";
    const [path, ...query] = location.hash.slice(1).split("?");
    const place = fold(path).replace(/^\/|\/$/g, "");
    const named = this.#views.find((view) => view.name === place || view.routes.includes(place));
    const chosen = named ?? this.#views[0];
    for (const view of this.#views) {
      if (view !== chosen) view.close();
      linkTo(view).ariaCurrent = view === chosen ? "page" : null;
    }
    const notices = named || !place ? [] : [`The link's “${path}” is no view or route here.`];
    chosen.open(place, query.join("?"), notices);
    this.#remember(chosen);
  }

  /**
   * Each click is a step that Back undoes, and so is a stroke, or a run of typing or dragging in one field.
   * @param {View} view
   * @param {string} field
   * @param {Gesture} gesture
   */
  #record(view, field, gesture) {
    const hash = this.#remember(view);
    const edit = `${gesture} ${field}`;
    if (gesture === "drawing" || (gesture !== "choosing" && edit === this.#edit)) {
      if (!this.#pending) setTimeout(() => this.#flush(), SETTLING_MS);
      this.#pending = hash;
      return;
    }
    this.#flush();
    if (hash === location.hash) return;
    history.pushState(null, "", hash);
    this.#edit = edit;
  }

  #flush() {
    if (this.#pending) history.replaceState(null, "", this.#pending);
    this.#pending = undefined;
  }

  /**
   * Makes the view's link lead back to its present state.
   * @param {View} view
   * @returns {string} The link's hash.
   */
  #remember(view) {
    const changes = legible(view.query);
    const hash = changes ? `#${view.place}?${changes}` : `#${view.place}`;
    linkTo(view).hash = hash;
    remember(view.name, hash);
    return hash;
  }
}

/**
 * @param {View} view
 * @returns {HTMLAnchorElement}
 */
function linkTo(view) {
  return find(document, `nav [data-view=${view.name}]`, HTMLAnchorElement);
}
