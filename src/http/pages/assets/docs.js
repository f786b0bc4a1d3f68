/** @file Points the spec's viewer at this service, wherever a gateway has put it. */

import { find } from "./dom.js";

// This page is at `docs` or at `docs/`, so a relative URL cannot name the root.
const root = location.origin + location.pathname.replace(/\/docs\/*$/, "");
for (const link of document.querySelectorAll("a")) link.href = `${root}/${link.getAttribute("href")}`;

const viewer = find(document, "rapi-doc", HTMLElement);
viewer.setAttribute("server-url", root);
viewer.setAttribute("default-api-server", root);
viewer.setAttribute("spec-url", `${root}/openapi.json`);
