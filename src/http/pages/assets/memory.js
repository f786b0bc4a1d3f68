/** @file Each view's last address, kept for as long as the tab, so that a visit to `/docs` loses nothing. */

import { findAll } from "./dom.js";

/**
 * @param {string} view
 * @param {string} hash
 */
export function remember(view, hash) {
  try {
    sessionStorage.setItem(`knightwalk-${view}`, hash);
  } catch {
    // The user has turned storage off. Going back still restores the view.
  }
}

/** Makes the masthead's links lead to where each view was left. */
export function recall() {
  for (const link of findAll(document, "nav [data-view]", HTMLAnchorElement)) {
    try {
      link.hash = sessionStorage.getItem(`knightwalk-${link.dataset.view}`) ?? link.hash;
    } catch {
      // Without storage, the link leads to the view's defaults.
    }
  }
}
