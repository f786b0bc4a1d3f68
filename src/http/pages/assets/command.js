/** @file A question as a curl line, with a button that copies it. */

import { button, html } from "./dom.js";

const COPIED_MS = 1500;

export class Command {
  #line = html("code");
  #trigger;

  /** @param {string} label */
  constructor(label) {
    this.#trigger = button("Copy", () => this.#copy(), { "aria-label": `Copy: ${label}` });
    this.element = html("div", { class: "command" }, html("span", {}, label), this.#line, this.#trigger);
  }

  /** @param {string} [url] None, to hide the line. */
  show(url) {
    this.#line.textContent = url ? `curl '${url}'` : "";
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#line.textContent);
      this.#trigger.textContent = "Copied";
    } catch {
      // Over plain HTTP, only localhost has a clipboard.
      getSelection()?.selectAllChildren(this.#line);
      this.#trigger.textContent = "Selected";
    }
    setTimeout(() => (this.#trigger.textContent = "Copy"), COPIED_MS);
  }
}
