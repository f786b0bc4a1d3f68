/** @file A question as a curl line, with a button that copies it. */

import { html } from "./dom.js";
import { copyButton } from "./files.js";

/** @import { Request } from "./api.js" */

export class Command {
  #line = html("code");

  /** @param {string} label */
  constructor(label) {
    const select = () => {
      getSelection()?.selectAllChildren(this.#line);
      return "Selected";
    };
    const trigger = copyButton("Copy", () => this.#line.textContent, select);
    trigger.ariaLabel = `Copy: ${label}`;
    this.element = html("div", { class: "command" }, html("span", {}, label), this.#line, trigger);
  }

  /** @param {Request} [request] None, to hide the line. */
  show(request) {
    const body = request?.body ? ` -d '${request.body}'` : "";
    this.#line.textContent = request ? `curl '${request.url}'${body}` : "";
  }
}
