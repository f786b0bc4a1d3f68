/** @file The service's sentences, which name parameters, put in the words of the form, which has labels. */

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | undefined>} Labels What the form calls each parameter. */

/**
 * "Send `k=5`" becomes "Enter Moves = 5". Whatever else stands between backticks is set as code.
 * @param {string} text
 * @param {Labels} labels
 * @returns {Child[]}
 */
export function reword(text, labels) {
  return text.split("`").flatMap((part, i, parts) => {
    if (i % 2 === 0) return [part.replace(/\bSend\b/g, "Enter").replace(/\bsend\b/g, "enter")];
    const pairs = part.split("&").map((pair) => pair.split("="));
    // What follows "is" quotes the user, whose text may happen to be a parameter's name.
    const isQuote = parts[i - 1].endsWith(" is ");
    if (isQuote || !pairs.every(([name]) => Object.hasOwn(labels, name))) return [html("code", {}, part)];
    return pairs.flatMap(([name, value], place) => [
      place > 0 ? " and " : "",
      html("b", {}, labels[name] ?? name),
      value ? ` = ${value}` : "",
    ]);
  });
}
