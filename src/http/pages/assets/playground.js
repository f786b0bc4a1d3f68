/** @file The playground's entry. It reads the spec, builds the views from it, and follows the address. */

import { Address } from "./address.js";
import { Refusal, Service } from "./api.js";
import { BoardView } from "./board/view.js";
import { button, find } from "./dom.js";
import { KeypadView } from "./keypad/view.js";

const main = find(document, "main", HTMLElement);
const failure = find(main, ":scope > .alert", HTMLElement);

async function start() {
  try {
    const service = await Service.connect();
    failure.remove();
    new Address([new BoardView(service), new KeypadView(service)]).follow();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    failure.replaceChildren(error.message, " ", button("Try again", retry));
  }
}

function retry() {
  main.focus();
  failure.replaceChildren();
  start();
}

start();
