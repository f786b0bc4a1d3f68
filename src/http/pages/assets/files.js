/** @file Handing an answer on: as a file, or through the clipboard. */

import { button, html } from "./dom.js";

const MEDIA_TYPES = { csv: "text/csv", svg: "image/svg+xml", txt: "text/plain" };
/** File systems allow 255 bytes. */
const LONGEST_NAME = 200;
const COPIED_MS = 1500;

/**
 * @param {string} title What the file holds. "Survival on 8×8" names it `survival-on-8x8`.
 * @param {keyof typeof MEDIA_TYPES} extension
 * @param {string} text
 */
export function saveFile(title, extension, text) {
  const plain = title
    .toLowerCase()
    .replaceAll("×", "x")
    .replace(/−(?=\d)/g, "minus ");
  const words = plain.replace(/,(?=\d{3})|'/g, "").match(/[a-z\d]+/g) ?? [];
  const href = URL.createObjectURL(new Blob([text], { type: MEDIA_TYPES[extension] }));
  html("a", { href, download: `${words.join("-").slice(0, LONGEST_NAME)}.${extension}` }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {string} label
 * @param {() => string} text
 * @param {() => string} fallback Hands the text on in another way, and says how. Over plain HTTP, only localhost
 *   has a clipboard.
 * @returns {HTMLButtonElement}
 */
export function copyButton(label, text, fallback) {
  const trigger = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      trigger.textContent = "Copied";
    } catch {
      trigger.textContent = fallback();
    }
    setTimeout(() => (trigger.textContent = label), COPIED_MS);
  });
  return trigger;
}

/**
 * A button for the whole of something that is too long to show.
 * @param {string} label
 * @param {string} text
 * @returns {HTMLButtonElement}
 */
export function copyInFull(label, text) {
  const save = () => {
    saveFile("In full", "txt", text);
    return "Saved as a file";
  };
  return copyButton(label, () => text, save);
}
