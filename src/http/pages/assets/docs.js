/** @file Hands the spec to its viewer, and points both at this service, wherever a gateway has put it. */

import { find } from "./dom.js";
import { recall } from "./memory.js";
import { mendMenu, mendRequests, nameExample } from "./viewer-fixes.js";

/** @import { Viewer } from "./viewer-fixes.js" */

// This page is at `docs` or at `docs/`, so a relative URL cannot name the root.
const root = location.origin + location.pathname.replace(/\/docs\/*$/, "");
for (const link of document.querySelectorAll("a")) link.href = `${root}/${link.getAttribute("href")}`;
recall();

const viewer = /** @type {Viewer} */ (find(document, "rapi-doc", HTMLElement));
viewer.setAttribute("server-url", root);
viewer.setAttribute("default-api-server", root);
mendRequests();
mendMenu(viewer, find(document, ".routes", HTMLButtonElement));

const url = `${root}/openapi.json`;
try {
  const response = await fetch(url);
  viewer.loadSpec(JSON.parse(await response.text(), nameExample));
} catch {
  // The viewer tries for itself, and says what went wrong.
  viewer.loadSpec(url);
}
