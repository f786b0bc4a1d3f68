/** @file Hands the spec to its viewer, and points both at this service, wherever a gateway has put it. */

import { find } from "./dom.js";

/** @typedef {HTMLElement & { loadSpec(spec: object | string): Promise<void> }} Viewer */

/**
 * A reviver that turns a parameter's or a body's `example` into the equivalent `examples`.
 * In the short form, the viewer passes over a 0 or an object, and so offers a request that is refused.
 * @param {string} _key
 * @param {any} node
 * @returns {unknown}
 */
function nameExample(_key, node) {
  if (!node?.schema || !("example" in node)) return node;
  const { example: value, ...rest } = node;
  return { ...rest, examples: { Example: { value } } };
}

// This page is at `docs` or at `docs/`, so a relative URL cannot name the root.
const root = location.origin + location.pathname.replace(/\/docs\/*$/, "");
for (const link of document.querySelectorAll("a")) link.href = `${root}/${link.getAttribute("href")}`;

const viewer = /** @type {Viewer} */ (find(document, "rapi-doc", HTMLElement));
viewer.setAttribute("server-url", root);
viewer.setAttribute("default-api-server", root);

const url = `${root}/openapi.json`;
try {
  const response = await fetch(url);
  viewer.loadSpec(JSON.parse(await response.text(), nameExample));
} catch {
  // The viewer tries for itself, and says what went wrong.
  viewer.loadSpec(url);
}
