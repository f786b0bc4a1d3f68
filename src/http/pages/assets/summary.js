/**
 * @file A copy of the answer that matters most just now, or of the reason that there is none. On a phone it stays
 * at the top of the screen, so that it is seen with whichever field is being changed. Everywhere, it is what a
 * screen reader announces.
 */

import { find, findAll, html, styled } from "./dom.js";

export class Summary {
  #element;
  /** @type {HTMLElement | undefined} */
  #panel;
  #observer = new MutationObserver(() => this.#copy());

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    new ResizeObserver(() => {
      if (element.offsetHeight) styled(document.documentElement, { "summary-height": element.offsetHeight });
    }).observe(element);
  }

  /** @param {HTMLElement} panel It is highlighted too. */
  follow(panel) {
    if (panel === this.#panel) return;
    this.#panel?.classList.remove("lead");
    this.#panel = panel;
    panel.classList.add("lead");
    this.#observer.disconnect();
    this.#observer.observe(panel, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    this.#copy();
  }

  #copy() {
    if (!this.#panel) return;
    this.#element.ariaBusy = this.#panel.ariaBusy;
    if (this.#panel.ariaBusy !== "false") return;
    const original = find(this.#panel, this.#panel.dataset.state === "ready" ? ".figure" : ".note", Element);
    const copy = /** @type {Element} */ (original.cloneNode(true));
    const triggers = findAll(original, "button", HTMLElement);
    findAll(copy, "button", HTMLElement).forEach((trigger, i) => {
      trigger.addEventListener("click", () => triggers[i].click());
    });
    this.#element.replaceChildren(html("p", {}, find(this.#panel, "h2", Element).textContent), copy);
  }
}
