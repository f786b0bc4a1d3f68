/** @file The playground's entry. It keeps the view and the address in step: `#board?k=20&piece=king`. */

import { legible } from "./api.js";
import { BoardView } from "./board/view.js";
import { find } from "./dom.js";
import { KeypadView } from "./keypad/view.js";

/** @import { View } from "./view.js" */

/** Browsers limit how often a page may rewrite its address. */
const SETTLING_MS = 150;

const views = [new BoardView(), new KeypadView()];
/** @type {number | undefined} */
let rewrite;

/**
 * @param {View} view
 * @returns {HTMLAnchorElement}
 */
function linkTo(view) {
  return find(document, `nav [data-view=${view.name}]`, HTMLAnchorElement);
}

/**
 * Makes the view's link lead back to its present state.
 * @param {View} view
 */
function remember(view) {
  const changes = legible(view.form.changes);
  linkTo(view).hash = changes ? `${view.name}?${changes}` : view.name;
}

function follow() {
  clearTimeout(rewrite);
  const [name, ...query] = location.hash.slice(1).split("?");
  const chosen = views.find((view) => view.name === name) ?? views[0];
  for (const view of views) {
    view.element.hidden = view !== chosen;
    linkTo(view).ariaCurrent = view === chosen ? "page" : null;
  }
  chosen.form.restore(new URLSearchParams(query.join("?")));
  remember(chosen);
  chosen.refresh();
}

for (const view of views) {
  view.addEventListener("change", () => {
    remember(view);
    clearTimeout(rewrite);
    rewrite = setTimeout(() => history.replaceState(null, "", linkTo(view).href), SETTLING_MS);
  });
}
addEventListener("hashchange", follow);
follow();
